"""Reads the file in hand in a process of its own, which reports through the book.

So nobody has to stay on the page. And in the server itself, a large file's rows would pause every
call while Python swept or freed them, and their memory would never be given back.
"""

import gc
import json
import os
import pickle
import subprocess
import sys
import threading
from contextlib import closing, suppress
from dataclasses import dataclass, field
from time import monotonic

from pydantic import TypeAdapter

from pennyhost.book.importing import file_in_hand
from pennyhost.book.importing.commit import WRITING, import_file
from pennyhost.book.importing.plan import Report
from pennyhost.book.unit_of_work import Book, wall_clock
from pennyhost.imports.choices import Choice, Choices
from pennyhost.imports.remarks import SheetError
from pennyhost.ledger.transaction import BusyError, LedgerError
from pennyhost.ledger.uploads import IMPORTED, Upload, content
from pennyhost.server.log import log_failure, start_logging

WAIT_SECONDS = 2  # most files are done by then, and need no progress bar
REPORT_EVERY_SECONDS = 0.5
_one_at_a_time = threading.Lock()  # a reading takes memory, and the processor that calls need


@dataclass
class Outcome:
    report: Report | None = None
    error: str = ""
    problems: list[str] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)


OUTCOME = TypeAdapter(Outcome)
_FAILED = Outcome(
    error="Something went wrong. If the file is listed under earlier imports, Penny will finish it "
    "by herself. If not, try again: nothing is added twice."
)


def start_reading(book: Book, upload: Upload) -> None:
    thread = threading.Thread(target=_wait_for, args=[book, upload], name="import", daemon=True)
    thread.start()
    thread.join(WAIT_SECONDS)


def _wait_for(book: Book, upload: Upload) -> None:
    program = [sys.executable, "-P", "-m", __name__]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with _one_at_a_time, suppress(LedgerError):  # the page then says that Penny was stopped
        job = pickle.dumps((book.settings, book.clock() - wall_clock(), upload))
        if subprocess.run(program, input=job, env=environment).returncode:
            file_in_hand.report(book, upload, outcome=OUTCOME.dump_json(_FAILED).decode())


def _read(book: Book, upload: Upload) -> None:
    choices, outcome, said_at = Choices(json.loads(upload.answers)), Outcome(), 0.0

    def progress(stage: str, done: int, total: int) -> None:
        nonlocal said_at
        if monotonic() - said_at > REPORT_EVERY_SECONDS:
            said_at = monotonic()
            percent = 100 * done // max(total, 1)
            with suppress(BusyError):
                overtaken = not file_in_hand.report(book, upload, stage=stage, percent=percent)
                if overtaken and stage != WRITING:
                    sys.exit()

    with book.read() as uow:
        data = content(uow.tx, upload.id)
    try:
        outcome.report = import_file(
            book, data, choices, name=upload.name, dry_run=not upload.importing, progress=progress
        )
    except SheetError as error:
        outcome.error, outcome.problems = f"Nothing was imported. {error}", error.problems
    outcome.choices = list(choices.made.values())
    stage = IMPORTED if outcome.report and upload.importing else ""
    file_in_hand.report(book, upload, stage=stage, outcome=OUTCOME.dump_json(outcome).decode())
    file_in_hand.clear_away(book)


if __name__ == "__main__":
    gc.disable()  # or it looks through every row, again and again, while it has the book's lock
    start_logging()
    settings, ahead, in_hand = pickle.load(sys.stdin.buffer)
    try:
        with closing(Book(settings, lambda: wall_clock() + ahead)) as own_book:
            _read(own_book, in_hand)
    except Exception as failure:
        log_failure("An import", failure)  # a traceback may quote a guest
        sys.exit(1)
