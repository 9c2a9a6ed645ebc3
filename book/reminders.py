"""One reminder for each booking whose guest asked for texts, and another if it changes day.

Nothing is scheduled ahead. What is due is worked out from the bookings as they stand.
"""

from itertools import islice

from book import ceilings, news, texts
from book.desk import Desk
from house.values import DAY, HOUR
from ledger import outbox
from ledger.bookings import Booking
from speech import texts as wording

EARLIEST, LATEST = DAY, HOUR  # before the seating
QUIET_AFTER = {"confirmation": 12 * HOUR, "reply": 12 * HOUR, "update": HOUR}
MOST_AT_ONCE = 100


def due(desk: Desk) -> list[Booking]:
    if not texts.is_civil_hour(desk) or ceilings.house_is_at_limit(desk):
        return []
    now = desk.instant
    ahead = outbox.unreminded(desk.tx, desk.now.date(), now + LATEST, now + EARLIEST)
    return list(islice((booking for booking in ahead if is_due(desk, booking)), MOST_AT_ONCE))


def queue_due(desk: Desk) -> None:
    for booking in due(desk):
        about = {"booking_id": booking.id, "news": news.of(desk, booking)}
        texts.queue(desk, "reminder", booking.text_to, words(desk, booking), HOUR, **about)


def is_due(desk: Desk, booking: Booking) -> bool:
    return (
        booking.status == "booked"
        and texts.is_civil_hour(desk)
        and LATEST <= booking.starts - desk.instant <= EARLIEST
        and not any(
            abs(desk.instant - (text.tried_at or text.created_at)) < quiet
            for kind, quiet in QUIET_AFTER.items()
            for text in outbox.about(desk.tx, kind, booking.id)
        )
        and not news.is_closed(desk, booking)
        and not ceilings.refusal(desk, booking.text_to)
    )


def words(desk: Desk, booking: Booking) -> str:
    return wording.to_guest(desk.house, wording.reminder(booking.code, texts.table(desk, booking)))
