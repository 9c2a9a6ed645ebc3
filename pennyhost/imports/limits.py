"""How much one import takes. These keep a server that is reading a file under 400 MB."""

MEGABYTE = 1_000_000
MOST_BYTES = 10 * MEGABYTE  # of a file, and of the text in a workbook or in all the notes
MOST_ROWS = 100_000
MOST_LINES = 1_100_000  # a spreadsheet's whole height, most of which may be empty
MOST_COLUMNS = 200
MOST_WORKSHEETS = 400
MOST_LAYOUTS = 12  # worksheets that differ in their headers
LONGEST_ROW = 200_000
LONGEST_CELL = 200  # but for a name or a note
WORKBOOK_MEMORY = 140 * MEGABYTE
WORKBOOK_SECONDS = 60

SPLIT = "Split it, and import each part."
TOO_BIG = f"The file is over {MOST_BYTES // MEGABYTE} MB. {SPLIT}"
TOO_LONG = f"The file has over {MOST_ROWS:,} rows. {SPLIT}"
SAVE_AS_CSV = "Save it as CSV UTF-8, and import that."
