"""Files as systems and spreadsheets save them."""

from datetime import date, time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pennyhost.house.phones import e164
from pennyhost.imports import cells, limits
from tests.sheets.files import HOUSE, SAMPLE, asked, one, read, refusal, sheet

BRITISH = HOUSE.model_copy(update={"country": "GB"})
TEXT = SAMPLE.read_text(encoding="utf-8")


def test_the_sample():
    rows, said = read(SAMPLE.read_bytes())
    assert rows[0][:8] == (
        ("", 2),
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
    assert "row of totals (rows 7, 8)" in read(SAVED["totals"])[1]
    assert "above the header (rows 1, 2)" in read(SAVED["title"])[1]
    assert "Row 3" in refusal(sheet({}, {"date": "", "time": "", "name": ""}))


def test_a_guest_is_never_taken_for_totals():
    assert one(name="Total").name == "Total"
    assert "Row 2" in refusal(b"name,date,time,size\nSum,,19:30,2")


def test_another_encoding_can_be_named():
    data = sheet({"name": "Иван"}).decode().encode("cp1251")
    assert "Windows-1252" in read(data)[1]
    assert read(data, {"encoding": "cp1251"})[0][0].name == "Иван"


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
    assert "kept in the notes (rows 2, 3)" in said


def test_the_other_columns():
    assert one(name=None, **{"Last Name": "Okafor", "First Name": "Ada"}).name == "Ada Okafor"
    assert one(name="Ada", surname="Okafor").name == "Ada Okafor"
    assert one(size="4.0").party_size == one(size="4 guests").party_size == 4
    assert one(status="Confirmed").status == "booked"
    assert one(notes="Window", allergies="Nuts").notes == "Window\nallergies: Nuts"
    for text in ("t4, t5", "T4 + T5", "T4 T5", "T4/T5", "T4 and T5"):
        assert one(table=text).tables == ("T4", "T5")
    assert one(table="Patio 2").tables == ("Patio 2",)


@pytest.mark.parametrize(
    ("column", "value", "fix"),
    [
        ("date", "2027-02-30", "Check the day"),
        ("date", "Thu 2027-03-05", "a Friday, but the row says Thursday"),
        ("date", "9999-12-31", "Check the year"),
        ("time", "25:00", "like 19:30"),
        ("time", "", "has no time"),
        ("time", "2027-08-10", "is a date, not a time"),
        ("size", "2.5", "whole number"),
        ("table", "+".join("abcdefghijklm"), "that the house lacks"),
        ("size", "0", "whole number"),
        ("phone", "1.55556E+10", "lost digits"),
        ("name", "\x1b[2J", "control character"),
        ("code", "A\x01", "control character"),
    ],
)
def test_a_bad_row_is_reported_by_row_value_and_fix(column, value, fix):
    said = refusal(sheet({"notes": "two\nlines", "time": "7 PM"}, {"time": "7 PM", column: value}))
    assert "1 row can't" in said
    assert "Row 3:" in said
    assert repr(value) in said
    assert fix in said


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"date,time,size,name\n", "holds no bookings"),
        (b"date,time,size,name\n" + b'"\n",' * 60_000, "over 200,000 characters"),
        (b"date,time,size,name\n2027-03-05,19:30,4,Okafor, Ada", "Row 2: 'Ada' is beyond"),
        (sheet({}) + b'2027-03-05,19:30,4,"Ben\n2027-03-05,19:30,4,Cy\n', "Row 3 can't be split"),
        (b"\xd0\xcf\x11\xe0", "old or locked Excel"),
        (b"PK\x03\x04 and no more", "damaged"),
        (b"date,time,size,name" + b"," * 200, "over 200 columns"),
    ],
)
def test_a_file_that_cannot_be_read(data, cause):
    assert cause in refusal(data)


def test_limits(monkeypatch):
    assert "over 10 MB" in refusal(bytes(limits.MOST_BYTES + 1))
    assert "over 200 characters" in refusal(sheet({"name": "n" * 201}))
    monkeypatch.setattr(limits, "MOST_ROWS", 2)
    assert read(sheet({}, {}))[0]
    assert limits.TOO_LONG in refusal(sheet({}, {}, {}))
    monkeypatch.setattr(limits, "MOST_BYTES", 200)
    assert "notes are too long" in refusal(sheet(*[{"x" * 100: "y"}] * 2))


@pytest.mark.parametrize(
    ("word", "status"),
    [
        ("Entrée", "seated"),
        ("Check Dropped", "seated"),
        ("Cleared", "seated"),
        ("Cancelled by diner", "cancelled"),
        ("CANCELED (web)", "cancelled"),
    ],
)
def test_statuses(word, status):
    assert one(status=word).status == status


