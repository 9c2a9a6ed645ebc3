"""Forgetting a guest. Their bookings stay, with nothing left that says whose they were."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pennyhost.book import entries, waitlist
from pennyhost.book.call.state import on_call
from pennyhost.book.importing.commit import settled
from pennyhost.book.unit_of_work import Book, UnitOfWork
from pennyhost.ledger.bookings import BOOKINGS
from pennyhost.ledger.engines import watch
from pennyhost.ledger.safekeeping import erasure
from pennyhost.ledger.safekeeping.traces import Traces, find, find_bookings

REWRITTEN_UNNOTICED_BYTES = 4_000_000
USUAL_CALL_SECONDS = 600
GREETING_SECONDS = 60  # from answering a call to its first tool, by which the book learns of it


def traces_of(book: Book, number: str | None, booking_id: int | None = None) -> Traces:
    traces = Traces(number)
    with settled(book) as uow:  # an import that is still queued may hold the guest too
        if booking_id and (booking := BOOKINGS.get(uow.tx, booking_id)):
            traces.bookings[booking.id] = booking
        find(uow.tx, traces)
    return traces


def forget(book: Book, traces: Traces, on_waiting: Callable[[], None] = lambda: None) -> None:
    book.write("forget", partial(_erase, traces=traces))
    if isinstance(file := book.settings.database, Path):
        # Nobody can write while the file is rewritten, which a caller would notice of a large one.
        if file.stat().st_size > REWRITTEN_UNNOTICED_BYTES and _phone_is_busy(book, file):
            on_waiting()
            while _phone_is_busy(book, file):
                time.sleep(1)
        erasure.scrub(file)


def note_calls(book: Book) -> None:
    """A server's chore, so that `forget` never starts a rewrite just before a call's first tool."""
    if isinstance(file := book.settings.database, Path) and _is_recent(book.rang_at):
        watch.note_ring(file, book.rang_at)


def _is_recent(rang_at: float) -> bool:
    return 0 <= time.time() - rang_at < GREETING_SECONDS


def _phone_is_busy(book: Book, file: Path) -> bool:
    if _is_recent(watch.last_ring(file)):
        return True
    with book.read() as uow:
        return erasure.anyone_calling(uow.tx, uow.instant - USUAL_CALL_SECONDS)


def _erase(uow: UnitOfWork, traces: Traces) -> None:
    find_bookings(uow.tx, traces)  # in case one was made since the search
    # A call in progress would write the details back, so it is ended.
    for call_id, state in erasure.live_calls(uow.tx):
        with on_call(uow, call_id) as call:
            proof = call.state.proof
            theirs = traces.number and traces.number in call.number + state
            if theirs or call_id in traces.calls or (proof and proof.booking_id in traces.bookings):
                traces.calls.add(call_id)
                call.end()
            if call.number == traces.number:
                traces.callers.add(call_id)
    for wait_id in traces.waits:
        waitlist.close(uow, wait_id)
    erasure.erase(uow.tx, traces)
    for booking in traces.bookings.values():
        entries.record(uow, booking, "forgotten")
