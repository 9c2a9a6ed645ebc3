"""Each of the book's refusals on a call: what is true, what to do next, and where to go."""

from collections.abc import Callable
from typing import NamedTuple

from pennyhost.book.call.state import Call
from pennyhost.book.refusals import Reason as R
from pennyhost.phoneline.steps import Step, next_step

PERSON = "If they want a person or to leave a message, call request_human."
SEARCH = "Search again with their answer."
AS_ASKED = "Do as they ask."


class Wording(NamedTuple):
    """`fact` and `ask` are for the model.

    With a `question`, the platform tells the caller why (the catalogue's "why." and the reason's
    name) and asks it, which saves a model request. The model is left to mend its own mistakes.
    """

    fact: str
    ask: str
    question: str = ""
    then: Step | Callable[[Call], Step | None] | None = None


def task(call: Call) -> Step | None:
    """Follow the task in hand, if there is one."""
    return next_step(call) if call.task.kind or call.state.proof else None


def referred(call: Call) -> Step | None:
    return Step.REFERRED if call.task.kind == "booking" else task(call)


def _another_day(fact: str) -> Wording:
    return Wording(fact, SEARCH, "ask.another_day", task)


def _otherwise(fact: str) -> Wording:
    return Wording(fact, SEARCH, "ask.otherwise", task)


def _person(fact: str, then: Step | Callable[[Call], Step | None] | None = None) -> Wording:
    return Wording(fact, PERSON, "ask.person", then)


