from datetime import UTC, date, datetime, time, timedelta

import pytest

from pennyhost.house.calendar import (
    dining_seconds,
    instant,
    locate,
    seatings,
    service_day,
    stand_is_staffed,
    usual_times,
)
from pennyhost.house.file import LARGE_HOUSE, load_house
from tests.house.houses import house_with, service

COPPER_POT, HARBOR_HALL = load_house(None), load_house(LARGE_HOUSE)
FRIDAY, SATURDAY, MONDAY = date(2027, 3, 5), date(2027, 3, 6), date(2027, 3, 8)


def times(house, day):
    return [f"{seating.time:%H:%M}" for seating in seatings(house, day)]


def utc(*parts):
    return int(datetime(*parts, tzinfo=UTC).timestamp())


def test_an_ordinary_day_a_day_off_and_a_closure():
    assert times(COPPER_POT, FRIDAY) == [f"{h}:{m}0" for h in range(17, 21) for m in (0, 3)]
    assert seatings(COPPER_POT, FRIDAY)[0].starts == utc(2027, 3, 5, 22)
    assert seatings(COPPER_POT, MONDAY) == seatings(HARBOR_HALL, date(2027, 12, 25)) == ()


def test_a_one_off_replaces_the_days_services():
    assert times(HARBOR_HALL, date(2027, 12, 31)) == ["18:00", "21:00"]


def test_the_small_hours_belong_to_the_night_before():
    last = seatings(HARBOR_HALL, FRIDAY)[-1]
    assert (last.day, last.time, last.starts) == (FRIDAY, time(0, 30), utc(2027, 3, 6, 6, 30))
    assert instant(COPPER_POT, FRIDAY, time(0, 30)) == utc(2027, 3, 6, 5, 30)
    assert (usual_times(HARBOR_HALL)[0], usual_times(HARBOR_HALL)[-1]) == (time(11, 30), last.time)


@pytest.mark.parametrize(
    ("first", "last", "moment", "days_on"),
    [
        ("06:00", "10:00", time(5), 0),
        ("03:00", "09:00", time(3), 0),
        ("00:00", "23:30", time(0), 0),
        ("00:00", "02:00", time(1), 1),
        ("22:00", "05:30", time(5, 30), 1),
    ],
)
def test_which_date_an_early_hour_falls_on(first, last, moment, days_on):
    house = house_with(services=[service(first, last)], timezone="UTC")
    assert instant(house, FRIDAY, moment) == utc(2027, 3, 5 + days_on, moment.hour, moment.minute)
    assert (times(house, FRIDAY)[0], times(house, FRIDAY)[-1]) == (first, last)


@pytest.mark.parametrize(
    ("zone", "spring", "skipped", "autumn", "extra"),
    [
        ("America/New_York", date(2027, 3, 13), {"02:00", "02:30"}, date(2027, 11, 6), 3600),
        ("Europe/London", date(2027, 3, 27), {"01:00", "01:30"}, date(2027, 10, 30), 3600),
        ("Australia/Lord_Howe", date(2027, 10, 2), {"02:00"}, date(2027, 4, 3), 1800),
        ("America/Santiago", date(2025, 9, 6), {"00:00", "00:30"}, date(2025, 4, 5), 3600),
        ("Asia/Kolkata", date(2027, 3, 13), set(), date(2027, 11, 6), 0),
    ],
)
def test_both_clock_changes(zone, spring, skipped, autumn, extra):
    house = house_with(timezone=zone, services=[service("22:00", "03:30")])
    usual = times(house, date(2027, 1, 9))
    assert times(house, spring) == [moment for moment in usual if moment not in skipped]
    assert times(house, autumn) == usual
    for day, change in ((spring, -extra), (autumn, extra)):
        starts = [seating.starts for seating in seatings(house, day)]
        assert starts == sorted(set(starts))
        assert starts[-1] - starts[0] == 5.5 * 3600 + change
        assert all(locate(house, s.starts + 59) == (day, s.time) for s in seatings(house, day))


def test_last_night_runs_until_its_last_guest_could_leave():
    def day_at(house, *clock):
        return service_day(house, datetime(2027, 3, 6, *clock, tzinfo=house.zone).astimezone(UTC))

    assert day_at(COPPER_POT, 0, 10) == SATURDAY
    assert day_at(HARBOR_HALL, 2, 59) == FRIDAY
    assert day_at(HARBOR_HALL, 3, 0) == SATURDAY
    assert day_at(house_with(services=[service("00:00", "23:30")]), 0, 10) == SATURDAY


@pytest.mark.parametrize(
    ("moment", "size", "minutes"),
    [
        (time(12), 2, 60),
        (time(19), 3, 90),
        (time(19), 30, 150),
        (time(14, 40), 2, 60),
        (time(16, 20), 2, 75),
        (time(2), 2, 75),
    ],
)
def test_dining_time_for_any_time_and_size(moment, size, minutes):
    assert dining_seconds(HARBOR_HALL, FRIDAY, moment, size) == minutes * 60


def test_dining_time_on_a_day_off():
    assert dining_seconds(COPPER_POT, MONDAY, time(19), 2) == 5400


@pytest.mark.parametrize(
    ("day", "hours", "staffed"),
    [
        (FRIDAY, 10.99, False),
        (FRIDAY, 11, True),
        (FRIDAY, 0.5, False),
        (SATURDAY, 0.5, True),
        (SATURDAY, 1, False),
        (date(2027, 12, 25), 19, False),
        (date(2027, 12, 26), 0.5, False),
    ],
)
def test_the_host_stand(day, hours, staffed):
    now = datetime.combine(day, time(0), HARBOR_HALL.zone) + timedelta(hours=hours)
    assert stand_is_staffed(HARBOR_HALL, now.astimezone(UTC)) is staffed
