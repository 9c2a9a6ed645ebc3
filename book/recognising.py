"""Which rows of a file the book has already. Each booking answers for one row at most."""

import re
from collections import defaultdict
from hashlib import blake2b

from book.desk import Desk
from book.terms import Terms
from house.values import CODE_PATTERN
from ledger import imports
from ledger.imports import Known
from sheets.reading import Row
from sheets.remarks import Remarks

_CODE = re.compile(CODE_PATTERN)


def penny_code(row: Row) -> str:
    """The row's code, if Penny could have made it."""
    return row.code.upper() if row.code and _CODE.fullmatch(row.code.upper()) else ""


def mark(row: Row) -> int:
    return _hashed("\n".join((*_terms(row), row.phone, row.code.upper())))


def reference(code: str) -> int:
    return _hashed(code.upper()) if code else 0


def without_repeats(rows: list[Row], remarks: Remarks) -> list[Row]:
    """Only a shared code shows that two rows are one booking. Other lookalikes are both kept."""
    kept, seen, alike = [], set(), set()
    for row in rows:
        if row.code:
            if row[1:] in seen:
                remarks.add("Left out an exact repeat of an earlier row, code and all", row.line)
                continue
            seen.add(row[1:])
        elif (key := row[1:6]) in alike:
            remarks.add("A row that looks like an earlier one counts as its own booking", row.line)
        else:
            alike.add(key)
        kept.append(row)
    return kept


def new_rows(desk: Desk, rows: list[Row], coded: dict[str, Known], remarks: Remarks) -> list[Row]:
    """The rows that the book lacks. `coded` has the bookings that hold the rows' codes."""
    days = {day.isoformat() for day in {row.day for row in rows}}
    claimed: set[int] = set()
    by_id = {known.id: known for known in imports.on_days(desk.tx, days)}

    def claim(row: Row, key: int, known: Known | None) -> bool:
        if key in claimed:
            return False
        claimed.add(key)
        if not known or _terms(known) != _terms(row) or row.status not in ("", known.status):
            remarks.add("The book has this booking but differs, and was left as it is", row.line)
        return True

    def by_code(row: Row) -> bool:
        known = coded.get(penny_code(row))
        return bool(known and _is_same(desk, row, known) and claim(row, known.id, known))

    rows = [row for row in rows if not (coded and by_code(row))]

    marks: dict[int, list[int]] = defaultdict(list)
    for found, key in sorted(imports.marks_on(desk.tx, days), reverse=True):
        marks[found].append(key)

    def by_mark(row: Row) -> bool:
        keys = marks.get(mark(row), [])
        while keys:
            if claim(row, key := keys.pop(), by_id.get(key)):
                return True
        return False

    rows = [row for row in rows if not (marks and by_mark(row))]

    # A phone or a code that only one side has is no sign of another party. One that differs is.
    for exact in (True, False):
        alike: dict[tuple[object, ...], list[Known]] = defaultdict(list)
        for known in by_id.values() if rows else ():
            if known.id not in claimed:
                for phone in {known.phone} if exact else {known.phone, None}:
                    for code in (known.reference or 0, None):
                        alike[*_terms(known), phone, code].append(known)
        if not alike:
            break
        unmatched = []
        for row in rows:
            phone = row.phone if exact else "" if row.phone else None
            codes = (reference(row.code), 0) if row.code else (None,)
            for candidates in (alike.get((*_terms(row), phone, code), []) for code in codes):
                while candidates and candidates[-1].id in claimed:
                    candidates.pop()
                if candidates and claim(row, candidates[-1].id, candidates[-1]):
                    break
            else:
                unmatched.append(row)
        rows = unmatched
    return rows


def _is_same(desk: Desk, row: Row, known: Known) -> bool:
    """Whether a shared code is one booking, perhaps changed since, and not two books' chance."""
    ours, theirs = _terms(known), _terms(row)
    if ours[:3] == theirs[:3] or ours[3] == theirs[3]:
        return True
    terms = str(Terms(row.day, row.time, row.party_size, row.name))
    return any(terms in detail for detail in imports.details(desk.tx, known.id))


def _terms(entry: Row | Known) -> tuple[str, str, str, str]:
    name = " ".join(entry.name.casefold().split())
    return str(entry.day), str(entry.time)[:5], str(entry.party_size), name


def _hashed(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)
