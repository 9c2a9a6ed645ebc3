"""From a file's bytes to its header and its numbered lines of cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from charset_normalizer import from_bytes

from house.spellings import shown
from sheets.columns import Columns
from sheets.limits import MOST_BYTES, MOST_COLUMNS, SAVE_AS_CSV, TOO_BIG, check_size
from sheets.remarks import Remarks, SheetError

HEADER_WITHIN = 50
HEAD_CHARACTERS = 100_000
SEPARATORS = ",;\t|"
# Told apart by their bytes. The old code pages can't be told from each other in a list of names.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]

Line = tuple[int, list[str]]


class Grid(NamedTuple):
    columns: Columns
    lines: list[Line]  # those below the header that hold anything


def read_grid(data: bytes, remarks: Remarks, encoding: str | None = None) -> Grid:
    if len(data) > MOST_BYTES:
        raise SheetError(TOO_BIG)
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"\x1f\x8b")):
        raise SheetError(
            f"This is an old or locked Excel file, a PDF or a compressed file. {SAVE_AS_CSV}"
        )
    lines: Iterator[Line]
    if data.startswith(b"PK\x03\x04"):
        lines = _best_sheet(data, remarks)
    else:
        lines = _separated(_text(data, remarks, encoding))
    for number, cells in islice(lines, HEADER_WITHIN):
        check_size(number, 0, cells)
        if not (columns := Columns.of(cells)).missing:
            columns.check(number)
            return Grid(columns, _filled(lines))
        if any(cells):
            remarks.add("Left out what stands above the header", number)
    raise AssertionError("the header was found a moment ago")


def _text(data: bytes, remarks: Remarks, encoding: str | None) -> str:
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except (LookupError, ValueError):
            raise SheetError(f"The file can't be read as {shown(encoding)}.") from None
    # Odd names must not count against an encoding, so every reading that decodes is let through.
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False)
    if not readings:
        raise SheetError(f"The file is not text in an encoding that Penny knows. {SAVE_AS_CSV}")
    reading = min(readings, key=lambda one: ENCODINGS.index(one.encoding))
    if reading.encoding == "cp1252":
        letters = "".join(dict.fromkeys(re.sub("[\0-\x7f]+", "", str(reading))))
        remarks.add(
            f"The file is not UTF-8, and was read as Windows-1252, which gives {shown(letters)}. "
            "If those letters are wrong, save it as CSV UTF-8"
        )
    return str(reading)


def _separated(text: str) -> Iterator[Line]:
    """The separator is the one that makes a header of some line."""
    if not text.strip():
        raise SheetError("The file is empty.")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise SheetError(f"Line {line} holds a NUL byte, so this is not plain text. {SAVE_AS_CSV}")
    separators = SEPARATORS
    if named := re.match(r'"?sep=([^\w"\r\n])"?[^\w\r\n]*(?=[\r\n])', text, re.IGNORECASE):
        separators, text = named[1] + SEPARATORS, text[named.end() :]
    heads = [_head(_lines(text[:HEAD_CHARACTERS], mark, strict=False)) for mark in separators]
    return _lines(text, separators[_with_header(heads)], strict=True)


def _best_sheet(data: bytes, remarks: Remarks) -> Iterator[Line]:
    from sheets.workbook import worksheets  # openpyxl is slow to load

    sheets = worksheets(data)
    names = list(sheets)
    chosen = names.pop(_with_header([sheet[:HEADER_WITHIN] for sheet in sheets.values()]))
    if others := ", ".join(shown(name) for name in names if sheets[name]):
        remarks.add(f"Read the worksheet {shown(chosen)}, and left out {others}")
    return iter(sheets[chosen])


def _with_header(heads: list[list[Line]]) -> int:
    """Which of several readings has a header. If none has, say what the nearest one lacks."""
    found = [
        (Columns.of(cells[:MOST_COLUMNS]), index, number)
        for index, head in enumerate(heads)
        for number, cells in head
    ]
    for columns, index, _ in found:
        if not columns.missing:
            return index
    if found := [one for one in found if one[0].places]:
        columns, _, number = max(found, key=lambda one: len(one[0].places))
        columns.check(number)
    raise SheetError(
        f"There is no header in the first {HEADER_WITHIN} lines. "
        "Put a row above the bookings that names the columns: Date, Time, Party Size, Name."
    )


def _head(lines: Iterable[Line]) -> list[Line]:
    head: list[Line] = []
    with suppress(SheetError):  # the reading that is chosen meets it again
        head.extend(islice(lines, HEADER_WITHIN))
    return head


def _lines(text: str, separator: str, *, strict: bool) -> Iterator[Line]:
    source = io.StringIO(text, newline=None)
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=strict)
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise SheetError(
            f"Line {number} can't be split into cells ({error}). Look for a quotation mark that "
            'is never closed. One inside a cell is written twice: "Al ""Red"" Smith".'
        ) from None


def _filled(lines: Iterable[Line]) -> list[Line]:
    kept: list[Line] = []
    for number, cells in lines:
        check_size(number, len(kept), cells)
        if "".join(cells).strip():
            kept.append((number, cells))
    check_size(0, len(kept), [])
    return kept
