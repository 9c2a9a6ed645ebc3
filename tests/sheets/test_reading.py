"""Files as systems and spreadsheets save them."""

import io
import zipfile
from datetime import date, datetime, time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from house.phones import e164
from house.settings import load_settings
from sheets import cells, limits
from sheets.reading import read_rows
from sheets.remarks import Remarks, SheetError
from tests.restaurant import FRIDAY
from tests.sheets.files import SAMPLE, sheet

HOUSE = load_settings({}).house
BRITISH = HOUSE.model_copy(update={"country": "GB"})
TEXT = SAMPLE.read_text(encoding="utf-8")


def read(data, house=HOUSE, **options):
    remarks = Remarks()
    return read_rows(data, house, remarks, **options), " ".join(remarks.sentences())


def one(house=HOUSE, **change):
    [row], _ = read(sheet(change), house)
    return row


def refusal(data):
    with pytest.raises(SheetError) as raised:
        read(data)
    return "\n".join([str(raised.value), *raised.value.problems])


def workbook(*rows):
    book, out = Workbook(), io.BytesIO()
    book.active.append(["Read me"])
    page = book.create_sheet("Bookings")
    for row in rows:
        page.append(row)
    book.save(out)
    return out.getvalue()


def test_the_sample():
    rows, said = read(SAMPLE.read_bytes())
    assert rows[0][:8] == (
        2,
        date(2026, 11, 6),
        time(18),
        4,
        "Ada Okafor",
        "+15555550101",
        "finished",
        ("T4",),
    )
    assert [row.status for row in rows[1:4]] == ["no_show", "finished", "cancelled"]
    assert (rows[0].notes, rows[4].tables, said) == ("Window, if possible", ("T4", "T5"), "")


SEMICOLONS = TEXT.replace(",", ";").replace("; if", ", if")
SAVED = {
    **{name: TEXT.encode(name) for name in ("utf-8-sig", "utf-16", "utf-32", "cp1252")},
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "semicolons": SEMICOLONS.encode(),
    "tabs": SEMICOLONS.replace(";", "\t").encode("utf-16"),
    "sep": ("sep=^\n" + SEMICOLONS.replace(";", "^")).encode("utf-8-sig"),
    "title": ("Reservations, by date\nDate:,today\n,,,\n\n" + TEXT).encode(),
    "empty rows": TEXT.replace("\n", ",,\n,,,,\n\n").encode(),
    "totals": (TEXT + "Total,,,,23,,,\n,,Grand total:,,23\n").encode(),
    "header again": (TEXT + TEXT.splitlines()[0]).encode(),
    "header case": TEXT.replace("Visit Date", " VISIT_DATE ").replace("Size", "# Guests").encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_however_it_is_saved(way):
    assert [r[1:] for r in read(SAVED[way])[0]] == [r[1:] for r in read(TEXT.encode())[0]]


def test_whatever_is_left_out_is_named():
    assert "row of totals (lines 7, 8)" in read(SAVED["totals"])[1]
    assert "above the header (lines 1, 2)" in read(SAVED["title"])[1]
    said = read(sheet({"Email": "a@example.com", "Booking Date": "2027-01-01", "": "x"}))[1]
    assert "left out: 'Email', 'Booking Date', column 7" in said
    assert "Line 3" in refusal(sheet({}, {"date": "", "time": "", "name": ""}))


def test_a_guest_is_never_taken_for_totals():
    assert one(name="Total").name == "Total"
    assert "Line 2" in refusal(b"name,date,time,size\nSum,,19:30,2")


def test_another_encoding_can_be_named():
    data = sheet({"name": "Иван"}).decode().encode("cp1251")
    assert "Windows-1252" in read(data)[1]
    assert read(data, encoding="cp1251")[0][0].name == "Иван"


@pytest.mark.parametrize(
    "text",
    [
        "3/5/2027",
        "03/05/27",
        "2027/3/5",
        "20270305",
        "Fri, Mar 5, 2027",
        "Friday 5th March 2027",
        "5-Mar-27",
        "46451",
        "46451.0",
        "2027-03-05 00:00:00",
        "3/5/2027 12:00:00 AM",
        "2027-03-05T00:00:00Z",
        "'2027-03-05",
    ],
)
def test_dates(text):
    assert one(date=text)[1:3] == (FRIDAY, time(19, 30))


@pytest.mark.parametrize(
    "text",
    [
        "7:30 PM",
        "7:30pm",
        "07:30:00\u202fp.m.",
        "7:30p",
        "19.30",
        "19h30",
        "1930",
        "19:30:00",
        "0.8125",
        "0,8125",
        "7:30",
        "1899-12-30 19:30:00",
        "12/30/1899 7:30 PM",
    ],
)
def test_times(text):
    assert one(time=text)[1:3] == (FRIDAY, time(19, 30))


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("2027-03-05T19:30:00", time(19, 30)),
        ("Mar 5, 2027 at 7 PM", time(19)),
        ("3/5/27 7:30 PM", time(19, 30)),
        ("46451.8125", time(19, 30)),
        ("2027-03-06T00:30:00.000Z", time(19, 30)),
        ("2027-03-05 16:30-08:00", time(19, 30)),
        ("2027-03-06 00:30", time(0, 30)),
    ],
)
def test_a_date_and_time_in_one_cell(text, moment):
    assert one(date=text, time=None)[1:3] == (FRIDAY, moment)
    assert one(date=None, time=text)[1:3] == (FRIDAY, moment)


def test_a_date_by_itself_is_the_service_day():
    assert one(time="00:30")[1:3] == (FRIDAY, time(0, 30))


def test_a_24_hour_file_means_its_mornings():
    assert read(sheet({"time": "7:30"}, {}))[0][0].time == time(7, 30)


