"""A party stays in the area that it asked for, and none is put in one that it must ask for."""

from dataclasses import replace
from datetime import date, time, timedelta
from functools import partial
from uuid import uuid4

import pytest

from pennyhost.book import bulletins, entries, misfits, offers, placing, waitlist
from pennyhost.book.availability import Night
from pennyhost.book.conversation import Conversation
from pennyhost.book.notices import notices
from pennyhost.book.terms import Terms
from pennyhost.book.why_not import why_not
from pennyhost.house.values import Window
from pennyhost.ledger import closures
from pennyhost.ledger.inbox import INBOX
from pennyhost.ledger.waitlist import WAITLIST
from tests.book.caller import refused
from tests.house.edits import edit_house
from tests.restaurant import FRIDAY, booked, rows

# T7 is the only table for six inside.
PATIO = '\n[[areas]]\nname = "patio"\ntables = ["T3", "T8"]\nby_request = true\n'
FOR_ANYONE = ("by_request = true", "by_request = false")
SEVEN = Window.at(time(19))
NEW_YEARS_EVE = date(2027, 12, 31)
SERVICES = """
[[services]]
name = "lunch"
days = ["fri", "mon"]
first_seating = "12:00"
last_seating = "13:00"
every_minutes = 30
dining_minutes = 60
largest_party = 4
from = 2027-03-12
until = 2027-03-19

[[services]]
name = "gala"
dates = [2027-03-20, 2027-12-31]
first_seating = "19:00"
last_seating = "19:00"
every_minutes = 30
dining_minutes = 180
opens_on = 2027-03-04
"""


@pytest.fixture
def edit(book, tmp_path):
    edit = partial(edit_house, book, tmp_path / "house.toml")
    edit(more=PATIO)
    return edit


def guest(uow):
    return Conversation(uow, str(uuid4()), "", "test")


def reserve(book, area="", size=6, day=FRIDAY, at=time(19), **columns):
    def work(uow):
        terms = Terms(day, at, size, uuid4().hex, area)
        plan = placing.seat(guest(uow), terms, held=False)
        return entries.enter(uow, terms, plan, source="test", **columns)

    return book.write("test", work)


def change(book, booking, **changes):
    def work(uow):
        terms = replace(Terms.of(booking), **changes)
        plan = placing.seat(guest(uow), terms, booking, held=False)
        return entries.change(uow, booking, terms, plan)

    return book.write("test", work)


def close(book, area):
    book.write("test", lambda uow: closures.add(uow.tx, FRIDAY, closures.of_area(area)))
    misfits.review_ahead(book)


def wait_for(book, area, size=6):
    def work(uow):
        return waitlist.join(guest(uow), Night(uow, FRIDAY), SEVEN, size, "Bo Lee", "", "", area)

    return book.write("test", work)


def told(book, kind="misfit"):
    return [item.body for item in rows(book, INBOX) if item.kind == kind]


def where(book):
    return [(row.area, *row.tables) for row in booked(book)]


def others(book, area=""):
    with book.read() as uow:
        return [name for name, _ in Night(uow, FRIDAY).other_areas(SEVEN, 6, area=area)]


@pytest.mark.both_engines
def test_an_area_by_request_is_offered_but_never_given_unasked(book, edit):
    reserve(book)
    with refused("TAKEN"):
        reserve(book)
    assert others(book) == ["patio"]
    reserve(book, "patio")
    assert (where(book), others(book)) == ([("", "T7"), ("patio", "T8")], [])


def test_a_full_area_is_refused_and_the_others_are_offered(book, edit):
    reserve(book, "patio")
    with refused("TAKEN"):
        reserve(book, "patio")
    assert others(book, "patio") == ["inside"]


def test_only_a_party_with_no_wish_gives_way(book, edit):
    edit(FOR_ANYONE)
    reserve(book), reserve(book, "inside")
    assert where(book) == [("", "T8"), ("inside", "T7")]
    with refused("TAKEN"):
        reserve(book, "patio")


