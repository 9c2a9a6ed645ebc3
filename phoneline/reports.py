"""Puts the book's answers about tables into replies: what is free, proposed, or now booked."""

from typing import Any

from signalwire import FunctionResult

from book import texts
from book.calls import Call, Kind, Proof, Proposal
from book.refusals import Stage
from book.terms import Terms
from ledger.bookings import Booking
from phoneline.replies import reply
from reservations import WHAT_TO_CHANGE, Found, Incomplete, Offer
from speech.codes import say_code
from speech.saying import say_day, say_list, say_time, say_window

SPOKEN = "The caller has just heard this from the platform, so do not repeat it."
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
            ask = f"Ask for the {missing[0]}."
            if offer and not offer.as_asked:
                ask = "Tell the caller what is free. Ask which time they want, and for the name."
            fact = f"{free}Nothing is held. Still needed: {say_list(missing)}."
            return reply(fact, ask, then=call.stage)


def proposal(call: Call, proposed: Proposal) -> FunctionResult:
    """The read-back is spoken by the platform, so the model can neither misquote nor skip it."""
    terms, draft = proposed.terms, call.state.draft
    table = terms.table(call.desk.house)
    named = f"{table}, under the name {terms.name}"
    event = {"type": "table_held", "revision": proposed.revision, **_details(terms)}
    if proposed.kind == "cancellation":
        fact = f"Not cancelled yet: {table}."
        say = f"That's {named}. Shall I cancel it?"
        event = {"type": "cancel_staged", "revision": proposed.revision}
    elif draft and draft.changes:
        fact = f"Held, but not changed yet: {table}."
        say = f"I can change your reservation to {named}. Shall I make that change?"
    else:
        fact = f"Held, but not booked yet: {table}."
        requests = f" I'll pass on your request: {draft.notes}." if draft and draft.notes else ""
        say = f"I have {named}.{requests} Shall I book it?"
    return reply(
        f"{fact} This is revision {proposed.revision}.",
        f"{SPOKEN} Wait for their yes or no.",
        show={"proposal": f"revision {proposed.revision}"},
        event=event,
        say=say,
        then=call.stage,
    )


def confirmed(call: Call, revision: int, kind: Kind, booking: Booking) -> FunctionResult:
    terms, code = Terms.of(booking), say_code(booking.code or "")
    table = terms.table(call.desk.house)
    event = {"code": booking.code, **_details(terms)}
    ask, then = "Ask if there is anything else.", Stage.BOOKED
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
    if kind == "booking" and not booking.phone:
        ask, then = "Ask for a number on which the restaurant can reach them.", Stage.CONTACT
    elif kind != "cancellation" and texts.can_text(call) and not booking.text_to:
        ask = "Offer to text the details. If they accept, call send_confirmation_text."
    return reply(fact, f"{SPOKEN} {ask}", event=event, say=say, then=then)


def standing(call: Call, booking: Booking) -> str:
    passed = ", which has passed" if booking.ends <= call.desk.instant else ""
    return Terms.of(booking).table(call.desk.house) + STANDINGS.get(booking.status, passed)


def _options(call: Call, offer: Offer) -> FunctionResult:
    listed = [f"option {n}, {say_time(at)}" for n, at in enumerate(offer.times, start=1)]
    changing = call.stage is Stage.CHANGING
    if offer.as_asked and offer.window.exact:
        ask = "Call hold_table with option 1 now, without asking."
    elif offer.times:
        ask = "Offer these times. When the caller picks one, call hold_table with its number."
    else:
        ask = "Tell the caller, and offer another day."
    if offer.full and not changing:
        ask += " If nothing suits, offer the waitlist"
        ask += ", and a text when a table comes free." if texts.can_text(call) else "."
    options = [{"number": n, "time": f"{at:%H:%M}"} for n, at in enumerate(offer.times, start=1)]
    return reply(
        f"{_availability(offer, listed)} Nothing is held.",
        ask,
        show={"options": "; ".join(listed) or "none"},
        event={"type": "options_offered", "day": offer.day.isoformat(), "options": options},
        then=Stage.CHANGING if changing else Stage.CHOOSING,
    )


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
