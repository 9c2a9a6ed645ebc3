"""Takes a caller from their proof straight on to what they rang for."""

from signalwire import FunctionResult

import reservations
from pennyhost.book.call import errands, messages, requests, wishes
from pennyhost.book.call.state import Call, Message, Purpose, Said
from pennyhost.book.refusals import PolicyError
from pennyhost.house.calendar import locate
from pennyhost.ledger.bookings import Booking
from pennyhost.phoneline import refusals, reports
from pennyhost.phoneline.replies import SPOKEN, plain, reply
from pennyhost.phoneline.steps import Step, next_step, with_booking
from pennyhost.speech.names import hear_name, surname_matches
from pennyhost.speech.saying import say_time

DO_IT = {
    "cancel": "If they want to cancel, call request_cancel now. If not, ask what they would like.",
    "change": "If they have said what to change, call change_reservation now. If not, ask.",
    "late": "If they are running late, call running_late now. If not, ask what they would like.",
}


def begun(call: Call) -> FunctionResult:
    purpose = call.state.purpose or Purpose()
    if not (purpose.code or call.state.proof):
        if purpose.wants == "late":
            return late(call, purpose.minutes, None, None)
        if purpose.wants == "leave_waitlist":  # a place on the waitlist has no code
            return passed_on(call, messages.save(call, None, None, None))
    given = (purpose.code, purpose.last_name, purpose.wants, *purpose.said)
    if call.state.proof and not any(given):
        return reply(
            "No other reservation is verified yet.",
            "If they mean the booking made on this call, call verify_reservation with nothing. If "
            "not, get the confirmation code and the last name for it.",
            then=Step.MANAGING,
        )
    try:
        booking = errands.verify(call, None, None, None, own=bool(call.state.proof))
    except PolicyError as refusal:
        return refusals.refuse(call, refusal, call.mark, otherwise=Step.MANAGING)
    return opened(call, booking)


def opened(call: Call, booking: Booking) -> FunctionResult:
    standing = reports.standing(call, booking)
    try:
        result = _errand(call, booking, standing.spoken)
    except PolicyError as refusal:
        then = next_step(call) if call.task.kind else with_booking(call, booking)
        result = refusals.refuse(call, refusal, call.mark, otherwise=then)
    first = reply(
        "", "", show={"reservation": standing.fact}, event={"type": "reservation_verified"}
    )
    result.action[:0] = first.action
    assert isinstance(result.response, dict)
    fact = f"Verified: {standing.fact}. {result.response.get('tool_result', '')}"
    result.response["tool_result"] = plain(fact).strip()
    return result


def _errand(call: Call, booking: Booking, standing: str) -> FunctionResult:
    purpose, wants = call.state.purpose or Purpose(), errands.wanted(call)
    if purpose.wants == "cancel":
        return reports.proposal(call, reservations.request_cancel(call))
    if wants == "change" and any(purpose.said):
        return change(call, purpose.said, hold=True)
    if purpose.wants == "late":
        return _late(call, purpose.minutes, then=with_booking(call, booking))
    reservations.keep_reservation(call)
    found, then = call.say("found", booking=standing), with_booking(call, booking)
    if wants in DO_IT and (wants != "late" or then is Step.TODAY):
        # Only the model has any details, so it must still see the earlier turns.
        return reply("", f"{SPOKEN} {DO_IT[wants]}", say=found, then=then, wait=False)
    question = call.say("anything_else" if wants == "check" else "what_next")
    then = Step.VERIFIED if then is Step.RESERVATION else then
    ask = f"{SPOKEN} Wait to hear what they would like to do."
    return reply("", ask, say=f"{found} {question}", then=then)


def change(call: Call, said: Said, *, hold: bool) -> FunctionResult:
    wish = wishes.corrected(call, reservations.wish_to_change(call), said)
    return reports.searched(call, reservations.change_reservation(call, wish, hold=hold))


def late(call: Call, minutes: int | None, name: str | None, day: str | None) -> FunctionResult:
    booking = call.opens(call.state.proof)
    tonight = booking and booking.day == call.uow.tonight
    if booking and (not name or (tonight and surname_matches(name, booking.name, call.language))):
        return _late(call, minutes)
    return passed_on(call, Message(errands.say_late(call, minutes, name, day), kind="late"))


def _late(call: Call, minutes: int | None, then: Step | None = None) -> FunctionResult:
    until, in_time = requests.running_late(call, minutes)
    waits = locate(call.uow.house, until)[1]
    further = reports.unless_proposed(call, "anything_else" if in_time else "ask.later")
    step = then if in_time else Step.TODAY
    return reply(
        f"The staff are told. The table waits until {say_time(waits)}.",
        SPOKEN if in_time else f"{SPOKEN} For a later time, call change_reservation.",
        say=f"{call.say('done.late', time=waits)} {further}",
        then=None if call.task.proposal else step,
    )


def passed_on(call: Call, request: Message) -> FunctionResult:
    """The same words whether or not any booking matches."""
    ask_number = not request.callback and request.kind != "late"
    name = hear_name(request.name or "", call.language)
    minutes = call.uow.house.booking.late_minutes
    done = call.say(f"passed.{request.kind}", name=name, minutes=minutes)
    further = reports.unless_proposed(call, "ask.contact" if ask_number else "anything_else")
    return reply(
        "The staff have it, and will see to it. Nothing was looked up, changed or cancelled.",
        f"{SPOKEN} If they give a number, call save_message with it." if ask_number else SPOKEN,
        event={"type": "message_taken"},
        say=f"{done} {further}",
        then=None if call.task.proposal else Step.TRIAGE,
        digits=ask_number,
    )
