"""A guest who rings, instead of answering a waitlist offer, can have the table that is held."""

from datetime import time

import pytest

from pennyhost.book import entries, offers, placing
from pennyhost.book.availability import Night
from pennyhost.book.conversation import Conversation
from pennyhost.book.terms import Terms
from pennyhost.ledger.waitlist import WAITLIST, Wait
from tests.book.caller import fill, refused
from tests.restaurant import CALLER, FRIDAY, another_number, booked, rows

AT = time(19, 30)
OFFERED = Terms(FRIDAY, AT, 6, "Bo Lee")


@pytest.fixture(autouse=True)
def offer(book):
    fill(book, 1, party_size=6)
    wait = Wait(FRIDAY, AT, AT, 6, "Bo Lee", CALLER, CALLER, "a call", 0)
    assert book.write(
        "test", lambda uow: offers.hold(uow, WAITLIST.add(uow.tx, wait), AT, "K7QP4M")
    )


def ring(book, terms=OFFERED, number=CALLER, *, confirm=False):
    def work(uow):
        guest = Conversation(uow, f"rings {confirm}", number, "phone")
        plan = placing.seat(guest, terms, held=False)
        if confirm:
            return entries.enter(uow, terms, plan, **guest.origin())
        return placing.hold(guest, terms, plan, 5)

    book.write("test", work)


@pytest.mark.both_engines
def test_booking_it_ends_the_offer(book):
    ring(book)  # another call from that number, whose hold must go too
    ring(book, confirm=True)
    assert (len(booked(book)), len(rows(book)), rows(book, WAITLIST)[0].status) == (2, 2, "done")


def test_it_is_free_to_no_other_number_time_or_size(book):
    for terms, number in [
        (OFFERED, another_number()),
        (OFFERED, ""),
        (Terms(FRIDAY, time(19), 6, "Bo Lee"), CALLER),
        (Terms(FRIDAY, AT, 5, "Bo Lee"), CALLER),
    ]:
        with refused("TAKEN"):
            ring(book, terms, number)


def test_a_call_that_holds_it_does_not_spoil_a_yes_by_text(book):
    ring(book)
    with book.read() as uow:
        assert Night(uow, FRIDAY).floor.misfits() == set()
    terms, _ = book.write("test", lambda uow: offers.take_up(uow, rows(book, WAITLIST)[0]))
    assert terms == OFFERED