def test_a_change_keeps_the_area_unless_it_is_what_changes(book, edit):
    later = change(book, reserve(book, "patio"), time=time(20), party_size=2)
    assert where(book) == [("patio", "T3")]
    change(book, later, area="inside")
    assert where(book) == [("inside", "T1")]


def test_a_wait_for_an_area_is_offered_that_area_alone(book, edit):
    inside, outside = reserve(book), reserve(book, "patio")
    wait = wait_for(book, "patio")
    book.write("test", lambda uow: entries.cancel(uow, inside))
    assert rows(book, WAITLIST)[0].status == "waiting"
    book.write("test", lambda uow: entries.cancel(uow, outside))
    assert rows(book, WAITLIST)[0].status == "room"
    assert book.write("test", lambda uow: offers.hold(uow, wait, time(19), "K7QP4M"))
    [hold] = rows(book, where="status = 'held'")
    assert (hold.area, hold.tables) == ("patio", ("T8",))
    close(book, "patio")
    book.write("test", partial(waitlist.review, day=FRIDAY))
    assert (rows(book, where="status = 'held'"), rows(book, WAITLIST)[0].offer_at) == ([], None)


def test_nobody_waits_for_what_no_cancellation_could_bring(book, edit):
    close(book, "patio")
    with refused("AREA_CLOSED"):
        wait_for(book, "patio")


def test_closing_an_area_moves_who_did_not_ask_for_it_and_keeps_room_for_who_did(book, edit):
    edit(FOR_ANYONE)
    reserve(book, "patio", 6)
    first, *_ = [reserve(book, size=2) for _ in range(3)]
    book.write("test", lambda uow: entries.cancel(uow, first))
    close(book, "patio")
    assert where(book) == [("patio", "T8"), ("", "T2"), ("", "T1")]
    assert told(book) == ["The patio area is closed."]
    with refused("AREA_CLOSED", name="patio"):
        reserve(book, "patio", 2)
    with refused("TAKEN"):
        reserve(book)
    assert reserve(book, size=4).tables == ("T4",)
    assert reserve(book, "patio", day=FRIDAY + timedelta(1)).tables == ("T8",)
    assert (change(book, booked(book)[0], area="").tables, told(book)) == (("T7",), [])


@pytest.mark.parametrize("pinned", [False, True])
@pytest.mark.parametrize(
    ("edited", "warning"),
    [
        (("by_request = true", "by_request = true\nuntil = 2027-03-04"), "is out of season."),
        ((PATIO, "\n# No patio\n"), "which the house no longer has."),
    ],
)
def test_a_party_whose_area_goes_is_kept_and_staff_are_told(book, edit, edited, warning, pinned):
    before = reserve(book, "patio", pinned=pinned)
    edit(edited)
    assert booked(book) == [before]
    assert [why.endswith(warning) for why in told(book)] == [True]
    edit(edited[::-1])
    assert (booked(book), told(book)) == ([before], [])


def test_parties_follow_their_areas_when_tables_change_sides(book, edit):
    reserve(book), reserve(book, "patio"), reserve(book, "patio", 2, pinned=True)
    edit(('["T3", "T8"]', '["T2", "T7"]'))
    assert where(book) == [("", "T8"), ("patio", "T7"), ("patio", "T3")]
    assert told(book) == ["It asked for the patio area, and is pinned to a table elsewhere."]


@pytest.mark.both_engines
def test_bookings_waits_and_closures_follow_a_renamed_area(book, edit):
    reserve(book, "patio"), wait_for(book, "patio"), close(book, "patio")
    edit(('"patio"', '"garden"'))
    assert (where(book), rows(book, WAITLIST)[0].area) == ([("garden", "T8")], "garden")
    assert told(book) == ["The garden area is closed."]
    assert "took garden for its new name. It moved 1 booking" in told(book, "area_renamed")[0]


