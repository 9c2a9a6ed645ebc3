"""The whole book as CSV."""

from collections.abc import Generator
from datetime import date

from pennyhost.book.importing.commit import settled
from pennyhost.book.unit_of_work import Book
from pennyhost.imports.writing import HEADER, csv_lines
from pennyhost.ledger import imports


def export_csv(book: Book, year: int | None = None) -> Generator[str, None, None]:
    """One snapshot, in pieces, so that memory does not grow with the book."""
    first, last = (date(year, 1, 1), date(year, 12, 31)) if year else (date.min, date.max)
    with settled(book) as uow:
        yield HEADER
        for page in imports.every_booking(uow.tx, first, last):
            yield csv_lines(
                (b.code, b.day, b.time, b.party_size, b.name, b.phone, b.status, b.tables, b.notes)
                for b in page
            )
