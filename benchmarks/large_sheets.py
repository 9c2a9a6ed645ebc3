"""Files at the import's limits: a usual one, and the worst that we could think of."""

import io
import random
import zipfile
from datetime import date, timedelta

from openpyxl import Workbook

from benchmarks.history import FIRST_NAMES, SYLLABLES
from pennyhost.imports.limits import MOST_BYTES, MOST_COLUMNS, MOST_ROWS, MOST_WORKSHEETS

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


def coming_rows(nights, parties):
    rng = random.Random(0)
    for night in range(nights):
        day = date.today() + timedelta(10 + night)
        for n in range(parties):
            moment = f"{rng.randint(5, 8)}:{rng.choice(['00', '30'])} PM"
            yield f"{day},{moment},Guest {night} {n},,{rng.choice([2, 2, 2, 4, 4, 6])},,,"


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
        "10 nights of 1,000 parties": lambda: csv(coming_rows(10, 1000)),
        "a workbook at the limit": lambda: workbook(xml(past_rows(MOST_ROWS, 6))),
        "400 wide worksheets": lambda: workbook(xml(["ab," * 199] * 40), MOST_WORKSHEETS),
        "cells in column GR": lambda: workbook(far_right, 4),
        "a row of 20 million cells": lambda: workbook(b"<row>" + b"<c/>" * 20_000_000 + b"</row>"),
        "5 million styles": lambda: workbook(b"", styles=b"<xf/>" * 5_000_000),
        "one enormous cell": lambda: workbook(xml(["x" * 300_000_000])),
    }
