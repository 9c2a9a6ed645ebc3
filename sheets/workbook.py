"""An .xlsx file's cells, as the text that a CSV file would hold."""

import io
import warnings
from contextlib import closing
from datetime import date, time, timedelta
from zipfile import ZipFile

from openpyxl import load_workbook

from sheets import limits
from sheets.remarks import SheetError


def worksheets(data: bytes) -> dict[str, list[tuple[int, list[str]]]]:
    """Each worksheet's numbered rows, less the empty ones. A formula gives its saved value."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > limits.MOST_UNPACKED_BYTES:
                most = limits.MOST_UNPACKED_BYTES // limits.MEGABYTE
                raise SheetError(f"The workbook unpacks to over {most} MB. {limits.SAVE_AS_CSV}")
        with warnings.catch_warnings(action="ignore"):  # of styles, which are not wanted here
            return _read(data)
    except SheetError:
        raise
    except Exception:  # a damaged workbook can fail in any of the parsers beneath openpyxl
        raise SheetError(
            f"This is not an .xlsx workbook, or it is damaged. {limits.SAVE_AS_CSV}"
        ) from None


def _read(data: bytes) -> dict[str, list[tuple[int, list[str]]]]:
    found: dict[str, list[tuple[int, list[str]]]] = {}
    lines = 0
    workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    with closing(workbook):
        for sheet in workbook.worksheets:
            sheet.reset_dimensions()  # some programs misstate them
            rows = found[sheet.title] = []
            for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
                cells = [_text(value) for value in values]
                limits.check_size(lines + number, len(rows) - 1, cells)
                if any(cells):
                    rows.append((number, cells))
            # A workbook leaves out the empty cells at the end of a row.
            width = max((len(cells) for _, cells in rows), default=0)
            for _, cells in rows:
                cells += [""] * (width - len(cells))
            lines += len(rows)
    return found


def _text(value: object) -> str:
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        return str(value / timedelta(days=1))
    return "" if value is None else str(value).replace("\r\n", "\n")
