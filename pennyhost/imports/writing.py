"""Bookings as CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable
from datetime import date, time

from pennyhost.imports.cells import guarded, tables_cell

HEADER = "code,date,time,party_size,name,phone,status,tables,notes\n"
_E164 = re.compile(r"\+[0-9]+")  # a number to a spreadsheet, never a formula

Entry = tuple[str | None, date, time, int, str, str, str, tuple[str, ...], str]


def csv_lines(entries: Iterable[Entry]) -> str:
    """The lines that go under HEADER, from values in its order."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(
        (
            code,
            day,
            moment.isoformat("minutes"),
            size,
            _text(name),
            phone if _E164.fullmatch(phone) else _text(phone),
            status,
            _text(tables_cell(tables)),
            _text(notes),
        )
        for code, day, moment, size, name, phone, status, tables, notes in entries
    )
    return out.getvalue()


def _text(text: str) -> str:
    return guarded(text.replace("\r\n", "\n").replace("\r", "\n"))
