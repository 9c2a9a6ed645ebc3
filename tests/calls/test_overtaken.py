"""Calls that were overtaken: a lapsed hold, an old revision, a booking altered elsewhere."""

from dataclasses import replace
from datetime import time

import pytest

from pennyhost.book.staff import actions
from pennyhost.book.terms import Terms
from tests.restaurant import CALLER, OKAFOR, book_by_phone, booked, ring_and_verify, rows

ELSEWHERE = {
    "moved": lambda uow, booking: edit(uow, booking, time=time(20)),
    "renamed": lambda uow, booking: edit(uow, booking, time=time(20), name="Ben Bell"),
    "cancelled": lambda uow, booking: actions.cancel(uow, booking.id),
    "missed": lambda uow, booking: actions.no_show(uow, booking.id),
}


def edit(uow, booking, **terms):
    terms = replace(Terms.of(booking), **terms)
    actions.edit(uow, booking.id, booking.version, terms, phone=booking.phone, notes="")


def meanwhile(line, what):
    [booking] = booked(line.book)
    line.book.write("stand", lambda uow: ELSEWHERE[what](uow, booking))


@pytest.mark.parametrize("what", ELSEWHERE)
def test_a_change_that_was_overtaken_is_refused_alike_when_retried(line, what):
    call = ring_and_verify(line, book_by_phone(line, date="today")[1])
    call.use("change_reservation", time="6 PM")
    call.use("hold_table", option=1)
    meanwhile(line, what)
    before = rows(line.book)
    move = [{"change_context": "managing" if what == "renamed" else "today"}]
    for tool, given in [
        ("confirm_booking", {"revision": 1}),
        ("hold_table", {"option": 1}),
        ("find_tables", OKAFOR),  # which must not turn into a new booking
    ]:
        reply = call.force(tool, **given)
        assert reply.actions == call.resend().actions and not reply.events
        assert [action for action in reply.actions if "change_context" in action] == move
    assert rows(line.book) == before


def test_a_change_can_begin_again_after_it_was_overtaken(line):
    call = ring_and_verify(line, book_by_phone(line)[1])
    call.use("change_reservation", time="6 PM")
    meanwhile(line, "moved")
    assert "changed elsewhere" in call.use("hold_table", option=1).result
    call.use("change_reservation", party_size=2)
    call.use("confirm_booking", revision=call.use("hold_table", option=1).event["revision"])
    assert [(b.time, b.party_size) for b in booked(line.book)] == [(time(20), 2)]


@pytest.mark.parametrize("what", ["renamed", "cancelled"])
def test_a_refusal_about_one_booking_leaves_the_next_one_held(line, what):
    call, _ = book_by_phone(line)
    call.force("find_tables", **OKAFOR | {"date": "Saturday"})
    call.use("hold_table", option=1)
    meanwhile(line, what)
    said = " ".join(call.force("save_contact", number="555 555 0199").spoken)
    # A yes would commit the table, so it is the only thing that the caller may be asked about.
    assert "555" not in said and said.count("?") == said.count("Shall I book it?")
    assert call.use("confirm_booking", revision=2).event["day"] == "2027-03-06"


@pytest.mark.parametrize("what", ["renamed", "missed"])
def test_an_old_confirm_reports_no_booking_that_is_no_longer_theirs_or_expected(line, what):
    call, _ = book_by_phone(line, date="today")
    meanwhile(line, what)
    reply = call.resend()
    assert "has since" in reply.result and "PM" not in reply.result and not reply.actions


def test_an_old_confirm_survives_the_calls_own_change_of_name(line):
    call, code = book_by_phone(line)
    call.force("verify_reservation", confirmation_code=code, last_name="Okafor")
    call.use("change_reservation", name="Ben Bell")
    call.use("confirm_booking", revision=call.use("hold_table", option=1).event["revision"])
    assert call.force("confirm_booking", revision=1).event["code"] == code


def test_an_old_confirm_does_not_pass_for_the_reservation_now_in_hand(line):
    _, other = book_by_phone(line)
    call, _ = book_by_phone(line)
    call.use("manage_booking")
    call.use("verify_reservation", confirmation_code=other, last_name="Okafor")
    reply = call.force("confirm_booking", revision=1)
    assert "Nothing new was done" in reply.result and not reply.spoken
    assert "request_cancel" in call.tools


def test_fixing_the_name_never_calls_a_lapsed_hold_held(line, clock):
    call = line.platform.dial()
    call.use("start_booking", **OKAFOR)
    clock.advance(minutes=5)
    assert call.use("find_tables", name="Ben Bell").event["type"] == "options_offered"
    assert "Ben Bell" in call.use("hold_table", option=1).spoken[0]


def test_an_unusable_correction_for_the_waitlist_voids_the_proposal_too(line):
    call = line.platform.dial()
    call.use("start_booking", **OKAFOR)
    call.force("join_waitlist", party_size=[8])
    assert not call.force("confirm_booking", revision=1).events and rows(line.book) == []


def test_a_caller_at_the_cap_is_left_no_options_that_they_never_heard(line):
    for _ in range(4):
        book_by_phone(line, CALLER, party_size=2)
    call = line.platform.dial(CALLER)
    assert "a person must finish" in call.use("start_booking", **OKAFOR).result
    assert "no such option" in call.force("hold_table", option=2).result
