"""How much one import takes."""

from sheets.remarks import SheetError

MEGABYTE = 1_000_000
MOST_BYTES = 50 * MEGABYTE
MOST_ROWS = 250_000
MOST_LINES = 1_100_000  # a spreadsheet's whole height, most of which may be empty
MOST_COLUMNS = 200
MOST_UNPACKED_BYTES = 60 * MEGABYTE
LONGEST_NAME = 200
LONGEST_NOTES = 10_000
LONGEST_CELL = 200  # of any other kind

TOO_BIG = f"The file is over {MOST_BYTES // MEGABYTE} MB. Split it, and import each part."
SAVE_AS_CSV = "Save it as CSV UTF-8, and import that."


def check_size(number: int, rows: int, cells: list[str]) -> None:
    if rows > MOST_ROWS or number > MOST_LINES:
        raise SheetError(f"The file has over {MOST_ROWS:,} rows. Split it, and import each part.")
    if len(cells) > MOST_COLUMNS:
        raise SheetError(f"Line {number} has over {MOST_COLUMNS} columns. Delete the spare ones.")
