"""A Penny inside this process, on a free loopback port, for rehearsals and tests."""

import asyncio
import json
import secrets
import socket
import threading
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import uvicorn

from penny import create_app
from pennyhost.book.unit_of_work import Book, Clock, wall_clock
from pennyhost.house.file import DEFAULT_HOUSE
from pennyhost.house.languages import LANGUAGES
from pennyhost.rehearsal.platform import Platform
from pennyhost.server.request_checks import ROUTE
from pennyhost.server.running import UVICORN_OPTIONS
from pennyhost.settings.model import LOOPBACK, SECRETS, Settings, load_settings


@dataclass(frozen=True)
class Line:
    settings: Settings
    book: Book
    platform: Platform


class _Server(uvicorn.Server):
    """Stops at once. Uvicorn's own sleeps twice on the way, for longer than most calls take."""

    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self.stop: Future[None] = Future()

    async def main_loop(self) -> None:
        ticking = asyncio.create_task(super().main_loop())
        await asyncio.wrap_future(self.stop)
        ticking.cancel()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        if self.server_state.tasks:  # a request is still being answered
            await super().shutdown(sockets)
            return
        for listening in self.servers:
            listening.close()
        for connection in list(self.server_state.connections):
            connection.shutdown()
        await self.lifespan.shutdown()


def platform_for(settings: Settings) -> Platform:
    """The stand-in for SignalWire, aimed at the Penny on this machine."""
    return Platform(
        f"http://{LOOPBACK}:{settings.port}{ROUTE}",
        settings.user,
        settings.password,
        settings.signing_key or None,
        public_url=settings.public_url or None,
    )


@contextmanager
def sample_in_every_language() -> Iterator[dict[str, str]]:
    """The setting for the sample restaurant, with all of Penny's languages switched on."""
    with TemporaryDirectory() as folder:
        house, sample = Path(folder, "house.toml"), DEFAULT_HOUSE.read_text(encoding="utf-8")
        house.write_text(f"languages = {json.dumps([*LANGUAGES])}\n{sample}", encoding="utf-8")
        yield {"PENNY_HOUSE": str(house)}


@contextmanager
def scratch_line(given: Mapping[str, str], clock: Clock = wall_clock) -> Iterator[Line]:
    """Serve with fresh secrets and a book that is thrown away, unless `given` says otherwise.

    Neither the environment nor `.env` is read, so a rehearsal can't touch the real book.
    """
    with TemporaryDirectory() as folder, socket.create_server((LOOPBACK, 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        defaults = {name: secrets.token_hex(16) for name in (*SECRETS, "SIGNALWIRE_SIGNING_KEY")}
        defaults["PENNY_DB_PATH"] = str(Path(folder, "scratch.sqlite3"))
        settings = load_settings({**defaults, **given, "PORT": str(listener.getsockname()[1])})
        app = create_app(settings, clock)
        server = _Server(uvicorn.Config(app, **UVICORN_OPTIONS))
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            while thread.is_alive() and not server.started:
                time.sleep(0.002)
            with platform_for(settings) as platform:
                yield Line(settings, app.state.book, platform)
        finally:
            server.stop.set_result(None)
            thread.join()
