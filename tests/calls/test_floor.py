"""Each feature of the house file, as a caller meets it."""

from datetime import datetime, time
from zoneinfo import ZoneInfo

import pytest

from pennyhost.book.entries import amend
from pennyhost.ledger.bookings import HISTORY
from tests.restaurant import OKAFOR, another_number, book_by_phone, booked, ring_and_verify, rows

LATE = ('last_seating = "20:30"', 'last_seating = "03:30"')


def ask(line, **said):
    """What the first sentence gets: the time held, or else the times offered, or else a refusal."""
    call = line.platform.dial(another_number())
    reply = call.use("start_booking", **OKAFOR | said)
    call.hang_up()
    event = reply.event or {}
    return event.get("time") or [o["time"] for o in event.get("options", [])] or reply.result


def service(name, when, first, last):
    return (
        f'\n[[services]]\nname = "{name}"\n{when}\nfirst_seating = "{first}"\n'
        f'last_seating = "{last}"\nevery_minutes = 30\ndining_minutes = 60\n'
    )


def crowd_the_six_tops(line):
    """Leave a four on a six-top at 19:00, where a four-top has since come free."""
    codes = [book_by_phone(line, time="7 PM")[1] for _ in range(3)]
    mover = line.platform.dial(another_number())
    mover.use("start_booking", **OKAFOR | {"time": "7 PM", "name": "Mover"})
    book_by_phone(line, party_size=6, time="7 PM")
    leaver = ring_and_verify(line, codes[0])
    leaver.use("request_cancel")
    leaver.use("confirm_cancel", revision=1)
    return mover


def test_a_live_hold_is_moved_to_make_room_and_can_still_confirm(line):
    mover = crowd_the_six_tops(line)
    book_by_phone(line, party_size=6, time="7 PM")
    mover.use("confirm_booking", revision=1)
    assert sorted(b.tables for b in booked(line.book)) == [(f"T{n}",) for n in range(4, 9)]


@pytest.mark.parametrize("fixed", [None, {"pinned": True}, {"status": "seated"}])
def test_a_booking_is_moved_quietly_unless_it_is_pinned_or_seated(line, clock, fixed):
    crowd_the_six_tops(line).use("confirm_booking", revision=1)
    [mover] = rows(line.book, where="name = 'Mover'")
    mover = line.book.write(
        "stand", lambda uow: amend(uow, mover, "moved", tables=("T7",), **fixed or {})
    )
    history = rows(line.book, HISTORY)
    assert (ask(line, party_size=6, time="7 PM") == "19:00") is (fixed is None)
    assert rows(line.book, where="name = 'Mover'") == [
        mover if fixed else mover._replace(tables=("T4",))
    ]
    assert rows(line.book, HISTORY)[: len(history)] == history


def test_lunch_a_one_off_and_a_closed_date(open_line, house_file):
    more = service("lunch", 'days = ["fri"]', "12:00", "14:00")
    more += service("feast", "dates = [2027-03-06]", "15:00", "15:30")
    line = open_line(**house_file(("closed = []", "closed = [2027-03-07]"), more=more))
    assert ask(line, time="one") == "13:00"
    assert ask(line, time="seven") == "19:00"
    assert ask(line, date="Saturday") == ["15:30", "15:00"]
    assert "closed on Sunday" in ask(line, date="Sunday")


def test_friday_at_half_past_midnight_is_friday_night(open_line, house_file, clock):
    line = open_line(**house_file(LATE))
    call, _ = book_by_phone(line, time="12:30 AM")
    assert "Friday, March 5 at 12:30 AM that night" in call.heard[-1]
    [booking] = booked(line.book)
    assert booking.starts == datetime(2027, 3, 6, 0, 30, tzinfo=clock().tzinfo).timestamp()
    clock.now = datetime(2027, 3, 8, 0, 10, tzinfo=clock().tzinfo)  # Sunday night; Monday is closed
    assert ask(line, date="tonight", time="1 AM") == "01:00"


