"""A change to the house never sells a table twice, and moves nobody's wall-clock time."""

import json
from datetime import date, datetime, time, timedelta
from functools import partial
from itertools import combinations
from random import Random
from zoneinfo import ZoneInfo

import pytest

from pennyhost.book import misfits, offers
from pennyhost.book.availability import Night
from pennyhost.book.staff import actions, closing
from pennyhost.book.staff.overrides import RulesError
from pennyhost.book.terms import Terms
from pennyhost.book.upkeep import housekeeping, reworking
from pennyhost.book.upkeep.house_file import HouseWatch
from pennyhost.house.values import Window
from pennyhost.ledger.bookings import BOOKINGS
from pennyhost.ledger.houses import HOUSES
from pennyhost.ledger.inbox import INBOX
from pennyhost.ledger.waitlist import WAITLIST, Wait
from tests.book.caller import Caller, refused
from tests.house.edits import edit_house
from tests.restaurant import FRIDAY, NOW, booked, rows

NEW_YORK, LOS_ANGELES = ZoneInfo("America/New_York"), ZoneInfo("America/Los_Angeles")
WEST = ("America/New_York", "America/Los_Angeles")
LONGER = ("dining_minutes = 90", "dining_minutes = 150")
ALL_NIGHT = ('"20:30"', '"05:30"')
EARLY = ('first_seating = "17:00"', 'first_seating = "04:30"')
TONIGHT = NOW.date()


@pytest.fixture
def edit(book, tmp_path):
    return partial(edit_house, book, tmp_path / "house.toml")


def do(book, action, *given, **named):
    return book.write("stand", lambda uow: action(uow, *given, **named))


def add(book, at="19:00", day=FRIDAY, size=6, name="Ada", **named):
    return do(book, actions.add, Terms(day, time.fromisoformat(at), size, name), **named)


def has_room(book, at="19:00", day=FRIDAY, size=6):
    with book.read() as uow:
        return bool(Night(uow, day).room_within(Window.at(time.fromisoformat(at)), size))


def wall(row, zone):
    return [f"{datetime.fromtimestamp(at, zone):%a %H:%M}" for at in (row.starts, row.ends)]


def told(book, kind):
    return [item.body for item in rows(book, INBOX) if item.kind == kind]


@pytest.mark.both_engines
@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Pacific/Auckland"])
def test_a_full_seating_stays_full_in_another_zone(book, edit, zone):
    add(book), add(book, name="Ben")
    edit(("America/New_York", zone), finish=False)
    assert not has_room(book)
    reworking.catch_up(book)
    assert not has_room(book)
    assert has_room(book, "17:00")
    assert [wall(row, ZoneInfo(zone)) for row in booked(book)] == [["Fri 19:00", "Fri 20:30"]] * 2


@pytest.mark.parametrize("finish", [False, True])
def test_a_longer_dinner_keeps_its_table_longer_and_a_shorter_one_frees_it(book, edit, finish):
    add(book, "17:00"), add(book, "17:00", name="Ben")
    edit(LONGER, finish=finish)
    assert (has_room(book, "19:00"), has_room(book, "19:30")) == (False, True)
    edit(("= 150", "= 60"), finish=finish)
    assert has_room(book, "18:00")


def test_what_now_clashes_goes_to_staff_until_the_edit_is_undone(book, edit):
    add(book, "17:00"), add(book, "17:00", name="Ben"), add(book, "19:00", name="Chloe")
    edit(LONGER)
    assert told(book, "misfit") == ["No table is free for it."]
    edit(LONGER[::-1])
    assert told(book, "misfit") == []


@pytest.mark.parametrize("finished", [True, False])
def test_an_edit_of_words_alone_leaves_the_reworking_where_it_was(book, edit, finished):
    add(book, "17:00")
    edit(LONGER, finish=finished)
    edit(("[facts]", '[facts]\ncorkage = "None."'), finish=False)
    assert rows(book, HOUSES)[-1].next_night == (None if finished else TONIGHT)
    reworking.catch_up(book)
    assert [row.ends - row.starts for row in booked(book)] == [150 * 60]


def test_warnings_too_many_for_one_write_all_come_in_the_end(book, monkeypatch):
    monkeypatch.setattr(misfits, "MOST_FLAGGED_AT_ONCE", 1)
    for at in ("17:00", "18:30", "20:00", "20:00"):
        add(book, at, name=f"Guest {len(booked(book))}")
    do(book, closing.close, FRIDAY)
    assert 0 < len(told(book, "misfit")) < 4
    for _ in range(3):
        misfits.review_waiting(book)
    assert told(book, "misfit") == ["The house is closed that day."] * 4


