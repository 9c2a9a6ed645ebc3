"""Forgetting a guest. Their bookings stay, with nothing left that says whose they were."""

from functools import partial
from pathlib import Path

import phonenumbers

from book import entries, waitlist
from book.calls import on_call
from book.desk import Book, Desk
from book.importing import settled
from ledger import erasure
from ledger.erasure import Traces


def traces_of(book: Book, number: str) -> Traces:
    traces = Traces(number, phonenumbers.national_significant_number(phonenumbers.parse(number)))
    with settled(book) as desk:  # an import that is still queued may hold the guest too
        erasure.find(desk.tx, traces)
    return traces


def forget(book: Book, traces: Traces) -> None:
    book.write("forget", partial(_erase, traces=traces))
    if isinstance(book.settings.database, Path):
        erasure.scrub(book.settings.database)


def _erase(desk: Desk, traces: Traces) -> None:
    erasure.find_bookings(desk.tx, traces)  # in case one was made since the search
    # A call in progress would write the details back, so it is ended.
    for call_id, state in erasure.live_calls(desk.tx):
        with on_call(desk, call_id) as call:
            proofs = filter(None, (call.state.proof, call.state.just_booked))
            if (
                call_id in traces.calls
                or traces.number in (call.caller + state)
                or any(proof.booking_id in traces.bookings for proof in proofs)
            ):
                traces.calls.add(call_id)
                call.end()
    for wait_id in traces.waits:
        waitlist.close(desk, wait_id)
    erasure.erase(desk.tx, traces)
    for booking in traces.bookings.values():
        entries.record(desk, booking, "forgotten")
