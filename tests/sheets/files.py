"""Short ways to write a file, and to import and export it."""

import csv
import io
from pathlib import Path

from book.exporting import export_csv
from book.importing import import_file

SAMPLE = Path(__file__).parents[2] / "examples" / "bookings.csv"
ADA = {"date": "2027-03-05", "time": "19:30", "size": "4", "name": "Ada Okafor"}


def sheet(*changes, separator=","):
    """A file with a row for each of `changes` to Ada's booking. None drops a column."""
    rows = [{k: v for k, v in (ADA | change).items() if v is not None} for change in changes]
    out = io.StringIO()
    writer = csv.DictWriter(out, list({k: 0 for row in rows for k in row}), delimiter=separator)
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue().encode()


def bring(book, *changes, **options):
    return import_file(book, sheet(*changes), **options)


def past(count):
    return sheet(
        *({"date": f"2026-05-{n % 28 + 1:02}", "name": f"Guest {n}"} for n in range(count))
    )


def exported(book):
    return "".join(export_csv(book)).encode()


def exported_rows(book):
    return list(csv.DictReader(io.StringIO(exported(book).decode(), newline="")))
