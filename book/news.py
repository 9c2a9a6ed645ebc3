"""What a guest should know of their booking, and what each number was last told.

A text is worded from the difference when it is sent, so changes that cancel out send nothing.
"""

from datetime import date, time

from book.desk import Desk
from book.night import Night
from book.terms import Terms
from ledger import outbox, stand
from ledger.bookings import Booking
from speech import texts as wording

CANCELLED, CLOSED = "cancelled", "closed"


def of(desk: Desk, booking: Booking) -> str:
    if booking.status == "cancelled":
        return CANCELLED
    if is_closed(desk, booking):
        return CLOSED
    return f"{booking.day} {booking.time:%H:%M} {booking.party_size}"


def is_closed(desk: Desk, booking: Booking) -> bool:
    """Whether the house is shut at its time. Staff may have agreed an hour outside the services."""
    if not is_closed_at(desk, booking.day, booking.time):
        return False
    return Night(desk, booking.day).closed or not any(
        "Seating times" in event.detail for event in stand.history(desk.tx, booking.id)
    )


def is_closed_at(desk: Desk, day: date, moment: time) -> bool:
    night = Night(desk, day)
    starts, ends = night.span(moment, 1)
    return night.closed or not any(
        0 <= starts - seating.starts < max(ends - starts, seating.service.every_minutes * 60)
        for seating in night.seatings
    )


def followers(desk: Desk, booking: Booking) -> set[str]:
    """The numbers that asked for texts about it, since staff last gave it another number."""
    if not booking.text_to:
        return set()
    return {booking.text_to, *(t.number for t in outbox.about(desk.tx, "confirmation", booking.id))}


def knows(desk: Desk, number: str, booking: Booking) -> bool:
    last = outbox.last_told(desk.tx, booking.id, number)
    return bool(last and last.status != "unknown" and last.news == of(desk, booking))


def words(desk: Desk, heading: str, booking: Booking) -> str:
    """The booking under this heading, unless it is cancelled or the house is closed."""
    # The name is left out: it is a caller's own words, and caller ID could aim them at a stranger.
    state, table = of(desk, booking), Terms.of(booking).table(desk.house)
    if state == CLOSED:
        return wording.to_guest(desk.house, wording.closed_for(booking.code, table))
    heading = "Cancelled" if state == CANCELLED else heading
    return wording.to_guest(desk.house, wording.about_booking(heading, booking.code, table))


def update_for(desk: Desk, number: str, booking: Booking) -> str | None:
    """What this number has yet to hear, if anything."""
    if booking.status not in ("booked", "cancelled") or knows(desk, number, booking):
        return None
    last = outbox.last_told(desk.tx, booking.id, number)
    headings = {CANCELLED: "Booked again", CLOSED: "We can seat you after all"}
    return words(desk, headings.get(last.news, "Changed") if last else "Booked", booking)
