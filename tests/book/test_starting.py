"""Beginning a booking in one breath, and what a call keeps from one task to the next."""

from datetime import time

import pytest

import reservations
from book import requests
from book.refusals import OFFER_A_PERSON, Stage
from reservations import Incomplete, Offer
from tests.book.caller import Caller, fill, refused, verified, words
from tests.restaurant import OKAFOR, rows


def start(caller, **said):
    return caller.do(reservations.start_booking, words(**said))


def state(caller):
    return caller.do(lambda call: call.state)


def test_only_an_exact_time_that_is_free_is_held_at_once(book):
    held = start(Caller(book), **OKAFOR | {"party_size": 6})
    assert (held.kind, held.revision, held.terms.time) == ("booking", 1, time(19, 30))
    assert isinstance(start(Caller(book), **OKAFOR | {"time": "between 6 and 8"}), Offer)
    fill(book, 1, party_size=6)
    assert not start(Caller(book), **OKAFOR | {"party_size": 6}).as_asked
    assert [row.status for row in rows(book)] == ["held", "booked"]


def test_starting_again_keeps_only_a_live_hold_on_the_same_terms(book, clock):
    caller = Caller(book)
    assert [start(caller, **OKAFOR).revision for _ in range(2)] == [1, 1]
    assert start(caller, **OKAFOR | {"party_size": 3}).revision == 2
    clock.advance(minutes=5)
    assert start(caller, **OKAFOR | {"party_size": 3}).revision == 3


def test_a_new_booking_drops_the_proof_and_never_inherits_a_held_change(book):
    caller = verified(book, Caller(book).reserve(date="Saturday"))
    caller.change(date="Friday")
    assert caller.hold().kind == "change"
    assert start(caller, **OKAFOR).kind == "booking" and state(caller).proof is None

    caller = verified(book, Caller(book).reserve(date="Sunday"))
    revision = caller.find_and_hold()
    assert start(caller, **OKAFOR).revision == revision and state(caller).proof is None


def test_gathered_answers_count_only_when_the_caller_began_with_nothing(book):
    def start_with_old_answers(call):
        call.gathered = {"name": "Bo Lee"}
        return reservations.start_booking(call, words(party_size=2))

    caller = Caller(book)
    assert caller.do(start_with_old_answers) == Incomplete(["date", "time", "name"])
    assert (state(caller).draft.party_size, state(caller).draft.name) == (2, None)
    assert start(caller) is None and state(caller).takes_gathered is True


def test_a_caller_at_the_cap_is_offered_a_person_once_the_details_are_whole(book):
    caller = Caller(book)
    for day in ("Thursday", "Friday", "Saturday", "Sunday"):
        caller.reserve(date=day)
    assert isinstance(start(caller, party_size=2), Incomplete)
    with refused("a person must finish") as refusal:
        start(caller, **OKAFOR | {"time": "between 6 and 8"})
    assert (refusal.value.ask, refusal.value.then) == (OFFER_A_PERSON, Stage.DETAILS)


@pytest.mark.parametrize("note", ["", "A high chair."])
def test_the_booking_keeps_the_drafts_note_and_says_where_it_came_from(book, note):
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
    assert state(caller).done == ["booked", "looked up", "changed", "cancelled"]


def test_backing_out_of_a_new_booking_needs_no_proof(book):
    caller = Caller(book)
    caller.find_and_hold()
    assert caller.do(reservations.keep_reservation) is None and rows(book) == []
