from datetime import date, time, timedelta

import pytest

from pennyhost.house.values import Window
from pennyhost.ledger import closures
from tests.book.caller import Caller, fill, refused, times
from tests.restaurant import FRIDAY, OKAFOR, rows

pytestmark = pytest.mark.both_engines


def test_a_search_offers_three_times_nearest_first_and_holds_nothing(book):
    offer = Caller(book).find(**OKAFOR)
    assert (offer.day, times(offer), offer.as_asked) == (FRIDAY, ["19:30", "19:00", "20:00"], True)
    assert rows(book) == []


def test_a_correction_changes_only_that_detail(book):
    caller = Caller(book)
    caller.find(**OKAFOR)
    offer = caller.find(date="Saturday night")
    assert (offer.day, offer.window, offer.party_size) == (
        date(2027, 3, 6),
        Window.at(time(19, 30)),
        4,
    )
    assert times(caller.find(date="Sunday at six"))[0] == "18:00"


def test_only_what_is_missing_is_asked_for(book):
    caller = Caller(book)
    assert caller.find(date="Friday at eight").missing == ["party_size", "name"]
    nameless = caller.find(party_size="two")
    assert (nameless.missing, times(nameless.offer)[0]) == (["name"], "20:00")
    with refused("NO_SUCH_OPTION"):
        caller.hold()


def test_an_unclear_detail_is_asked_again_and_the_rest_is_kept(book):
    caller = Caller(book)
    caller.find(**OKAFOR)
    with refused("UNCLEAR"):
        caller.find(date="not Friday", party_size=2)
    assert caller.find(time="6 PM").missing == ["day"]
    offer = caller.find(date="Saturday")
    assert (offer.day, offer.party_size, times(offer)[0]) == (date(2027, 3, 6), 2, "18:00")


@pytest.mark.parametrize(
    ("said", "why", "values"),
    [
        ({"party_size": 7}, "PARTY_TOO_LARGE", {}),
        ({"date": "Monday"}, "CLOSED", {"day": date(2027, 3, 8)}),
        ({"date": "2027-03-02"}, "DAY_PASSED", {}),
        ({"date": "2027-04-03"}, "TOO_FAR_AHEAD", {"last_day": date(2027, 4, 2)}),
        ({"party_size": "a few"}, "UNCLEAR", {"details": ["party_size"]}),
        ({"time": "banana"}, "UNCLEAR", {"details": ["time"]}),
    ],
)
def test_what_the_house_will_not_take_is_refused(book, said, why, values):
    with refused(why, **values):
        Caller(book).find(**OKAFOR | said)


def test_the_limits_themselves_can_be_booked(book):
    assert Caller(book).reserve(party_size=6, date="2027-04-02").party_size == 6


@pytest.mark.parametrize(
    ("asked", "offered"),
    [
        ("7:10 PM", ["19:00", "19:30", "18:30"]),
        ("11 PM", ["20:30", "20:00", "19:30"]),
        ("12:30 AM", ["20:30", "20:00", "19:30"]),
        ("noon", ["17:00", "17:30", "18:00"]),
    ],
)
def test_a_time_that_is_no_seating_gets_the_nearest(book, asked, offered):
    offer = Caller(book).find(**OKAFOR | {"time": asked})
    assert (times(offer), offer.as_asked, offer.other_days) == (offered, False, [])


def test_a_range_is_answered_with_options_inside_it(book):
    offer = Caller(book).find(**OKAFOR | {"time": "between 6 and 7"})
    assert sorted(times(offer)) == ["18:00", "18:30", "19:00"]


def test_a_time_that_is_too_soon_gets_the_next_ones(book, clock):
    clock.advance(minutes=15)  # 16:30, exactly the notice that 17:00 needs
    assert Caller(book).find(**OKAFOR | {"date": "today", "time": "5 PM"}).as_asked
    clock.advance(seconds=1)
    offer = Caller(book).find(**OKAFOR | {"date": "today", "time": "5 PM"})
    assert times(offer) == ["17:30", "18:00", "18:30"]
    clock.advance(hours=4)
    with refused("NO_SEATING_LEFT"):
        Caller(book).find(**OKAFOR | {"date": "today"})


def test_a_full_time_gets_the_nearest_however_far_and_other_days(book):
    fill(book, 2, party_size=6)
    fill(book, 2, party_size=6, date="Saturday")
    offer = Caller(book).find(**OKAFOR | {"party_size": 6})
    assert times(offer) == ["18:00", "17:30", "17:00"]
    assert offer.other_days == [FRIDAY - timedelta(1), FRIDAY + timedelta(7)]
    with book.read() as uow:
        assert uow.tx.rows("SELECT day, time, party_size FROM turnaways") == [
            ("2027-03-05", "19:30", 6)
        ]


def test_a_party_is_not_given_a_table_with_too_many_spare_seats(book):
    assert len(fill(book, 3, party_size=1)) == 3
    assert not Caller(book).find(**OKAFOR | {"party_size": 1}).as_asked


@pytest.mark.parametrize(("service", "why"), [("", "CLOSED"), ("dinner", "SERVICE_STOPPED")])
def test_what_staff_close_is_refused_at_once_even_under_a_hold(book, service, why):
    caller = Caller(book)
    revision = caller.find_and_hold()
    book.write("stand", lambda uow: closures.add(uow.tx, FRIDAY, service))
    with refused("NOT_OPEN"):
        caller.confirm(revision)
    with refused(why):
        caller.find()
    assert rows(book) == []


def test_in_an_hour_follows_the_houses_own_day(open_book, house_file, clock):
    clock.now = clock.now.replace(day=6, hour=4, minute=30)
    book = open_book(**house_file(('"17:00"', '"22:00"'), ('"20:30"', '"05:30"')))
    offer = Caller(book).find(party_size="two", time="in an hour", name="Ida Voss")
    assert (offer.day, times(offer)[0]) == (date(2027, 3, 5), "05:30")
