"""The whole of an offer, and when a corrected name needs no new one."""

from datetime import date, time, timedelta

from pennyhost.house.values import Window
from reservations import Incomplete, Offer
from tests.book.caller import Caller, fill, refused, verified
from tests.restaurant import FRIDAY, OKAFOR, rows

HALF_PAST_SEVEN = Window.at(time(19, 30))
THURSDAY, SATURDAY = date(2027, 3, 4), date(2027, 3, 6)


def test_a_change_of_name_alone_is_offered_just_the_table_that_it_has(book):
    caller = verified(book, Caller(book).reserve())
    assert caller.change() == Incomplete([])
    assert caller.change(name="Bo Lee") == Offer(
        FRIDAY, HALF_PAST_SEVEN, 4, "", [time(19, 30)], True
    )


def test_the_other_days_of_a_change_count_its_own_table_as_free(book):
    own, _ = fill(book, 2, party_size=6, date="Saturday")
    fill(book, 2, party_size=6)
    offer = verified(book, own).change(date="Friday")
    assert (offer.day, offer.window, offer.party_size) == (FRIDAY, HALF_PAST_SEVEN, 6)
    assert (offer.as_asked, offer.other_days) == (False, [SATURDAY, FRIDAY + timedelta(7)])


def test_only_a_seating_that_was_full_counts_as_a_turnaway(book):
    fill(book, 2, party_size=6)
    for asked in ("7:15 PM", "7:30 PM"):
        Caller(book).find(**OKAFOR | {"party_size": 6, "date": "Saturday", "time": asked})
    Caller(book).find(**OKAFOR | {"party_size": 6})
    with book.read() as uow:
        turned = uow.tx.rows("SELECT day, time, party_size FROM turnaways")
    assert turned == [("2027-03-05", "19:30", 6)]


def test_a_corrected_name_stays_through_a_repeat_and_the_next_search(book):
    caller = Caller(book)
    caller.find_and_hold()
    assert [caller.find(name="Bo Lee").revision for _ in range(2)] == [2, 2]
    caller.find(time="6 PM")
    assert caller.hold().terms.name == "Bo Lee"


def test_a_corrected_name_keeps_no_hold_that_has_lapsed_or_is_in_doubt(book, clock):
    caller = Caller(book)
    caller.find_and_hold()
    clock.advance(minutes=5)
    assert isinstance(caller.find(name="Bo Lee"), Offer)
    caller.hold()
    with refused("UNCLEAR"):
        caller.find(name="Cy Lee", party_size="a few")
    assert rows(book) == []