def test_the_hour_that_the_clocks_skip_is_not_offered(open_line, house_file):
    line = open_line(**house_file(LATE))
    offered = ask(line, date="2027-03-13", time="2:30 AM")
    assert sorted(offered) == ["01:30", "03:00", "03:30"]


def test_the_hour_that_the_clocks_repeat_counts_as_dining_time(open_line, house_file, clock):
    clock.now = clock().replace(month=11)
    line = open_line(**house_file(LATE))
    for _ in range(2):
        book_by_phone(line, party_size=6, date="2027-11-06", time="1:30 AM")
    assert ask(line, party_size=6, date="2027-11-06", time="2 AM") == "02:00"


def test_today_is_the_houses_today(open_line, house_file, clock):
    line = open_line(**house_file(("America/New_York", "Pacific/Auckland")))
    book_by_phone(line, date="today")
    [booking] = booked(line.book)
    assert datetime.fromtimestamp(booking.starts, ZoneInfo("Pacific/Auckland")).timetuple()[:5] == (
        *(2027, 3, 4),
        *(19, 30),
    )


def test_a_bigger_party_dines_longer(open_line, house_file):
    by_size = ("dining_minutes = 90", "dining_minutes = { 2 = 60, 6 = 120 }")
    line = open_line(**house_file(by_size))
    for size in (1, 1, 1, 6, 6):
        book_by_phone(line, party_size=size, time="6 PM")
    assert ask(line, party_size=1, time="7 PM") == "19:00"
    assert ask(line, party_size=6, time="7 PM") == ["20:00", "20:30"]


def test_joined_tables_and_walk_in_tables(open_line, house_file):
    edits = ("largest_party = 6", "largest_party = 8"), ("# walk_in_only", "walk_in_only")
    line = open_line(**house_file(*edits, more='\n[[joins]]\ntables = ["T4", "T5"]\nseats = 8\n'))
    for size in (4, 8, 1, 1):
        book_by_phone(line, party_size=size)
    assert [b.tables for b in booked(line.book)] == [("T6",), ("T4", "T5"), ("T2",), ("T3",)]
    assert ask(line, party_size=1) == ["18:00", "17:30", "17:00"]


def test_pacing_limits_arrivals_but_not_a_party_against_itself(open_line, house_file):
    line = open_line(**house_file(("# guests_per_seating = 16", "guests_per_seating = 6")))
    _, code = book_by_phone(line)
    assert ask(line, party_size=3) == ["19:00", "20:00", "18:30"]
    assert ask(line, party_size=2) == "19:30"
    call = ring_and_verify(line, code)
    call.use("change_reservation", party_size=6)
    call.use("hold_table", option=1)
    call.use("confirm_booking", revision=1)
    assert [(b.party_size, b.time) for b in booked(line.book)] == [(6, time(19, 30))]


def test_a_large_floor_names_only_nearby_days_that_have_a_table(open_line, house_file):
    twos = "".join(f"S{n} = 2\n" for n in range(12))
    line = open_line(**house_file(("T8 = 6\n", f"T8 = 6\n{twos}")))
    for day in ("Friday", "Friday", "Saturday", "Saturday", "Sunday"):
        book_by_phone(line, party_size=6, date=day, time="7 PM")
    _, code = book_by_phone(line, party_size=6, date="Sunday", time="7 PM")
    reply = line.platform.dial().use("start_booking", **OKAFOR | {"party_size": 6})
    assert "Thursday, March 4; Friday, March 12." in reply.result
    for _ in range(2):
        book_by_phone(line, party_size=6, date="March 12", time="7 PM")
    moving = ring_and_verify(line, code).use("change_reservation", date="Friday", time="7:30 PM")
    assert "Thursday, March 4; Sunday, March 7." in moving.result


def test_bookings_that_lose_their_table_to_a_house_edit_still_count(open_line, house_file):
    for _ in range(2):
        _, code = book_by_phone(open_line(), party_size=6)
    line = open_line(**house_file(("T7 = 6\nT8 = 6", "Window = 6")))
    assert ask(line, party_size=6) == ["18:00", "17:30", "17:00"]
    assert len(booked(line.book)) == 2
    ring_and_verify(line, code)
