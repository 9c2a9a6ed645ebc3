"""The three requests of a call: fetch the script, run a tool, and report at the end.

The SDK's own router also answers GET and /debug with live tokens, and renders the script afresh
for each call. These routes use its tokens and its signature check, and expose nothing else.
"""

import asyncio
import time
from typing import Any

import msgspec
from pydantic_core import from_json, to_json
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from pennyhost.book.call.endings import hang_up
from pennyhost.book.call.observations import Seen
from pennyhost.book.unit_of_work import Book, UnitOfWork
from pennyhost.house.values import printable
from pennyhost.ledger import calls
from pennyhost.phoneline import guard
from pennyhost.phoneline.call_log import transcript_of
from pennyhost.phoneline.script import POST_PROMPT, Script
from pennyhost.phoneline.tools import Toolbox
from pennyhost.server import request_checks
from pennyhost.server.log import log, log_failure
from pennyhost.server.request_checks import ROUTE

LONGEST_SUMMARY = 4000
JSON = "application/json"
STAND_IN = "rehearsal"  # the project that the stand-in for SignalWire names
UNSIGNED_HINT = "SignalWire may sign no tool calls. Clear PENNY_ALLOW_UNSIGNED_TOOLS=0."
_READ = ("action", "call_id", "conversation_id", "project_id", "caller_id_number")
_Report = msgspec.defstruct(
    "Report",
    [
        (name, msgspec.Raw, msgspec.Raw(b"null"))
        for name in (*_READ, "post_prompt_data", "call_log", "raw_call_log")
    ],
)


def call_routes(book: Book, tools: Toolbox, script: Script) -> list[Route]:
    settings = book.settings

    async def admit(request: Request, largest: int | None = None) -> tuple[dict[str, Any], Seen]:
        """`largest` is for a route with tokens, and applies only once the token has passed."""
        request_checks.check_password(request, settings)
        limit = request_checks.LARGEST_BODY
        if largest and not request_checks.is_small(request):
            query = request.query_params.get
            if script.allows(query("for", ""), query("__token", ""), query("call", "")):
                limit = largest
        body = await request_checks.read_body(request, limit)

        def opened() -> tuple[dict[str, Any], bool]:
            signed = request_checks.check_signature(
                request,
                body,
                settings.signing_key,
                request_checks.public_address(request, settings),
                required=not (largest and settings.allow_unsigned_tools),
                hint=UNSIGNED_HINT if largest else "",
            )
            needed = _slimmed(body) if largest == request_checks.LARGEST_REPORT else body
            return request_checks.as_object(request, needed), signed

        large = len(body) > request_checks.LARGEST_BODY
        parsed, signed = await asyncio.to_thread(opened) if large else opened()
        if largest and parsed.get("conversation_id") not in (None, "", parsed.get("call_id")):
            raise HTTPException(403, "The request names two different calls.")
        if parsed.get("project_id") == STAND_IN:
            return parsed, guard.UNWATCHED
        return parsed, Seen.SIGNED if signed else Seen.UNSIGNED

    def earned(request: Request, name: str, body: dict[str, Any]) -> str | None:
        """The call's id, if the request holds that call's token for this very purpose."""
        call_id, token = guard.call_id_of(body), request.query_params.get("__token", "")
        if call_id and script.allows(name, token, call_id):
            return call_id
        log.warning("Refused %s: its token is missing, wrong or expired.", name)
        return None

    async def fetch(request: Request) -> Response:
        # This needs no database, so a caller is greeted even when the book is down.
        body, _ = await admit(request)
        call = body.get("call")
        if not (call_id := guard.call_id_of(call if isinstance(call, dict) else body)):
            raise HTTPException(400, "The body needs call.call_id.")
        book.rang_at = time.time()
        return Response(script.for_call(call_id), media_type=JSON)

    async def run_tool(request: Request) -> Response:
        body, seen = await admit(request, request_checks.LARGEST_TOOL_CALL)
        name = body.get("function")
        if not (isinstance(name, str) and name in tools):
            raise HTTPException(400, "The body must name one of Penny's tools as `function`.")
        if earned(request, name, body):
            if seen and name == "hangup_hook":
                seen |= Seen.HOOK | (Seen.MODEL_FAILED if body.get("fatal_error") else 0)
            result = await guard.answer_soon(book, tools[name], _arguments(body), body, seen)
        else:
            result = guard.not_done("the security token for this call is invalid or has expired.")
        return Response(to_json(result.to_dict()), media_type=JSON)

    async def report(request: Request) -> Response:
        body, seen = await admit(request, request_checks.LARGEST_REPORT)
        if not (call_id := earned(request, POST_PROMPT, body)):
            raise HTTPException(403, "The token is missing, wrong or expired.")
        caller, transcript = str(body.get("caller_id_number") or ""), transcript_of(body)

        def store(uow: UnitOfWork) -> None:
            hang_up(uow, call_id, caller, _summary(body), transcript)
            if seen:
                calls.add_seen(uow.tx, call_id, seen | Seen.REPORT)

        if body.get("action") in (None, "post_conversation"):
            try:
                await asyncio.wrap_future(book.submit(f"call {call_id}", store))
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


def _slimmed(report: bytearray) -> bytes:
    """What Penny reads of a report. The rest, which may be tens of megabytes, is never built."""
    try:
        needed = msgspec.json.encode(msgspec.json.decode(report, type=_Report))
    except (ValueError, RecursionError):
        raise HTTPException(400, "The body can't be read as a JSON object.") from None
    if len(needed) > request_checks.LARGEST_TOOL_CALL:
        raise HTTPException(
            413, f"The transcript is over {request_checks.LARGEST_TOOL_CALL} bytes."
        )
    return needed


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
