"""Moving in: a file's bookings go into the book, all of them or none, while calls go on.

The file is read and checked with no lock. Its rows are then queued in the book in small batches,
which count for nothing until one write marks the import as saved. From there on it can only be
finished: batches are entered in turns, by whichever process comes to them.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from time import sleep
from typing import Any

from pydantic import TypeAdapter

from pennyhost.book.importing import file_in_hand, matching, row_bookings
from pennyhost.book.importing.batching import BATCH_ROWS
from pennyhost.book.importing.plan import Plan, Report
from pennyhost.book.importing.row_bookings import Arrival
from pennyhost.book.short_writes import ACTOR, in_turns, work_through
from pennyhost.book.unit_of_work import Book, UnitOfWork
from pennyhost.imports.choices import Choices
from pennyhost.imports.reading import Progress, read_rows, unwatched
from pennyhost.imports.remarks import Remarks
from pennyhost.ledger import imports
from pennyhost.ledger.imports import BATCHES, IMPORTS, Batch, Import
from pennyhost.ledger.table import split_names
from pennyhost.ledger.transaction import LedgerError

WRITING = "Writing"  # the stage from which there is no going back
ABANDONED_SECONDS = 600
STALLED_SECONDS = 1
_ROWS = TypeAdapter(list[Arrival])


def import_file(
    book: Book,
    data: bytes,
    choices: Choices,
    *,
    name: str = "",
    dry_run: bool = False,
    progress: Progress = unwatched,
) -> Report:
    """Raises SheetError, with nothing written, for a fault or a question left in `choices`."""
    with book.read() as uow:
        house, today = uow.house, uow.tonight
    read, digest = Remarks(), sha256(data).hexdigest()
    rows = matching.without_repeats(read_rows(data, house, today, choices, read, progress), read)
    while True:
        remarks = Remarks()
        with settled(book) as uow:
            latest = imports.latest(uow.tx)
            plan = Plan(uow, rows, digest, remarks, progress)
            record = Import(name, digest, uow.instant)
        report = plan.report
        report.remarks, report.dry_run = read.sentences() + remarks.sentences(), dry_run
        if dry_run or not (report.added or report.updated):
            return report
        if number := _save(book, record, plan.batches(), latest, progress):
            break
    try:
        finish_import(book, progress)
    except LedgerError as error:
        raise LedgerError(
            f"The import is saved, but not all of it shows yet ({error}). "
            "Run it again to finish it."
        ) from error
    with book.read() as uow:
        record = IMPORTS.get(uow.tx, number) or record
    if overtaken := report.updated - record.updated:
        report.remarks.append(f"Changed in Penny during the import, and left: {overtaken:,}.")
    report.number, report.updated, report.left = number, record.updated, report.left + overtaken
    return report


def tend_imports(book: Book) -> None:
    """The server's chore: finish an import whose process has died, and clear away what is stale."""
    with book.read() as uow:
        if not imports.any_underway(uow.tx):
            return
    work_through(book, lambda uow: imports.discard_a_piece(uow.tx, uow.instant - ABANDONED_SECONDS))
    file_in_hand.clear_away(book)
    if left := _queued(book):
        sleep(STALLED_SECONDS)  # two at work on the queue would keep a caller twice as long
        if _queued(book) == left:
            finish_import(book)


@contextmanager
def settled(book: Book) -> Iterator[UnitOfWork]:
    """A snapshot of the book in which every import is whole."""
    while True:
        with book.read() as uow:
            if not imports.queued(uow.tx):
                yield uow
                return
        finish_import(book)


def finish_import(book: Book, progress: Progress = unwatched) -> None:
    """Enter whatever has been saved."""
    if total := _queued(book):
        for _ in in_turns(book, _enter_a_batch):
            progress(WRITING, total - _queued(book), total)


def _save(
    book: Book, record: Import, batches: list[list[Arrival]], latest: int, progress: Progress
) -> int:
    """The import's number, or 0 if another came between, which may have brought the same rows."""
    number = book.write(ACTOR, lambda uow: IMPORTS.add(uow.tx, record._replace(at=uow.instant))).id
    done = 0

    def queue_a_batch(uow: UnitOfWork) -> bool:
        nonlocal done
        if not IMPORTS.get(uow.tx, number):  # forgetting a guest drops unsaved imports
            return False
        BATCHES.add(uow.tx, Batch(number, _ROWS.dump_json(batches[done]).decode()))
        done += 1
        return done < len(batches)

    def commit(uow: UnitOfWork) -> int:
        whole = imports.queued(uow.tx, number) == len(batches)
        if not whole or imports.queued(uow.tx) or imports.latest(uow.tx) != latest:
            return 0
        IMPORTS.update(uow.tx, number, saved=True)
        return number

    try:
        for _ in in_turns(book, queue_a_batch):
            progress("Saving", done, len(batches))
        progress(WRITING, 0, 1)
        return book.write(ACTOR, commit)
    finally:
        work_through(book, lambda uow: imports.discard_a_piece(uow.tx, number=number))


def _queued(book: Book) -> int:
    with book.read() as uow:
        return imports.queued(uow.tx)


def _enter_a_batch(uow: UnitOfWork) -> bool:
    if not (batch := imports.next_batch(uow.tx)):
        return False
    if batch.import_id:
        rows, rest = _ROWS.validate_json(batch.bookings), []
    else:  # format 1 queued 1,000 at a time, which is too many for one turn
        old = json.loads(batch.bookings)
        rows, rest = _ROWS.validate_python(map(_from_format_1, old[:BATCH_ROWS])), old[BATCH_ROWS:]
    if rest:
        BATCHES.update(uow.tx, batch.id, bookings=json.dumps(rest))
    else:
        BATCHES.remove(uow.tx, batch.id)
    row_bookings.enter(uow, batch.import_id, rows)
    return True


def _from_format_1(row: list[Any]) -> tuple[object, ...]:
    code, status, day, moment, _, _, size, name, _, phone, notes, tables, _, mark, reference = row
    number = code if reference == imports.reference(code) else ""
    terms = (day, moment, size, name, phone, status, split_names(tables), notes, number)
    return (("", 0), *terms), mark, reference