@pytest.mark.parametrize(
    ("day", "at", "size", "area", "reason", "values"),
    [
        (12, "12:30", 4, "", None, {}),
        (12, "12:40", 4, "inside", None, {}),
        (19, "19:00", 6, "patio", None, {}),
        (12, "12:30", 5, "", "TOO_LARGE_FOR_SERVICE", {"name": "lunch"}),
        (5, "12:30", 2, "", "BEFORE_SEASON", {"name": "lunch", "first_day": date(2027, 3, 12)}),
        (26, "12:30", 2, "", "AFTER_SEASON", {"name": "lunch", "last_day": date(2027, 3, 19)}),
        (8, "19:00", 2, "", "BEFORE_SEASON", {"name": "lunch"}),
        (12, "15:00", 2, "", "NO_SERVICE_THEN", {}),
        (20, "19:00", 2, "", "NOT_OPEN_YET", {"opens_on": date(2027, 3, 4)}),
        (6, "19:00", 2, "", "SERVICE_STOPPED", {"name": "dinner"}),
        (3, "17:00", 2, "", "TOO_SOON", {}),
        (5, "19:00", 2, "patio", "BEFORE_SEASON", {"name": "patio"}),
        (12, "19:00", 3, "patio", "NO_TABLE_IN_AREA", {}),
        (12, "19:00", 2, "roof", "NO_SUCH_AREA", {}),
    ],
)
def test_why_a_time_cannot_be_had(book, edit, clock, day, at, size, area, reason, values):
    edit(more="from = 2027-03-10\n" + SERVICES)
    clock.advance(minutes=30)
    book.write("test", lambda uow: closures.add(uow.tx, date(2027, 3, 6), "dinner"))
    with book.read() as uow:
        night, window = Night(uow, date(2027, 3, day)), Window.at(time.fromisoformat(at))
        refusal = why_not(night, window, size, area)
        assert not (refusal and night.room_within(window, size, area=area))
    assert (refusal and refusal.reason.name) == reason
    assert not refusal or values.items() <= refusal.values.items()


def test_a_service_has_its_own_limit_and_opening_date(book, edit, clock):
    edit(more=SERVICES)
    lunch = reserve(book, size=4, day=date(2027, 3, 12), at=time(12))
    with refused("TOO_LARGE_FOR_SERVICE"):
        change(book, lunch, party_size=5)
    with refused("NOT_OPEN"):
        reserve(book, day=NEW_YEARS_EVE)
    clock.advance(days=1)
    assert reserve(book, day=NEW_YEARS_EVE).day == NEW_YEARS_EVE
    edit(("until = 2027-03-19", "until = 2027-03-14"), ("from = 2027-03-12", "from = 2027-03-13"))
    assert told(book) == ["Its time is not a seating."]


def test_a_service_that_never_ends_still_goes_by_days_ahead(book, edit):
    edit(("every_minutes = 30", "every_minutes = 30\nopens_on = 2027-03-01"))
    assert reserve(book)
    with refused("NOT_OPEN"):
        reserve(book, day=NEW_YEARS_EVE)


def test_a_notice_applies_when_every_condition_holds(book, edit):
    conditions = {
        "Always.": "",
        "Set menu.": "dates = [2027-03-12]\nservices = ['dinner']",
        "Card.": "party_from = 6",
        "Unheated.": "areas = ['patio']",
    }
    edit(more=SERVICES + "".join(f"[[notices]]\nsay = '{s}'\n{c}\n" for s, c in conditions.items()))

    def read(day=12, hour=19, size=2, area=""):
        with book.read() as uow:
            return notices(uow, Terms(date(2027, 3, day), time(hour), size, "Ada", area), "en")

    assert read() == ["Always.", "Set menu."]
    assert read(hour=12, size=5) == read(day=13, area="inside") == ["Always."]
    assert read(day=13, size=6, area="patio") == ["Always.", "Card.", "Unheated."]
    edit(FOR_ANYONE)
    assert read(day=13) == ["Always.", "Unheated."]
    book.write("test", lambda uow: bulletins.set_notice(uow, uow.tonight, "No lift."))
    assert read(day=3, area="inside") == ["Always.", "No lift."]
    assert read(day=4, area="inside") == ["Always."]
