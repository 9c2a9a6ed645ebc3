"""Taking an import back, but for the bookings that have changed since."""

from dataclasses import dataclass
from datetime import date

from pennyhost.book.importing import row_bookings
from pennyhost.book.importing.batching import BATCH_ROWS, batches
from pennyhost.book.importing.commit import settled
from pennyhost.book.short_writes import ACTOR, work_through
from pennyhost.book.staff.overrides import StaffError
from pennyhost.book.unit_of_work import Book, UnitOfWork
from pennyhost.house.spellings import counted
from pennyhost.ledger import imports
from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.ledger.imports import IMPORTS, REPLACED, Import
from pennyhost.ledger.waitlist import WAITLIST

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
    with settled(book) as uow:
        record = IMPORTS.get(uow.tx, number)
    if not (record and record.saved):
        raise StaffError(f"There is no import {number}.")
    done, after, updates = TakenBack(record, dry_run, []), 0, False

    def step(uow: UnitOfWork) -> bool:
        """First through the bookings that it added, and then those that it updated."""
        nonlocal after, updates
        found = imports.written_by(uow.tx, number, after, BATCH_ROWS, updated=updates)
        if not found:
            after, updates = 0, not updates
            return updates

        def nights_of(booking: Booking) -> set[date]:
            was = imports.replaced(uow.tx, number, booking.id) if updates else booking
            return {day for day in (booking.day, was.day) if day >= uow.tonight}

        written = sorted(imports.having(uow.tx, BOOKINGS, "id", found), key=lambda b: b.id)
        bookings = next(batches(written, nights_of))
        after = bookings[-1].id
        unchanged = [booking for booking in bookings if found[booking.id]]
        done.kept += len(bookings) - len(unchanged)
        if len(done.some_kept) < KEPT_SHOWN:
            done.some_kept += [booking for booking in bookings if not found[booking.id]]
        if updates:
            done.restored += len(unchanged)
        else:
            done.removed += len(unchanged)
        if not dry_run:
            touched = _restore(uow, number, unchanged) if updates else _remove(uow, unchanged)
            row_bookings.review_nights(uow, touched)
        return True

    if dry_run:
        with book.read() as uow:
            while step(uow):
                pass
        return done
    work_through(book, step)
    ended = {"taken_back_at": int(book.clock().timestamp()), "kept": done.kept}
    book.write(ACTOR, lambda uow: IMPORTS.update(uow.tx, number, **ended))
    return done


def _remove(uow: UnitOfWork, bookings: list[Booking]) -> list[Booking]:
    for booking in bookings:
        if row_bookings.is_ahead(uow, booking):
            for wait_id in imports.waits_ended_by(uow.tx, booking.id):
                _wait_again(uow, wait_id)
    imports.remove(uow.tx, [booking.id for booking in bookings])
    return bookings


def _restore(uow: UnitOfWork, number: int, bookings: list[Booking]) -> list[Booking]:
    restored = []
    for booking in bookings:
        was = imports.replaced(uow.tx, number, booking.id)
        old = booking._replace(**row_bookings.timed(uow, was), phone=was.phone, status=was.status)
        old = old._replace(tables=was.tables, notes=was.notes, area=was.area, language=was.language)
        restored.append(row_bookings.rewrite(uow, booking, old, "import taken back"))
        REPLACED.remove(uow.tx, was.id)
        if was.wait_id:
            _wait_again(uow, was.wait_id)
    return bookings + restored


def _wait_again(uow: UnitOfWork, wait_id: int) -> None:
    WAITLIST.update(uow.tx, wait_id, status="waiting", booking_id=None, room_at=None)
