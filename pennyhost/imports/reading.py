"""A file of bookings as checked rows, or every reason why not.

The file is gone through twice, a row at a time: once to see how it writes dates and times, and
once to read it.
"""

import re
from collections.abc import Callable, Iterator
from datetime import date

from pennyhost.house.rules import House
from pennyhost.house.spellings import counted
from pennyhost.imports import limits
from pennyhost.imports.choices import Choices, UnansweredError
from pennyhost.imports.dates import Dates, Written, written_date
from pennyhost.imports.layout import Table, find_tables
from pennyhost.imports.lines import Entry, entries
from pennyhost.imports.remarks import Place, Remarks, SheetError
from pennyhost.imports.rows import Row, RowReader
from pennyhost.imports.times import Clock, Times
from pennyhost.imports.worksheets import worksheets

MOST_PROBLEMS = 100
ROWS_PER_REPORT = 2000
_PAGE_FOOT = re.compile(r"\bpage\W+\d+\W+of\W+\d", re.IGNORECASE)

Progress = Callable[[str, int, int], None]  # the stage, how much of it is done, and of how much


def unwatched(stage: str, done: int, total: int) -> None:
    """Progress that nobody is shown."""


def read_rows(
    data: bytes,
    house: House,
    today: date,
    choices: Choices,
    remarks: Remarks,
    progress: Progress = unwatched,
) -> list[Row]:
    """Raises SheetError for a fault, or if `choices` is left with a question."""
    progress("Reading", 0, 0)
    tables: list[Table] = []
    try:
        tables = find_tables(worksheets(data, choices, remarks), choices, remarks)
        choices.settle()
        rows = _read(tables, house, today, choices, remarks, progress)
    except (UnansweredError, SheetError) as error:
        _refuse_a_printed_report(tables, choices)
        if isinstance(error, SheetError):
            raise
        raise SheetError(f"Penny has {counted(len(choices.questions), 'question')}.") from None
    if not rows:
        raise SheetError("The file holds no bookings.")
    return rows


def _read(
    tables: list[Table],
    house: House,
    today: date,
    choices: Choices,
    remarks: Remarks,
    progress: Progress,
) -> list[Row]:
    whole_day = _day_of_the_list(tables, choices)

    def each(said: Remarks) -> Iterator[Entry]:
        for table in tables:
            yield from entries(table, whole_day or table.date, said)

    days: dict[Written, Place] = {}
    clocks: set[Clock] = set()
    total = 0
    for total, entry in enumerate(each(Remarks()), start=1):
        if total > limits.MOST_ROWS:
            raise SheetError(limits.TOO_LONG)
        if entry.date:
            days.setdefault(entry.date._replace(time=""), entry.place)
        if entry.clock:
            clocks.add(entry.clock._replace(zone=""))
    dates = Dates(house, today, days, choices)
    choices.settle()

    reader = RowReader(house, dates, Times(house, clocks, choices, remarks), choices, remarks)
    rows, problems, bad, notes = [], list[str](), 0, 0
    for done, entry in enumerate(each(remarks)):
        if not done % ROWS_PER_REPORT:
            progress("Checking", done, total)
        if row := reader.row(entry):
            rows.append(row)
            if (notes := notes + len(row.notes)) > limits.MOST_BYTES:
                raise SheetError(f"The notes are too long in all. {limits.SPLIT}")
        elif reader.problems and (bad := bad + 1) <= MOST_PROBLEMS:
            problems += reader.problems
    if bad:
        listed = f" These are the first {MOST_PROBLEMS}." if bad > MOST_PROBLEMS else ""
        raise SheetError(f"{counted(bad, 'row')} can't be read.{listed}", problems)
    choices.settle()
    return rows


def _day_of_the_list(tables: list[Table], choices: Choices) -> Written | None:
    """The date that the owner gives to a one-day list."""
    answer = choices.answer("date") or ""
    options = {answer: answer} if written_date(answer) else {}
    if len(tables) == 1 and "date" not in tables[0].columns.places:
        if tables[0].dated:
            choices.choose("date", "Date, in place of the heading's", options | {"": ""}, "")
        else:
            choices.choose("date", "Which date are these bookings for?", options)
        choices.settle()
        return written_date(answer)
    if answer and choices.typed:
        raise SheetError("A date can be given only for one worksheet that has no column of dates.")
    return None


def _refuse_a_printed_report(tables: list[Table], choices: Choices) -> None:
    lines = (cells for table in tables for _, cells in table.head.lines)
    if any(_PAGE_FOOT.search(" ".join(cells)) for cells in lines):
        choices.made.clear()  # no answer would help
        raise SheetError(
            "This looks like a report laid out for printing, page by page. In the old system, "
            "export the bookings as a plain list instead (CSV or Excel, one row a booking)."
        ) from None
