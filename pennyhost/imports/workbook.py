"""A program that turns an .xlsx workbook into the CSV text that each worksheet would be saved as.

A small workbook can unpack to gigabytes inside the parser, so it is read in a process of its own,
with limits on memory and time. The bytes come on standard input. Each worksheet goes out as a
line of JSON, [name, hidden, struck rows, size], and then that many bytes of text. If a limit is
passed, its name is the last word on standard error.
"""

import csv
import io
import json
import resource
import sys
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import Any

from openpyxl import load_workbook


def convert(data: bytes, most: dict[str, int]) -> None:
    def spend(limit: str, amount: int) -> None:
        most[limit] -= amount
        if most[limit] < 0:
            sys.exit(limit)

    workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    spend("worksheets", len(workbook.worksheets))
    for sheet in workbook.worksheets:
        sheet.reset_dimensions()  # some programs misstate them
        out, struck = io.TextIOWrapper(text := io.BytesIO(), "utf-8", newline=""), []
        write = csv.writer(out).writerow
        for number, row in enumerate(sheet.iter_rows(), start=1):
            filled = [cell for cell in row if cell.value is not None]
            cells = [_text(cell) for cell in row[: filled[-1].column]] if filled else []
            spend("lines", 1)
            spend("rows", bool(filled))
            spend("text", write(cells))
            if any(cell.font and cell.font.strike for cell in filled):
                struck.append(number)
        out.flush()
        about = [sheet.title, sheet.sheet_state != "visible", struck, text.tell()]
        sys.stdout.buffer.writelines([json.dumps(about).encode(), b"\n", text.getvalue()])


def _text(cell: Any) -> str:
    """A formula gives its saved value. A time says AM or PM only if the cell shows that."""
    value = cell.value
    if isinstance(value, timedelta):
        value = (datetime.combine(date.min, time(0)) + value % timedelta(days=1)).time()
    if isinstance(value, datetime) and (value.time() != time(0) or "h" in cell.number_format):
        return f"{value.date()} {_clock(value.time(), cell.number_format)}"
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, time):
        return _clock(value, cell.number_format)
    return "" if value is None else str(value)


def _clock(moment: time, shown_as: str) -> str:
    # A time that a formula has worked out may fall just short of its minute.
    near = datetime.combine(date.min, moment) + timedelta(seconds=1)
    if "am/pm" in shown_as.lower():
        return f"{near.hour % 12 or 12}:{near:%M} {'PM' if near.hour > 11 else 'AM'}"
    return f"{near.hour}:{near:%M}"


if __name__ == "__main__":
    limits = json.loads(sys.argv[1])
    resource.setrlimit(resource.RLIMIT_CPU, (limits["seconds"],) * 2)
    with suppress(ValueError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_DATA, (limits["memory"],) * 2)
    convert(sys.stdin.buffer.read(), limits)
