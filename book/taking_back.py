"""Taking an import back, but for the bookings that have changed since."""

from dataclasses import dataclass

from book import arrivals
from book.desk import Book, Desk
from book.importing import BATCH_ROWS, settled
from book.staff_rules import StaffError
from book.turns import ACTOR, work_through
from house.spellings import counted
from ledger import imports
from ledger.bookings import Booking
from ledger.imports import IMPORTS, REPLACED, Import
from ledger.waitlist import WAITLIST

KEPT_SHOWN = 20


@dataclass
class TakenBack:
    record: Import
    dry_run: bool
    some_kept: list[Booking]
    removed: int = 0
    restored: int = 0
    kept: int = 0

    @property
    def summary(self) -> str:
        if not (self.removed or self.restored or self.kept):
            return "Nothing of this import is left in the book."
        said = f"{'Would remove' if self.dry_run else 'Removed'} {counted(self.removed, 'booking')}"
        if self.restored:
            said += f", and put {self.restored:,} back as before"
        return f"{said}. Changed since, and so kept: {self.kept:,}." if self.kept else f"{said}."


def take_back(book: Book, number: int, *, dry_run: bool = False) -> TakenBack:
    """If it is cut short, doing it again finishes it. No guest is texted."""
    with settled(book) as desk:
        record = IMPORTS.get(desk.tx, number)
    if not (record and record.saved):
        raise StaffError(f"There is no import {number}.")
    done, after, updates = TakenBack(record, dry_run, []), 0, False

    def step(desk: Desk) -> bool:
        """First through the bookings that it added, and then those that it updated."""
        nonlocal after, updates
        found = imports.written_by(desk.tx, number, after, BATCH_ROWS, updated=updates)
        if not found:
            after, updates = 0, not updates
            return updates
        after = max(found)
        unchanged = [key for key in found if found[key]]
        done.kept += len(found) - len(unchanged)
        if len(done.some_kept) < KEPT_SHOWN:
            done.some_kept += imports.with_ids(desk.tx, found.keys() - unchanged)
        if updates:
            done.restored += len(unchanged)
        else:
            done.removed += len(unchanged)
        if not dry_run:
            bookings = list(imports.with_ids(desk.tx, unchanged))
            touched = _restore(desk, number, bookings) if updates else _remove(desk, bookings)
            arrivals.review_nights(desk, touched)
        return True

    if dry_run:
        with book.read() as desk:
            while step(desk):
                pass
        return done
    work_through(book, step)
    book.write(
        ACTOR,
        lambda desk: IMPORTS.update(desk.tx, number, taken_back_at=desk.instant, kept=done.kept),
    )
    return done


def _remove(desk: Desk, bookings: list[Booking]) -> list[Booking]:
    for booking in bookings:
        if arrivals.is_ahead(desk, booking):
            for wait_id in imports.waits_ended_by(desk.tx, booking.id):
                _wait_again(desk, wait_id)
    imports.remove(desk.tx, [booking.id for booking in bookings])
    return bookings


def _restore(desk: Desk, number: int, bookings: list[Booking]) -> list[Booking]:
    restored = []
    for booking in bookings:
        condition = "import_id = :number AND booking_id = :id"
        [was] = REPLACED.where(desk.tx, condition, number=number, id=booking.id)
        old = arrivals.restored(desk, booking, was)
        restored.append(arrivals.rewrite(desk, booking, old, "import taken back"))
        REPLACED.remove(desk.tx, was.id)
        if was.wait_id:
            _wait_again(desk, was.wait_id)
    return bookings + restored


def _wait_again(desk: Desk, wait_id: int) -> None:
    WAITLIST.update(desk.tx, wait_id, status="waiting", booking_id=None, room_at=None)