WORDINGS = {
    R.PARTY_TOO_LARGE: Wording(
        "A party of that size is arranged with a person, and can't be booked on this line.",
        "For a person, call request_human. To be rung, call save_message.",
        "ask.person_or_ring",
        referred,
    ),
    R.DAY_PASSED: _another_day("That date has passed."),
    R.TOO_FAR_AHEAD: Wording(
        "That is too far ahead. Bookings are open through {last_day}.",
        f"{SEARCH} If no other day will do, call save_message.",
        "ask.another_day_or_message",
        referred,
    ),
    R.CLOSED: _another_day("The restaurant is closed on {day}."),
    R.NO_SEATING_LEFT: _another_day("No more tables can be booked by phone for {day}."),
    R.NO_SERVICE_THEN: _otherwise("Nobody is seated at that time on {day}."),
    R.TOO_SOON: _otherwise("That time is too soon to book, or has passed."),
    R.SERVICE_STOPPED: _otherwise("No more bookings are taken for {name} on {day}."),
    R.NOT_OPEN_YET: _otherwise("Bookings for {name} open on {opens_on}."),
    R.TOO_LARGE_FOR_SERVICE: _person("For {name}, a party that large needs a person.", referred),
    R.BEFORE_SEASON: _otherwise("The {name} season begins on {first_day}."),
    R.AFTER_SEASON: _otherwise("The {name} season's last day is {last_day}."),
    R.NO_SUCH_AREA: _otherwise("The restaurant has no such area."),
    R.AREA_CLOSED: _otherwise("The {name} area is closed on {day}."),
    R.NO_TABLE_IN_AREA: _otherwise("The {name} area has no table of that size."),
    R.NO_SUCH_OPTION: Wording(
        "Nothing is held: there is no such option.",
        "Ask which of the offered times they want, or search if none was offered.",
        then=task,
    ),
    R.NOT_OPEN: Wording(
        "That time can no longer be booked. {unharmed}", SEARCH, "ask.another_time", task
    ),
    R.TAKEN: Wording("That time was just taken. {unharmed}", SEARCH, "ask.another_time", task),
    R.AT_CAP: _person("Nothing is booked: a person must finish this one.", referred),
    R.SHARE_TAKEN: Wording(
        "Nothing is held: the staff must finish this one.",
        "Take a message with a number to ring, by save_message.",
        "ask.leave_message",
        Step.MESSAGE,
    ),
    R.NO_PROPOSAL: Wording(
        "Nothing was done: there is no such proposal waiting to be confirmed.",
        "Do not say that anything was confirmed. Ask the caller how they want to go on.",
        then=task,
    ),
    R.OLD_REVISION: Wording(
        "Nothing was done: that is not the revision that was last read to the caller.",
        "If the caller said yes to the last read-back, confirm with that one's revision.",
    ),
    R.NO_YES: Wording(
        "Nothing was done: the caller has not said a plain yes to the read-back.",
        "If they now say yes, confirm again. If they want something else, such as a person, do "
        "that.",
    ),
    R.NEW_NOTICE: Wording(
        "Nothing was done: the restaurant has a new notice for this table. This is now revision "
        "{revision}.",
        "If they still say yes, confirm that revision.",
    ),
    R.CHANGED_ELSEWHERE: Wording(
        "Nothing was done: the reservation was changed elsewhere meanwhile. It is now {terms}.",
        AS_ASKED,
        "what_next",
        task,
    ),
    R.OVERTAKEN: Wording(
        "That reservation has since {status}.",
        "Tell the caller, and offer a person. If they accept, call request_human.",
    ),
    R.NO_MATCH: Wording(
        "No reservation matches that code and last name.",
        "Pass both to verify_reservation again.",
        "ask.both_again",
    ),
    R.LOCKED: Wording(
        "No reservation was matched, and look-ups are now locked for this call.",
        "For a person, call request_human. To pass their request on, call save_message with the "
        "booking's name and day.",
        "ask.person_or_ring",
        Step.TRIAGE,
    ),
    R.NO_PROOF: Wording(
        "Nothing was done: no reservation is verified on this call.",
        "To reach an existing reservation, the caller must give its code and last name.",
        then=lambda call: task(call) or Step.MANAGING,
    ),
    R.CANCELLED: Wording(
        "Nothing was done: that reservation is already cancelled.", AS_ASKED, "what_next", task
    ),
    R.BEGUN: _person("Nothing was done: that reservation has already begun or passed.", task),
    R.NOW_CLOSED: Wording(
        "Nothing was done: the restaurant will now be closed at the time of that reservation.",
        "They must not come then. They may change it, cancel it or have a person.",
        "what_next",
    ),
    R.AREA_NOW_CLOSED: Wording(
        "Nothing was done: that reservation's area is now closed, and it has no other table.",
        "They may have another time or place to sit, or a person.",
        "what_next",
    ),
    R.NOT_TODAY: Wording(
        "Nothing was noted: that is not a booking still expected today.", AS_ASKED, "what_next"
    ),
    R.WAITED_LONG_ENOUGH: _person("The table's waiting time has already passed."),
    R.NOTES_FULL: _person("That note was not added: there is no room for more."),
    R.NUMBER_FIXED: _person(
        "Nothing was saved: this booking's contact number can be changed only by staff."
    ),
    R.WAIT_FOR_A_CHANGE: _person("The waitlist is only for new bookings.", task),
    R.NO_SEATING_THEN: Wording(
        "Nobody was added to the waitlist: there is no seating in those times.",
        "Pass their wider range of times to join_waitlist.",
        "ask.wider",
    ),
    R.FREE_THEN: Wording(
        "Nobody was added to the waitlist, because {time} is free.",
        "If they want that time, search for it.",
        "ask.that_time",
    ),
    R.WAITS_AT_CAP: _person("A person must finish this request."),
    R.WAIT_INCOMPLETE: Wording(
        "Nobody was added to the waitlist. Still needed: {details}.",
        "Pass the {first} to join_waitlist.",
        then=task,
    ),
    R.CANNOT_TEXT: Wording(
        "No text was sent: a text can't be sent on this call.", AS_ASKED, "what_next"
    ),
    R.NO_SUCH_LINK: Wording(
        "No text was sent: the house has no such link.",
        "Tell the caller, and ask what they would like to do.",
    ),
    R.TEXTED_ENOUGH: Wording(
        "No text was sent: this booking can't be texted again just now.",
        "To have the details said aloud, call say_again.",
        "what_next",
    ),
    R.UNCLEAR: Wording(
        "The {details} was not clear.",
        "The question for them is: {question} Call that function again with their answer.",
        then=lambda call: next_step(call) if call.task.kind else None,
    ),
    R.NOT_A_CODE: Wording(
        "Nothing was found by that, and the confirmation code was not clear.",
        "The question for them is: {question} Pass their answer to verify_reservation.",
    ),
    R.PROOF_INCOMPLETE: Wording(
        "No reservation is verified yet. Still needed: {details}.",
        "Pass their answer to verify_reservation. If they have no code, {no_code}.",
        then=Step.MANAGING,
    ),
    R.NO_CODE: Wording(
        "No reservation is verified, and the caller has no code.",
        "Do not ask for it. Instead, {no_code}.",
        then=Step.MANAGING,
    ),
    R.WHO_IS_LATE: Wording(
        "The staff are not told yet. Still needed: the name on the booking.",
        "Call running_late with it.",
        then=Step.MANAGING,
    ),
    R.UNUSABLE: Wording(
        "Nothing was done: {faults}.",
        "Ask the caller for that again if you need to, then try once more.",
    ),
    R.MESSAGE_INCOMPLETE: Wording(
        "The message is not saved yet. Still needed: {details}.",
        "Pass their answer to save_message.",
        then=Step.MESSAGE,
    ),
    R.TOO_MANY_MESSAGES: Wording(
        "Not saved: no more messages can be left on this call.", AS_ASKED, "anything_else"
    ),
    R.NO_SUCH_TOPIC: Wording(
        "Nothing is known about that. The topics are {topics}.",
        "Do not guess. {keep}Unless it has been said, say that you don't know, and offer a person.",
    ),
    R.NOTHING_TO_REPEAT: Wording(
        "Nothing was done: there is no read-back or code on this call.",
        "Say again yourself whatever they missed.",
    ),
}
