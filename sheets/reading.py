"""A file of bookings as checked rows, or every reason why not."""

import re
from collections.abc import Callable
from datetime import date, time
from functools import cache, partial
from typing import NamedTuple, TypeVar

from house.rules import House
from house.spellings import counted, shown
from sheets import cells
from sheets.grid import Grid, read_grid
from sheets.limits import LONGEST_CELL, LONGEST_NAME, LONGEST_NOTES
from sheets.moments import Moments
from sheets.remarks import CellError, Remarks, SheetError

T = TypeVar("T")
MOST_PROBLEMS = 100
LINES_PER_REPORT = 2000
_TOTALS = re.compile(r"\W*(?:grand |sub-? ?)?(?:totals?|sum)\b", re.IGNORECASE)
_CONTROL = re.compile("[\0-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_CONTROLLED = "holds a control character. Type it again."

Progress = Callable[[str, int, int], None]  # the stage, how much of it is done, and of how much


class Row(NamedTuple):
    line: int
    day: date  # the service day
    time: time
    party_size: int
    name: str
    phone: str
    status: str  # empty where the file gives none
    tables: tuple[str, ...]
    notes: str
    code: str  # as the file has it, whichever system made it


def unwatched(stage: str, done: int, total: int) -> None:
    """Progress that nobody is shown."""


def read_rows(
    data: bytes,
    house: House,
    remarks: Remarks,
    *,
    day_first: bool | None = None,
    encoding: str | None = None,
    progress: Progress = unwatched,
) -> list[Row]:
    grid = read_grid(data, remarks, encoding)
    reader = _Reader(grid, house, remarks, day_first)
    rows, problems, bad = [], list[str](), 0
    for done, (number, line) in enumerate(grid.lines):
        if not done % LINES_PER_REPORT:
            progress("Checking", done, len(grid.lines))
        if row := reader.row(number, line):
            rows.append(row)
        elif reader.problems:
            bad += 1
            if bad <= MOST_PROBLEMS:
                problems += reader.problems
    if bad:
        listed = f" These are the first {MOST_PROBLEMS}." if bad > MOST_PROBLEMS else ""
        raise SheetError(f"{counted(bad, 'row')} can't be read.{listed}", problems)
    return rows


class _Reader:
    def __init__(self, grid: Grid, house: House, remarks: Remarks, day_first: bool | None) -> None:
        self.problems: list[str] = []  # of the last row
        self._columns, self._remarks = grid.columns, remarks
        self._places = grid.columns.places
        self._first = {field: places[0] for field, places in self._places.items()}
        self._width = len(grid.columns.headers)
        self._number = 0
        for number, line in grid.lines:
            if len(line) < self._width and grid.columns.headers[-1]:
                remarks.add("A row has fewer cells than the header; check that it is whole", number)
            line += [""] * (self._width - len(line))
        stamps = ((n, self._cell(ln, "date"), self._cell(ln, "time")) for n, ln in grid.lines)
        self._moments = Moments(house, stamps, remarks, day_first)
        known = {name.casefold(): name for name in house.tables}
        self._size, self._status = cache(cells.party_size), cache(cells.status)
        self._phone = cache(partial(cells.phone, country=house.country))
        self._tables = cache(partial(cells.table_names, known=known))
        headers = grid.columns.headers
        if unused := [
            shown(headers[place]) if headers[place] else f"column {place + 1} (no header)"
            for place in grid.columns.unused
            if headers[place] or any(line[place].strip() for _, line in grid.lines)
        ]:
            remarks.add(
                f"Columns left out: {', '.join(unused)}. To keep one, give it the header Notes"
            )

    def row(self, number: int, line: list[str]) -> Row | None:
        """The line as a booking. If it is none, `problems` says why, unless it is harmless."""
        self.problems, self._number = [], number
        if spill := "".join(line[self._width :]).strip():
            self.problems.append(
                f"Line {number}: {shown(spill)} is beyond the header's last column. "
                "Put quotation marks round a cell that holds the separator."
            )
            return None
        when = self._when(line)
        if when is None and self._is_furniture(line):
            self.problems = []
            return None
        size = self._read(line, self._first["party_size"], self._size)
        name = self._name(line)
        status = self._read(line, self._first.get("status"), self._status)
        tables = self._read(line, self._first.get("tables"), self._tables)
        code = self._read(line, self._first.get("code"), cells.bare) or ""
        phone, asides = self._phones(line)
        notes = [cells.unguarded(line[place]) for place in self._places.get("notes", ())]
        text = "\n".join(filter(None, notes + asides))
        self._check_text("the note", text, LONGEST_NOTES)
        if self.problems or when is None or size is None:
            return None
        code = "" if code.lower() in cells.NOTHING else code
        return Row(number, *when, size, name, phone, status or "", tables or (), text, code)

    def _cell(self, line: list[str], field: str) -> str:
        return line[self._first[field]].strip() if field in self._first else ""

    def _read(self, line: list[str], place: int | None, read: Callable[[str], T]) -> T | None:
        if place is None:
            return None
        cell = line[place].strip()
        try:
            if len(cell) > LONGEST_CELL:
                raise CellError(f"is over {LONGEST_CELL} characters. Shorten it.")
            if _CONTROL.search(cell):
                raise CellError(_CONTROLLED)
            return read(cell)
        except CellError as error:
            self._complain(line, place, error)
            return None

    def _complain(self, line: list[str], place: int, error: CellError) -> None:
        header = " ".join(_CONTROL.sub("", self._columns.headers[place]).split())
        self.problems.append(f"Line {self._number}: {header} {shown(line[place].strip())} {error}")

    def _when(self, line: list[str]) -> tuple[date, time] | None:
        if self._read(line, self._first["date"], self._moments.day) is None:
            return None
        try:
            day, clock = self._cell(line, "date"), self._cell(line, "time")
            return self._moments.moment(self._number, day, clock)
        except CellError as error:
            self._complain(line, self._first.get("time", self._first["date"]), error)
            return None

    def _is_furniture(self, line: list[str]) -> bool:
        """A repeated header or a row of totals. Neither has a time, as a guest named Sum has."""
        if [cell.strip().lstrip("\ufeff") for cell in line] == self._columns.headers:
            self._remarks.add("Left out a repeat of the header", self._number)
            return True
        when = self._cell(line, "date") + self._cell(line, "time")
        label = next(cell for cell in line if cell.strip())[:LONGEST_CELL]
        totals = _TOTALS.fullmatch(label.strip(" :")) or _TOTALS.match(when[:LONGEST_CELL])
        if totals and not re.search(r"\d[-/:.]\d", when):
            self._remarks.add("Left out a row of totals", self._number)
            return True
        return False

    def _name(self, line: list[str]) -> str:
        name = cells.unguarded(line[self._first["name"]]) if "name" in self._first else ""
        if not name:
            parts = (cells.unguarded(self._cell(line, f)) for f in ("first_name", "last_name"))
            name = " ".join(filter(None, parts))
        if not name.strip():
            self.problems.append(f"Line {self._number}: the name is empty. Give one, or Walk-in.")
        self._check_text("the name", name, LONGEST_NAME)
        return name

    def _check_text(self, what: str, text: str, longest: int) -> None:
        if len(text) > longest:
            fault = f"is over {longest:,} characters. Shorten it."
        elif _CONTROL.search(text):
            fault = _CONTROLLED
        else:
            return
        self.problems.append(f"Line {self._number}: {what} {shown(text)} {fault}")

    def _phones(self, line: list[str]) -> tuple[str, list[str]]:
        """The first whole number, and whatever else the phone columns hold, for the notes."""
        phone, asides = "", []
        for place in self._places.get("phone", ()):
            number, whole = self._read(line, place, self._phone) or ("", True)
            phone = phone or number
            if not whole or number not in ("", phone):
                asides.append(f"Phone: {line[place].strip()}")
        if asides:
            remark = "A phone that is not one whole number was kept in the notes"
            self._remarks.add(remark, self._number)
        return phone, asides
