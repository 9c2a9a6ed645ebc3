"""What the book does for itself between calls."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from time import monotonic

from pennyhost.book import entries, questions, waitlist
from pennyhost.book.availability import Night
from pennyhost.book.call.endings import hang_up
from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import Book, UnitOfWork
from pennyhost.house.values import END_OF_TIME, HOUR
from pennyhost.ledger import bookings, calls
from pennyhost.ledger.waitlist import waiting_days

LONGEST_CALL_SECONDS = 2 * HOUR
CALLS_WATCHED = 10_000
DEMO_CODE, DEMO_NAME, DEMO_PARTY = "K7QP4M", "Maria Rivera", 4


def sweep(book: Book) -> None:
    """Room also appears with no entry in the book, as when a hold lapses or the house is edited."""
    with book.read() as uow:
        days = waiting_days(uow.tx, uow.tonight)
    for day in days:
        book.write_in_turn(partial(waitlist.review, day=day))
    questions.remove_lapsed(book)


class AbandonedCalls:
    """Ends calls whose hang-up never arrived, and so lets go of their lapsed holds.

    That can't be undone, so each is timed by a stopwatch: the clock may be wrong.
    """

    def __init__(self, book: Book, stopwatch: Callable[[], float] = monotonic) -> None:
        self._book = book
        self._stopwatch = stopwatch
        self._first_seen: dict[str, float] = {}

    def end(self) -> None:
        with self._book.read() as uow:
            still_open = calls.still_open(uow.tx, END_OF_TIME, CALLS_WATCHED)
        now = self._stopwatch()
        self._first_seen = {key: self._first_seen.get(key, now) for key in still_open}
        for call_id, seen in self._first_seen.items():
            if now - seen >= LONGEST_CALL_SECONDS:
                self._book.write("penny", partial(hang_up, call_id=call_id))


def add_demo_data(book: Book) -> None:
    if book.settings.demo_data:
        book.write("demo", add_demo_booking)


def add_demo_booking(uow: UnitOfWork) -> None:
    """Put one booking into an empty book, on the first open day from two days ahead."""
    if not bookings.is_empty(uow.tx):
        return
    for ahead in range(2, uow.house.booking.days_ahead + 1):
        night = Night(uow, uow.now.date() + timedelta(ahead))
        seatings = night.open_seatings()
        for seating in seatings[len(seatings) // 2 :]:
            if plan := night.fit(seating, DEMO_PARTY):
                terms = Terms(night.day, seating.time, DEMO_PARTY, DEMO_NAME)
                entries.enter(uow, terms, plan, code=DEMO_CODE, source="demo")
                return
