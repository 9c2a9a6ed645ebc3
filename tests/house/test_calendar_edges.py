"""The calendar at the very minute where one answer gives way to another."""

from datetime import date, datetime, time

import pytest

from pennyhost.house.calendar import daybreak, dining_seconds, minutes_into_day, service_day
from pennyhost.house.rules import time_at
from tests.house.houses import house_with, service

FRIDAY, SATURDAY, MONDAY = (date(2027, 3, day) for day in (5, 6, 8))


@pytest.mark.parametrize(
    ("first", "last", "breaks"),
    [
        ("22:00", "03:30", time(4)),
        ("22:00", "04:00", time(4, 1)),
        ("03:59", "09:59", time(3, 59)),
        ("22:59", "11:59", time(12)),
    ],
)
def test_the_day_breaks_as_near_four_as_the_service_allows(first, last, breaks):
    house = house_with(services=[service(first, last)])
    assert time_at(daybreak(house)) == breaks


def test_in_a_house_that_never_shuts_the_day_turns_at_its_first_seating():
    house = house_with(services=[service("00:00", "23:30")])
    assert minutes_into_day(house, time(0)) == 0
    assert service_day(house, datetime(2027, 3, 6, 0, 0, tzinfo=house.zone)) == SATURDAY


def test_the_day_after_a_day_off_is_itself():
    house = house_with(services=[service(days=["sat"])])
    assert service_day(house, datetime(2027, 3, 6, 1, tzinfo=house.zone)) == SATURDAY


@pytest.mark.parametrize("zone", ["Pacific/Honolulu", "Asia/Tokyo"])
def test_a_time_with_no_zone_is_the_houses_own(zone):
    house = house_with(timezone=zone, services=[service("20:00", "00:30")])
    days = [service_day(house, datetime(2027, 3, 6, *clock)) for clock in ((1, 59), (2, 0))]
    assert days == [FRIDAY, SATURDAY]


def test_the_last_seating_is_never_after_the_one_that_was_written():
    [dinner] = house_with(services=[service("17:00", "17:59")]).services
    assert dinner.times == (time(17), time(17, 30))


def test_a_turn_between_two_services_is_that_of_the_nearer():
    house = house_with(services=[service("12:00", "14:00", dining_minutes=60), service("17:00")])
    turns = [dining_seconds(house, FRIDAY, time(15, minute), 2) for minute in (29, 31)]
    assert turns == [3600, 5400]


def test_a_turn_is_by_the_days_services_then_the_weekly_ones_then_any():
    feast = service("19:00", "20:00", dates=[FRIDAY], dining_minutes=180)
    house = house_with(services=[feast, service(days=["fri", "sat"])])
    assert [dining_seconds(house, day, time(19), 2) for day in (FRIDAY, MONDAY)] == [10800, 5400]
    assert dining_seconds(house_with(services=[feast]), MONDAY, time(19), 2) == 10800
