"""Taps through a night, what they do to other parties, and taking them back."""

from contextlib import suppress
from datetime import time, timedelta
from random import Random

import pytest

from pennyhost.book import entries, misfits
from pennyhost.book.staff import actions, closing
from pennyhost.book.staff.overrides import StaffError, StaleError
from pennyhost.book.terms import Terms
from pennyhost.ledger.bookings import HISTORY
from pennyhost.ledger.waitlist import WAITLIST, Wait
from tests.restaurant import CALLER, FRIDAY, OKAFOR, book_by_phone, rows
from tests.stand.visits import TONIGHT, add, broken, do, edit, reread, warnings, words


def floor(book):
    return [(b.id, b.status, b.tables, b.pinned, b.starts, b.ends) for b in rows(book)]


def undo(book, booking, *overrides):
    return do(book, actions.undo, booking.id, reread(book, booking).version, overrides)


@pytest.mark.both_engines
@pytest.mark.parametrize("absent", [0, 1])
def test_undoing_a_no_show_takes_back_the_table_that_was_handed_on(book, clock, absent):
    do(book, actions.seat, add(book, "Stayer", 6, "17:00").id)
    parties = add(book, "Ada", 6, "18:30"), add(book, "Ben", 6, "18:30")
    clock.advance(hours=2, minutes=20)
    misfits.review_ahead(book)
    before, warned = floor(book), warnings(book)
    assert len(warned) == 1
    do(book, actions.no_show, parties[absent].id)
    assert not warnings(book)
    undo(book, parties[absent])
    assert (floor(book), warnings(book)) == (before, warned)


def test_any_tap_undone_at_once_leaves_the_floor_as_it_was(book, clock):
    rng, undone, knocked_on = Random(5), 0, 0
    steps = (actions.seat, actions.seat, actions.finish, actions.no_show, actions.cancel)
    for _ in range(150):
        clock.advance(seconds=100)
        at = time(rng.randint(17, 20), rng.choice((0, 30))).isoformat()
        with suppress(StaffError):
            add(book, size=rng.randint(1, 6), at=at, overrides=["In the past"])
        misfits.review_ahead(book)
        before, one = floor(book), rng.choice(rows(book, where="status IN ('booked', 'seated')"))
        try:
            do(book, rng.choice(steps), one.id)
        except StaffError:
            continue
        if rng.random() < 0.7:
            knocked_on += len(set(before) - set(floor(book))) > 1
            undo(book, one)
            undone += 1
            assert floor(book) == before
    assert undone > 40
    assert knocked_on > 2


def test_a_seated_party_that_was_cancelled_comes_back_seated(book):
    seated = do(book, actions.seat, add(book).id)
    do(book, actions.cancel, seated.id)
    assert undo(book, seated) == seated._replace(version=seated.version + 2)


def test_undoing_a_walk_in_gives_back_the_table_that_it_took(book):
    ada = add(book, size=6, at="17:00")
    walk_in = do(book, actions.walk_in, 6, tables=ada.tables)
    assert reread(book, ada).tables != ada.tables
    assert (undo(book, walk_in).status, reread(book, ada)) == ("cancelled", ada)
    assert undo(book, walk_in).status == "seated"


def test_a_walk_in_that_is_taken_back_waits_again(book):
    wait = Wait(TONIGHT, time(19), time(20), 2, "Bo Lee", CALLER, "", "a call", 0)
    do(book, lambda uow: WAITLIST.add(uow.tx, wait))
    walk_in = do(book, actions.walk_in, 2, "Bo Lee")
    for waiting in (False, True, False):
        [wait] = rows(book, WAITLIST)
        assert (wait.status != "done", wait.booking_id is None) == (waiting, waiting)
        undo(book, walk_in)


def test_a_swap_made_for_a_caller_is_in_the_history_of_the_party_that_moved(line, screen):
    ada = add(line.book, "Ada", 6, "17:00")
    add(line.book, "Ben", 6, "19:00", tables=["T8"])
    book_by_phone(line, party_size=6, date="tonight", time="6 PM", name="Bo Lee")
    assert "Table changed by Penny · Wed, Mar 3, 4:15 PM Table: T8 (was T7)" in words(
        screen.get(f"/stand/bookings/{ada.id}")
    )


def test_undoing_a_seating_keeps_a_move_made_since(book):
    seated = do(book, actions.seat, add(book).id)
    do(book, actions.move, seated.id, seated.version, ["T6"])
    back = undo(book, seated)
    assert (back.status, back.tables, back.pinned) == ("booked", ("T6",), True)


def test_a_late_party_has_a_whole_turn_that_the_phone_cannot_sell(line, clock):
    ada = add(line.book, size=6, at="17:00")
    do(line.book, closing.block, TONIGHT, ["T8"], time(17), time(23))
    clock.advance(hours=1, minutes=45)
    assert do(line.book, actions.seat, ada.id).ends == ada.ends + 3600
    asked = OKAFOR | {"party_size": 6, "date": "tonight", "time": "7 PM"}
    assert line.platform.dial(None).use("start_booking", **asked).event["type"] != "table_held"
    assert undo(line.book, ada).ends == ada.ends


def test_a_late_turn_that_runs_into_the_next_party_is_asked_about(book, clock):
    ada, _ = add(book, size=6, at="17:00"), add(book, "Ben", 6, "18:30")
    do(book, closing.block, TONIGHT, ["T8"], time(17), time(23))
    clock.advance(minutes=55)
    assert do(book, actions.seat, ada.id).ends == ada.ends  # within late_minutes
    undo(book, ada)
    clock.advance(minutes=50)
    assert broken(do, book, actions.seat, ada.id) == {"Late turn"}
    assert do(book, actions.seat, ada.id, overrides=["Late turn"]).tables == ("T7",)
    assert list(warnings(book)) == ["Ben"]


