"""Each of the book's refusals as the model reads it: what is true, what to do, and where to go."""

from collections.abc import Callable
from datetime import date, time
from typing import NamedTuple

from signalwire import FunctionResult

from pennyhost.book.call.state import Call
from pennyhost.book.call.wishes import Unusable
from pennyhost.book.refusals import PolicyError
from pennyhost.book.refusals import Reason as R
from pennyhost.book.terms import Terms
from pennyhost.phoneline import reports
from pennyhost.phoneline.replies import SPOKEN, reply
from pennyhost.phoneline.steps import Step, next_step
from pennyhost.settings.model import Settings
from pennyhost.speech.saying import say_day, say_time

PERSON = "Tell the caller, and offer a person. If they accept, call request_human."
ANOTHER_DAY = "Tell the caller, and ask for another day."
OTHERWISE = "Tell the caller, and ask what else would suit."
WHAT_NEXT = "Tell the caller, and ask what they would like to do."
STUCK = (
    "This call is getting nowhere. Apologise and offer a person; if they accept, call "
    "request_human. Otherwise: "
)
SINCE = {None: "been changed elsewhere", "cancelled": "been cancelled", "booked": "been put back"}


class Wording(NamedTuple):
    fact: str
    ask: str = PERSON
    then: Step | Callable[[Call], Step | None] | None = None


def task(call: Call) -> Step | None:
    """Follow the task in hand, if there is one."""
    return next_step(call) if call.task.kind or call.state.proof else None


