"""Reads the file in hand on a thread of its own, so that nobody has to stay on the page."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic

from pydantic import TypeAdapter

from book import uploads
from book.desk import Book
from book.import_plan import Report
from book.importing import WRITING, import_file
from ledger.transaction import LedgerError
from ledger.uploads import Upload, content
from phoneline.log import log_failure
from sheets.choices import Choice, Choices
from sheets.remarks import SheetError

WAIT_SECONDS = 1.5  # most files are done by then, and need no progress bar
REPORT_EVERY_SECONDS = 0.5
_one_at_a_time = threading.Lock()  # a reading takes memory, and the processor that calls need


@dataclass
class Outcome:
    report: Report | None = None
    error: str = ""
    problems: list[str] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)


OUTCOME = TypeAdapter(Outcome)


class _OvertakenError(Exception):
    pass


def start_reading(book: Book, upload: Upload) -> None:
    thread = threading.Thread(target=_read, args=[book, upload], name="import", daemon=True)
    thread.start()
    thread.join(WAIT_SECONDS)


def _read(book: Book, upload: Upload) -> None:
    choices, outcome, said_at = Choices(json.loads(upload.answers)), Outcome(), 0.0

    def progress(stage: str, done: int, total: int) -> None:
        nonlocal said_at
        if monotonic() - said_at > REPORT_EVERY_SECONDS:
            said_at = monotonic()
            percent = 100 * done // max(total, 1)
            if not uploads.report(book, upload, stage=stage, percent=percent) and stage != WRITING:
                raise _OvertakenError

    try:
        with _one_at_a_time:
            with book.read() as desk:
                data = content(desk.tx, upload.id)
            outcome.report = import_file(
                book,
                data,
                choices,
                name=upload.name,
                dry_run=not upload.importing,
                progress=progress,
            )
    except _OvertakenError:
        return
    except SheetError as error:
        outcome.error, outcome.problems = f"Nothing was imported. {error}", error.problems
    except Exception as error:
        log_failure("An import", error)
        outcome.error = (
            "Something went wrong. If the file is listed under earlier imports, Penny will finish "
            "it by herself. If not, try again: nothing is added twice."
        )
    outcome.choices = list(choices.made.values())
    with suppress(LedgerError):  # the page then says that the reading was cut short
        uploads.report(book, upload, outcome=OUTCOME.dump_json(outcome).decode())
        if outcome.report and upload.importing:
            uploads.erase_file(book, upload.id)
