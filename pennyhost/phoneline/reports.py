"""Puts the book's answers about tables into replies: what is needed, proposed, or now booked."""

from typing import Any, NamedTuple

from signalwire import FunctionResult

from pennyhost.book.call.state import Call
from pennyhost.book.notices import notices
from pennyhost.book.openings import Offer
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.book.tasks import Proposal
from pennyhost.book.terms import Terms
from pennyhost.book.texts import outgoing
from pennyhost.book.texts.news import area_is_closed, is_closed
from pennyhost.book.waitlist import ended_by, window_of
from pennyhost.ledger.bookings import Booking
from pennyhost.ledger.waitlist import Wait
from pennyhost.phoneline import openings
from pennyhost.phoneline.replies import SPOKEN, plain, reply
from pennyhost.phoneline.steps import Step, next_step
from pennyhost.speech.catalogue import say
from pennyhost.speech.codes import say_code
from pennyhost.speech.saying import say_day, say_list, say_window
from reservations import Commit, Found, Incomplete

DETAILS = {"day": "date", "window": "time", "callback": "callback_number"}
# For each kind of task: its proposal's fact and event, then its commit's.
KINDS = {
    "booking": ("Held, but not booked yet", "table_held", "Booked:", "booking_confirmed"),
    "change": ("Held, but not changed yet", "table_held", "Changed to", "booking_changed"),
    "cancellation": ("Not cancelled yet", "cancel_staged", "Cancelled:", "reservation_cancelled"),
}


class Standing(NamedTuple):
    """A booking as it stands, for the model and for the caller."""

    fact: str
    spoken: str


def searched(call: Call, result: Found) -> FunctionResult:
    """A search tells the client what it found, even when it has gone on to hold the table."""
    answer = found(call, result)
    if isinstance(result, Proposal) and not result.renamed:
        listed = openings.event(result.terms.day, call.task.options)
        answer.action[:0] = reply("", "", event=listed).action
    return answer


def found(call: Call, result: Found) -> FunctionResult:
    match result:
        case Proposal():
            return proposal(call, result)
        case Offer():
            return openings.options(call, result)
        case Incomplete() if call.doubts:
            raise PolicyError(Reason.UNCLEAR)
        case Incomplete([]):
            fact = "Nothing is held: that would leave the reservation as it already is."
            return reply(fact, "Ask what they would like to change.", then=next_step(call))
        case Incomplete(missing, offer):
            fact = f"Nothing is held. Still needed: {details(missing)}."
            search = "change_reservation" if call.task.was else "find_tables"
            return reply(
                f"{openings.fact(call, offer)} {fact}" if offer else fact,
                f"{SPOKEN} Pass their answer to {search}.",
                say=openings.spoken(call, offer) if offer else ask_for(call, missing),
                then=next_step(call),
            )


def ask_for(call: Call, missing: list[str]) -> str:
    both = missing[:2] == ["day", "window"]
    return call.say(f"ask.{'day_and_time' if both else DETAILS.get(missing[0], missing[0])}")


def details(names: list[str]) -> str:
    return say_list(DETAILS.get(name, name).replace("_", " ") for name in names)


def proposal(call: Call, proposed: Proposal) -> FunctionResult:
    """The read-back is spoken by the platform, so the model can neither misquote nor skip it."""
    call.state.offered = []
    cancelling = call.task.kind == "cancellation"
    fact, event, _, _ = KINDS[str(call.task.kind)]
    tool, otherwise = "confirm_booking", "find_tables with what they want changed"
    if cancelling:
        tool, otherwise = "confirm_cancel", "keep_reservation"
    return reply(
        f"{fact}: {proposed.terms.table(call.uow.house)}. This is revision {proposed.revision}.",
        f"{SPOKEN} If they say yes, call {tool}. If not, call {otherwise}.",
        show=revision(call),
        event={
            "type": event,
            "revision": proposed.revision,
            **({} if cancelling else _shown(proposed.terms)),
        },
        say=read_back(call, proposed),
        then=next_step(call),
    )


def revision(call: Call) -> dict[str, str]:
    return {"proposal": f"revision {call.state.revision}"}


