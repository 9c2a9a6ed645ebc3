"""Whatever the file, an import gives bookings or a clean refusal.

`PENNY_FUZZ_EXAMPLES=5000 pytest tests/sheets/test_any_file.py` tries more.
"""

import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pennyhost.imports.remarks import SheetError
from tests.sheets.files import SAMPLE, exported, load, read, sheet, workbook

fuzz = settings(
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("PENNY_FUZZ_EXAMPLES", 100)),
    suppress_health_check=list(HealthCheck),
)
PIECES = [
    *["0", "1", "2", "12", "13", "30", "99", "2027", "0000", "46451"],
    *["٣", "²", "-", "/", ".", ",", ":", " ", "T", "Z"],
    *["+", "e", "E+", "pm", "am", "h", "mar", "fri", "'", '"'],
    *["=", "\n", "\t", "x", "T4", ";", "total", "2027-03-14", "19:30", "02:30"],
    *["+99:99", "-05:00", "1990-01-01", "2099-12-31", "555", "K7QP4M", "done", "ß"],
]
cells = st.lists(st.sampled_from(PIECES), max_size=6).map("".join) | st.text(max_size=12)
columns = st.sampled_from(
    ["date", "time", "size", "name", "phone", "status", "table", "notes", "code"]
)
edits = st.lists(
    st.tuples(st.integers(0, 9999), st.integers(0, 4), st.binary(max_size=4)), max_size=4
)
XLSX = workbook(A=[["Date", "Time", "Size", "Name"], ["2027-03-05", "19:30", 4, "Ada"]])


def check(book, data):
    try:
        load(book, data)
    except SheetError as error:
        assert "\n".join([str(error), *error.problems]).encode()
        return False
    assert not load(book, data).added
    return True


@fuzz
@given(
    st.lists(st.dictionaries(columns, cells, max_size=2), min_size=1, max_size=2),
    st.integers(1, 28),
)
def test_any_cells(book, changes, day):
    if check(book, sheet(*({"date": f"2027-02-{day:02}"} | change for change in changes))):
        again = load(book, exported(book))
        assert (again.added, again.updated, again.left) == (0, 0, 0)


def damaged(data, changes):
    for at, cut, put in changes:
        at %= len(data) + 1
        data = data[:at] + put + data[at + cut :]
    return data


@fuzz
@given(st.sampled_from([SAMPLE.read_bytes(), b""]), edits)
def test_any_damage(book, data, changes):
    check(book, damaged(data, changes))


@settings(fuzz, max_examples=fuzz.max_examples // 20)  # each starts a process
@given(edits)
def test_any_damage_to_a_workbook(book, changes):
    check(book, damaged(XLSX, changes))


@pytest.mark.parametrize("piece", [" ", "'", "1", "1 ", ",", "\t", "-", "(", "x1", "\n"])
def test_long_cells_are_refused_and_do_not_stall(piece):
    long = "a" + piece * 60_000 + "a"
    for column in ("date", "time", "size", "name", "phone", "status", "table", "notes", "code"):
        with pytest.raises(SheetError):
            read(sheet({column: long}))