def test_a_status_that_penny_lacks_is_asked_about():
    data = sheet(
        {"status": "Waitlist"}, {"status": "Cancellation requested"}, {"status": "WAITLIST"}
    )
    assert asked(data) == ["status:waitlist", "status:cancellation requested"]
    rows, said = read(data, {"status:Waitlist": "skip", "status:cancellation requested": "booked"})
    assert [(row.place.row, row.status) for row in rows] == [(3, "booked")]
    assert "by your choice (rows 2, 4)" in said


def test_a_party_with_no_name_is_a_walk_in():
    assert one(name="").name == "Walk-in"
    assert asked(sheet(*[{"name": "", "For": "Al"}] * 3)) == ["column:name"]


def test_a_name_is_spaced_as_the_stand_would_save_it():
    assert one(name="Ada\xa0 \nOkafor").name == "Ada Okafor"


def test_headings_and_empty_slots_are_no_bookings():
    rows, said = read(b"Date,Time,Table,Size,Name\nDINNER,,,,\n3/5/27,7 PM,T1,,\n,8 PM,T1,2,Bo")
    assert [row[1:5] for row in rows] == [(date(2027, 3, 5), time(20), 2, "Bo")]
    assert "a heading (row 2)" in said and "has no party (row 3)" in said


def test_a_note_on_a_row_of_its_own_is_not_dropped():
    assert "Row 3: 'nuts' has no time or party size. If it is a remark" in refusal(
        sheet(
            {"notes": ""}, dict.fromkeys(("date", "time", "size", "name"), "") | {"notes": "nuts"}
        )
    )


def test_a_report_laid_out_for_printing_says_what_to_export():
    report = b"Date:,3/5/2027\nTime,#,Name,Notes\n6 PM,2,Bo,by the\n,,,window\nPrinted,Page,1,of,2"
    assert "export the bookings as a plain list" in refusal(report)


def test_a_cancellation_in_a_name_or_a_note_is_asked_about():
    notes = ["CANCELLED 3/1", "cancelled", "was a no-show once", "told of the cancellation fee"]
    data = sheet({"name": "Jones - cxl"}, *({"notes": note} for note in notes))
    keys = ["status:cxl", "status:cancelled", "status:was a no-show once"]
    assert asked(data) == keys
    rows, _ = read(data, dict(zip(keys, ["skip", "cancelled", "booked"], strict=True)))
    assert [row.status for row in rows] == ["cancelled", "cancelled", "", ""]
    assert one(status="Confirmed", notes="cancelled last time").status == "booked"
    many = sheet(*({"notes": f"cancelled by {'x' * n}"} for n in range(1, 23)))
    assert "Add a column headed Status" in refusal(many)


def test_a_day_may_be_headed_with_a_remark_or_without_its_month():
    lines = ["Bookings - March", "Time,Name,#,Notes", "Fri March 5 - wine dinner", "7,Al,2,"]
    rows, _ = read("\n".join([*lines, "SUNDAY 7th", "7,Bo,2,"]).encode())
    assert [row.day for row in rows] == [date(2027, 3, 5), date(2027, 3, 7)]
    assert "but the row says" in refusal("\n".join([*lines, "SUNDAY 8th", "7,Bo,2,"]).encode())
    for remark in (",,,Sat 3/6 - rang to confirm", "3/6 - rang to confirm"):
        assert "Row 5" in refusal("\n".join([*lines, remark, "7,Bo,2,"]).encode())


@pytest.mark.parametrize(
    "text",
    [
        "Datum;Uhrzeit;Name;Pers.;Telefon;Status;Res.-Nr.\n"
        "Di, 09.03.2027;19.30 Uhr;Al Orr;4 Pers.;+15555550101;storniert;R-1",
        "Date;Heure;Nom;Couverts;Téléphone;Statut;Référence\n"
        "mar. 09/03/2027;19h30;Al Orr;4 personnes;+15555550101;Annulée;R-1",
        "Date,Time,Client First Name,Client Last Name,Booked Covers,Client Phone Number,Status,"
        "Client ID,Ref\nMar 9 2027,7:30 PM,Al,Orr,4,5555550101,Canceled,77,R-1",
    ],
)
def test_other_systems_need_no_question(text):
    [row], _ = read(text.encode())
    terms = (date(2027, 3, 9), time(19, 30), 4, "Al Orr")
    assert row[1:] == (*terms, "+15555550101", "cancelled", (), "", "R-1", "", "")
