"""Short ways to write a file, and to read, import and export it."""

import csv
import io
from pathlib import Path

import pytest
from openpyxl import Workbook

from pennyhost.book.importing.commit import import_file
from pennyhost.book.importing.exporting import export_csv
from pennyhost.house.file import load_house
from pennyhost.imports.choices import Choices
from pennyhost.imports.reading import read_rows
from pennyhost.imports.remarks import Remarks, SheetError
from tests.restaurant import NOW

SAMPLE = Path(__file__).parents[2] / "examples" / "bookings.csv"
ADA = {"date": "2027-03-05", "time": "19:30", "size": "4", "name": "Ada Okafor"}
HOUSE = load_house(None)


def sheet(*changes, separator=","):
    """A file with a row for each of `changes` to Ada's booking. None drops a column."""
    rows = [{k: v for k, v in (ADA | change).items() if v is not None} for change in changes]
    out = io.StringIO()
    writer = csv.DictWriter(out, list({k: 0 for row in rows for k in row}), delimiter=separator)
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue().encode()


def workbook(edit=lambda book: None, **worksheets):
    book, out = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in worksheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    edit(book)
    book.save(out)
    return out.getvalue()


def read(data, answers=None, house=HOUSE):
    """The rows, and the remarks as one text."""
    remarks = Remarks()
    rows = read_rows(data, house, NOW.date(), Choices(answers or {}, typed=True), remarks)
    return rows, " ".join(remarks.sentences())


def one(house=HOUSE, **change):
    [row], _ = read(sheet(change), house=house)
    return row


def refusal(data, answers=None):
    with pytest.raises(SheetError) as raised:
        read(data, answers)
    return "\n".join([str(raised.value), *raised.value.problems])


def asked(data, answers=None, house=HOUSE):
    """The keys of the questions that stop the reading."""
    choices = Choices(answers or {})
    with pytest.raises(SheetError, match="question"):
        read_rows(data, house, NOW.date(), choices, Remarks())
    return [question.key for question in choices.questions]


def load(book, data, answers=None, **options):
    return import_file(book, data, Choices(answers or {}), **options)


def bring(book, *changes, **options):
    return load(book, sheet(*changes), **options)


def past(count):
    return sheet(
        *({"date": f"2026-05-{n % 28 + 1:02}", "name": f"Guest {n}"} for n in range(count))
    )


def exported(book):
    return "".join(export_csv(book)).encode()


def exported_rows(book):
    return list(csv.DictReader(io.StringIO(exported(book).decode(), newline="")))
