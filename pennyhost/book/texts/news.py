"""What a guest should know of their booking, and what each number was last told.

A text is worded from the difference when it is sent, so changes that cancel out send nothing.
"""

from datetime import date, time

from pennyhost.book import history
from pennyhost.book.availability import Night
from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.ledger import outbox, staff_queries
from pennyhost.ledger.bookings import Booking
from pennyhost.speech.catalogue import say
from pennyhost.speech.text_wording import to_guest

CANCELLED, CLOSED = "cancelled", "closed"


def of(uow: UnitOfWork, booking: Booking) -> str:
    if booking.status == "cancelled":
        return CANCELLED
    if is_closed(uow, booking):
        return CLOSED
    return f"{booking.day} {booking.time:%H:%M} {booking.party_size}"


def is_closed(uow: UnitOfWork, booking: Booking) -> bool:
    """Whether the house is shut at its time. Staff may have agreed an hour outside the services."""
    if not is_closed_at(uow, booking.day, booking.time):
        return False
    return Night(uow, booking.day).closed or not _staff_agreed_its_hour(uow, booking)


def _staff_agreed_its_hour(uow: UnitOfWork, booking: Booking) -> bool:
    hour = f"{booking.time:%H:%M}"
    return any(
        "Seating times" in event.detail and history.changes(event).get("time", [hour])[-1] == hour
        for event in staff_queries.history(uow.tx, booking.id)
    )


def is_closed_at(uow: UnitOfWork, day: date, moment: time) -> bool:
    night = Night(uow, day)
    starts, ends = night.span(moment, 1)
    return night.closed or not any(
        0 <= starts - seating.starts < max(ends - starts, seating.service.every_minutes * 60)
        for seating in night.seatings
    )


def followers(uow: UnitOfWork, booking: Booking) -> set[str]:
    """The numbers that asked for texts about it, since staff last gave it another number."""
    if not booking.text_to:
        return set()
    return {booking.text_to, *(t.number for t in outbox.about(uow.tx, "confirmation", booking.id))}


def knows(uow: UnitOfWork, number: str, booking: Booking) -> bool:
    last = outbox.last_told(uow.tx, booking.id, number)
    return bool(last and last.status != "unknown" and last.news == of(uow, booking))


def sentence(uow: UnitOfWork, message: str, booking: Booking) -> str:
    """This message about the booking, unless it is cancelled or the house is closed."""
    # The name is left out: it is a caller's own words, and caller ID could aim them at a stranger.
    message = {CANCELLED: "text.cancelled", CLOSED: "text.closed"}.get(of(uow, booking), message)
    return say(message, table=Terms.of(booking).table(uow.house), code=booking.code)


def words(uow: UnitOfWork, message: str, booking: Booking) -> str:
    return to_guest(uow.house, sentence(uow, message, booking))


def update_for(uow: UnitOfWork, number: str, booking: Booking) -> str | None:
    """What this number has yet to hear, if anything."""
    if booking.status not in ("booked", "cancelled") or knows(uow, number, booking):
        return None
    last = outbox.last_told(uow.tx, booking.id, number)
    after = {CANCELLED: "text.booked_again", CLOSED: "text.reopened"}
    return words(uow, after.get(last.news, "text.changed") if last else "text.booked", booking)
