"""Dates and times, as files write them."""

from datetime import date, time

import pytest

from pennyhost.house.rules import Service
from tests.restaurant import FRIDAY
from tests.sheets.files import HOUSE, asked, one, read, refusal, sheet

BRITISH = HOUSE.model_copy(update={"country": "GB"})
BRUNCH = Service(
    name="brunch",
    days=["sun"],
    first_seating="8:00",
    last_seating="13:00",
    every_minutes=30,
    dining_minutes=60,
)
WITH_BRUNCH = HOUSE.model_copy(update={"services": (BRUNCH, *HOUSE.services)})
SUNDAY = "2027-03-07"


def times(*cells, answers=None, house=HOUSE, day="2027-03-05"):
    rows, _ = read(sheet(*({"date": day, "time": cell} for cell in cells)), answers, house)
    return [f"{row.time:%H:%M}" for row in rows]


def days(data, answers=None):
    return [str(row.day) for row in read(data, answers)[0]]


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
        "3/5",
        "Fri 3/5",
        "March 5th",
        "5 de marzo de 2027",
        "Freitag, 5. März 2027",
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
        "07:30",
        "7.3",
        "7:30ish",
        "7:30 PM - 9:30 PM",
        "7:30–9pm",
        "7:30 to 9",
        "19:30-21:30",
        "19:30 - 01:00",
        "07:30-09:30",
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
        ("2027-03-05 19:00-21:00", time(19)),
        ("2027-03-05 22:00-01:00", time(22)),
        ("2027-03-05T07:00-09:00", time(11)),
        ("3/5/2027 7:30", time(19, 30)),
        ("Fri 3/5 7-9pm", time(19)),
    ],
)
def test_a_date_and_time_in_one_cell(text, moment):
    assert one(date=text, time=None)[1:3] == (FRIDAY, moment)
    assert one(date=None, time=text)[1:3] == (FRIDAY, moment)


def test_a_date_by_itself_is_the_service_day():
    assert one(time="00:30")[1:3] == (FRIDAY, time(0, 30))


def test_the_order_of_day_and_month():
    assert one(date="05/03/2027").day == date(2027, 5, 3)
    assert one(BRITISH, date="05/03/2027").day == FRIDAY
    rows, _ = read(sheet({"date": "05/03/2027"}, {"date": "13/03/2027"}))
    assert rows[0].day == FRIDAY
    assert read(sheet({"date": "3/5/27"}, {"date": "3/13/27"}), house=BRITISH)[0][0].day == FRIDAY
    assert read(sheet({"date": "05/03/2027"}), {"order": "day"})[0][0].day == FRIDAY
    assert "two orders" in refusal(sheet({"date": "13/03/2027"}, {"date": "03/13/2027"}))


def test_a_time_is_read_by_the_seatings_whatever_else_the_file_has():
    assert times("19:30", "7:30", "8-10", "12:15") == ["19:30", "19:30", "20:00", "12:15"]
    assert times("11-1pm", "11:30 AM - 1 PM") == ["11:00", "11:30"]


def test_each_day_has_its_own_seatings():
    assert times("9:00", house=WITH_BRUNCH) == ["21:00"]
    assert times("10:00", "1:00", house=WITH_BRUNCH, day=SUNDAY) == ["10:00", "13:00"]


def test_a_24_hour_file_means_its_mornings():
    assert times("10:00", "11:00", "19:30") == ["10:00", "11:00", "19:30"]
    assert times("08:00", "20:00", house=WITH_BRUNCH, day=SUNDAY) == ["08:00", "20:00"]
    assert times("7:30", answers={"clock": "24"}) == ["07:30"]


@pytest.mark.parametrize(
    ("cells", "house", "hour"),
    [
        (["8:00"], WITH_BRUNCH, 8),  # both are seatings
        (["2:00"], HOUSE, 2),  # neither is
        (["10:00"], HOUSE, 10),
        (["7:30:00 AM"], HOUSE, 7),  # as a spreadsheet completes a typed 7:30
        (["07:30", "19:00"], HOUSE, 7),
    ],
)
def test_a_time_with_two_readings_is_asked_about(cells, house, hour):
    data = sheet(*({"date": SUNDAY, "time": cell} for cell in cells))
    assert asked(data, house=house) == [f"hour:{hour}"]
    for half, added in (("am", 0), ("pm", 12)):
        assert read(data, {f"hour:{hour}": half}, house)[0][0].time.hour == hour + added


def test_a_time_that_the_clocks_skip_is_refused():
    assert "clocks skip" in refusal(sheet({"date": "2027-03-13", "time": "2:30 AM"}))


def test_a_weekday_settles_the_order():
    assert days(sheet({"date": "Monday, 05/04/2027"}, {"date": "06/04/2027"})) == [
        "2027-04-05",
        "2027-04-06",
    ]
    assert days(sheet({"Day": "Mon", "date": "05/04/2027"})) == ["2027-04-05"]
    assert days(sheet({"Day": "Tue", "date": "05/04/2027"})) == ["2027-05-04"]


def test_a_date_must_agree_with_its_weekday():
    assert "Row 3" in refusal(sheet({"Day": "Fri"}, {"Day": "Sat"}))
    assert "Row 2" in refusal(sheet({"date": "Mon 05/04/2027"}, {"date": "05/13/2027"}))
    assert "a Friday" in refusal(sheet({"date": "Thu, March 5"}))  # which it was a year before


def test_a_date_with_no_year_is_near_today_or_is_asked_about():
    assert days(sheet({"date": "Dec 31"}, {"date": "Mar 5"})) == ["2026-12-31", "2027-03-05"]
    data = sheet({"date": "Mar 5"}, {"date": "Oct 2"})
    assert asked(data) == ["year"]
    assert days(data, {"year": "2026"}) == ["2026-03-05", "2026-10-02"]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Time,Size,Name\n3/5/27,7,2,Al\n,8,2,Bo\n3/6/27,7,2,Cy",
        'Date,Time,Size,Name\n3/5/27,7,2,Al\n"""",8,2,Bo\n3/6/27,7,2,Cy',
        "Date,Time,Size,Name\n3/5/27,,,\n,7,2,Al\n,8,2,Bo\n3/6/27,,,\n,7,2,Cy",
        "Time,Size,Name\nFriday March 5,,\n7,2,Al\n8,2,Bo\nSaturday March 6,,\n7,2,Cy",
        "Bookings for 3/5/27\nTime,Size,Name\n7,2,Al\n8,2,Bo\nDate:,3/6/27\nTime,Size,Name\n7,2,Cy",
    ],
)
def test_a_date_written_once_for_a_night(text):
    assert days(text.encode()) == ["2027-03-05", "2027-03-05", "2027-03-06"]


def test_a_date_that_was_forgotten_or_mistyped_is_not_filled_in():
    assert "Row 4: there is no date" in refusal(sheet({}, {}, {"date": ""}))
    assert "Row 4: there is no date" in refusal(sheet({}, {"date": "Marhc 6"}, {"date": ""}))
    under_a_slip = b"Time,Size,Name\nMarch 5,,\n7,2,Al\nMarhc 6,,\n7,2,Cy"
    assert "Row 4" in refusal(under_a_slip)
    assert "Row 5: there is no date" in refusal(under_a_slip.replace(b"Marhc 6", b"Saturday"))


def test_a_one_day_list_asks_for_its_date():
    data = sheet({"date": None, "Created": "2027-01-01"})
    assert asked(data) == ["date"]
    assert days(data, {"date": "2027-03-05"}) == ["2027-03-05"]
    assert "no column of dates" in refusal(sheet({}), {"date": "2027-03-06"})
