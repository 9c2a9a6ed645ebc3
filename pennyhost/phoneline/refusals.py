"""Puts a refusal into a reply: its wording for the model, and what the platform says."""

from datetime import date, time
from typing import Any

from signalwire import FunctionResult

from pennyhost.book.call import requests
from pennyhost.book.call.state import Call, Refused
from pennyhost.book.call.wishes import Unusable
from pennyhost.book.refusals import PolicyError
from pennyhost.book.refusals import Reason as R
from pennyhost.book.terms import Terms
from pennyhost.book.texts import outgoing
from pennyhost.phoneline import asides, openings, reports
from pennyhost.phoneline.replies import SPOKEN, reply
from pennyhost.phoneline.steps import Step
from pennyhost.phoneline.wordings import WORDINGS
from pennyhost.settings.model import Settings
from pennyhost.speech.saying import say_day, say_time

STUCK = (
    "This call is getting nowhere. Offer a person, unless the platform has; if they accept, call "
    "request_human. Otherwise: "
)
SINCE = {None: "been changed elsewhere", "cancelled": "been cancelled", "booked": "been put back"}
MUDDLES = (R.UNCLEAR, R.UNUSABLE, R.NOT_A_CODE)
# While the stand is not staffed, nobody is offered who can't come.
UNSTAFFED = {"ask.person": "ask.leave_message", "ask.person_or_ring": "ask.ring"}


def refuse(
    call: Call, refusal: PolicyError, request: object, otherwise: Step | None = None
) -> FunctionResult:
    reason, values = refusal.reason, refusal.values
    if reason is R.NO_PROPOSAL and (first := call.state.refused):
        then = Step(first.then) if first.then else None
        return reply(first.fact, first.ask, say=first.say, then=then)
    way = WORDINGS[reason].then
    if call.doubts and reason in (R.UNCLEAR, R.WAIT_INCOMPLETE, R.MESSAGE_INCOMPLETE):
        # A detail that was said and misheard is asked about before one that was never said.
        faults = [why for why in call.doubts.values() if isinstance(why, Unusable)]
        reason = R.UNUSABLE if faults else R.UNCLEAR
        values = {"faults": faults, "details": list(call.doubts)}
    words = {name: _worded(call, name, value) for name, value in values.items()} | {
        "first": reports.details(values.get("details", [])[:1]),
        "question": next(iter(call.doubts.values()), ""),
        "revision": str(call.state.revision),
        "no_code": no_code(call.uow.settings, texts=outgoing.can_text(call)),
        "keep": "" if values.get("kept") else "Call house_info with their question. ",
        "unharmed": "The reservation stands as it was."
        if call.task.was
        else "Nothing is held or booked.",
    }
    fact, ask = WORDINGS[reason].fact.format_map(words), WORDINGS[reason].ask.format_map(words)
    say = _spoken(call, reason, values)
    if call.task.proposal and WORDINGS[reason].question:
        ask = "Wait for their answer to the read-back."
    if reason in MUDDLES and call.misunderstood(request):
        ask, say = STUCK + ask, say and f"{say} {call.say('or_a_person')}"
    elif reason not in (*MUDDLES, R.NO_YES, R.NEW_NOTICE, R.PROOF_INCOMPLETE):
        call.state.muddles.clear()
    ask = f"{SPOKEN} {ask}" if say else ask
    then = (way(call) if callable(way) else way) or otherwise
    if WORDINGS[reason].question:
        call.state.refused = Refused(call.mark, fact, ask, say, then)
    show = reports.revision(call) if reason is R.NEW_NOTICE else None
    digits = words["first"].endswith(("number", "code"))
    return reply(fact, ask, say=say, show=show, then=then, digits=digits)


def _spoken(call: Call, reason: R, values: dict[str, Any]) -> str:
    """Empty if the words are left to the model."""
    proposal = call.task.proposal
    if question := WORDINGS[reason].question:
        unharmed = call.say("unharmed.change" if call.task.was else "unharmed.booking")
        why = openings.why(call, reason, **values, unharmed=unharmed)
        return f"{why} {_ask(call, question)}"
    match reason:
        case R.NO_YES if call.transcript:
            # Only the caller's own tries count, however often the model asks in between.
            return reports.ask_plainly(call, stuck=call.misunderstood(call.transcript.last_spoke))
        case R.NEW_NOTICE if proposal:
            return reports.read_back(call, proposal)
        case R.NO_SUCH_TOPIC if values["kept"] and (answer := asides.whole_reply(call)):
            further = reports.question(call) if call.task.kind else _ask(call, "ask.person")
            return f"{answer} {further}"
        case _ if proposal:
            return ""
        case R.UNCLEAR | R.NOT_A_CODE:
            return next(iter(call.doubts.values()))
        case R.PROOF_INCOMPLETE:
            return call.say("ask." + "_and_".join(values["details"]))
        case R.WAIT_INCOMPLETE:
            return reports.ask_for(call, values["details"])
        case R.MESSAGE_INCOMPLETE:
            first = [detail for detail in values["details"] if detail != "callback"]
            return call.say(
                f"ask.message.{'_and_'.join(first)}" if first else "ask.callback_number"
            )
        case R.WHO_IS_LATE:
            return call.say("ask.who_is_late")
    return ""


def _ask(call: Call, question: str) -> str:
    uow = call.uow
    if question in UNSTAFFED and not requests.person_answers(uow.settings, uow.now, uow):
        question = UNSTAFFED[question]
    return reports.unless_proposed(call, question)


def no_code(settings: Settings, *, texts: bool) -> str:
    """What to do for a guest who has no code."""
    staff = "call save_message with the booking's name and day"
    if settings.house.booking.proof == "number":
        return f"give verify_reservation the booking's day instead. If that fails, {staff}"
    return f"call text_my_code. If no text comes, {staff}" if texts else staff


def _worded(call: Call, name: str, value: object) -> str:
    match value:
        case date():
            return say_day(value)
        case time():
            return say_time(value)
        case Terms():
            return value.table(call.uow.house)
        case str() if name == "name":
            return value
        case list():
            return "; ".join(value) if name == "faults" else reports.details(value)
    return SINCE.get(value if isinstance(value, str) else None, "passed")
