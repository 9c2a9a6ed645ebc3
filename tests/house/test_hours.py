from datetime import date

from pennyhost.house.file import LARGE_HOUSE, load_house
from pennyhost.speech.hours import say_hours
from tests.house.houses import house_with, service

TODAY = date(2027, 3, 1)


def test_the_sample_houses():
    assert say_hours(load_house(None), TODAY) == (
        "We seat for dinner Tuesday through Sunday from 5 PM to 8:30 PM. We're closed on Mondays."
    )
    assert say_hours(load_house(LARGE_HOUSE), TODAY) == (
        "We seat for lunch every day from 11:30 AM to 2 PM. We seat for dinner Sunday through "
        "Thursday from 5 PM to 9:30 PM, and on Fridays and Saturdays from 5 PM to 12:30 AM. "
        "We'll be closed on Thursday, November 25, and on Saturday, December 25."
    )


def test_a_years_closures_and_the_one_offs_that_can_be_booked_are_told():
    house = house_with(
        closed=["2027-02-28", "2027-03-05", "2027-03-09", "2027-03-10", "2027-04-01"],
        services=[
            service(),
            service("11:00", "11:30", name="brunch", dates=["2027-03-05", "2027-03-14"]),
        ],
    )
    assert say_hours(house, TODAY) == (
        "We seat for dinner every day from 5 PM to 8:30 PM. We'll be closed on Friday, March 5, "
        "and from Tuesday, March 9 through Wednesday, March 10, and on Thursday, April 1. "
        "On Sunday, March 14, we seat only for brunch at 11 AM and 11:30 AM."
    )
