"""Puts the book's answers about tables into replies: what is free, proposed, or now booked."""

from typing import Any

from signalwire import FunctionResult

from pennyhost.book.call.state import Call
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.book.tasks import Proposal
from pennyhost.book.terms import Terms
from pennyhost.book.texts import outgoing
from pennyhost.book.texts.news import is_closed
from pennyhost.ledger.bookings import Booking
from pennyhost.phoneline.replies import reply
from pennyhost.phoneline.steps import Step, next_step
from pennyhost.speech.codes import say_code
from pennyhost.speech.saying import say_day, say_list, say_time, say_window
from reservations import Commit, Found, Incomplete, Offer

SPOKEN = "The caller has just heard this from the platform, so do not repeat it."
DETAILS = {"day": "date", "window": "time", "callback": "callback number"}
# For each kind of task: its proposal's fact and event, then its commit's.
KINDS = {
    "booking": ("Held, but not booked yet", "table_held", "Booked:", "booking_confirmed"),
    "change": ("Held, but not changed yet", "table_held", "Changed to", "booking_changed"),
    "cancellation": ("Not cancelled yet", "cancel_staged", "Cancelled:", "reservation_cancelled"),
}


def found(call: Call, result: Found) -> FunctionResult:
    match result:
        case Proposal():
            return proposal(call, result)
        case Offer():
            return _options(call, result)
        case Incomplete() if call.doubts:
            raise PolicyError(Reason.UNCLEAR)
        case Incomplete([]):
            fact = "Nothing is held: that would leave the reservation as it already is."
            return reply(fact, "Ask what they would like to change.", then=next_step(call))
        case Incomplete(missing, offer):
            fact = f"Nothing is held. Still needed: {details(missing)}."
            if not offer:
                return reply(fact, f"Ask for the {details(missing[:1])}.", then=next_step(call))
            return reply(
                f"{_availability(offer)} {fact}",
                f"{SPOKEN} Pass their answer to find_tables.",
                say=_spoken_offer(call, offer),
                then=next_step(call),
            )


def details(names: list[str]) -> str:
    return say_list(DETAILS.get(name, name.replace("_", " ")) for name in names)


def proposal(call: Call, proposed: Proposal) -> FunctionResult:
    """The read-back is spoken by the platform, so the model can neither misquote nor skip it."""
    cancelling, revision = call.task.kind == "cancellation", proposed.revision
    fact, event, _, _ = KINDS[str(call.task.kind)]
    tool, otherwise = "confirm_booking", "find_tables with what they want changed"
    if cancelling:
        tool, otherwise = "confirm_cancel", "keep_reservation"
    return reply(
        f"{fact}: {proposed.terms.table(call.uow.house)}. This is revision {revision}.",
        f"{SPOKEN} If they say yes, call {tool}. If not, call {otherwise}.",
        show={"proposal": f"revision {revision}"},
        event={
            "type": event,
            "revision": revision,
            **({} if cancelling else _shown(proposed.terms)),
        },
        say=read_back(call, proposed),
        then=next_step(call),
    )


def read_back(call: Call, proposed: Proposal) -> str:
    kind, notes = call.task.kind, call.state.notes
    words = call.say(f"read_back.{kind}", table=proposed.terms, name=proposed.terms.name)
    if kind == "booking" and notes:
        words += " " + call.say("read_back.notes", notes=notes)
    return f"{words} {question(call)}"


def question(call: Call) -> str:
    """How to end what the platform says, since it then waits for the caller."""
    if call.task.proposal:
        call.ask()
        return call.say(f"shall_i.{call.task.kind}")
    return call.say("go_on" if call.task.kind else "anything_else")


def ask_plainly(call: Call, *, stuck: bool) -> str:
    assert call.task.proposal
    words = call.say("say_yes", read_back=read_back(call, call.task.proposal))
    return f"{words} {call.say('or_a_person')}" if stuck else words


