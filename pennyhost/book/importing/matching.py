"""Which booking, if any, each row of a file is. Each booking answers for one row at most."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from hashlib import blake2b
from typing import NamedTuple

from pennyhost.book import history
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.values import CODE_LENGTH, CODE_PATTERN
from pennyhost.imports.remarks import Remarks
from pennyhost.imports.rows import WALK_IN, Row
from pennyhost.ledger import imports, staff_queries
from pennyhost.ledger.bookings import Booking
from pennyhost.ledger.imports import Origin

MOST_WITH_ONE_NUMBER = 3  # as when a booking is cancelled and made again
_CODE = re.compile(CODE_PATTERN)


class Match(NamedTuple):
    row: Row
    booking: Booking | None = None
    origin: Origin | None = None  # if the booking was imported
    by_number: bool = False


def penny_code(code: str) -> str:
    """The code, if Penny could have made it."""
    return code.upper() if _CODE.fullmatch(code.upper()) else ""


def mark(row: Row) -> int:
    return _hashed("\n".join((*_terms(row), row.phone, row.code.upper())))


def reference(code: str) -> int:
    return _hashed(code.upper()) if code else 0


def folded(name: str) -> str:
    return " ".join(name.casefold().split())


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
    finder = _Finder(uow, rows, remarks)
    passes = (finder.by_pennys_code, finder.by_same_row, finder.by_number, finder.by_terms)
    for find in passes:
        groups: Iterable[list[Row]] = _by_day(rows).values()
        rows = []
        for night in groups:
            for match in find(night):
                if match.booking:
                    yield match
                else:
                    rows.append(match.row)
    yield from map(Match, rows)


class _Finder:
    """Each method takes one night's rows."""

    def __init__(self, uow: UnitOfWork, rows: list[Row], remarks: Remarks) -> None:
        self._desk, self._tx, self._remarks = uow, uow.tx, remarks
        self._claimed: set[int] = set()
        uses = Counter(row.code for row in rows)
        self._common = {code for code in uses if uses[code] > MOST_WITH_ONE_NUMBER}

    def by_pennys_code(self, rows: list[Row]) -> Iterator[Match]:
        codes = filter(None, (penny_code(row.code) for row in rows))
        coded = {booking.code: booking for booking in imports.with_codes(self._tx, codes)}
        origins = self._origins(coded.values())
        for row in rows:
            booking = coded.get(penny_code(row.code))
            same = booking and booking.id not in self._claimed and self._is_guests(row, booking)
            yield self._claim(row, booking if same else None, origins, by_number=True)

    def by_same_row(self, rows: list[Row]) -> Iterator[Match]:
        """A row that has been imported before, whatever has happened to its booking since."""
        if not (origins := imports.origins_on(self._tx, rows[0].day)):
            return map(Match, rows)
        return self._by_origin(rows, mark, origins, lambda origin: origin.mark, lambda *_: True)

    def by_number(self, rows: list[Row]) -> Iterator[Match]:
        """A code that many rows share, such as WEB, is no booking's own number."""
        codes = {row.code for row in rows} - self._common
        codes = {code for code in codes if len(code) >= CODE_LENGTH or re.search(r"\d", code)}
        origins = list(imports.with_references(self._tx, map(reference, codes)))
        uses = Counter(origin.reference for origin in origins)
        origins = [origin for origin in origins if uses[origin.reference] <= MOST_WITH_ONE_NUMBER]
        return self._by_origin(
            rows, lambda row: reference(row.code), origins, lambda o: o.reference, self._is_visit
        )

    def by_terms(self, rows: list[Row]) -> Iterator[Match]:
        """A phone or a code that only one side has is no sign of another party."""
        alike: dict[tuple[str, ...], list[Booking]] = defaultdict(list)
        wanted = set(map(_terms, rows))
        for booking in imports.on_day(self._tx, rows[0].day):
            if booking.id not in self._claimed and _terms(booking) in wanted:
                alike[_terms(booking)].append(booking)
        origins = self._origins(booking for some in alike.values() for booking in some)
        for same_phone in (True, False):
            unmatched = []
            for row in rows:
                candidates = alike.get(_terms(row), [])
                for booking in candidates:
                    number = origins[booking.id].reference if booking.id in origins else 0
                    phones = {booking.phone, row.phone} - (set() if same_phone else {""})
                    if len(phones) <= 1 and len({number, reference(row.code)} - {0}) <= 1:
                        candidates.remove(booking)
                        yield self._claim(row, booking, origins, by_number=False)
                        break
                else:
                    unmatched.append(row)
            rows = unmatched
        yield from map(Match, rows)

    def _by_origin(
        self,
        rows: list[Row],
        key_of_row: Callable[[Row], int],
        origins: Iterable[Origin],
        key_of: Callable[[Origin], int],
        agrees: Callable[[Row, Booking], bool],
    ) -> Iterator[Match]:
        keys = list(map(key_of_row, rows))
        wanted = set(keys)
        known = {o.booking_id: o for o in origins if key_of(o) in wanted}
        found: dict[int, list[Booking]] = defaultdict(list)
        for booking in imports.with_ids(self._tx, known.keys() - self._claimed):
            found[key_of(known[booking.id])].append(booking)
        for row, key in zip(rows, keys, strict=True):
            booking_ = next((one for one in found[key] if agrees(row, one)), None)
            if booking_:
                found[key].remove(booking_)
            elif found[key]:
                remark = "The book has this number for another guest or visit, so the row is new"
                self._remarks.add(remark, row.place)
            yield self._claim(row, booking_, known, by_number=bool(row.code))

    def _origins(self, bookings: Iterable[Booking]) -> dict[int, Origin]:
        found = imports.origins_of(self._tx, (booking.id for booking in bookings))
        return {origin.booking_id: origin for origin in found}

    def _claim(
        self, row: Row, booking: Booking | None, origins: dict[int, Origin], *, by_number: bool
    ) -> Match:
        if not booking:
            return Match(row)
        self._claimed.add(booking.id)
        return Match(row, booking, origins.get(booking.id), by_number)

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


def _hashed(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)
