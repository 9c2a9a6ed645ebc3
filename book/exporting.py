"""The whole book as CSV."""

from collections.abc import Generator

from book.desk import Book
from book.importing import settled
from ledger import imports
from sheets.writing import HEADER, csv_lines


def export_csv(book: Book) -> Generator[str, None, None]:
    """One snapshot, in pieces, so that memory does not grow with the book."""
    with settled(book) as desk:
        yield HEADER
        for page in imports.every_booking(desk.tx):
            yield csv_lines(
                (b.code, b.day, b.time, b.party_size, b.name, b.phone, b.status, b.tables, b.notes)
                for b in page
            )