def test_a_warning_that_a_hold_caused_clears_once_the_hold_lapses(book, clock):
    add(book, "19:30")
    Caller(book).find_and_hold(party_size=6)
    ben = add(book, "19:30", name="Ben", overrides=["No table"])
    misfits.review_waiting(book)
    assert told(book, "misfit") == ["No table is free for it."]
    clock.advance(minutes=book.settings.house.booking.hold_minutes)
    misfits.review_waiting(book)
    assert (told(book, "misfit"), booked(book)[-1]) == ([], ben._replace(tables=("T8",)))


def test_a_hold_and_a_cancelled_booking_are_worked_out_too(book, edit):
    Caller(book).find_and_hold()
    do(book, actions.cancel, add(book, "19:30").id)
    edit(WEST, LONGER)
    assert [wall(row, LOS_ANGELES) for row in rows(book)] == [["Fri 19:30", "Fri 22:00"]] * 2


def test_a_block_keeps_both_its_times_though_the_clocks_change_in_one_zone_only(book, edit):
    edit()
    do(book, closing.block, date(2027, 3, 13), ["T1"], time(20), time(3, 30))
    edit(("America/New_York", "America/Phoenix"))
    assert wall(rows(book)[0], ZoneInfo("America/Phoenix")) == ["Sat 20:00", "Sun 03:30"]


def test_parties_at_table_keep_it_through_a_change_of_zone(book, edit, clock):
    clock.advance(minutes=165)  # 7 PM in New York
    do(book, actions.seat, add(book, day=TONIGHT).id)
    do(book, actions.walk_in, 6)
    edit(WEST)
    with pytest.raises(RulesError, match="No table"):
        do(book, actions.walk_in, 6)
    assert [(row.time, wall(row, LOS_ANGELES)) for row in rows(book)] == [
        (time(19), ["Wed 16:00", "Wed 20:30"]),
        (time(16), ["Wed 16:00", "Wed 17:30"]),
    ]


def test_staff_hear_when_a_seated_party_will_now_outstay_a_pinned_one(book, edit, clock):
    clock.advance(minutes=45)
    add(book, "19:00", TONIGHT, tables=["T7"])
    do(book, actions.walk_in, 6, tables=["T7"])
    edit(LONGER)
    assert told(book, "misfit") == ["Its table is taken or blocked."]


def test_past_nights_are_left_as_they_were(book, edit, clock):
    before = add(book)
    edit()
    clock.advance(days=5)
    edit(WEST, LONGER)
    assert rows(book) == [before]


@pytest.mark.both_engines
def test_when_the_day_turns_later_a_morning_booking_keeps_its_date(book, edit):
    add(book, "04:30", overrides=["Seating times"])
    edit(ALL_NIGHT)
    [row] = rows(book)
    assert (row.day, wall(row, NEW_YORK)[0]) == (FRIDAY - timedelta(1), "Fri 04:30")
    edit(ALL_NIGHT[::-1])
    [row] = rows(book)
    assert (row.day, wall(row, NEW_YORK)[0]) == (FRIDAY, "Fri 04:30")


@pytest.mark.both_engines
@pytest.mark.parametrize(
    ("tables", "covered"),
    [
        ("Window = 6\nT8 = 6", "Window"),
        ("T8 = 6\nA = 6\nB = 6\nC = 2", "A and B"),
        ("T8 = 6", "no table"),
    ],
)
def test_a_block_follows_its_table_and_staff_are_asked(book, edit, tables, covered):
    block = do(book, closing.block, FRIDAY, ["T7"], time(17), time(23))
    add(book)
    edit(("T7 = 6\nT8 = 6", tables))
    misfits.review_ahead(book)
    assert not has_room(book)
    [warning] = told(book, "lost_block")
    assert f"names T7, which the house no longer has. It now covers {covered}." in warning
    do(book, closing.unblock, block.id)
    assert told(book, "lost_block") == []


def test_a_pinned_party_follows_a_renamed_table_and_staff_hear_of_a_removed_one(book, edit):
    add(book, tables=["T8"])
    edit(("T8 = 6", "Window = 6"))
    assert (rows(book)[0].tables, rows(book, INBOX)) == (("Window",), [])
    edit(("Window = 6", ""))
    assert "at Window, which the house no longer has" in told(book, "lost_table")[0]


def test_a_stop_on_phone_bookings_follows_a_renamed_service(book, edit):
    do(book, closing.close, FRIDAY, "dinner")
    edit(('name = "dinner"', 'name = "supper"'))
    assert not has_room(book)


