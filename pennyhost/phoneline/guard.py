"""Stands around every handler, so that a failure never sounds like success."""

import asyncio
import re
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, ValidationError
from signalwire import FunctionResult

from pennyhost.book.call import observations, switching
from pennyhost.book.call.observations import Seen
from pennyhost.book.call.state import Call, on_call
from pennyhost.book.proof import fingerprint
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.book.tasks import Phase
from pennyhost.book.unit_of_work import Book, UnitOfWork
from pennyhost.ledger import calls
from pennyhost.phoneline import arguments, asides, corrections, refusals
from pennyhost.phoneline.call_log import transcript_of, without_made_up_logs
from pennyhost.phoneline.replies import reply
from pennyhost.phoneline.tools import Tool
from pennyhost.server.log import log_failure
from pennyhost.server.request_checks import ANSWER_WITHIN_SECONDS
from pennyhost.speech.hearing import is_filler

GATHERED = "intake"
PROJECTIONS = (GATHERED, "options", "proposal", "reservation")
_CALL_ID = re.compile(r"[!-~]{1,200}")

Json = Mapping[str, Any]
UNWATCHED = Seen(0)  # not SignalWire, so nothing is noted of how it behaves


class Gathered(BaseModel):
    party_size: arguments.PartySize = None
    date: arguments.Date = None
    time: arguments.Time = None
    name: arguments.Name = None


def call_id_of(request: Json) -> str | None:
    call_id = request.get("call_id")
    return call_id if isinstance(call_id, str) and _CALL_ID.fullmatch(call_id) else None


def answer(book: Book, tool: Tool, given: Json, request: Json) -> FunctionResult:
    """Run a tool and wait for it, as `swaig-test` does."""
    request = without_made_up_logs(request, tool.name)
    try:
        result = _submit(book, tool, given, request, UNWATCHED).result()
    except Exception as error:
        result = _failed(book, tool, given, request, error)
    if tool.rescue and request.get("fatal_error"):
        return tool.rescue(book, _language(book, given, request))
    return result


async def answer_soon(
    book: Book, tool: Tool, given: Json, request: Json, seen: Seen = UNWATCHED
) -> FunctionResult:
    """Run a tool without holding up other calls, and never leave this one in silence."""
    try:
        async with asyncio.timeout(ANSWER_WITHIN_SECONDS):
            result = await asyncio.wrap_future(_submit(book, tool, given, request, seen))
    except Exception as error:
        result = await asyncio.to_thread(_failed, book, tool, given, request, error)
    if tool.rescue and request.get("fatal_error"):
        return await asyncio.to_thread(tool.rescue, book, _language(book, given, request))
    return result


def not_done(why: str) -> FunctionResult:
    return reply(f"Nothing was done: {why}", "Apologise, and ask the caller to ring again.")


def _submit(
    book: Book, tool: Tool, given: Json, request: Json, seen: Seen
) -> Future[FunctionResult]:
    if not (call_id := call_id_of(request)):
        refused: Future[FunctionResult] = Future()
        refused.set_result(not_done("the request names no call."))
        return refused
    caller_id, transcript = request.get("caller_id_num"), transcript_of(request)
    caller_id = caller_id if isinstance(caller_id, str) else ""

    def work(uow: UnitOfWork) -> FunctionResult:
        more = UNWATCHED
        try:
            with on_call(uow, call_id, caller_id, transcript) as call:
                more = seen and observations.in_request(call, tool.name)
                if tool.rescue and request.get("fatal_error"):
                    call.did("model failed")
                result = _attend(call, tool, given, _object(request.get("global_data")))
        except PolicyError:
            result = reply("This call has ended, so nothing was done.", "Do nothing more.")
        if seen:
            calls.add_seen(uow.tx, call_id, seen | more)
        return result

    return book.submit(f"call {call_id}", work)


def _attend(call: Call, tool: Tool, given: Json, data: Json) -> FunctionResult:
    """A refusal is caught inside the transaction, so that counts and voided proposals stay."""
    if call.state.gathering and GATHERED in data:
        # Any answer that can't be used is simply asked for again.
        answers = vars(Gathered(**_stated(call, _object(data[GATHERED]))))
        call.gathered = {key: words for key, words in answers.items() if type(words) is str}
    call.mark = fingerprint((tool.name, given, call.transcript and call.transcript.last_spoke))
    if call.state.heard and call.state.heard[0] != call.mark:
        call.state.heard = None
    if call.state.refused and call.state.refused.mark != call.mark:
        call.state.refused = None
    # A retry finds the gathered answers used up, so they must not sway what its arguments tell.
    switching.follow(call, _details(given), _details(call.gathered))
    corrections.look(call, tool.name, given)
    try:
        result, stale = _handle(call, tool, given), list(PROJECTIONS)
        call.state.muddles.clear()
    except PolicyError as refusal:
        if tool.takes_details and refusal.reason in (Reason.UNUSABLE, Reason.NOTES_FULL):
            call.move(call.task.back_to(Phase.COLLECTING))  # the caller has still moved on
        result = refusals.refuse(call, refusal, (tool.name, given))
        stale = [key for key in PROJECTIONS if key in data]
    asides.tell(call, result)
    corrections.tell(call, result)
    if tool.routes and stale:
        result.action.insert(0, {"unset_global_data": stale})
    return result


def _handle(call: Call, tool: Tool, given: Json) -> FunctionResult:
    try:
        valid = tool.arguments.model_validate(dict.fromkeys(tool.required) | _stated(call, given))
    except ValidationError as error:
        faults = [arguments.fault(each["loc"][0], each) for each in error.errors()]
        raise PolicyError(Reason.UNUSABLE, faults=faults) from None
    return tool.handler(call, **valid.__dict__)


def _details(given: Json) -> list[object]:
    return [given.get(name) for name in ("party_size", "date", "time")]


def _language(book: Book, given: Json, request: Json) -> str:
    """From the request alone, for when the book is down."""
    spoken, transcript = book.settings.house.languages, transcript_of(request)
    heard = transcript and switching.spoken_in(transcript.turns, spoken)
    return switching.named(given.get("language"), spoken) or heard or spoken[0]


def _failed(book: Book, tool: Tool, given: Json, request: Json, error: Exception) -> FunctionResult:
    log_failure(tool.name, error)
    if tool.offline:
        with suppress(Exception):
            valid = tool.arguments.model_validate(given).__dict__
            return tool.offline(book, **valid | {"language": _language(book, given, request)})
    return reply(
        "Something went wrong, and the outcome is unknown.",
        "Do not call this a success. Say that you could not finish it, and offer a person. "
        "If they accept, call request_human.",
    )


def _stated(call: Call, given: Json) -> dict[str, Any]:
    """Without what a model sends for "nothing". A last name is only compared, and may be Null."""
    return {
        name: value
        for name, value in given.items()
        if value not in (None, "")
        and not (isinstance(value, str) and name != "last_name" and call.shows(is_filler, value))
    }


def _object(value: object) -> Json:
    return value if isinstance(value, dict) else {}
