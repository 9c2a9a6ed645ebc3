"""One row's cells as a booking."""

import re
from collections.abc import Callable
from datetime import date, time
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

from pennyhost.house.booking_limits import LONGEST_NAME, LONGEST_NOTES, MOST_GUESTS, phone_note
from pennyhost.house.languages import code_of
from pennyhost.house.rules import House
from pennyhost.house.spellings import shown
from pennyhost.house.values import CODE_PATTERN
from pennyhost.imports import cells
from pennyhost.imports.choices import Choices, UnansweredError
from pennyhost.imports.dates import Dates, written_date
from pennyhost.imports.limits import LONGEST_CELL
from pennyhost.imports.lines import Entry
from pennyhost.imports.remarks import CellError, Place, Remarks
from pennyhost.imports.times import HALF_DAY, Times

T = TypeVar("T")
WALK_IN = "Walk-in"
MOST_QUESTIONS = 20
SKIP = "skip"
STATUSES = {status: status.replace("_", "-").capitalize() for status in cells.STATUS_WORDS} | {
    SKIP: "Leave those rows out"
}
_CONTROL = re.compile("[\0-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_CONTROLLED = "holds a control character. Type it again."
_SCRIBBLED_IN = ("name", "first_name", "last_name", "tables")
_NOT_COMING = re.compile(
    r"\b(cancel+ed|cancel$|canc|canx|cxl?d?|no[ -]?show(ed)?|not coming|cancelad[ao]|annul[eé]e?"
    r"|storniert)\b",
    re.IGNORECASE,
)
_UNTICKED = {*cells.NOTHING, "0", "no", "n", "false", "f"}
_NO_TIME = "has no time. Give one, like 19:30."
_EXPORTED_TIME = re.compile(r"\d\d:\d\d")


class Row(NamedTuple):
    place: Place
    day: date  # the service day
    time: time
    party_size: int
    name: str
    phone: str = ""
    status: str = ""  # empty where the file gives none
    tables: tuple[str, ...] = ()
    notes: str = ""
    code: str = ""  # as the file has it, whichever system made it
    area: str = ""  # by its name in the house
    language: str = ""  # by its code, or empty where the file gives none


class RowReader:
    def __init__(
        self, house: House, dates: Dates, times: Times, choices: Choices, remarks: Remarks
    ) -> None:
        self.problems: list[str] = []  # of the last row
        self._times, self._choices, self._remarks = times, choices, remarks
        self._house = house
        self._asked: dict[str, str | None] = {}
        remembered = lru_cache(maxsize=4096)
        known = {name.casefold(): name for name in house.tables}
        self._day, self._size = remembered(dates.read), remembered(cells.party_size)
        self._status = remembered(self._read_status)
        self._phone = remembered(partial(cells.phone, country=house.country))
        self._tables = remembered(partial(cells.table_names, known=known))
        self._language_named = remembered(code_of)
        self._area_named = remembered(house.area_named) if house.areas else lambda _: None

    def row(self, entry: Entry) -> Row | None:
        """The booking. If there is none, `problems` says why, unless it is asked about."""
        self.problems, self._entry = [], entry
        places, width = entry.columns.places, len(entry.columns.headers)
        status = self._read(places.get("status"), self._status) if "status" in places else ""
        if self._cell("cancelled").strip().lower() not in _UNTICKED:
            status = "cancelled"
        if entry.struck and status != "cancelled":
            label = f"What does a line through a row mean ({entry.place})?"
            status = self._ask("struck", label)
        if status == "":
            status = self._remarked_status()
        if status == SKIP:
            self._remarks.add("Left out by your choice", entry.place)
            return None
        beyond = [cell.strip() for cell in entry.cells[width:] if cell.strip()]
        if beyond and not entry.in_workbook:
            self.problems.append(
                f"{entry.place}: {shown(beyond[0])} is beyond the header's last column. Give that "
                "column a header, or put quotation marks round a cell that holds the separator."
            )
            return None
        if not (entry.clock or (self._cell("time") + self._cell("party_size")).strip()):
            words = shown(" ".join(" ".join(entry.cells).split()))
            self.problems.append(
                f"{entry.place}: {words} has no time or party size. If it is a remark, move it "
                "into its booking's row. If it heads a day, put only its date, like Fri 3/5/2027."
            )
            return None
        code = self._read(places.get("code"), cells.bare) or ""
        own = entry.columns.is_export and bool(re.fullmatch(CODE_PATTERN, code))  # Penny wrote it
        when, size, name = self._when(own), self._party_size(), self._name()
        tables = self._read(places.get("tables"), self._tables) or ()
        phone, asides = self._phones()
        area = self._area(tables, own)
        language, unspoken = self._language(own)
        notes = "\n".join([*self._notes(area), *unspoken, *beyond, *asides])
        self._check_text("the note", notes, LONGEST_NOTES)
        if self.problems or when is None or size is None or status is None:
            return None
        code = "" if code.lower() in cells.NOTHING else code
        return Row(
            entry.place, *when, size, name, phone, status, tables, notes, code, area, language
        )

    def _cell(self, field: str) -> str:
        at = self._entry.columns.places.get(field)
        return "" if at is None else self._entry.cells[at]

    def _read(self, at: int | None, read: Callable[[str], T]) -> T | None:
        if at is None:
            return None
        cell = self._entry.cells[at].strip()
        try:
            if len(cell) > LONGEST_CELL:
                raise CellError(f"is over {LONGEST_CELL} characters. Shorten it.")
            if _CONTROL.search(cell):
                raise CellError(_CONTROLLED)
            return read(cell)
        except CellError as error:
            self._complain(at, error)
            return None

    def _complain(self, at: int | None, error: CellError) -> None:
        entry, what = self._entry, "the date above it"
        if at is not None:
            cell = entry.cells[at].strip()
            what = f"{entry.columns.names[at]} {shown(cell)}"
        self.problems.append(f"{entry.place}: {what} {error}")

    def _when(self, own: bool) -> tuple[date, time] | None:
        entry, places = self._entry, self._entry.columns.places
        at_date = places.get("date") if self._cell("date").strip() else None
        hour = self._cell("time").strip()
        if not entry.date and at_date is None:
            self.problems.append(f"{entry.place}: there is no date. Give one, like 2027-03-05.")
            return None
        try:
            day = self._day(entry.date and entry.date._replace(time=""))
        except CellError as error:
            self._complain(at_date, error)
            return None
        in_the_date = not hour and entry.date and entry.date.time
        try:
            if not (clock := entry.clock):
                raise CellError(_no_time(hour) if hour or in_the_date else _NO_TIME)
            # Penny writes a 24-hour clock, but a spreadsheet may have dropped its zeros since.
            exact = own and bool(_EXPORTED_TIME.fullmatch(hour))
            if own and clock.minute < HALF_DAY:
                clock = clock._replace(half="a")
            return self._times.moment(entry.place, day, clock, stamp=entry.stamp, exact=exact)
        except CellError as error:
            self._complain(at_date if in_the_date else places.get("time", at_date), error)
        except UnansweredError:
            pass
        return None

    def _party_size(self) -> int | None:
        places = self._entry.columns.places
        size = self._read(places["party_size"], self._size)
        if size and self._cell("children").strip().lower() not in _UNTICKED:
            size += self._read(places["children"], self._size) or 0
            if size > MOST_GUESTS:
                self._complain(places["children"], CellError("makes the party too large."))
        return size

    def _read_status(self, cell: str) -> str | None:
        if (status := cells.status(cell)) is not None:
            return status
        if not self._may_ask(key := f"status:{cells.folded(cell)}"):
            raise CellError("is one of many words that are no status. Choose another column.")
        return self._ask(key, f"What does the status {shown(cell)} mean?")

    def _remarked_status(self) -> str | None:
        """A sheet with no statuses has "cancelled" beside a name, or in a note."""
        columns = self._entry.columns
        for at in (*map(columns.places.get, _SCRIBBLED_IN), *columns.notes):
            if at is not None and _NOT_COMING.search(text := self._entry.cells[at][:LONGEST_NOTES]):
                phrase = next(filter(_NOT_COMING.search, re.split(r" -|[^\w '-]|\d", text)), text)
                word = cells.folded(phrase[:LONGEST_CELL])
                if not self._may_ask(key := f"status:{word}"):
                    self._complain(at, CellError("may be a status. Add a column headed Status."))
                    return None
                label = f"What is a booking marked {shown(word)} ({self._entry.place})?"
                status = self._ask(key, label)
                return "" if status == "booked" else status  # so that a past one is finished
        return ""

    def _may_ask(self, key: str) -> bool:
        return key in self._asked or len(self._asked) < MOST_QUESTIONS

    def _ask(self, key: str, label: str) -> str | None:
        if key not in self._asked:
            self._asked[key] = self._choices.choose(key, label, STATUSES)
        return self._asked[key]

    def _name(self) -> str:
        name = cells.unguarded(self._cell("name"))
        if not name:
            parts = (cells.unguarded(self._cell(field)) for field in ("first_name", "last_name"))
            name = " ".join(filter(None, parts))
        if not name.strip():
            self._remarks.add(f"A party with no name is called {WALK_IN}", self._entry.place)
            return WALK_IN
        self._check_text("the name", name, LONGEST_NAME)
        return name if self._entry.columns.is_export else " ".join(name.split())

    def _area(self, tables: tuple[str, ...], own: bool) -> str:
        """From a column of areas, or else from a table that the house lacks, such as "patio"."""
        columns = self._entry.columns
        if own:  # even one that the house no longer has
            area = self._read(columns.places.get("area"), cells.unguarded) or ""
            return self._area_named(area) or area
        said = [self._entry.cells[at] for at in columns.areas]
        said += [name for name in tables if name not in self._house.tables]
        return next(filter(None, map(self._area_named, said)), "")

    def _language(self, own: bool) -> tuple[str, list[str]]:
        """Its code, and for the notes any cell that names no language of the house's."""
        cell = cells.unguarded(self._cell("language"))
        if cell.lower() in cells.NOTHING:
            return "", []
        code = self._language_named(cell[:LONGEST_CELL]) or ""
        if code in self._house.languages or (own and code):
            return code, []
        remark = "A language that the house does not speak was kept in the notes"
        self._remarks.add(remark, self._entry.place)
        return code, [f"Language: {cell}"]

    def _notes(self, area: str) -> list[str]:
        """A cell that says more than the area's name is kept too."""
        return [
            label + text
            for at, label in self._entry.columns.notes.items()
            if (text := cells.unguarded(self._entry.cells[at]))
            and not (label and text.lower() in cells.NOTHING)
            and not (at in self._entry.columns.areas and text.casefold() == area.casefold())
        ]

    def _check_text(self, what: str, text: str, longest: int) -> None:
        if len(text) > longest:
            fault = f"is over {longest:,} characters. Shorten it."
        elif _CONTROL.search(text):
            fault = _CONTROLLED
        else:
            return
        self.problems.append(f"{self._entry.place}: {what} {shown(text)} {fault}")

    def _phones(self) -> tuple[str, list[str]]:
        """The first whole number, and whatever else the phone columns hold, for the notes."""
        phone, asides = "", []
        for at in self._entry.columns.phones:
            number, whole = self._read(at, self._phone) or ("", True)
            phone = phone or number
            if not whole or number not in ("", phone):
                asides.append(phone_note(self._entry.cells[at].strip()))
        if asides:
            remark = "A phone that is not one whole number was kept in the notes"
            self._remarks.add(remark, self._entry.place)
        return phone, asides


def _no_time(cell: str) -> str:
    """A spreadsheet takes a typed 8-10 for the tenth of August."""
    written = written_date(cell[:LONGEST_CELL])
    kind = "a date, not" if written and written.year and not written.time else "not"
    return f"is {kind} a time. Write it like 19:30 or 7:30 PM."