WORDINGS = {
    R.PARTY_TOO_LARGE: Wording(
        "A party that large is arranged with a person, and can't be booked on this line.",
        "Tell the caller, and offer a person, or to have the staff ring them. For a person, call "
        "request_human. To be rung, call save_message.",
        task,
    ),
    R.DAY_PASSED: Wording("That date has passed.", ANOTHER_DAY, task),
    R.TOO_FAR_AHEAD: Wording(
        "That is too far ahead. Bookings are open through {last_day}.", ANOTHER_DAY, task
    ),
    R.CLOSED: Wording("The restaurant is closed on {day}.", ANOTHER_DAY, task),
    R.NO_SEATING_LEFT: Wording(
        "No more tables can be booked by phone for {day}.",
        "Tell the caller, and offer another day or a person.",
        task,
    ),
    R.NO_SERVICE_THEN: Wording("Nobody is seated at that time on {day}.", OTHERWISE, task),
    R.TOO_SOON: Wording("That time is too soon to book, or has passed.", OTHERWISE, task),
    R.SERVICE_STOPPED: Wording("No more bookings are taken for {name} on {day}.", OTHERWISE, task),
    R.NOT_OPEN_YET: Wording("Bookings for {name} open on {opens_on}.", OTHERWISE, task),
    R.TOO_LARGE_FOR_SERVICE: Wording("For {name}, a party that large needs a person.", then=task),
    R.BEFORE_SEASON: Wording("The {name} season begins on {first_day}.", OTHERWISE, task),
    R.AFTER_SEASON: Wording("The {name} season's last day is {last_day}.", OTHERWISE, task),
    R.NO_SUCH_AREA: Wording("The restaurant has no such area.", OTHERWISE, task),
    R.AREA_CLOSED: Wording("The {name} area is closed on {day}.", OTHERWISE, task),
    R.NO_TABLE_IN_AREA: Wording("The {name} area has no table of that size.", OTHERWISE, task),
    R.NO_SUCH_OPTION: Wording(
        "Nothing is held: there is no such option.",
        "Ask which of the offered times they want, or search if none was offered.",
        task,
    ),
    R.NOT_OPEN: Wording(
        "That time can no longer be booked. {unharmed}", "Apologise, and offer another time.", task
    ),
    R.TAKEN: Wording(
        "That time was just taken. {unharmed}", "Apologise, and offer another time.", task
    ),
    R.AT_CAP: Wording("Nothing is booked: a person must finish this one.", then=task),
    R.SHARE_TAKEN: Wording(
        "Nothing is held: the staff must finish this one.",
        "Tell the caller, and take a message with a number to ring, by save_message.",
        Step.MESSAGE,
    ),
    R.NO_PROPOSAL: Wording(
        "Nothing was done: there is no such proposal waiting to be confirmed.",
        "Do not say that anything was confirmed. Ask the caller how they want to go on.",
        task,
    ),
    R.OLD_REVISION: Wording(
        "Nothing was done: that is not the revision that was last read to the caller.",
        "If the caller said yes to the last read-back, confirm with that one's revision.",
    ),
    R.NO_YES: Wording(
        "Nothing was done: the caller has not said a plain yes to the read-back.",
        f"{SPOKEN} If they now say yes, confirm again. If they want something else, such "
        "as a person, do that.",
    ),
    R.NEW_NOTICE: Wording(
        "Nothing was done: the restaurant has a new notice for this table. This is now revision "
        "{revision}.",
        f"{SPOKEN} If they still say yes, confirm that revision.",
    ),
    R.CHANGED_ELSEWHERE: Wording(
        "Nothing was done: the reservation was changed elsewhere meanwhile. It is now {terms}.",
        WHAT_NEXT,
        task,
    ),
    R.OVERTAKEN: Wording("That reservation has since {status}."),
    R.NO_MATCH: Wording(
        "No reservation matches that code and last name.",
        "Tell the caller just that, and ask for both again. Pass them to verify_reservation.",
    ),
    R.LOCKED: Wording(
        "No reservation was matched, and look-ups are now locked for this call.",
        "Tell the caller, and offer a person, or to pass their request to the staff. For a person, "
        "call request_human. To pass it on, call save_message with the booking's name and day.",
        Step.TRIAGE,
    ),
    R.NO_PROOF: Wording(
        "Nothing was done: no reservation is verified on this call.",
        "To reach an existing reservation, the caller must give its code and last name.",
        lambda call: task(call) or Step.MANAGING,
    ),
    R.CANCELLED: Wording(
        "Nothing was done: that reservation is already cancelled.", WHAT_NEXT, task
    ),
    R.BEGUN: Wording("Nothing was done: that reservation has already begun or passed.", then=task),
    R.NOW_CLOSED: Wording(
        "Nothing was done: the restaurant will now be closed at the time of that reservation.",
        "Apologise, and tell the caller not to come then. Offer another day, or a person.",
    ),
    R.AREA_NOW_CLOSED: Wording(
        "Nothing was done: that reservation's area is now closed, and it has no other table.",
        "Apologise. Offer another time or place to sit, or a person.",
    ),
    R.NOT_TODAY: Wording(
        "Nothing was noted: that is not a booking still expected today.", WHAT_NEXT
    ),
    R.WAITED_LONG_ENOUGH: Wording("The table's waiting time has already passed."),
    R.NOTES_FULL: Wording("That note was not added: there is no room for more."),
    R.NUMBER_FIXED: Wording(
        "Nothing was saved: this booking's contact number can be changed only by staff."
    ),
    R.WAIT_FOR_A_CHANGE: Wording("The waitlist is only for new bookings.", then=task),
    R.NO_SEATING_THEN: Wording(
        "Nobody was added to the waitlist: there is no seating in those times.",
        "Ask for a wider range of times.",
    ),
    R.FREE_THEN: Wording(
        "Nobody was added to the waitlist, because {time} is free.",
        "Offer that time. If they want it, search for it.",
    ),
    R.WAITS_AT_CAP: Wording("A person must finish this request."),
    R.WAIT_INCOMPLETE: Wording(
        "Nobody was added to the waitlist. Still needed: {details}.", "Ask for the {first}.", task
    ),
    R.CANNOT_TEXT: Wording("No text was sent: a text can't be sent on this call.", WHAT_NEXT),
    R.NO_SUCH_LINK: Wording("No text was sent: the house has no such link.", WHAT_NEXT),
    R.TEXTED_ENOUGH: Wording(
        "No text was sent: this booking can't be texted again just now.",
        "Tell the caller, and offer to repeat the details aloud.",
    ),
    R.UNCLEAR: Wording(
        "The {details} was not clear.",
        "Ask the caller: {questions}",
        lambda call: next_step(call) if call.task.kind else None,
    ),
    R.NOT_A_CODE: Wording(
        "Nothing was found by that, and the confirmation code was not clear.",
        "Ask the caller: {questions} Pass their answer to verify_reservation.",
    ),
    R.PROOF_INCOMPLETE: Wording(
        "No reservation is verified yet. Still needed: {details}.",
        f"{SPOKEN} Pass their answer to verify_reservation. If they have no code, {{no_code}}.",
        Step.MANAGING,
    ),
    R.NO_CODE: Wording(
        "No reservation is verified, and the caller has no code.",
        "Do not ask for it. Instead, {no_code}.",
        Step.MANAGING,
    ),
    R.WHO_IS_LATE: Wording(
        "The staff are not told yet. Still needed: the name on the booking.",
        "Ask for it, unless they have said it, and call running_late with it.",
        Step.MANAGING,
    ),
    R.UNUSABLE: Wording(
        "Nothing was done: {faults}.",
        "Ask the caller for that again if you need to, then try once more.",
    ),
    R.MESSAGE_INCOMPLETE: Wording(
        "The message is not saved yet. Still needed: {details}.",
        "Ask for the {first}.",
        Step.MESSAGE,
    ),
    R.TOO_MANY_MESSAGES: Wording("Not saved: no more messages can be left on this call."),
    R.NO_SUCH_TOPIC: Wording(
        "Nothing is known about that. The topics are {topics}.",
        "Do not guess. {keep}Say that you don't know, and offer a person.",
    ),
    R.NOTHING_TO_REPEAT: Wording(
        "Nothing was done: there is no read-back or code on this call.",
        "Say again yourself whatever they missed.",
    ),
}


