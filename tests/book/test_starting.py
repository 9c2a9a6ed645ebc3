"""Beginning a booking in one breath, and what a call keeps from one task to the next."""

from datetime import time

import pytest

import reservations
from pennyhost.book.call import requests
from pennyhost.book.conversation import Conversation
from pennyhost.book.tasks import Wish
from pennyhost.house.values import Window
from reservations import Incomplete, Offer
from tests.book.caller import Caller, fill, refused, verified
from tests.restaurant import FRIDAY, OKAFOR, rows


def test_only_an_exact_time_that_is_free_is_held_at_once(book):
    held = Caller(book).start(**OKAFOR | {"party_size": 6})
    assert (held.revision, held.terms.time) == (1, time(19, 30))
    assert isinstance(Caller(book).start(**OKAFOR | {"time": "between 6 and 8"}), Offer)
    fill(book, 1, party_size=6)
    assert not Caller(book).start(**OKAFOR | {"party_size": 6}).as_asked
    assert [row.status for row in rows(book)] == ["held", "booked"]


def test_starting_again_keeps_only_a_live_hold_on_the_same_terms(book, clock):
    caller = Caller(book)
    assert [caller.start(**OKAFOR).revision for _ in range(2)] == [1, 1]
    assert caller.start(**OKAFOR | {"party_size": 3}).revision == 2
    clock.advance(minutes=5)
    assert caller.start(**OKAFOR | {"party_size": 3}).revision == 3


def test_a_new_booking_drops_the_proof_and_never_inherits_a_held_change(book):
    caller = verified(book, Caller(book).reserve(date="Saturday"))
    caller.change(date="Friday")
    assert caller.hold() and caller.state.task.kind == "change"
    assert caller.start(**OKAFOR).revision == 2 and caller.state.task.kind == "booking"
    assert caller.state.proof is None

    caller = verified(book, Caller(book).reserve(date="Sunday"))
    revision = caller.find_and_hold()
    assert caller.start(**OKAFOR).revision == revision and caller.state.proof is None


def test_a_caller_at_the_cap_is_offered_a_person_once_the_details_are_whole(book):
    caller = Caller(book)
    for day in ("Thursday", "Friday", "Saturday", "Sunday"):
        caller.reserve(date=day)
    assert isinstance(caller.start(party_size=2), Incomplete)
    with refused("AT_CAP"):
        caller.start(**OKAFOR | {"time": "between 6 and 8"})
    assert caller.state.task.options == ()


@pytest.mark.parametrize("note", ["", "A high chair."])
def test_the_booking_keeps_the_calls_note_and_says_where_it_came_from(book, note):
    caller = Caller(book)
    revision = caller.find_and_hold()
    if note:
        caller.do(requests.add_note, note)
    booking = caller.confirm(revision)
    assert (booking.notes, booking.source, booking.revision) == (note, "phone", revision)


def test_the_call_remembers_each_thing_that_it_did(book):
    caller = Caller(book)
    caller.verify(caller.reserve().code)
    caller.change(time="8 PM")
    caller.confirm(caller.hold().revision)
    caller.confirm_cancel(caller.request_cancel())
    assert caller.state.done == ["booked", "looked up", "changed", "cancelled"]


def test_backing_out_of_a_new_booking_needs_no_proof(book):
    caller = Caller(book)
    caller.find_and_hold()
    assert caller.do(reservations.keep_reservation) is None and rows(book) == []


def test_the_rules_need_no_call(book):
    def web_form(uow):
        guest = Conversation(uow, "form", "+15555550199", "web")
        held = reservations.start_booking(guest, Wish(2, FRIDAY, Window.at(time(19)), "Bo Lee"))
        return reservations.confirm_booking(guest, held.revision).booking

    booking = book.write("web", web_form)
    assert rows(book) == [booking] and (booking.source, booking.phone) == ("web", "+15555550199")