def read_back(call: Call, proposed: Proposal) -> str:
    kind, notes = call.task.kind, call.state.notes
    words = call.say(f"read_back.{kind}", table=proposed.terms, name=proposed.terms.name)
    if kind != "cancellation" and notes:
        words += " " + call.say("read_back.notes", notes=notes)
    told = notices(call.uow, proposed.terms, call.language) if proposed.notices else []
    return " ".join([words, *told, question(call)])


def question(call: Call) -> str:
    """How to end what the platform says, since it then waits for the caller."""
    if call.task.proposal:
        call.ask()
        return call.say(f"shall_i.{call.task.kind}")
    if call.task.kind == "booking" and (missing := call.task.wish.missing):
        return ask_for(call, missing)
    return call.say("go_on" if call.task.kind else "anything_else")


def unless_proposed(call: Call, message: str) -> str:
    """While a proposal stands a yes commits it, so then the platform asks about nothing else."""
    return question(call) if call.task.proposal else call.say(message)


def ask_plainly(call: Call, *, stuck: bool) -> str:
    assert call.task.proposal
    words = call.say("say_yes", read_back=read_back(call, call.task.proposal))
    return f"{words} {call.say('or_a_person')}" if stuck else words


def confirmed(
    call: Call, commit: Commit, *, noted: bool = False, texted: bool = False
) -> FunctionResult:
    kind, booking, current = commit
    terms, code = Terms.of(booking), say_code(booking.code or "", call.language)
    _, _, done, event_type = KINDS[kind]
    fact = f"{done} {terms.table(call.uow.house)}."
    event: dict[str, Any] = {"type": event_type}
    if kind != "cancellation":
        fact += f" The confirmation code is {say_code(booking.code or '')}."
        event |= {"code": booking.code, **_shown(terms)}
    if not current:
        fact = f"Nothing new was done. Earlier on this call: {fact}"
        return reply(fact, "Carry on with what the caller wants now.", event=event)
    ask, further, then = "Wait for their answer.", "anything_else", next_step(call)
    off = kind == "booking" and ended_by(call, booking)
    told = f" {call.say('done.off_waitlist')}" if off else ""
    told += f" {call.say('done.noted')}" if noted else ""
    if then is Step.CONTACT:
        further = "ask.contact"
    elif texted:
        told += f" {call.say('done.text')}"
    elif kind != "cancellation" and outgoing.can_text(call) and not booking.text_to:
        ask, further = "If they want the text, call send_confirmation_text.", "ask.text"
    # A guest whose booking was imported may know it only by the old system's number.
    deed = "change_with_code" if (kind, booking.source) == ("change", "import") else kind
    words = f"{call.say(f'done.{deed}', table=terms, code=code)}{told} {call.say(further)}"
    return reply(fact, f"{SPOKEN} {ask}", event=event, say=words, then=then)


def waiting(call: Call, wait: Wait) -> FunctionResult:
    size, day, window = wait.party_size, wait.day, window_of(wait)
    how, seating = "text" if wait.text_to else "ring", openings.seating(call, wait.area)
    done = call.say(f"done.waitlist.{how}", size=size, day=day, window=window, seating=seating)
    if call.task.proposal:
        result = proposal(call, call.task.proposal)
        result.action.insert(0, {"say": plain(done)})
        return result
    return reply(
        f"On the waitlist for a table for {size} on {say_day(day)} {say_window(window)}. "
        "This is not a booking.",
        SPOKEN,
        say=f"{done} {call.say('anything_else')}",
        then=Step.TRIAGE,
    )


def standing(call: Call, booking: Booking) -> Standing:
    state = "passed" if booking.status in ("finished", "no_show") else booking.status
    if state == "booked" and booking.ends <= call.uow.instant:
        state = "passed"
    elif state == "booked" and is_closed(call.uow, booking):
        state = "closed"
    elif state == "booked" and area_is_closed(call.uow, booking):
        state = "area_closed"
    message, terms = f"standing.{state}", Terms.of(booking)
    fact = say(message, table=terms.table(call.uow.house))
    return Standing(fact, call.say(message, table=terms))


def _shown(terms: Terms) -> dict[str, Any]:
    return {
        "day": terms.day.isoformat(),
        "time": f"{terms.time:%H:%M}",
        "party_size": terms.party_size,
        **({"area": terms.area} if terms.area else {}),
    }
