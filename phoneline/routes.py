"""The three requests of a call: fetch the script, run a tool, and report at the end.

The SDK's own router also answers GET and /debug with live tokens, and renders the script afresh
for each call. These routes use its tokens and its signature check, and expose nothing else.
"""

import asyncio
from typing import Any

from pydantic_core import from_json, to_json
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from book.calls import hang_up
from book.desk import Book
from phoneline import door, guard
from phoneline.arguments import printable
from phoneline.log import log, log_failure
from phoneline.script import POST_PROMPT, ROUTE, Script
from phoneline.tools import Toolbox

# The report carries the whole transcript, three times over.
LARGEST_REPORT = 2_000_000
LONGEST_SUMMARY = 4000
JSON = "application/json"
UNSIGNED_HINT = "If SignalWire signs no tool calls for you, set PENNY_ALLOW_UNSIGNED_TOOLS=1."


def call_routes(book: Book, tools: Toolbox, script: Script) -> list[Route]:
    settings = book.settings

    async def admit(
        request: Request, *, has_token: bool, largest: int = door.LARGEST_BODY
    ) -> dict[str, Any]:
        door.check_password(request, settings)
        body = await door.read_body(request, largest)
        door.check_signature(
            request,
            body,
            settings.signing_key,
            door.public_address(request, settings),
            required=not (has_token and settings.allow_unsigned_tools),
            hint=UNSIGNED_HINT if has_token else "",
        )
        parsed = door.as_object(request, body)
        if has_token and parsed.get("conversation_id") not in (None, "", parsed.get("call_id")):
            raise HTTPException(403, "The request names two different calls.")
        return parsed

    def earned(request: Request, name: str, body: dict[str, Any]) -> str | None:
        """The call's id, if the request holds that call's token for this very purpose."""
        call_id, token = guard.call_id_of(body), request.query_params.get("__token", "")
        if call_id and script.allows(name, token, call_id):
            return call_id
        log.warning("Refused %s: its token is missing, wrong or expired.", name)
        return None

    async def fetch(request: Request) -> Response:
        # This needs no database, so a caller is greeted even when the book is down.
        body = await admit(request, has_token=False)
        call = body.get("call")
        if not (call_id := guard.call_id_of(call if isinstance(call, dict) else body)):
            raise HTTPException(400, "The body needs call.call_id.")
        return Response(script.for_call(call_id), media_type=JSON)

    async def run_tool(request: Request) -> Response:
        body = await admit(request, has_token=True)
        name = body.get("function")
        if not (isinstance(name, str) and name in tools):
            raise HTTPException(400, "The body must name one of Penny's tools as `function`.")
        if earned(request, name, body):
            result = await guard.answer_soon(book, tools[name], _arguments(body), body)
        else:
            result = guard.not_done("the security token for this call is invalid or has expired.")
        return Response(to_json(result.to_dict()), media_type=JSON)

    async def report(request: Request) -> Response:
        body = await admit(request, has_token=True, largest=LARGEST_REPORT)
        if not (call_id := earned(request, POST_PROMPT, body)):
            raise HTTPException(403, "The token is missing, wrong or expired.")
        if body.get("action", "post_conversation") == "post_conversation":
            caller, summary = str(body.get("caller_id_number") or ""), _summary(body)
            try:
                await asyncio.wrap_future(
                    book.submit(f"call {call_id}", lambda d: hang_up(d, call_id, caller, summary))
                )
            except Exception as error:
                log_failure(POST_PROMPT, error)
                raise HTTPException(503, "The report could not be stored.") from None
        return Response(b'{"success":true}', media_type=JSON)

    endpoints = {"/swaig": run_tool, "": fetch, f"/{POST_PROMPT}": report}
    return [
        Route(ROUTE + path + slash, endpoint, methods=["POST"])
        for path, endpoint in endpoints.items()
        for slash in ("/", "")
    ]


def _arguments(body: dict[str, Any]) -> dict[str, Any]:
    match body.get("argument"):
        case {"parsed": [dict(given), *_]}:
            return given
        case {"raw": str(raw)}:
            try:
                given = from_json(raw)
            except ValueError:
                return {}
            return given if isinstance(given, dict) else {}
    return {}


def _summary(body: dict[str, Any]) -> str:
    match body.get("post_prompt_data"):
        case {"raw": str(text)} if len(text) > LONGEST_SUMMARY:
            return f"{printable(text[:LONGEST_SUMMARY])} [cut at {LONGEST_SUMMARY} characters]"
        case {"raw": str(text)}:
            return printable(text)
    return ""
