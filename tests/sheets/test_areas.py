"""A file's areas, in a house that has some."""

import pytest

from pennyhost.book.importing.taking_back import take_back
from tests.restaurant import rows
from tests.sheets.files import bring, exported, exported_rows, load, one

PATIO = """
[[areas]]
name = "patio"
also_called = ["outside"]
tables = ["T3", "T8"]
by_request = true
"""


@pytest.fixture
def book(open_book, house_file):
    return open_book(**house_file(more=PATIO))


@pytest.mark.parametrize(
    ("row", "area", "table", "notes"),
    [
        ({"Dining Area": "Patio"}, "patio", "T3", ""),
        ({"Room": "outside, in shade"}, "patio", "T3", "Room: outside, in shade"),
        ({"Room": "not outside"}, "", "T1", "Room: not outside"),
        ({"Room": "214"}, "", "T1", "Room: 214"),
        ({"Room": "Patio", "Seating Preference": "Inside"}, "inside", "T1", "Room: Patio"),
        ({"Room": "Patio", "Seating Preference": ""}, "patio", "T3", ""),
        ({"table": "Patio"}, "patio", "T3", ""),
        ({"table": "T3"}, "patio", "T3", ""),
        ({"table": "T2"}, "", "T2", ""),
        ({"notes": "likes the patio"}, "", "T1", "likes the patio"),
    ],
)
def test_what_names_an_area(book, row, area, table, notes):
    [shown] = bring(book, {"size": "2"} | row).new
    for booking in (shown.now, *rows(book)):
        assert (booking.area, booking.tables, booking.notes) == (area, (table,), notes)
    assert bring(book, {"size": "2"} | row).already == 1


def test_in_a_house_with_no_areas_it_is_a_note():
    row = one(area="Dining Room")
    assert (row.area, row.notes) == ("", "area: Dining Room")


def test_nobody_is_put_in_an_area_by_request_unasked(book):
    assert bring(book, *({"size": "6", "name": name} for name in "AB")).misfits == 1
    assert [booking.tables for booking in rows(book)] == [("T7",), ()]


@pytest.mark.both_engines
def test_a_later_file_changes_the_area_and_can_be_taken_back(book):
    def seated():
        return [(booking.area, booking.tables) for booking in rows(book)]

    row = {"size": "6", "code": "OT-1"}
    bring(book, row | {"area": "patio"})
    assert bring(book, row | {"area": "", "time": "19:00"}).updated == 1
    assert seated() == [("patio", ("T8",))]
    moved = bring(book, row | {"area": "inside"})
    assert seated() == [("inside", ("T7",))]
    take_back(book, moved.number)
    assert seated() == [("patio", ("T8",))]


@pytest.mark.parametrize("areas", [PATIO, ""])
def test_an_export_carries_the_area_even_to_a_house_without_it(
    book, open_book, house_file, tmp_path, areas
):
    bring(book, {"area": "patio", "date": "2026-06-05"}, {"name": "Bo"})
    assert [row["area"] for row in exported_rows(book)] == ["patio", ""]
    data = exported(book)
    assert load(book, data).already == 2
    settings = {"PENNY_DB_PATH": str(tmp_path / "other.sqlite3")}
    other = open_book(**house_file(more=areas), **settings)
    load(other, data)
    assert exported(other) == data


def test_an_export_from_before_areas_keeps_its_clock_and_its_code(book):
    header = b"code,date,time,party_size,name,phone,status,tables,notes\n"
    load(book, header + b"K7QP4M,2027-03-05,07:30,2,Al,,booked,T3,")
    assert [(b.code, b.time.hour, b.area) for b in rows(book)] == [("K7QP4M", 7, "patio")]