def test_a_party_seated_at_no_table_is_not_given_one_later(book):
    first, _ = do(book, actions.walk_in, 6), do(book, actions.walk_in, 6)
    at_the_bar = do(book, actions.walk_in, 6, overrides=["No table"])
    do(book, actions.finish, first.id)
    assert reread(book, at_the_bar).tables == ()
    assert do(book, actions.walk_in, 6).tables == first.tables


@pytest.mark.parametrize("step", [actions.seat, actions.no_show, actions.cancel, actions.unpin])
def test_a_tap_from_a_screen_that_is_behind_does_nothing(book, step):
    seen = add(book, tables=["T4"])
    moved = edit(book, seen, time=time(20))
    with pytest.raises(StaleError):
        do(book, step, seen.id, seen.version)
    assert reread(book, seen) == moved


@pytest.mark.parametrize("step", [actions.no_show, actions.cancel])
def test_a_booking_that_is_over_takes_no_new_date(book, step):
    gone = do(book, step, add(book).id)
    with pytest.raises(StaffError, match=r"Restore it first|Undo that before"):
        edit(book, gone, day=FRIDAY)
    assert reread(book, gone) == gone


def test_a_new_size_keeps_a_seated_partys_pin(book):
    assert edit(book, do(book, actions.seat, add(book, tables=["T5"]).id), party_size=3).pinned


def test_every_table_and_pin_that_changes_is_in_the_toast_and_the_history(line, screen):
    ada, ben = add(line.book, "Ada", 6), add(line.book, "Ben", 6)
    screen.submit(f"/stand/bookings/{ada.id}/move", version=1, tables="T8")
    assert "Ben moved from T8 to T7. Ada moved from T7 to T8." in words(screen.get("/stand"))
    assert "Table: T7 (was T8)" in words(screen.get(f"/stand/bookings/{ben.id}"))
    add(line.book, "Chloe", 6, "17:00", tables=["T8"])
    form = {"name": "Ada", "day": str(TONIGHT), "time": "17:00", "party_size": 6, "version": 2}
    screen.submit(f"/stand/bookings/{ada.id}/edit", **form)
    assert "Ada moved from T8 to T7. Ada is no longer pinned." in words(screen.get("/stand"))
    card = words(screen.get(f"/stand/bookings/{ada.id}"))
    assert "Time: 5:00 PM (was 7:30 PM) Table: T7 (was T8) No longer pinned" in card
    hours = {"day": str(TONIGHT), "since": "19:00", "until": "23:00", "overrides": "Table taken"}
    screen.submit("/stand/block", tables=["T7", "T8"], **hours)
    assert "Ben has lost T7, and has no table." in words(screen.get("/stand"))


def test_history_keeps_what_an_edit_wrote_over(line, screen):
    ada = add(line.book, notes="Nut allergy", phone="212 555 0199")
    terms = Terms(FRIDAY, time(18), 4, ada.name)
    do(line.book, actions.edit, ada.id, 1, terms, phone="", notes="Window")
    card = words(screen.get(f"/stand/bookings/{ada.id}"))
    assert "Date: Fri, Mar 5 (was Wed, Mar 3)" in card
    assert "Phone: none (was (212) 555-0199) Notes: “Window” (was “Nut allergy”)" in card


def test_history_from_the_first_format_is_shown_and_can_be_undone(line, screen):
    ada = do(line.book, actions.cancel, add(line.book).id)
    old = "2027-03-05 19:30, party of 2, Ada to 2027-03-03 19:30, party of 4, Ada"
    do(line.book, entries.record, ada, "changed", old)
    for event in rows(line.book, HISTORY):
        do(line.book, lambda uow, key=event.id: HISTORY.update(uow.tx, key, changes=""))
    card = words(screen.get(f"/stand/bookings/{ada.id}"))
    assert "Mar 5, 2027 at 7:30 PM, party of 2, Ada to Wed, Mar 3, 2027" in card
    assert undo(line.book, ada).status == "booked"


def test_a_walk_in_after_midnight_is_on_the_page_and_gives_up_its_table_by_morning(
    line, screen, clock
):
    clock.advance(hours=8, minutes=45)
    late = do(line.book, actions.walk_in, 6, "Night Owl")
    shown = words(screen.get("/stand"))
    assert ("Wednesday, March 3" in shown, "Night Owl T7" in shown) == (True, True)
    clock.advance(hours=3, minutes=10)
    shown = words(screen.get("/stand"))
    assert ("Thursday, March 4" in shown, "Night Owl T7 Wed, Mar 3" in shown) == (True, True)
    clock.advance(hours=13)
    assert "Night Owl" not in screen.get("/stand").text
    assert do(line.book, actions.walk_in, 6, tables=late.tables).day == TONIGHT + timedelta(1)


@pytest.mark.parametrize("pinned", [False, True])
def test_a_party_keeps_its_own_table_while_another_has_lost_theirs(book, clock, pinned):
    do(book, actions.seat, add(book, "Stayer", 6, "17:00").id)
    ada = add(book, "Ada", 6, "18:30", tables=["T8"] * pinned)
    ben = add(book, "Ben", 6, "18:30")
    clock.advance(hours=2, minutes=20)
    misfits.review_ahead(book)
    has_one = ada if "Ben" in warnings(book) else ben
    assert edit(book, reread(book, has_one), party_size=5).tables == ("T8",)
    assert do(book, actions.seat, has_one.id).tables == ("T8",)
