"""Imports into a huge house's crowded nights: python -m benchmarks.large_sheets

It gives the longest write of each, in the writer thread's CPU time, so a busy machine changes it
little. The files at the import's limits, which benchmarks.sheets sends, are made here too.
"""

import gc
import io
import random
import time
import zipfile
from contextlib import closing
from datetime import date, timedelta

from openpyxl import Workbook

from benchmarks.books import HUGE, SATURDAY, copy_of, settings_in
from benchmarks.history import FIRST_NAMES, SYLLABLES
from benchmarks.markdown import ms, print_table
from pennyhost.book.importing.commit import import_file
from pennyhost.book.importing.taking_back import take_back
from pennyhost.book.unit_of_work import Book
from pennyhost.imports.choices import Choices
from pennyhost.imports.limits import MOST_BYTES, MOST_COLUMNS, MOST_ROWS, MOST_WORKSHEETS
from pennyhost.settings.model import load_settings

HEADER = "Visit Date,Visit Time,Guest Name,Phone Number,Size,Status,Reference,Guest Requests"
WIDE = "\N{SLICE OF PIZZA}"  # with one of these, Python keeps a text at four bytes a letter


def csv(lines, header=HEADER):
    return "\n".join([header, *lines]).encode()


def past_rows(rows, seed, note=None, hour=5):
    """Ten years of another system's export, in which no two rows share a phone."""
    rng = random.Random(seed)
    for number in rng.sample(range(2_000_000, 9_999_999), rows):
        day = date.today() - timedelta(rng.randint(2, 3650))
        name = f"{rng.choice(FIRST_NAMES)} {''.join(rng.choices(SYLLABLES, k=3)).title()}"
        status = rng.choices(["Done", "Canceled", "No Show"], [90, 7, 3])[0]
        said = rng.choice(["", "", "A quiet table by the window"])
        yield (
            f"{day:%m/%d/%Y},{hour + rng.randint(0, 3)}:{rng.choice(['00', '30'])} PM,{name},"
            f"(555) {number // 10000}-{number % 10000:04},{rng.randint(1, 6)},{status},"
            f"{seed}-{number},{note or said}"
        )


def coming_rows(days, seed=0):
    """A party for each of `days`. Another seed gives the same guests other times and sizes."""
    rng = random.Random(seed)
    for n, day in enumerate(days):
        moment = f"{rng.randint(5, 8)}:{rng.choice(['00', '30'])} PM"
        yield f"{day},{moment},Guest {n},,{rng.choice([2, 2, 2, 4, 4, 6])},,R-{n},"


def nights(count, first=SATURDAY):
    return [first + timedelta(n) for n in range(count)]


def workbook(rows_xml, sheets=1, styles=b""):
    """An empty workbook with these rows put into each worksheet."""
    book, plain, out = Workbook(), io.BytesIO(), io.BytesIO()
    for _ in range(sheets - 1):
        book.create_sheet()
    for page in book:
        page.append(HEADER.split(","))
    book.save(plain)
    added = {b"</sheetData>": rows_xml, b"</cellXfs>": styles}
    with (
        zipfile.ZipFile(plain) as source,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            part = source.read(name)
            for end, more in added.items():
                part = part.replace(end, more + end)
            target.writestr(name, part)
    return out.getvalue()


def xml(lines):
    cell = '<c t="inlineStr"><is><t>{}</t></is></c>'.format
    return "".join(f"<row>{''.join(map(cell, line.split(',')))}</row>" for line in lines).encode()


def worst():
    """Each is a name and a way to make the file."""
    room = MOST_BYTES // MOST_ROWS - 71
    spare = MOST_COLUMNS - 8
    labelled = HEADER + "".join(f",{WIDE}{n:090}" for n in range(spare))
    tables = ("+".join(f"{n * 12 + k:05x}"[-4:] for k in range(12)) for n in range(MOST_ROWS))
    tabled = (f"1/{n % 28 + 1}/20,7,2,{WIDE}{n},{n},{at}" for n, at in enumerate(tables))
    far_right = b"".join(b'<row><c r="GR%d"><v>1</v></c></row>' % n for n in range(2, 249_000))
    return {
        "wide letters in every note": lambda: csv(past_rows(MOST_ROWS, 3, WIDE + "x" * room)),
        "the same, all updated": lambda: csv(past_rows(MOST_ROWS, 3, WIDE + "y" * room, hour=6)),
        "notes of 9,900 letters": lambda: csv(
            past_rows(MOST_BYTES // 10_000, 4, WIDE + "x" * 9900)
        ),
        "long headers on short notes": lambda: csv(past_rows(30_000, 5, "a" + ",a" * 90), labelled),
        "a dozen tables in every row": lambda: csv(tabled, "Date,Time,Size,Name,Ref,Table"),
        "one endless row": lambda: csv(["," * (MOST_BYTES - 100)]),
        "10 nights of 1,000 parties": lambda: csv(coming_rows(nights(10) * 1000)),
        "a workbook at the limit": lambda: workbook(xml(past_rows(MOST_ROWS, 6))),
        "400 wide worksheets": lambda: workbook(xml(["ab," * 199] * 40), MOST_WORKSHEETS),
        "cells in column GR": lambda: workbook(far_right, 4),
        "a row of 20 million cells": lambda: workbook(b"<row>" + b"<c/>" * 20_000_000 + b"</row>"),
        "5 million styles": lambda: workbook(b"", styles=b"<xf/>" * 5_000_000),
        "one enormous cell": lambda: workbook(xml(["x" * 300_000_000])),
    }


class TimedBook(Book):
    longest = 0.0

    def submit(self, actor, work):
        def timed(uow):
            began = time.thread_time()
            try:
                return work(uow)
            finally:
                self.longest = max(self.longest, time.thread_time() - began)

        return super().submit(actor, timed)


def crowding():
    """Each is a name and the rows of some files, which are imported in turn."""
    empty = SATURDAY + timedelta(35)
    return {
        "A party for each of 20 full nights": [coming_rows(nights(20))],
        "1,000 parties for a full night with 400 waiting": [coming_rows([SATURDAY] * 1000)],
        "1,000 parties for an empty night": [coming_rows([empty] * 1000)],
        "The same, and a later file that changes them all": [
            coming_rows([empty] * 1000, seed) for seed in (0, 1)
        ],
        "40 parties, and a later file that moves them to other full nights": [
            coming_rows(days) for days in (nights(20) * 2, [SATURDAY] * 40)
        ],
    }


def main():
    gc.disable()  # as in the processes that import
    table = []
    with copy_of(HUGE) as folder, closing(TimedBook(load_settings(settings_in(folder)))) as book:
        for label, files in crowding().items():
            book.longest, began = 0, time.process_time()
            numbers = [import_file(book, csv(rows), Choices({})).number for rows in files]
            figures = [f"{time.process_time() - began:.1f}", ms(book.longest)]
            book.longest = 0
            for number in reversed(numbers):
                take_back(book, number)
            table.append([label, *figures, ms(book.longest)])
    print_table(["Import", "CPU in all, s", "Longest write, ms", "In taking it back, ms"], table)


if __name__ == "__main__":
    main()