def confirmed(call: Call, commit: Commit) -> FunctionResult:
    kind, booking, current = commit
    terms, code = Terms.of(booking), say_code(booking.code or "")
    _, _, done, event_type = KINDS[kind]
    fact = f"{done} {terms.table(call.uow.house)}."
    event: dict[str, Any] = {"type": event_type}
    if kind != "cancellation":
        fact += f" The confirmation code is {code}."
        event |= {"code": booking.code, **_shown(terms)}
    if not current:
        fact = f"Nothing new was done. Earlier on this call: {fact}"
        return reply(fact, "Carry on with what the caller wants now.", event=event)
    ask, further, then = "Wait for their answer.", "anything_else", next_step(call)
    if then is Step.CONTACT:
        further = "ask.contact"
    elif kind != "cancellation" and outgoing.can_text(call) and not booking.text_to:
        ask, further = "If they want the text, call send_confirmation_text.", "ask.text"
    say = f"{call.say(f'done.{kind}', table=terms, code=code)} {call.say(further)}"
    return reply(fact, f"{SPOKEN} {ask}", event=event, say=say, then=then)


def standing(call: Call, booking: Booking) -> str:
    state = "passed" if booking.status in ("finished", "no_show") else booking.status
    if state == "booked" and booking.ends <= call.uow.instant:
        state = "passed"
    elif state == "booked" and is_closed(call.uow, booking):
        state = "closed"
    return call.say(f"standing.{state}", table=Terms.of(booking))


def _options(call: Call, offer: Offer) -> FunctionResult:
    listed = [f"option {n}, {say_time(at)}" for n, at in enumerate(offer.times, start=1)]
    changing = call.task.kind == "change"
    ask, say = "Call hold_table with option 1 now, without asking.", None
    if not (offer.as_asked and offer.window.exact):
        say = _spoken_offer(call, offer)
        ask = f"{SPOKEN} When they pick one of those times, call hold_table with its number."
    if offer.full and not changing:
        ask += " If they want the waitlist, call join_waitlist"
        ask += ", once you have asked if they want a text." if outgoing.can_text(call) else "."
    options = [{"number": n, "time": f"{at:%H:%M}"} for n, at in enumerate(offer.times, start=1)]
    return reply(
        f"{_availability(offer, listed)} Nothing is held.",
        ask,
        show={"options": "; ".join(listed) or "none"},
        event={"type": "options_offered", "day": offer.day.isoformat(), "options": options},
        say=say,
        # With no time to offer, the choice is still between another day and the waitlist.
        then=next_step(call) if changing else Step.CHOOSING,
    )


def _spoken_offer(call: Call, offer: Offer) -> str:
    """In the options' own order, so that "the first" means the same to caller and model."""
    asked = {"size": offer.party_size, "day": offer.day, "window": offer.window}
    if offer.as_asked and offer.window.exact:
        return f"{call.say('offer.free', time=offer.times[0])} {call.say('ask.name')}"
    choices = len(offer.times) + len(offer.other_days)
    messages = {
        "offer.times": offer.as_asked,
        "offer.nothing": not offer.as_asked,
        "offer.nearest": not offer.as_asked and offer.times,
        "offer.other_days": offer.other_days,
        "offer.waitlist": offer.full and call.task.wish.name and call.task.kind == "booking",
        ("what_next", "offer.suits", "offer.which")[min(choices, 2)]: True,
    }
    values = asked | {"times": offer.times, "days": offer.other_days}
    return " ".join(call.say(message, **values) for message, said in messages.items() if said)


def _availability(offer: Offer, listed: list[str] | None = None) -> str:
    asked = f"for {offer.party_size} on {say_day(offer.day)}"
    times = "; ".join(listed or map(say_time, offer.times))
    if offer.as_asked:
        return f"Free {asked}: {times}."
    nearest = f"Nearest that day: {times}." if times else "Nothing else is free that day."
    days = "; ".join(map(say_day, offer.other_days))
    elsewhere = f" That time is free on these days, each by a new search: {days}." if days else ""
    why = "" if offer.full else ", as no seating can be booked then"
    return f"There is no table {asked} {say_window(offer.window)}{why}. {nearest}{elsewhere}"


def _shown(terms: Terms) -> dict[str, Any]:
    return {
        "day": terms.day.isoformat(),
        "time": f"{terms.time:%H:%M}",
        "party_size": terms.party_size,
    }
