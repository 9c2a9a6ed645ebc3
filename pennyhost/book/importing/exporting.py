"""The whole book as CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Generator
from datetime import date

from pennyhost.book.importing.commit import settled
from pennyhost.book.unit_of_work import Book
from pennyhost.imports.cells import guarded, tables_cell
from pennyhost.imports.headers import EXPORT_HEADER
from pennyhost.ledger import imports
from pennyhost.ledger.bookings import Booking

_E164 = re.compile(r"\+[0-9]+")  # a number to a spreadsheet, never a formula


def export_csv(book: Book, year: int | None = None) -> Generator[str, None, None]:
    """One snapshot, in pieces, so that memory does not grow with the book."""
    first, last = (date(year, 1, 1), date(year, 12, 31)) if year else (date.min, date.max)
    with settled(book) as uow:
        yield f"{EXPORT_HEADER},area,language\n"
        for page in imports.every_booking(uow.tx, first, last):
            csv.writer(out := io.StringIO(), lineterminator="\n").writerows(map(_cells, page))
            yield out.getvalue()


def _cells(b: Booking) -> tuple[object, ...]:
    phone = b.phone if _E164.fullmatch(b.phone) else _text(b.phone)
    terms = (b.day, b.time.isoformat("minutes"), b.party_size, _text(b.name))
    texts = map(_text, (tables_cell(b.tables), b.notes, b.area))
    return b.code, *terms, phone, b.status, *texts, b.language


def _text(text: str) -> str:
    return guarded(text.replace("\r\n", "\n").replace("\r", "\n"))
