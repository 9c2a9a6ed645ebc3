"""What the book does for itself between calls."""

from datetime import date, timedelta
from functools import partial

from book import entries, waitlist
from book.calls import hang_up
from book.desk import Book, Desk
from book.night import Night
from book.terms import Terms
from house.values import HOUR
from ledger import bookings, calls
from ledger.waitlist import waiting_days

LONGEST_CALL_SECONDS = 2 * HOUR
CALLS_PER_SWEEP = 200
DEMO_CODE, DEMO_NAME, DEMO_PARTY = "K7QP4M", "Maria Rivera", 4


def sweep(book: Book) -> None:
    """Room also appears with no entry in the book, as when a hold lapses or the house is edited."""
    for day in book.write("penny", clear_away):
        # A transaction each, so that no caller waits for them all.
        book.write("penny", partial(waitlist.review, day=day))


def clear_away(desk: Desk) -> list[date]:
    """End calls whose hang-up never arrived, and lapsed holds. Give the days with a waitlist."""
    for call_id in calls.still_open(desk.tx, desk.instant - LONGEST_CALL_SECONDS, CALLS_PER_SWEEP):
        hang_up(desk, call_id)
    bookings.release_lapsed(desk.tx, desk.instant)
    return waiting_days(desk.tx)


def add_demo_booking(desk: Desk) -> None:
    """Put one booking into an empty book, on the first open day from two days ahead."""
    if not bookings.is_empty(desk.tx):
        return
    for ahead in range(2, desk.house.booking.days_ahead + 1):
        night = Night(desk, desk.now.date() + timedelta(ahead))
        seatings = night.open_seatings()
        for seating in seatings[len(seatings) // 2 :]:
            if plan := night.fit(seating, DEMO_PARTY):
                terms = Terms(night.day, seating.time, DEMO_PARTY, DEMO_NAME)
                entries.enter(desk, terms, plan, code=DEMO_CODE, source="demo")
                return