def test_the_order_of_day_and_month():
    assert one(date="05/03/2027").day == date(2027, 5, 3)
    assert one(BRITISH, date="05/03/2027").day == FRIDAY
    rows, said = read(sheet({"date": "05/03/2027"}, {"date": "13/03/2027"}))
    assert rows[0].day == FRIDAY
    assert "day first, as in '13/03/2027' on line 3" in said
    assert read(sheet({"date": "3/5/27"}, {"date": "3/13/27"}), BRITISH)[0][0].day == FRIDAY
    assert read(sheet({"date": "05/03/2027"}), day_first=True)[0][0].day == FRIDAY
    assert "two orders" in refusal(sheet({"date": "13/03/2027"}, {"date": "03/13/2027"}))


@pytest.mark.parametrize(
    ("house", "text", "number"),
    [
        (HOUSE, "1.5555550101E+10", "+15555550101"),
        (HOUSE, "5555550101.0", "+15555550101"),
        (HOUSE, "'+15555550101", "+15555550101"),
        (HOUSE, '="+15555550101"', "+15555550101"),
        (HOUSE, "442079460958", "+442079460958"),
        (HOUSE, "N/A", ""),
        (BRITISH, "2079460958", "+442079460958"),
        (BRITISH, "12125550101", "+12125550101"),
        (BRITISH, "15555550101", "+15555550101"),
    ],
)
def test_phones(house, text, number):
    row = one(house, phone=text)
    assert (row.phone, row.notes) == (number, "")


@settings(derandomize=True, deadline=None)
@given(st.from_regex(cells._NORTH_AMERICAN, fullmatch=True), st.sampled_from(["US", "CA"]))
def test_the_quick_way_with_phones_agrees_with_the_library(text, country):
    assert cells.phone(text, country) == (e164(text, country), True)


def test_what_is_not_one_whole_number_goes_in_the_notes():
    rows, said = read(sheet({"phone": "555-0101"}, {"phone": "555-555-0101 x12"}))
    assert [(row.phone, row.notes) for row in rows] == [
        ("", "Phone: 555-0101"),
        ("+15555550101", "Phone: 555-555-0101 x12"),
    ]
    assert "kept in the notes (lines 2, 3)" in said


def test_the_other_columns():
    assert one(name=None, **{"Last Name": "Okafor", "First Name": "Ada"}).name == "Ada Okafor"
    assert one(name="Ada", surname="Okafor").name == "Ada Okafor"
    assert one(size="4.0").party_size == one(size="4 guests").party_size == 4
    assert one(status="Confirmed").status == "booked"
    assert one(notes="Window", allergies="Nuts").notes == "Window\nNuts"
    for text in ("t4, t5", "T4 + T5", "T4 T5", "T4/T5", "T4 and T5"):
        assert one(table=text).tables == ("T4", "T5")
    assert one(table="Patio 2").tables == ("Patio 2",)


@pytest.mark.parametrize(
    ("column", "value", "fix"),
    [
        ("date", "2027-02-30", "Check the day"),
        ("date", "March 5", "has no year"),
        ("date", "9999-12-31", "Check the year"),
        ("time", "25:00", "like 19:30"),
        ("time", "", "has no time"),
        ("time", "2:00", "Add AM or PM"),
        ("size", "2.5", "whole number"),
        ("size", "0", "whole number"),
        ("status", "Waitlist", "Use booked"),
        ("phone", "1.55556E+10", "lost digits"),
        ("name", "\x1b[2J", "control character"),
        ("code", "A\x01", "control character"),
    ],
)
def test_a_bad_row_is_reported_by_line_value_and_fix(column, value, fix):
    said = refusal(sheet({"notes": "two\nlines", "time": "7 PM"}, {"time": "7 PM", column: value}))
    assert "1 row can't" in said
    assert "Line 4:" in said
    assert repr(value) in said
    assert fix in said


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"2027-03-05,19:30,4,Ada", "no header"),
        (b"date,time,name\n", "no column for the party size"),
        (b"date,time,size,name,Date\n", "twice"),
        (b"date,time,size,name\n2027-03-05,19:30,4,Okafor, Ada", "Line 2: 'Ada' is beyond"),
        (sheet({}) + b'2027-03-05,19:30,4,"Ben\n2027-03-05,19:30,4,Cy\n', "Line 3 can't be split"),
        (b"\xd0\xcf\x11\xe0", "old or locked Excel"),
        (b"PK\x03\x04 and no more", "damaged"),
        (b"date,time,size,name" + b"," * 200, "over 200 columns"),
    ],
)
def test_a_file_that_cannot_be_read(data, cause):
    assert cause in refusal(data)


def test_limits(monkeypatch):
    assert "over 50 MB" in refusal(bytes(limits.MOST_BYTES + 1))
    assert "over 200 characters" in refusal(sheet({"name": "n" * 201}))
    monkeypatch.setattr(limits, "MOST_ROWS", 2)
    assert read(sheet({}, {}))[0]
    assert "over 2 rows" in refusal(sheet({}, {}, {}))


def test_a_workbook():
    rows, said = read(
        workbook(
            ["March"],
            [],
            ["Date", "Time", "Covers", "Guest", "Phone"],
            [datetime(2027, 3, 5), time(19, 30), 4.0, "Ada Okafor", 15555550101],
        )
    )
    assert rows[0][:6] == (4, FRIDAY, time(19, 30), 4, "Ada Okafor", "+15555550101")
    assert "worksheet 'Bookings', and left out 'Sheet'" in said


def test_a_workbook_that_unpacks_too_large():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(limits.MOST_UNPACKED_BYTES + 1))
    assert "unpacks to over" in refusal(out.getvalue())
