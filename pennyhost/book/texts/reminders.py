"""One reminder for each booking whose guest asked for texts, and another if it changes day.

Nothing is scheduled ahead. What is due is worked out from the bookings as they stand.
"""

from itertools import islice

from pennyhost.book.texts import ceilings, news, outgoing
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.values import DAY, HOUR
from pennyhost.ledger import outbox
from pennyhost.ledger.bookings import Booking

EARLIEST, LATEST = DAY, HOUR  # before the seating
QUIET_AFTER = {"confirmation": 12 * HOUR, "reply": 12 * HOUR, "update": HOUR}
MOST_AT_ONCE = 100


def due(uow: UnitOfWork) -> list[Booking]:
    if not outgoing.is_civil_hour(uow) or ceilings.house_is_at_limit(uow):
        return []
    now = uow.instant
    ahead = outbox.unreminded(uow.tx, uow.now.date(), now + LATEST, now + EARLIEST)
    return list(islice((booking for booking in ahead if is_due(uow, booking)), MOST_AT_ONCE))


def queue_due(uow: UnitOfWork) -> None:
    for booking in due(uow):
        number, state = booking.text_to, news.of(uow, booking)
        body = news.words(uow, "text.reminder", booking, number)
        outgoing.queue(uow, "reminder", number, body, booking_id=booking.id, news=state)


def is_due(uow: UnitOfWork, booking: Booking) -> bool:
    return (
        booking.status == "booked"
        and outgoing.is_civil_hour(uow)
        and LATEST <= booking.starts - uow.instant <= EARLIEST
        and not any(
            abs(uow.instant - (text.tried_at or text.created_at)) < quiet
            for kind, quiet in QUIET_AFTER.items()
            for text in outbox.about(uow.tx, kind, booking.id)
        )
        and news.of(uow, booking) != news.CLOSED
        and not ceilings.refusal(uow, booking.text_to)
    )
