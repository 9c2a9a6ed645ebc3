"""Callers who hide their number get a quarter of a night between them."""

import pytest

from pennyhost.ledger.inbox import INBOX
from tests.restaurant import FRIDAY, OKAFOR, book_by_phone, booked, ring_and_verify, rows

OWN = ("closed = []", 'closed = []\nown_numbers = ["555-555-0123"]')
TIMES = ["5 PM", "6:30 PM", "8 PM"] * 2  # six of the night's 24 sittings


def take_a_quarter(line, caller):
    for n, at in enumerate(TIMES):
        book_by_phone(line, caller, time=at, name=f"Guest {'ABCDEF'[n]}x")


@pytest.mark.both_engines
def test_past_a_quarter_penny_takes_a_message_and_tells_staff_once(line):
    take_a_quarter(line, None)
    for caller in (None, "sip:guest@example.com"):
        call = line.platform.dial(caller)
        assert not call.use("start_booking", **OKAFOR).events and call.step == "message"
        assert not call.force("hold_table", option=1).events
    call.force("save_message", body="A table, please.", callback="555 555 0199")
    assert [(item.kind, item.day) for item in rows(line.book, INBOX)] == [
        *[("withheld_cap", FRIDAY), ("message", FRIDAY)]
    ]
    book_by_phone(line)
    book_by_phone(line, None, date="Saturday")
    assert len(booked(line.book)) == 8


def test_holds_count_and_so_does_a_booking_moved_in_from_another_day(line):
    _, code = book_by_phone(line, None, date="Saturday")
    holding = [line.platform.dial(None) for _ in range(7)]
    held = [
        bool(call.use("start_booking", **OKAFOR | {"time": at}).events)
        for call, at in zip(holding, [*TIMES, "5 PM"], strict=True)
    ]
    assert held == [True] * 6 + [False]
    call = ring_and_verify(line, code)
    call.use("change_reservation", date="Friday")
    assert not call.use("hold_table", option=1).events
    assert holding[0].use("confirm_booking", revision=1).event


def test_a_withheld_guest_at_the_limit_can_still_change_the_time(line):
    take_a_quarter(line, None)
    call = ring_and_verify(line, booked(line.book)[0].code, "Ax", None)
    call.use("change_reservation", time="5:30")
    call.use("hold_table", option=1)
    assert call.use("confirm_booking", revision=1).event["time"] == "17:30"


def test_calls_that_the_restaurants_own_line_forwards_do_not_count(open_line, house_file):
    line = open_line(**house_file(OWN))
    take_a_quarter(line, "+15555550123")
    book_by_phone(line, "+15555550123")
    book_by_phone(line, None, name="Bell")
    assert len(booked(line.book)) == 8
