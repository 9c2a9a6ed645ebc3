"""Which column gives what, and the owner's say in it."""

from datetime import time

import pytest

from tests.restaurant import FRIDAY
from tests.sheets.files import asked, one, read, refusal, sheet

ADA = (FRIDAY, time(19, 30), 4, "Ada Okafor")
ROW = "2027-03-05,19:30,4,Ada Okafor"


def terms(text, answers=None):
    [row], _ = read(text.encode(), answers)
    return row[1:5]


@pytest.mark.parametrize(
    "header",
    [
        "Date of Reservation,Time of Reservation,# in Party,Your Name",
        "reservationDate,start_time,num_people,customer_name",
        "Day,Slot,How many people?,Party",
        "Booking Date,Booking Time,Number of Guests,Guest",
        "Fecha,Hora,Número de personas,Nombre",
        "Datum,Uhrzeit,Anzahl Personen,Name",
        "Date,Heure,Nombre de couverts,Nom",
        "Date,Time,#,Name",
    ],
)
def test_headers(header):
    assert terms(f"{header}\n{ROW}") == ADA


@pytest.mark.parametrize(
    ("header", "cells"),
    [("Booking Date,Booking Time", "2027-03-01,10:12"), ("Timestamp,#", "3/1/2027 10:12:01,1")],
)
def test_when_it_was_booked_is_not_when_it_is_for(header, cells):
    text = f"{header},Date of Reservation,Time of Reservation,Guests,Name\n{cells},{ROW}"
    assert terms(text) == ADA


@pytest.mark.parametrize(
    "pair",
    ["Booking Date,Date", "Booking Date,Dining On", "Date,For", "Reservation Date,Visit Date"],
)
def test_two_columns_of_dates_are_asked_about(pair):
    text = f"{pair},Time,Size,Name\n2027-03-01,{ROW}"
    assert asked(text.encode()) == ["column:date"]
    assert terms(text, {"column:date": pair.split(",")[1].upper()}) == ADA


def test_columns_with_one_header_are_told_apart_by_their_letters():
    text = f"Date,Date,Time,Size,Name\n2027-03-01,{ROW}"
    assert asked(text.encode()) == ["column:date"]
    assert terms(text, {"column:date": "Date B"}) == ADA


@pytest.mark.parametrize("header", ["Päivä,Kello,Hlö,Nimi", "日付,時間,人数,名前", ""])
def test_an_unknown_header_is_no_dead_end(header):
    text = f"{header}\n{ROW}".strip()
    keys = asked(text.encode())
    assert keys == ["column:date", "column:time", "column:party_size", "column:name"]
    names = header.split(",") if header else [f"Column {letter}" for letter in "ABCD"]
    assert terms(text, dict(zip(keys, names, strict=True))) == ADA


def test_the_header_row_can_be_chosen():
    text = f"Date,Time,Name\nWhen,Hour,Size,Who\n{ROW}"
    assert terms(text, {"header": "2"}) == ADA


@pytest.mark.parametrize(
    "header",
    ["Allergy", "Dietary", "Special Requirements", "Guest Tags", "High chair", "Payment note"],
)
def test_whatever_may_be_a_request_is_kept(header):
    assert one(**{header: "Nuts", "Visit Note": "Window"}).notes == f"{header}: Nuts\nWindow"


def test_the_old_systems_own_business_is_left_out_unless_it_is_wanted():
    data = sheet(
        {"Email": "a@example.com", "Card": "4242", "Allergy": "None", "Mood": "ok", "": "x"}
    )
    assert read(data)[0][0].notes == "Mood: ok\nx"
    answers = {"keep:email": "yes", "keep:Mood": "no", "keep:Column I": "no"}
    assert read(data, answers)[0][0].notes == "Email: a@example.com"


def test_a_column_can_be_given_another_job():
    data = sheet({"Status": "VIP", "Ring": "555-555-0101"})
    [row], _ = read(data, {"column:status": "", "column:phone": "Ring"})
    assert (row.status, row.phone, row.notes) == ("", "+15555550101", "Status: VIP")
    assert read(data, {"keep:Status": "no"})[0][0].notes == "Ring: 555-555-0101"


def test_a_slip_in_an_answer_does_not_pass():
    assert "nothing called 'Alergy'" in refusal(sheet({"Allergy": ""}), {"keep:Alergy": "yes"})
    assert asked(sheet({}), {"column:phone": "Mobile"}) == ["column:phone"]
    assert "chosen twice" in refusal(sheet({}), {"column:phone": "name", "column:name": "name"})


def test_children_count_beside_adults_only():
    assert one(size=None, Adults="2", Children="3").party_size == 5
    assert one(Children="3")[3::5] == (4, "Children: 3")


def test_a_time_that_brings_another_date_is_asked_about():
    text = "Booking Date,Reservation Time,Size,Name\n2027-03-01,2027-03-05 19:30,4,Ada Okafor"
    assert asked(text.encode()) == ["column:date"]
    assert terms(text, {"column:date": "Reservation Time"}) == ADA
    assert one(time="2000-01-01 19:30")[1:5] == one(time="3/5/2027 19:30")[1:5] == ADA


def test_a_date_in_the_title_does_not_stand_in_for_a_column_of_dates():
    assert asked(f"3/1/2027\nPvm,Time,Size,Name\n{ROW}".encode()) == ["column:date"]


def test_a_title_with_figures_is_not_the_header():
    assert terms(f"Date:,3/1/2027,Time:,10:12,Covers:,4\nDate,Time,Size,Name\n{ROW}") == ADA


def test_a_column_that_ticks_off_cancellations():
    ticks = ["Yes", "2027-03-01 10:12", "FALSE", ""]
    rows, _ = read(sheet(*({"Cancelled?": tick} for tick in ticks)))
    assert [row.status for row in rows] == ["cancelled", "cancelled", "", ""]


@pytest.mark.parametrize("header", ["Conf #", "Booking Ref #", "Confirmation No.", "Reservation #"])
def test_confirmation_numbers(header):
    assert one(**{header: "1001"}).code == "1001"
