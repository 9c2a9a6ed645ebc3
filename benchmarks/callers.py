"""A lean client for timing calls: one kept connection, and only the requests on the clock."""

import asyncio
import json
import re
import time
from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from benchmarks.servers import PASSWORD, PUBLIC_URL, SIGNING_KEY, USER
from pennyhost.rehearsal.swml import Effects, main_verbs
from pennyhost.rehearsal.wire import Json, signatures

CONTENT_LENGTH = re.compile(rb"(?i)\r\ncontent-length: *(\d+)")
PATIENCE_SECONDS = 120


class CallFailed(Exception):
    """The server did not do what the request asked."""


@dataclass(frozen=True)
class Timing:
    seconds: float
    failure: str | None


class Caller:
    """Makes one call after another to a server."""

    def __init__(self, port: int, password: str = PASSWORD, signing_key: str = SIGNING_KEY) -> None:
        self.seconds = 0.0
        self.tool_paths: dict[str, str] = {}
        self._port = port
        self._authorization = "Basic " + b64encode(f"{USER}:{password}".encode()).decode()
        self._signing_key = signing_key
        self._connection: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self.call: Json = {}

    async def aclose(self) -> None:
        if connection := self._connection:
            self._connection = None
            connection[1].close()
            with suppress(OSError):
                await connection[1].wait_closed()

    async def whole_call(self, number: str, day: str, at: str) -> Timing:
        """Fetch, find, hold, confirm and verify. Anything short of that booking is a failure."""
        self.seconds = 0.0
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self.dial(number)
                await self.find(day, at)
                held = await self.use("hold_table", "table_held", option=1)
                booked = await self.use(
                    "confirm_booking", "booking_confirmed", revision=held["revision"]
                )
                if (booked["day"], booked["party_size"]) != (day, 2):
                    raise CallFailed("confirm_booking booked something else")
                proof = {"confirmation_code": booked["code"], "last_name": "Rivera"}
                await self.use("verify_reservation", "reservation_verified", **proof)
        except (CallFailed, OSError, EOFError) as error:
            await self.aclose()
            return Timing(self.seconds, str(error) or type(error).__name__)
        return Timing(self.seconds, None)

    async def dial(self, number: str) -> None:
        call_id = str(uuid4())
        self.call = {"call_id": call_id, "caller_id_num": number, "global_data": {}}
        call = {"call_id": call_id, "type": "phone", "from": number, "from_number": number}
        swml = await self._post("/penny", {"call": call})
        ai = dict(main_verbs(swml))["ai"]
        urls = {tool["function"]: tool["web_hook_url"] for tool in ai["SWAIG"]["functions"]}
        urls |= {"report": url} if (url := ai.get("post_prompt_url")) else {}
        self.tool_paths = {name: "/" + url.split("/", 3)[3] for name, url in urls.items()}

    async def report(self, content: bytes) -> None:
        await self._post(self.tool_paths["report"], content)

    async def find(self, day: str, at: str) -> None:
        wanted = {"party_size": 2, "date": day, "time": at, "name": "Maria Rivera"}
        if not (await self.use("find_tables", "options_offered", **wanted))["options"]:
            raise CallFailed("the book is full")

    async def use(self, tool: str, expected: str, /, **arguments: Any) -> Json:
        """Call a tool, and give the event that shows that it worked."""
        reply = await self.post_tool(tool, arguments)
        effects = Effects(self.call["global_data"], "person")
        effects.act(reply.get("action", []))
        self.call["global_data"] = effects.global_data
        for event in effects.events:
            if event["type"] == expected:
                return event
        raise CallFailed(f"{tool} answered {reply.get('response')}")

    async def post_tool(self, tool: str, arguments: Json) -> Json:
        argument = {"parsed": [arguments], "raw": json.dumps(arguments)}
        request = {"function": tool, "argument": argument, **self.call}
        return await self._post(self.tool_paths[tool], request)

    async def _post(self, path: str, body: Json | bytes) -> Json:
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        headers = {
            "Host": PUBLIC_URL.removeprefix("https://"),
            "Authorization": self._authorization,
            "Content-Type": "application/json",
            "Content-Length": len(content),
            **signatures(self._signing_key, PUBLIC_URL + path, content),
        }
        lines = [f"POST {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
        request = "\r\n".join([*lines, "", ""]).encode() + content
        if not self._connection:
            self._connection = await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._connection

        started = time.perf_counter()
        try:
            writer.write(request)
            head = await reader.readuntil(b"\r\n\r\n")
            length = CONTENT_LENGTH.search(head)
            answer = await reader.readexactly(int(length[1]) if length else 0)
        finally:
            self.seconds += time.perf_counter() - started

        if (status := head[9:12].decode()) != "200":
            raise CallFailed(f"{path.partition('?')[0]} answered {status}")
        return json.loads(answer)
