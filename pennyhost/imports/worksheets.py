"""From a file's bytes to worksheets, whose rows can be gone through any number of times."""

import csv
import io
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pennyhost.house.spellings import shown
from pennyhost.house.text_files import WINDOWS, encoding_of
from pennyhost.imports import limits
from pennyhost.imports.choices import Choices
from pennyhost.imports.limits import SAVE_AS_CSV, SPLIT
from pennyhost.imports.remarks import Place, Remarks, SheetError

Line = tuple[Place, list[str]]

_SEPARATOR_LINE = re.compile(r'"?sep=([^\w"\n])"?[^\w\n]*\n', re.IGNORECASE)
_TOO_MUCH = f"The workbook is too large or too intricate to read. {SAVE_AS_CSV}"
_DAMAGED = f"This is not an .xlsx workbook, or it is damaged. {SAVE_AS_CSV}"
_PAST_LIMIT = {
    b"rows": limits.TOO_LONG,
    b"lines": limits.TOO_LONG,
    b"text": f"The workbook holds over {limits.MOST_BYTES // limits.MEGABYTE} MB of text. {SPLIT}",
    b"worksheets": f"The workbook has over {limits.MOST_WORKSHEETS} worksheets. {SPLIT}",
}


@dataclass(frozen=True)
class Worksheet:
    """A CSV file, or one worksheet of a workbook as if it had been saved as one."""

    text: bytes
    encoding: str = "utf_8"
    separators: str = ","  # those that it may have
    name: str = ""
    hidden: bool = False
    struck: frozenset[int] = frozenset()  # rows with a line through them
    in_workbook: bool = False

    def lines(self, separator: str) -> Iterator[Line]:
        """The rows that hold anything."""
        source = io.TextIOWrapper(io.BytesIO(self.text), self.encoding)
        row = length = 0

        def pieces() -> Iterator[str]:
            nonlocal length
            while piece := source.readline(limits.LONGEST_ROW + 1):
                if not (row or length):
                    piece = piece.removeprefix("\ufeff")
                    if _SEPARATOR_LINE.fullmatch(piece):
                        continue
                if (length := length + len(piece)) > limits.LONGEST_ROW:
                    raise csv.Error(f"it is over {limits.LONGEST_ROW:,} characters long")
                if "\0" in piece:
                    raise SheetError(f"The file holds a NUL byte, so it is not text. {SAVE_AS_CSV}")
                yield piece

        try:
            for cells in csv.reader(
                pieces(), delimiter=separator, skipinitialspace=True, strict=True
            ):
                row, length = row + 1, 0
                if row > limits.MOST_LINES:
                    raise SheetError(limits.TOO_LONG)
                if "".join(cells).strip():
                    yield Place(self.name, row), cells
        except csv.Error as error:
            raise SheetError(
                f"{Place(self.name, row + 1)} can't be split into cells ({error}). Look for a "
                "quotation mark that is never closed. One inside a cell is written twice: "
                '"Al ""Red"" Smith".'
            ) from None
        except UnicodeError:
            raise SheetError(f"The file can't be read as {shown(self.encoding)}.") from None


def worksheets(data: bytes, choices: Choices, remarks: Remarks) -> list[Worksheet]:
    if len(data) > limits.MOST_BYTES:
        raise SheetError(limits.TOO_BIG)
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"\x1f\x8b")):
        raise SheetError(
            f"This is an old or locked Excel file, a PDF or a compressed file. {SAVE_AS_CSV}"
        )
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data)
    if not (encoding := choices.answer("encoding") or encoding_of(data)):
        raise SheetError(f"The file is not text in an encoding that Penny knows. {SAVE_AS_CSV}")
    try:
        first = io.TextIOWrapper(io.BytesIO(data), encoding).readline(100).removeprefix("\ufeff")
    except (LookupError, ValueError):
        raise SheetError(f"The file can't be read as {shown(encoding)}.") from None
    if encoding == WINDOWS and not choices.answer("encoding"):
        letters = bytes(byte for byte in range(128, 256) if byte in data).decode(WINDOWS)
        remarks.add(
            f"The file is not UTF-8, and was read as Windows-1252, which gives {shown(letters)}. "
            "If those letters are wrong, save it as CSV UTF-8"
        )
    named = _SEPARATOR_LINE.fullmatch(first)
    return [Worksheet(data, encoding, (named[1] if named else "") + ",;\t|")]


def _workbook(data: bytes) -> list[Worksheet]:
    most = {
        "rows": limits.MOST_ROWS + 2 * limits.MOST_WORKSHEETS,  # with titles and headers
        "lines": 2 * limits.MOST_LINES,
        "text": limits.MOST_BYTES,
        "worksheets": limits.MOST_WORKSHEETS,
        "memory": limits.WORKBOOK_MEMORY,
        "seconds": limits.WORKBOOK_SECONDS,
    }
    program = [sys.executable, "-P", "-Wignore", str(Path(__file__).with_name("workbook.py"))]
    env = os.environ | {"OPENPYXL_LXML": "False"}  # lxml calls a lack of memory a syntax error
    done = subprocess.run([*program, json.dumps(most)], input=data, capture_output=True, env=env)
    if done.returncode:
        last_word = done.stderr.strip().rpartition(b"\n")[2]
        # The parsers wrap a lack of memory in errors of their own, and a lack of time is a signal.
        spent = done.returncode < 0 or re.search(b"MemoryError|out of memory", done.stderr)
        raise SheetError(_PAST_LIMIT.get(last_word, _TOO_MUCH if spent else _DAMAGED))
    out, found = io.BytesIO(done.stdout), []
    while about := out.readline():
        name, hidden, struck, size = json.loads(about)
        name = " ".join(name.split())[: limits.LONGEST_CELL]
        found.append(Worksheet(out.read(size), "utf_8", ",", name, hidden, frozenset(struck), True))
    return found
