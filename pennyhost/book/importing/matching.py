"""Which booking, if any, each row of a file is. Each booking answers for one row at most."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator
from datetime import date
from functools import partial
from typing import NamedTuple

from pennyhost.book import history
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.values import CODE_LENGTH, CODE_PATTERN
from pennyhost.imports.cells import folded
from pennyhost.imports.remarks import Remarks
from pennyhost.imports.rows import WALK_IN, Row
from pennyhost.ledger import imports, staff_queries
from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.ledger.imports import MOST_WITH_ONE_NUMBER, ORIGINS, Origin, reference
from pennyhost.ledger.transaction import Transaction

_CODE = re.compile(CODE_PATTERN)


class Match(NamedTuple):
    row: Row
    booking: Booking | None = None
    origin: Origin | None = None  # if the booking was imported
    by_number: bool = False


_Finding = Generator[Match, None, list[Row]]


def penny_code(code: str) -> str:
    """The code, if Penny could have made it."""
    return code.upper() if _CODE.fullmatch(code.upper()) else ""


def mark(row: Row) -> int:
    return imports.hashed("\n".join((*_terms(row), row.phone, row.code.upper())))


def without_repeats(rows: list[Row], remarks: Remarks) -> list[Row]:
    """Only a shared code shows that two rows are one booking. Other lookalikes are both kept."""
    kept = []
    for night in _by_day(rows).values():
        seen, alike = set(), set()
        for row in night:
            if row.code:
                if row[1:] in seen:
                    remarks.add("Left out an exact repeat of an earlier row", row.place)
                    continue
                seen.add(row[1:])
            elif (key := row[1:6]) in alike and row.name != WALK_IN:
                remarks.add("A row that looks like an earlier one is its own booking", row.place)
            else:
                alike.add(key)
            kept.append(row)
    return kept


def matches(uow: UnitOfWork, rows: list[Row], remarks: Remarks) -> Iterator[Match]:
    """A match for every row. The surest signs go first, and little of the book is held at once."""
    finder = _Finder(uow.tx, rows, remarks)
    for find in (finder.by_pennys_code, finder.by_same_row, finder.by_number, finder.by_terms):
        nights, rows = _by_day(rows).values(), []
        for night in nights:
            rows += yield from find(night)
    yield from map(Match, rows)


class _Finder:
    """Each way takes one night's rows, yields those that it finds, and returns the rest."""

    def __init__(self, tx: Transaction, rows: list[Row], remarks: Remarks) -> None:
        self._tx, self._remarks = tx, remarks
        self._claimed: set[int] = set()
        self._origins: dict[int, Origin] = {}  # of the bookings now being looked at
        uses = Counter(row.code for row in rows)
        self._common = {code for code in uses if uses[code] > MOST_WITH_ONE_NUMBER}

    def by_pennys_code(self, rows: list[Row]) -> _Finding:
        codes = [penny_code(row.code) for row in rows]
        coded = self._look_at(imports.having(self._tx, BOOKINGS, "code", filter(None, codes)))
        return self._pair(rows, codes, [(b.code, b) for b in coded], self._is_guests)

    def by_same_row(self, rows: list[Row]) -> _Finding:
        """A row that has been imported before, whatever has happened to its booking since."""
        origins = imports.origins_on(self._tx, rows[0].day)
        marks = [mark(row) if origins else 0 for row in rows]
        wanted = set(marks)
        known = [(o.mark, b) for o, b in self._bookings(o for o in origins if o.mark in wanted)]
        return self._pair(rows, marks, known, lambda *_: True)

    def by_number(self, rows: list[Row]) -> _Finding:
        """A code that many rows share, such as WEB, is no booking's own number."""
        codes = {row.code for row in rows} - self._common
        codes = {code for code in codes if len(code) >= CODE_LENGTH or re.search(r"\d", code)}
        origins = imports.with_references(self._tx, map(reference, codes))
        uses = Counter(origin.reference for origin in origins)
        rare = (origin for origin in origins if uses[origin.reference] <= MOST_WITH_ONE_NUMBER)
        known = [(origin.reference, booking) for origin, booking in self._bookings(rare)]
        remark = "The book has this number for another guest or visit, so the row is new"
        return self._pair(rows, (reference(r.code) for r in rows), known, self._is_visit, remark)

    def by_terms(self, rows: list[Row]) -> _Finding:
        wanted = set(map(_terms, rows))
        alike = [b for b in imports.on_day(self._tx, rows[0].day) if _terms(b) in wanted]
        known = [(_terms(booking), booking) for booking in self._look_at(alike)]
        for agrees in (self._is_alike, partial(self._is_alike, no_sign={""})) if known else ():
            rows = yield from self._pair(rows, map(_terms, rows), known, agrees, by_number=False)
        return rows

    def _look_at(self, bookings: list[Booking]) -> list[Booking]:
        origins = imports.having(self._tx, ORIGINS, "booking_id", (b.id for b in bookings))
        self._origins = {origin.booking_id: origin for origin in origins}
        return bookings

    def _bookings(self, origins: Iterable[Origin]) -> list[tuple[Origin, Booking]]:
        self._origins = {origin.booking_id: origin for origin in origins}
        found = imports.having(self._tx, BOOKINGS, "id", self._origins)
        return [(self._origins[booking.id], booking) for booking in found]

    def _pair(
        self,
        rows: list[Row],
        keys: Iterable[object],
        known: Iterable[tuple[object, Booking]],
        agrees: Callable[[Row, Booking], bool],
        otherwise: str = "",
        by_number: bool = True,
    ) -> _Finding:
        """Give each row the first free booking that has its key and `agrees`."""
        free, rest = defaultdict(list), []
        for key, booking in known:
            if booking.id not in self._claimed:
                free[key].append(booking)
        for row, key in zip(rows, keys, strict=True):
            if found := next((one for one in free[key] if agrees(row, one)), None):
                free[key].remove(found)
                self._claimed.add(found.id)
                yield Match(row, found, self._origins.get(found.id), by_number and bool(row.code))
                continue
            rest.append(row)
            if free[key] and otherwise:
                self._remarks.add(otherwise, row.place)
        return rest

    def _is_alike(self, row: Row, booking: Booking, no_sign: Iterable[str] = ()) -> bool:
        """A code, or at the second try a phone, that only one side has is no sign of a stranger."""
        number = origin.reference if (origin := self._origins.get(booking.id)) else 0
        phones = {booking.phone, row.phone}.difference(no_sign)
        return len(phones) <= 1 and len({number, reference(row.code)} - {0}) <= 1

    def _is_visit(self, row: Row, booking: Booking) -> bool:
        """Systems use a number again, and a sheet may simply count its rows from 1."""
        over = booking.status in ("seated", "finished", "no_show")
        if row.day != booking.day and (over or (len(row.code) < 3 and row.code.isdigit())):
            return False
        return self._is_guests(row, booking)

    def _is_guests(self, row: Row, booking: Booking) -> bool:
        """Whether a shared code is one booking, perhaps changed since, and no mere chance."""
        if folded(row.name) == folded(booking.name) or (row.phone and row.phone == booking.phone):
            return True
        # A new name at the same table is believed only of a number too long to be a row's count.
        if _terms(row)[:3] == _terms(booking)[:3] and len(row.code) >= 4:
            return True
        if booking.version == 1:
            return False
        events = staff_queries.history(self._tx, booking.id)
        names = {str(history.changes(event).get("name", ("",))[0]) for event in events}
        return row.name in names or any(
            event.what == "forgotten" or f", {row.name}" in event.detail for event in events
        )


def _by_day(rows: list[Row]) -> dict[date, list[Row]]:
    days: dict[date, list[Row]] = defaultdict(list)
    for row in rows:
        days[row.day].append(row)
    return days


def _terms(entry: Row | Booking) -> tuple[str, str, str, str]:
    return str(entry.day), str(entry.time)[:5], str(entry.party_size), folded(entry.name)
