"""Where a file's bookings are: which worksheets, and below which row."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from pennyhost.house.spellings import shown
from pennyhost.imports import limits
from pennyhost.imports.choices import YES_OR_NO, Choices
from pennyhost.imports.columns import Columns, choose_columns
from pennyhost.imports.dates import Written, tidy, written_date
from pennyhost.imports.headers import meaning
from pennyhost.imports.remarks import Remarks, SheetError
from pennyhost.imports.times import written_time
from pennyhost.imports.worksheets import Line, Worksheet

HEADER_WITHIN = 50
SAMPLE_ROWS = 50
SAMPLE_CELLS = 400_000  # of all the worksheets together
_BEFORE_A_DATE = re.compile(r"^\W*(?:date|(?:reservations|bookings)(?: for)?)\W*", re.IGNORECASE)
_THEN_A_REMARK = re.compile(r"(?: [-\u2013\u2014]|:| \() ?[^\W\d].*")
_A_MONTH = re.compile(
    r"(?:(?:reservations|bookings)\W+)?([a-z]+(?: \d{4})?)(?: reservations| bookings)?"
)
_PERHAPS_NOT_BOOKINGS = re.compile(
    r"wait|cancel|no.?show|\bcopy|\bold\b|backup|template|example|[ei]nquir", re.IGNORECASE
)


class Head(NamedTuple):
    """The top of a worksheet."""

    separator: str
    lines: list[Line]
    header_row: int  # 0 if it has none
    known: int  # how many fields that row names

    @property
    def headers(self) -> list[str]:
        return next((cells for place, cells in self.lines if place.row == self.header_row), [])

    @property
    def below(self) -> list[list[str]]:
        return [cells for place, cells in self.lines if place.row > self.header_row][:SAMPLE_ROWS]


class Table(NamedTuple):
    sheet: Worksheet
    head: Head
    columns: Columns
    date: Written | None  # given above the header, or as the worksheet's name
    month: str  # the same, if that is a month and perhaps its year
    dated: bool  # whether that, or a heading among the rows, can stand for a column of dates


def find_tables(sheets: list[Worksheet], choices: Choices, remarks: Remarks) -> list[Table]:
    room = SAMPLE_CELLS // max(len(sheets), 1)
    heads = [(sheet, head) for sheet in sheets if (head := _head(sheet, choices, room)).lines]
    if not heads:
        raise SheetError("The file is empty.")
    several = len(heads) > 1
    any_known = any(head.known >= 3 and not sheet.hidden for sheet, head in heads)
    chosen = [(s, h) for s, h in heads if _is_wanted(s, h, choices, several, any_known)]
    choices.refuse_unused("sheet")
    choices.settle()
    if not chosen:
        raise SheetError("No worksheet is chosen. Choose those that hold the bookings.")
    for sheet, _ in heads:
        if sheet.in_workbook and choices.made[f"sheet:{sheet.name}"].value == "no":
            remarks.add(f"Left out the {'hidden ' * sheet.hidden}worksheet {shown(sheet.name)}")
    first = chosen[0][1]
    rows = {str(place.row): f"Row {place.row}: {_glimpse(cells)}" for place, cells in first.lines}
    rows = dict(islice(rows.items(), max(10, first.header_row))) | {"0": "There is none"}
    choices.choose("header", "Header", rows, str(first.header_row))

    layouts: dict[tuple[str, ...], list[tuple[Worksheet, Head]]] = {}
    for sheet, head in chosen:
        layouts.setdefault(tuple(map(str.strip, head.headers)), []).append((sheet, head))
    if len(layouts) > limits.MOST_LAYOUTS:
        raise SheetError(
            f"The worksheets have over {limits.MOST_LAYOUTS} different headers. {limits.SPLIT}"
        )
    tables: list[Table] = []
    for headers, alike in layouts.items():
        sample = [cells for _, head in alike[:SAMPLE_ROWS] for cells in head.below]
        dates = [_title_date(sheet, head) for sheet, head in alike]
        month = _title_month(*alike[0])
        dated = all(dates) or any(heading_date(cells, month) for cells in sample)
        scope = alike[0][0].name if tables else ""
        columns = choose_columns(list(headers), sample, choices, scope)
        for (sheet, head), day in zip(alike, dates, strict=True):
            named = sheet if several else replace(sheet, name="")
            tables.append(Table(named, head, columns, day, _title_month(sheet, head), dated))
    choices.refuse_unused("column", "keep")
    return tables


def heading_date(cells: list[str], month: str = "") -> Written | None:
    """The date, if a row holds nothing else."""
    text = " ".join(filter(None, map(str.strip, cells)))
    if len(text) > limits.LONGEST_CELL:
        return None
    if not (written := written_date(_BEFORE_A_DATE.sub("", text))) and text == cells[0].strip():
        # Only a weekday shows that "Sunday 10th" or "Tue 1/12 - wine dinner" heads a day.
        loosely = written_date(_THEN_A_REMARK.sub("", text), month)
        written = loosely if loosely and loosely.weekday is not None else None
    # Two bare numbers, or 7.30, are more likely a size and a table, or a time.
    if not written or (written.in_figures and written.year is None and "/" not in text):
        return None
    return written if written.time in ("", "0:00") else None


def heading_month(cells: list[str]) -> str:
    found = _A_MONTH.fullmatch(tidy(" ".join(cells).strip()))
    return found[1] if found and written_date(f"1 {found[1]}") else ""


def _titles(sheet: Worksheet, head: Head) -> list[list[str]]:
    """Nearest the header first."""
    return [*(c for place, c in reversed(head.lines) if place.row < head.header_row), [sheet.name]]


def _title_date(sheet: Worksheet, head: Head) -> Written | None:
    return next(filter(None, map(heading_date, _titles(sheet, head))), None)


def _title_month(sheet: Worksheet, head: Head) -> str:
    return next(filter(None, map(heading_month, _titles(sheet, head))), "")


def _is_wanted(
    sheet: Worksheet, head: Head, choices: Choices, several: bool, any_known: bool
) -> bool:
    if not sheet.in_workbook:
        return True
    like_bookings = head.known >= 3 or any(map(_has_a_time, head.below))
    reading: str | None = None
    if only := choices.answer("sheet"):  # for the worksheets that have no answer of their own
        reading = only
    elif not several:
        reading = "yes"
    elif sheet.hidden or not like_bookings:
        reading = "no"
    elif (head.known >= 3 or not any_known) and not _PERHAPS_NOT_BOOKINGS.search(sheet.name):
        reading = "yes"
    label = f"Read the {'hidden ' * sheet.hidden}worksheet {shown(sheet.name)}?"
    return choices.choose(f"sheet:{sheet.name}", label, YES_OR_NO, reading) == "yes"


def _head(sheet: Worksheet, choices: Choices, room: int) -> Head:
    """By the separator that gives the best header, or else the most cells in a usual row."""
    heads, errors = [], []
    for separator in sheet.separators:
        lines: list[Line] = []
        try:
            for place, cells in islice(sheet.lines(separator), HEADER_WITHIN + SAMPLE_ROWS):
                kept = cells[: limits.MOST_COLUMNS + 1]
                lines.append((place, [cell[: limits.LONGEST_CELL + 1] for cell in kept]))
                if sum(len(cells) for _, cells in lines) > room:
                    break
        except SheetError as error:  # if this separator is chosen, it is met again
            errors.append(str(error))
        heads.append(Head(separator, lines, *_header(lines[:HEADER_WITHIN])))

    def width(head: Head) -> int:
        widths = sorted(len(cells) for _, cells in head.lines) or [0]
        return widths[len(widths) // 2]

    best = max(heads, key=lambda head: (head.known, width(head)))
    if errors and not best.lines:
        raise SheetError(errors[0])
    with suppress(ValueError):
        best = best._replace(header_row=int(choices.answer("header") or ""))
    return best


def _header(lines: list[Line]) -> tuple[int, int]:
    """The header's row, and how many fields it names."""
    counts = []
    for place, cells in lines:
        known = len({next(iter(fields)) for fields in map(meaning, cells) if fields})
        if known >= 2 and not _has_a_time(cells):  # a title such as "Date: 3/5, Covers: 40" has
            if known >= 3:
                return place.row, known
            counts.append((place.row, known))
    if counts:
        return counts[0]
    for place, cells in lines:
        if sum(bool(cell.strip()) for cell in cells) >= 3:
            return (0 if _has_a_time(cells) else place.row), 0
    return (lines[0][0].row if lines else 0), 0


def _has_a_time(cells: list[str]) -> bool:
    return any(
        not cell.strip().isdigit() and (written_time(cell) or written_date(cell)) for cell in cells
    )


def _glimpse(cells: list[str]) -> str:
    return shown(", ".join(filter(None, map(str.strip, cells))))
