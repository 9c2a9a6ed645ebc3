"""Limits on each connection, so that no client can hold what the others need.

uvicorn has no deadline for a request or an answer, no limit on headers, and when it is full turns
away the newcomer, who may be a caller. This protocol stands in front of uvicorn's and adds them.
"""

import asyncio
import resource
import time
from collections import defaultdict
from contextlib import suppress
from copy import copy
from functools import lru_cache
from http import HTTPStatus
from typing import Any, Literal

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send
from uvicorn.protocols.http.auto import AutoHTTPProtocol

from pennyhost.server.log import log, log_failure

LARGEST_HEADERS = 65_536
MOST_HEADERS = 100
MOST_UNANSWERED = 16
MOST_CONNECTIONS = 2000  # which bounds memory, where files are plentiful
REQUEST_SECONDS = 10  # for the headers, and again for the body
SLOWEST_BYTES_A_SECOND = 2000  # a body earns more time as it arrives
LONGEST_PAUSE_SECONDS = 60
IDLE_SECONDS = 75
UNREAD_SECONDS = 120  # long, because a slow reader shows only as the kernel's buffers empty
# Time is counted in ticks, so a server that was itself held up blames no client for it.
TICK_SECONDS = 1.0

Kind = Literal["no headers yet", "stranger", "trusted"]


def trust(scope: Scope) -> None:
    """Say that this request has a password, so that no crowd of strangers can push it out."""
    if connection := scope.get("penny.connection"):
        connection.join("trusted")


class Connection(asyncio.Protocol):
    """For uvicorn's `http` option, whose protocols all use `loaded_app` and `connections`.

    uvicorn has no other way to tie a request to its connection, or to tell one of a shutdown.
    """

    def __init__(self, config: Any, server_state: Any, app_state: Any, **more: Any) -> None:
        self._app, config = config.loaded_app, copy(config)
        config.loaded_app = self._answer
        protocol: Any = AutoHTTPProtocol
        self._uvicorn: asyncio.Protocol = protocol(config, server_state, app_state, **more)
        self._told_of_shutdown = server_state.connections
        # All of this server's connections, by kind, the oldest first.
        self._kinds: dict[Kind, dict[Connection, None]]
        self._kinds = app_state.setdefault("connections", defaultdict(dict))
        self._kind: Kind = "no headers yet"
        self._parser: HttpRequestParser | None = HttpRequestParser(self)
        self._arriving = False  # a request has begun and not ended
        self._unanswered = 0
        self._headers = 0
        self._unparsed = 0
        self._seconds_left: float = REQUEST_SECONDS
        self._longest_pause = LONGEST_PAUSE_SECONDS
        self._unsent = 0
        self._seconds_unread = 0

    def join(self, kind: Kind) -> None:
        """Become the newest of a kind. With too many open, the commonest kind loses its oldest."""
        self._kinds[self._kind].pop(self, None)
        if self._transport.is_closing():
            return
        self._kind = kind
        self._kinds[kind][self] = None
        if sum(map(len, self._kinds.values())) > self._most:
            crowd = max(self._kinds.values(), key=len)
            oldest = next(iter(crowd))
            del crowd[oldest]
            oldest._transport.abort()
            _warn_once(minute=time.monotonic() // 60)

    # What the event loop and uvicorn call.

    def connection_made(self, transport: Any) -> None:
        self._transport: asyncio.Transport = transport
        # A request may open a file too, and a fifth of them are kept for the book.
        files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        self._most = min(files * 2 // 5, MOST_CONNECTIONS)
        self._timer = asyncio.get_running_loop().call_later(TICK_SECONDS, self._tick)
        self._told_of_shutdown.add(self)
        self._uvicorn.connection_made(transport)
        self.join("no headers yet")

    def connection_lost(self, error: Exception | None) -> None:
        self._timer.cancel()
        self._parser = None
        self._kinds[self._kind].pop(self, None)
        self._told_of_shutdown.discard(self)
        self._uvicorn.connection_lost(error)

    def data_received(self, data: bytes) -> None:
        assert self._parser
        self._unparsed += len(data)
        try:
            with suppress(HttpParserUpgrade):
                self._parser.feed_data(data)
            _at_most(self._unparsed, LARGEST_HEADERS, "bytes of headers")
        except (HttpParserError, _LimitError) as error:
            # The parser wraps what a callback raises.
            self._refuse(HTTPStatus.BAD_REQUEST, str(error.__context__ or error))
        else:
            self._uvicorn.data_received(data)

    def pause_writing(self) -> None:
        self._uvicorn.pause_writing()

    def resume_writing(self) -> None:
        self._seconds_unread = 0
        self._uvicorn.resume_writing()

    def shutdown(self) -> None:
        """A stalled request must not put off a restart."""
        self._seconds_left = self._longest_pause = 1

    # What the parser calls.

    def on_message_begin(self) -> None:
        self._arriving, self._headers, self._seconds_left = True, 0, REQUEST_SECONDS
        self.join("no headers yet")  # a proxy sends anyone's request down any connection

    def on_header(self, name: bytes, value: bytes) -> None:
        self._headers += 1
        _at_most(self._headers, MOST_HEADERS, "headers")

    def on_headers_complete(self) -> None:
        self._unparsed, self._seconds_left = 0, REQUEST_SECONDS
        self._unanswered += 1
        _at_most(self._unanswered, MOST_UNANSWERED, "requests at once")
        self.join("stranger")

    def on_body(self, body: bytes) -> None:
        self._unparsed = 0
        if self._unanswered:
            earned = len(body) / SLOWEST_BYTES_A_SECOND
            self._seconds_left = min(self._seconds_left + earned, self._longest_pause)

    def on_message_complete(self) -> None:
        self._arriving, self._seconds_left = False, IDLE_SECONDS

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["penny.connection"] = self
        try:
            await self._app(scope, receive, send)
        except Exception as error:
            # Reading from or writing to a client that has gone is no fault, and would fill the log.
            gone = self._transport.is_closing()
            if not (gone and isinstance(error, ClientDisconnect | RuntimeError)):
                log_failure("A request", error)  # uvicorn's own report could quote a guest
        finally:
            self._unanswered -= 1

    def _tick(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(TICK_SECONDS, self._tick)
        before, self._unsent = self._unsent, self._transport.get_write_buffer_size()
        if self._unsent:
            self._seconds_unread = self._seconds_unread + 1 if self._unsent == before else 0
        elif self._transport.is_reading() and (self._arriving or not self._unanswered):
            self._seconds_left -= 1  # it is the client's turn, not Penny's
        if self._seconds_unread > UNREAD_SECONDS:
            self._transport.abort()
        elif self._seconds_left < 0 and self._arriving:
            self._refuse(HTTPStatus.REQUEST_TIMEOUT, "The request did not arrive in time.")
        elif self._seconds_left < 0:
            self._transport.close()

    def _refuse(self, status: HTTPStatus, why: str) -> None:
        if not self._transport.is_closing():
            head = f"Content-Type: text/plain\r\nContent-Length: {len(why)}\r\nConnection: close"
            answer = f"HTTP/1.1 {status.value} {status.phrase}\r\n{head}\r\n\r\n{why}"
            self._transport.write(answer.encode())
            self._transport.close()


class _LimitError(Exception):
    pass


def _at_most(count: int, most: int, things: str) -> None:
    if count > most:
        raise _LimitError(f"There are over {most} {things}.")


@lru_cache(maxsize=1)
def _warn_once(minute: float) -> None:
    log.warning("Too many connections are open, so the oldest are being dropped.")
