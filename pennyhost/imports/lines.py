"""Which of a worksheet's rows are bookings, and the date that each one stands under."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pennyhost.imports.columns import Columns
from pennyhost.imports.dates import Written, weekday_of, written_date
from pennyhost.imports.layout import Table, heading_date, heading_month
from pennyhost.imports.limits import LONGEST_CELL
from pennyhost.imports.remarks import Place, Remarks
from pennyhost.imports.times import Clock, written_time

_TOTALS = re.compile(r"\W*(?:grand |sub-? ?)?(?:totals?|sum)\b", re.IGNORECASE)
_DITTO = {'"', "''", "\u201d", "\u3003", "ditto"}
_HEADING = "a heading"
_A_MEAL = re.compile(r"^\W*(?:breakfast|brunch|lunch|dinner)\W*$", re.IGNORECASE)
_OF_THE_GRID = ("date", "weekday", "time", "tables")


class Entry(NamedTuple):
    place: Place
    columns: Columns
    cells: list[str]  # at least one for each column
    date: Written | None  # its own, or the one above it
    clock: Clock | None
    stamp: bool  # whether the date and the time are in one cell
    struck: bool
    in_workbook: bool


def entries(table: Table, above: Written | None, remarks: Remarks) -> Iterator[Entry]:
    """The rows that should be bookings. `above` is the date that the worksheet is headed with."""
    columns, width = table.columns, len(table.columns.headers)
    at_date, at_time, at_weekday = (columns.places.get(f) for f in ("date", "time", "weekday"))
    of_the_grid = {columns.places.get(field) for field in _OF_THE_GRID}
    of_a_guest = [at for at in range(width) if at not in of_the_grid]
    last, repeats, month = "", False, table.month
    for place, cells in table.sheet.lines(table.head.separator):
        if place.row <= table.head.header_row:
            if place.row < table.head.header_row:
                remarks.add("Left out what stands above the header", place)
            continue
        short = len(cells) < width and columns.headers[-1] and not table.sheet.in_workbook
        cells += [""] * (width - len(cells))
        day = "" if at_date is None else cells[at_date].strip()[: LONGEST_CELL + 1]
        hour = "" if at_time is None else cells[at_time].strip()[: LONGEST_CELL + 1]
        written = written_date(day, month)
        clock, stamp = _clock(written, hour)
        blank = (
            not any(cells[at].strip() for at in of_a_guest) and not "".join(cells[width:]).strip()
        )
        if not clock and (heading := heading_date(cells, month) or (written if blank else None)):
            above, last, repeats = heading, "", False
            continue
        if not clock and (named := heading_month(cells)):
            above, month = None, named
            remarks.add(f"Left out {_HEADING}", place)
            continue
        if not (written and clock) and (kind := _furniture(columns, cells, day + hour, blank)):
            remarks.add(f"Left out {kind}", place)
            if kind == _HEADING and not _A_MEAL.search(day + hour):
                above = None  # such as "Saturday": the date above it no longer holds
            continue
        if written and at_weekday is not None and written.weekday is None:
            written = written._replace(weekday=weekday_of(cells[at_weekday]))
        if day and day.lower() not in _DITTO:
            # In a sheet that gives each row its date, an empty one was forgotten.
            above, last, repeats = written, day, repeats or day == last
        elif above and (day or not repeats):
            written, last = above._replace(time=""), ""
            if at_weekday is not None and (weekday := weekday_of(cells[at_weekday])) is not None:
                written = written._replace(weekday=weekday)
            if at_date is not None and not blank:
                remarks.add("A row with no date of its own has the date above it", place)
        if blank and (clock or not hour):
            remarks.add("Left out a time or a table that has no party", place)
            continue
        if month and written_date(day, month) != written_date(day):
            remarks.add("A day with no month is in the month that stands above it", place)
        if written and not stamp and re.search("[1-9]", written.time.replace("12:00", "")):
            remarks.add(
                "A date has another time in it; check that it is the day of the meal", place
            )
        if short:
            remarks.add("A row has fewer cells than the header; check that it is whole", place)
        struck = place.row in table.sheet.struck
        yield Entry(place, columns, cells, written, clock, stamp, struck, table.sheet.in_workbook)


def _clock(written: Written | None, hour: str) -> tuple[Clock | None, bool]:
    """The time, from its own cell or else from the date's."""
    attached = written_time(written.time, after_a_date=True) if written and written.time else None
    if not hour:
        return attached, True
    clock = written_time(hour)
    if not clock and (both := written_date(hour)):
        clock = written_time(both.time, after_a_date=True)
    if clock and attached and clock.zone and clock != attached:
        return None, False  # which day it is in that zone is not known
    return clock, bool(clock and attached and clock.minute == attached.minute != 0)


def _furniture(columns: Columns, cells: list[str], when: str, blank: bool) -> str:
    """What a row is, if it is plainly no booking. A guest named Sum has a time."""
    if [cell.strip().lstrip("\ufeff") for cell in cells[: len(columns.headers)]] == columns.headers:
        return "a repeat of the header"
    if re.search(r"\d[-/:.]\d", when):
        return ""
    label = next(cell for cell in cells if cell.strip())[:LONGEST_CELL]
    if _TOTALS.fullmatch(label.strip(" :")) or _TOTALS.match(when):
        return "a row of totals"
    return _HEADING if blank and when and not re.search(r"\d", when) else ""
