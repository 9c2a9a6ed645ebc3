"""Areas, notices and the day's bulletins at the stand."""

from datetime import time

import pytest

from pennyhost.book import bulletins, entries, history
from pennyhost.book.staff import actions, areas
from tests.restaurant import FRIDAY
from tests.stand.visits import (
    PASSWORD,
    TONIGHT,
    add,
    broken,
    do,
    edit,
    reread,
    warnings,
    words,
)

PATIO = """
[[areas]]
name = "patio"
tables = ["T3", "T6", "T8"]
by_request = true

[[notices]]
say = "The patio has no heaters."
areas = ["patio"]
"""


@pytest.fixture
def line(open_line, house_file):
    return open_line(PENNY_STAFF_PASSWORD=PASSWORD, **house_file(more=PATIO))


@pytest.fixture
def book(open_book, house_file):
    return open_book(**house_file(more=PATIO))


def where(book, booking):
    now = reread(book, booking)
    return now.area, *now.tables


def switch(screen, closed):
    screen.submit("/stand/closures", day=str(TONIGHT), area="patio", closed=closed)
    return words(screen.get("/stand"))


def test_the_area_is_set_on_the_forms_and_shown_with_the_party(line, screen):
    form = {"name": "Ada", "day": str(TONIGHT), "time": "19:30", "party_size": 4, "area": "patio"}
    screen.submit("/stand/new", **form)
    screen.submit("/stand/walk-in", area="patio")
    tonight = words(screen.get("/stand"))
    assert "Ada T6 Asked for: Patio" in tonight
    assert "Walk-in T3 Asked for: Patio" in tonight
    assert "T5 4 T7 6 T3 Patio 2 T6 4 T8 6" in tonight
    assert "Asked for: Patio" in words(screen.get("/stand/search?q=ada"))
    card = words(screen.get("/stand/bookings/1"))
    assert ("record to: The patio has no heaters." in card, "Booked at the stand" in card) == (
        True,
        True,
    )
    assert '<option value="patio" selected>' in screen.get("/stand/bookings/1/edit").text
    assert "no roof area" in screen.submit("/stand/new", **form | {"area": "roof"}).text


def test_a_table_outside_the_area_is_an_override_that_the_floor_then_keeps(book):
    ada, ben = add(book, area="patio"), add(book, "Ben", 6, area="patio")
    assert broken(add, book, "Cy", area="patio") == {"Area"}
    assert where(book, add(book, "Cy", area="patio", overrides=["Area"])) == ("", "T4")
    assert broken(do, book, actions.move, ada.id, 1, ["T5"]) == {"Area"}
    do(book, actions.move, ada.id, 1, ["T5"], ["Area"])
    assert (where(book, ada), where(book, ben)) == (("", "T5"), ("patio", "T8"))
    assert not warnings(book)


def test_nobody_is_put_in_a_by_request_area_unasked(book):
    add(book, size=6, at="17:00")
    assert broken(add, book, "Ben", 6, "17:00") == {"Area"}
    assert broken(add, book, "Ben", 2, "17:00", tables=["T3"]) == {"Area"}
    assert broken(do, book, actions.walk_in, 6) == {"Area"}
    assert do(book, actions.walk_in, 2, tables=["T3"]).tables == ("T3",)
    assert where(book, add(book, "Ben", 6, "17:00", overrides=["Area"])) == ("patio", "T8")


def test_an_edit_keeps_the_area_and_a_new_area_moves_even_a_pinned_party(book):
    ada = edit(book, add(book, area="patio", tables=["T6"]), time=time(20))
    assert (where(book, ada), ada.pinned) == (("patio", "T6"), True)
    assert where(book, edit(book, ada, area="inside")) == ("inside", "T4")


def test_seating_a_party_outside_its_area_is_an_override_that_can_be_undone(book):
    ada = add(book, size=6, area="patio")
    do(book, actions.walk_in, 6, area="patio")
    assert broken(do, book, actions.seat, ada.id) == {"Area"}
    seated = do(book, actions.seat, ada.id, overrides=["Area"])
    assert where(book, ada) == ("patio", "T7")
    do(book, actions.undo, ada.id, seated.version)
    assert where(book, ada) == ("patio", "T8")


