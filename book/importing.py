"""Moving in: a file's bookings go into the book, all of them or none, while calls go on.

Everything is read and checked with no lock. One short transaction then commits the whole import,
as packed batches. Indexing those takes longer than a caller can wait, so they are unpacked into
the book in turns. If that is cut short, `finish_import` carries on from where it stopped.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from functools import partial
from time import monotonic, sleep

from book import inbox, recognising, waitlist
from book.arrivals import SOURCE, arrivals_of, count_misfits, is_ahead, nights_ahead, with_old_code
from book.codes import new_code
from book.desk import Book, Desk
from book.misfits import review_fit
from house.spellings import counted
from ledger import imports, stand
from ledger.imports import Arrival
from ledger.transaction import BusyError, LedgerError
from sheets.reading import Progress, read_rows, unwatched
from sheets.remarks import Remarks

WRITING = "Writing"  # the stage from which there is no going back
BATCH_ROWS = 1000
AT_ONCE_CHARACTERS = 1_000_000  # a smaller import starts unpacking in the same transaction
TURN_SECONDS = 0.4
PAUSE_SECONDS = 0.06  # SQLite's waiters look for the lock as seldom as every 50 ms
PATIENCE_SECONDS = 30


@dataclass(frozen=True)
class Report:
    dry_run: bool
    added: int
    ahead: int  # of those added, the parties still expected
    misfits: int
    already: int
    remarks: list[str]

    @property
    def summary(self) -> str:
        verb = "Would import" if self.dry_run else "Imported"
        said = f"{verb} {counted(self.added, 'booking')}"
        said += f", {self.ahead:,} of them still to come." if self.ahead else "."
        if self.already:
            said += f" Already in the book: {self.already:,}."
        if self.misfits:
            flagged = "to be kept and flagged" if self.dry_run else "kept and flagged"
            said += f" Not fitting, {flagged} in the inbox: {self.misfits:,}."
        return said + (" Nothing was written." if self.dry_run else "")


def import_file(
    book: Book,
    data: bytes,
    *,
    dry_run: bool = False,
    day_first: bool | None = None,
    encoding: str | None = None,
    progress: Progress = unwatched,
) -> Report:
    """Raises SheetError, with nothing written, if any of the file can't be read."""
    house = book.settings.house
    read = Remarks()
    rows = read_rows(data, house, read, day_first=day_first, encoding=encoding, progress=progress)
    rows = recognising.without_repeats(rows, read)
    while True:
        remarks = Remarks()
        with settled(book) as desk:
            latest = imports.latest(desk.tx)
            arrivals = arrivals_of(desk, rows, remarks, progress)
            nights = nights_ahead(desk, arrivals)
            misfits = sum(count_misfits(desk, day, night, remarks) for day, night in nights.items())
        if dry_run or not arrivals:
            break
        batches = [imports.packed(batch) for batch in _batches(nights, arrivals)]
        progress(WRITING, 0, len(batches))
        if book.write(SOURCE, partial(_commit, latest=latest, batches=batches)):
            try:
                finish_import(book, progress)
            except LedgerError as error:
                raise LedgerError(
                    f"The import is saved, but not all of it shows yet ({error}). "
                    "Run it again to finish it."
                ) from error
            break
    ahead, said = sum(map(len, nights.values())), read.sentences() + remarks.sentences()
    return Report(dry_run, len(arrivals), ahead, misfits, len(rows) - len(arrivals), said)


def finish_import(book: Book, progress: Progress = unwatched) -> None:
    """Unpack whatever has been committed, leaving the lock free between turns."""
    with book.read() as desk:
        total = left = imports.queued(desk.tx)
    deadline = monotonic() + PATIENCE_SECONDS
    while left:
        progress(WRITING, max(total - left, 0), total)
        sleep(PAUSE_SECONDS)
        try:
            left = book.write(SOURCE, take_turn)
            deadline = monotonic() + PATIENCE_SECONDS
        except BusyError:
            if monotonic() > deadline:
                raise


@contextmanager
def settled(book: Book) -> Iterator[Desk]:
    """A snapshot of the book in which every import is whole."""
    while True:
        with book.read() as desk:
            if not imports.queued(desk.tx):
                yield desk
                return
        finish_import(book)


def take_turn(desk: Desk) -> int:
    """Unpack batches for as long as a caller can easily wait. Return how many are left."""
    deadline = monotonic() + TURN_SECONDS
    imports.set_pace(desk.tx, True)
    while batch := imports.take_batch(desk.tx):
        _enter(desk, batch)
        if monotonic() > deadline:
            return imports.queued(desk.tx)
    imports.set_pace(desk.tx, False)
    return 0


def _commit(desk: Desk, latest: int | None, batches: list[str]) -> bool:
    """Refuse if another import has come between, since it may have brought the same rows."""
    if imports.queued(desk.tx) or imports.latest(desk.tx) != latest:
        return False
    imports.queue(desk.tx, batches)
    if sum(map(len, batches)) < AT_ONCE_CHARACTERS:
        take_turn(desk)
    return True


def _enter(desk: Desk, batch: list[Arrival]) -> None:
    codes = {arrival.code for arrival in batch}
    taken = imports.with_codes(desk.tx, codes)  # by chance, or by a caller since the check
    for index, arrival in enumerate(batch):
        if arrival.code in taken:
            while (code := new_code(desk)) in codes:
                pass
            codes.add(code)
            own = arrival.reference == recognising.reference(arrival.code)
            notes = with_old_code(arrival.notes, arrival.code) if own else arrival.notes
            batch[index] = arrival._replace(code=code, notes=notes)
    keys = set(imports.add(desk.tx, batch, SOURCE, desk.instant))
    for day in map(date.fromisoformat, {a.day for a in batch if is_ahead(desk, a)}):
        review_fit(desk, day)
        for booking in stand.on_day(desk.tx, day):
            if booking.id in keys and booking.status == "booked":
                inbox.flag_duplicate(desk, booking)
                waitlist.booked(desk, booking)


def _batches(
    nights: dict[str, dict[int, Arrival]], arrivals: dict[int, Arrival]
) -> Iterator[list[Arrival]]:
    """The nights to come go first, each whole, since callers are competing for their tables."""
    for day in sorted(nights):
        yield list(nights[day].values())
    rest = [a for line, a in arrivals.items() if line not in nights.get(a.day, ())]
    rest.sort(key=lambda arrival: arrival.starts)
    for start in range(0, len(rest), BATCH_ROWS):
        yield rest[start : start + BATCH_ROWS]
