"""Puts the book's answers about tables into replies: what is free, proposed, or now booked."""

from typing import Any

from signalwire import FunctionResult

from book import texts
from book.calls import Call, Kind, Proof, Proposal
from book.news import is_closed
from book.refusals import PolicyError, Stage
from book.terms import Terms
from ledger.bookings import Booking
from phoneline.replies import reply
from reservations import WHAT_TO_CHANGE, Found, Incomplete, Offer
from speech.codes import say_code
from speech.saying import say_day, say_list, say_time, say_window

SPOKEN = "The caller has just heard this from the platform, so do not repeat it."
ANYTHING_ELSE = "Is there anything else?"
VERBS = {"booking": "book it", "change": "make that change", "cancellation": "cancel it"}
STANDINGS = {
    "cancelled": ", which is cancelled",
    "seated": ", which is already seated",
    "finished": ", which has passed",
    "no_show": ", which has passed",
}


def found(call: Call, result: Found) -> FunctionResult:
    match result:
        case Proposal():
            return proposal(call, result)
        case Offer():
            return _options(call, result)
        case Incomplete(missing) if missing == [WHAT_TO_CHANGE]:
            fact = "Nothing is held: that would leave the reservation as it already is."
            return reply(fact, "Ask what they would like to change.", then=call.stage)
        case Incomplete(missing, offer):
            free = f"{_availability(offer)} " if offer else ""
            fact = f"{free}Nothing is held. Still needed: {say_list(missing)}."
            if not offer:
                return reply(fact, f"Ask for the {missing[0]}.", then=call.stage)
            ask = f"{SPOKEN} Pass their answer to find_tables."
            return reply(fact, ask, say=_spoken_offer(call, offer, named=False), then=call.stage)


def proposal(call: Call, proposed: Proposal) -> FunctionResult:
    """The read-back is spoken by the platform, so the model can neither misquote nor skip it."""
    table = proposed.terms.table(call.desk.house)
    event = {"type": "table_held", "revision": proposed.revision, **_details(proposed.terms)}
    fact = f"Held, but not {'changed' if proposed.kind == 'change' else 'booked'} yet: {table}."
    tool = "confirm_booking"
    if proposed.kind == "cancellation":
        fact, tool = f"Not cancelled yet: {table}.", "confirm_cancel"
        event = {"type": "cancel_staged", "revision": proposed.revision}
    return reply(
        f"{fact} This is revision {proposed.revision}.",
        f"{SPOKEN} When they say yes, call {tool}.",
        show={"proposal": f"revision {proposed.revision}"},
        event=event,
        say=read_back(call, proposed),
        then=call.stage,
    )


def read_back(call: Call, proposed: Proposal) -> str:
    named = f"{proposed.terms.table(call.desk.house)}, under the name {proposed.terms.name}"
    requests = f" I'll pass on your request: {call.state.notes}." if call.state.notes else ""
    words = {
        "booking": f"I have {named}.{requests}",
        "change": f"I can change your reservation to {named}.",
        "cancellation": f"That's {named}.",
    }
    return f"{words[proposed.kind]} {question(call)}"


def question(call: Call) -> str:
    """How to end what the platform says, since it then waits for the caller."""
    if proposed := call.state.proposal:
        call.ask()
        return f"Shall I {VERBS[proposed.kind]}?"
    return "Shall we go on with your booking?" if call.state.draft else ANYTHING_ELSE


def ask_plainly(call: Call, refusal: PolicyError, *, stuck: bool) -> FunctionResult:
    assert call.state.proposal
    say = f"Just to be sure. {read_back(call, call.state.proposal)} Say yes, or press 1."
    ask = f"{SPOKEN} {refusal.ask}"
    if stuck:
        # Not put as a question, or a yes could mean either.
        say += " Or ask for a person, and I'll try to get one."
        ask += " If they want a person, call request_human."
    return reply(refusal.fact, ask, say=say)