@pytest.mark.both_engines
def test_closing_an_area_moves_whom_it_can_lists_the_rest_and_is_reopened(line, screen):
    book = line.book
    ada, ben = add(book, "Ada", area="patio", tables=["T6"]), add(book, "Ben", 6, area="patio")
    add(book, "Cy", 6), do(book, actions.walk_in, 2, "Di", area="patio")
    friday = add(book, "Eve", day=FRIDAY, area="patio")
    shown = switch(screen, 1)
    assert "Moved 1 of 2 parties out of it. Ada moved from T6 to T" in shown
    assert "for want of a table: Ben (6, 7:30 PM) . Still seated there: Di" in shown
    assert (where(book, ada)[0], where(book, ben)[0], reread(book, friday)) == ("", "patio", friday)
    assert warnings(book) == {"Ben": "The patio area is closed."}
    assert broken(do, book, actions.walk_in, 4, tables=["T6"]) == {"Area closed"}
    assert "T8 seats 6 closed" in words(screen.get(f"/stand/bookings/{ada.id}/move"))
    assert "Moved 0 of 1 party" in switch(screen, 1)
    assert "Moved 1 of 1 party back." in switch(screen, 0)
    assert (where(book, ada), where(book, ben)) == (("patio", "T6"), ("patio", "T8"))
    assert not warnings(book)


def test_a_party_changed_since_the_closing_is_not_moved_back(line, screen):
    ada = add(line.book, area="patio")
    switch(screen, 1)
    edit(line.book, reread(line.book, ada), area="inside")
    switch(screen, 0)
    assert where(line.book, ada)[0] == "inside"


@pytest.mark.both_engines
def test_the_wait_and_the_notice_lapse_by_themselves(line, screen, clock):
    def told():
        return do(
            line.book, lambda uow: (bulletins.walk_in_wait(uow), bulletins.todays_notice(uow))
        )

    assert told() == (None, None)
    screen.submit("/stand/today/notice", notice="No <b>lift</b>")
    for minutes, quoted in ((0, 0), ("", None), (20, 20)):
        screen.submit("/stand/today/wait", minutes=minutes)
        assert told() == (quoted, {"en": "No <b>lift</b>"})
    assert screen.submit("/stand/today/notice", notice="x" * 301).status_code == 422
    clock.advance(minutes=59)
    assert "20 min, set 59 min ago Notice: No &lt;b&gt;lift" in words(screen.get("/stand"))
    clock.advance(minutes=1)
    assert told() == (None, {"en": "No <b>lift</b>"})
    clock.advance(hours=12)
    assert told() == (None, None)


def test_a_tap_on_a_wait_saves_a_notice_only_if_it_was_typed_in(line, screen):
    screen.submit("/stand/today/wait", minutes=20, notice="No lift", was="")
    screen.submit("/stand/today/wait", minutes=30, notice="Old news", was="Old news")
    assert do(line.book, bulletins.todays_notice) == {"en": "No lift"}


def test_a_booking_shows_what_was_agreed_apart_from_what_applies_now(line, screen):
    ada = add(line.book, area="patio")
    do(line.book, history.agreed, ada, ("It is $95.", "The patio has no heaters."))
    screen.submit("/stand/today/notice", notice="No lift")
    shown = "Agreed to: It is $95. The patio has no heaters. No yes on record to: No lift. "
    assert shown in words(screen.get("/stand/bookings/1"))
    edit(line.book, ada, party_size=3)
    assert "before the booking changed: It is $95." in words(screen.get("/stand/bookings/1"))


def test_a_history_row_that_has_only_words_shows_its_dates_plainly(line, screen):
    do(line.book, entries.record, add(line.book), "changed", "was 2027-03-05 19:30, 2027-13-45")
    assert "Was Fri, Mar 5, 2027 at 7:30 PM, 2027-13-45" in words(screen.get("/stand/bookings/1"))


@pytest.mark.parametrize("oldest", [True, False])
def test_parties_left_without_a_table_do_not_keep_each_other_from_the_last(line, screen, oldest):
    book = line.book
    ada, ben = add(book, "Ada", area="patio"), add(book, "Ben", area="patio")
    add(book, "Cy"), add(book, "Di")
    if oldest:
        assert "Moved 1 of 2 parties out of it. Ada moved from T6 to T7" in switch(screen, 1)
    else:  # staff choose who gets it
        do(book, areas.close, TONIGHT, "patio")
        assert where(book, edit(book, reread(book, ben), area="")) == ("", "T7")
    assert list(warnings(book)) == [(ben if oldest else ada).name]