def refuse(
    call: Call, refusal: PolicyError, request: object, otherwise: Step | None = None
) -> FunctionResult:
    reason, values = refusal.reason, refusal.values
    then = WORDINGS[reason].then
    if call.doubts and reason in (R.UNCLEAR, R.WAIT_INCOMPLETE, R.MESSAGE_INCOMPLETE):
        # A detail that was said and misheard is asked about before one that was never said.
        faults = [why for why in call.doubts.values() if isinstance(why, Unusable)]
        reason = R.UNUSABLE if faults else R.UNCLEAR
        values = {"faults": faults, "details": list(call.doubts)}
    fact, ask, _ = WORDINGS[reason]
    words = {name: _worded(call, name, value) for name, value in values.items()} | {
        "first": reports.details(values.get("details", [])[:1]),
        "questions": " ".join(call.doubts.values()),
        "revision": str(call.state.revision),
        "no_code": no_code(call.uow.settings),
        "keep": "" if values.get("kept") else "Call house_info with their question. ",
        "unharmed": "The reservation stands as it was."
        if call.task.was
        else "Nothing is held or booked.",
    }
    fact, ask, say, show = fact.format_map(words), ask.format_map(words), None, None
    if reason is R.NO_YES and call.transcript:
        # Only the caller's own tries count, however often the model asks in between.
        say = reports.ask_plainly(call, stuck=call.misunderstood(call.transcript.last_spoke))
    elif reason is R.NEW_NOTICE and call.task.proposal:
        say, show = reports.read_back(call, call.task.proposal), reports.revision(call)
    elif reason is R.PROOF_INCOMPLETE:
        say = call.say("ask." + "_and_".join(values["details"]))
    elif reason not in (R.UNCLEAR, R.UNUSABLE, R.NOT_A_CODE):
        call.state.muddles.clear()
    elif call.misunderstood(request):
        ask = STUCK + ask
    digits = words["first"].endswith("number")
    step = then(call) if callable(then) else then
    return reply(fact, ask, say=say, show=show, then=step or otherwise, digits=digits)


def no_code(settings: Settings) -> str:
    """What to do for a guest who has no code."""
    staff = "call save_message with the booking's name and day, and the staff will see to it"
    if settings.house.booking.proof == "number":
        return f"give verify_reservation the booking's day instead. If that fails, {staff}"
    return f"call text_my_code. If no text comes, {staff}" if settings.texting else staff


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