def confirmed(call: Call, revision: int, kind: Kind, booking: Booking) -> FunctionResult:
    terms, code = Terms.of(booking), say_code(booking.code or "")
    table = terms.table(call.desk.house)
    event = {"code": booking.code, **_details(terms)}
    then = Stage.BOOKED
    if kind == "cancellation":
        fact, say = f"Cancelled: {table}.", f"Done. I've cancelled your reservation: {table}."
        event, then = {"type": "reservation_cancelled"}, Stage.TRIAGE
    elif kind == "change":
        fact = f"Changed to {table}. The code is still {code}."
        say = f"Done. You now have {table}. Your confirmation code is the same."
        event["type"] = "booking_changed"
    else:
        fact = f"Booked: {table}. The confirmation code is {code}."
        say = f"You're booked: {table}. Your confirmation code is {code}."
        event["type"] = "booking_confirmed"
    state = call.state
    in_hand = Proof.of(booking) in (state.just_booked, state.proof)
    if revision != state.revision or state.draft or not in_hand:
        # An old confirmation, sent again, must not pass for the task now in hand.
        fact = f"Nothing new was done. Earlier on this call: {fact}"
        return reply(fact, "Carry on with what the caller wants now.", event=event)
    ask, further = "Wait for their answer.", ANYTHING_ELSE
    if kind == "booking" and not booking.phone:
        further, then = "What number can the restaurant reach you on?", Stage.CONTACT
    elif kind != "cancellation" and texts.can_text(call) and not booking.text_to:
        further = "Would you like the details by text?"
        ask = "If they want the text, call send_confirmation_text."
    return reply(fact, f"{SPOKEN} {ask}", event=event, say=f"{say} {further}", then=then)


def standing(call: Call, booking: Booking) -> str:
    but = ", which has passed" if booking.ends <= call.desk.instant else ""
    if not but and is_closed(call.desk, booking):
        but = ", but I'm sorry, the restaurant will now be closed then"
    return Terms.of(booking).table(call.desk.house) + STANDINGS.get(booking.status, but)


def _options(call: Call, offer: Offer) -> FunctionResult:
    listed = [f"option {n}, {say_time(at)}" for n, at in enumerate(offer.times, start=1)]
    changing = call.stage is Stage.CHANGING
    ask, say = "Call hold_table with option 1 now, without asking.", None
    if not (offer.as_asked and offer.window.exact):
        say = _spoken_offer(call, offer)
        ask = f"{SPOKEN} When they pick one of those times, call hold_table with its number."
    if offer.full and not changing:
        ask += " If they want the waitlist, call join_waitlist"
        ask += ", once you have asked if they want a text." if texts.can_text(call) else "."
    options = [{"number": n, "time": f"{at:%H:%M}"} for n, at in enumerate(offer.times, start=1)]
    return reply(
        f"{_availability(offer, listed)} Nothing is held.",
        ask,
        show={"options": "; ".join(listed) or "none"},
        event={"type": "options_offered", "day": offer.day.isoformat(), "options": options},
        say=say,
        then=Stage.CHANGING if changing else Stage.CHOOSING,
    )


def _spoken_offer(call: Call, offer: Offer, *, named: bool = True) -> str:
    """In the options' own order, so that "the first" means the same to caller and model."""
    asked = f"for {offer.party_size} on {say_day(offer.day)}"
    times = say_list(map(say_time, offer.times), "or")
    if offer.as_asked and offer.window.exact:
        return f"{times} is free. What name should it be under?"
    if offer.as_asked:
        words = [f"I have {times} {asked}."]
    else:
        words = [f"I have nothing {asked} {say_window(offer.window)}."]
        words += [f"That day I have {times}."] if times else []
    if days := say_list(map(say_day, offer.other_days), "or"):
        words.append(f"I have your time on {days}.")
    if offer.full and named and call.stage is not Stage.CHANGING:
        words.append("There's also the waitlist.")
    if not (times or days):
        return " ".join([*words, "What would you like to do?"])
    choices = len(offer.times) + len(offer.other_days)
    return " ".join([*words, "Which would you like?" if choices > 1 else "Would that suit?"])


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


def _details(terms: Terms) -> dict[str, Any]:
    return {
        "day": terms.day.isoformat(),
        "time": f"{terms.time:%H:%M}",
        "party_size": terms.party_size,
    }