@pytest.mark.both_engines
def test_a_book_kept_under_an_unknown_house_is_worked_out_afresh(book, as_command, house_file):
    book.write("test", lambda uow: uow.tx.run("DELETE FROM houses"))
    add(book), add(book, name="Ben"), add(book, "04:30", size=2, overrides=["Seating times"])
    do(book, closing.block, FRIDAY, ["T1"], time(17), time(18))
    later = as_command(**house_file(LONGER, ALL_NIGHT, ("T1 = 2", "One = 2")))
    assert not has_room(later, "21:00")
    HouseWatch(later).look()
    assert [wall(row, NEW_YORK) for row in rows(later)][1:] == [
        ["Fri 19:00", "Fri 21:30"],
        ["Fri 04:30", "Fri 07:00"],
        ["Fri 17:00", "Fri 18:00"],
    ]
    assert "covers no table" in told(later, "lost_block")[0]


def test_an_import_that_is_still_queued_is_carried_over_too(book, edit):
    row = ["K7QP4M", "booked", "2027-03-05", "04:30", 1, 2, 4, "Ada", "ada", "", "", "", "", 1, 0]
    insert = "INSERT INTO import_batches (bookings) VALUES (:batch)"
    book.write("import", lambda uow: uow.tx.run(insert, batch=json.dumps([row])))
    edit(WEST, LONGER, ALL_NIGHT)
    assert [wall(row, LOS_ANGELES) for row in rows(book)] == [["Fri 04:30", "Fri 07:00"]]


def test_any_run_of_edits_shares_no_table_without_a_warning(book, edit):
    rng, zone, minutes = Random(5), "America/New_York", 90
    for _ in range(12):
        for _ in range(12):
            at, size = f"{rng.randint(17, 20)}:{rng.choice(['00', '30'])}", rng.choice([2, 4, 6])
            day = FRIDAY + timedelta(rng.randrange(3))
            if has_room(book, at, day, size):
                add(book, at, day, size, name=f"Guest {rng.random()}")
        was = zone, f"dining_minutes = {minutes}"
        zone = rng.choice(["America/New_York", "Asia/Tokyo", "Pacific/Honolulu"])
        minutes = rng.choice([45, 90, 150])
        edit((was[0], zone), (was[1], f"dining_minutes = {minutes}"), finish=rng.random() < 0.5)
    reworking.catch_up(book)
    flagged = {item.booking_id for item in rows(book, INBOX, "kind = 'misfit'")}
    fitting = [row for row in booked(book) if row.id not in flagged]
    assert len(fitting) > 30
    for one, other in combinations(fitting, 2):
        apart = datetime.combine(one.day, one.time) - datetime.combine(other.day, other.time)
        assert one.tables != other.tables or abs(apart) >= timedelta(minutes=minutes)


# A wrong clock


def test_an_edit_made_while_the_clock_is_fast_reaches_every_night(book, edit, clock):
    add(book, "17:00"), add(book, "17:00", name="Ben")
    clock.advance(days=400)
    edit(LONGER)
    clock.now = NOW
    assert not has_room(book)
    reworking.catch_up(book)
    assert [wall(row, NEW_YORK) for row in rows(book)] == [["Fri 17:00", "Fri 19:30"]] * 2


def test_a_fast_clock_ends_no_call_and_frees_no_hold(book, clock):
    caller, seconds = Caller(book), [0]
    revision = caller.find_and_hold()
    abandoned = housekeeping.AbandonedCalls(book, lambda: seconds[0])
    abandoned.end()
    clock.advance(days=3)
    seconds[0] = 16
    abandoned.end()
    housekeeping.sweep(book)
    clock.now = NOW
    assert [(row.status, row.revision) for row in rows(book)] == [("held", revision)]
    seconds[0] = housekeeping.LONGEST_CALL_SECONDS
    abandoned.end()
    assert rows(book, BOOKINGS) == []


def test_a_fast_clock_does_not_forget_that_a_warning_was_dealt_with(book, clock):
    add(book, "17:10", overrides=["Seating times"])
    [dealt_with] = rows(book, INBOX)
    clock.advance(days=2, hours=6)
    misfits.review_ahead(book)
    clock.now = NOW
    misfits.review_ahead(book)
    assert rows(book, INBOX) == [dealt_with]


def test_a_waitlist_offer_is_withdrawn_when_the_day_turns_past_its_time(book, edit):
    edit(EARLY)
    wait = Wait(FRIDAY, time(4, 30), time(8), 2, "Bo Lee", "", "", "call", 0)
    wait = do(book, lambda uow: WAITLIST.add(uow.tx, wait))
    assert do(book, offers.hold, wait, time(4, 30), "K7QP4M")
    edit(EARLY[::-1], ALL_NIGHT)
    assert do(book, offers.take_up, rows(book, WAITLIST)[0]) is None
    assert rows(book) == []


def test_no_booking_is_confirmed_a_day_out_when_the_day_turns_during_its_read_back(book, edit):
    edit(EARLY)
    caller = Caller(book)
    revision = caller.find_and_hold(time="4:30 AM")
    edit(EARLY[::-1], ALL_NIGHT)
    with refused("NOT_OPEN"):
        caller.confirm(revision)
    assert rows(book) == []
