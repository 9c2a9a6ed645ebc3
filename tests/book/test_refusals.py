"""A refusal says what is true, what to do next, and which step now applies."""

from dataclasses import replace
from datetime import time

import pytest

from book import staff
from book.refusals import OFFER_A_PERSON, PolicyError, Stage
from book.terms import Terms
from tests.book.caller import Caller, fill, verified
from tests.restaurant import FRIDAY, OKAFOR

PACED = ("# guests_per_seating = 16", "guests_per_seating = 6")


def refusal(attempt, *arguments):
    with pytest.raises(PolicyError) as raised:
        attempt(*arguments)
    return raised.value.fact, raised.value.ask, raised.value.then


def at_the_stand(book, action, booking, *arguments, **keys):
    return book.write("stand", lambda desk: action(desk, booking.id, *arguments, **keys))


def edit(book, booking, **terms):
    terms = replace(Terms.of(booking), **terms)
    at_the_stand(book, staff.edit, booking, booking.version, terms, phone=booking.phone, notes="")


def test_a_confirm_of_nothing_goes_back_and_one_of_the_wrong_revision_stays(book):
    caller = Caller(book)
    caller.find(**OKAFOR)
    _, ask, then = refusal(caller.confirm, 1)
    assert "Do not say that anything was confirmed" in ask and then is Stage.CHOOSING
    _, ask, then = refusal(caller.confirm, caller.hold().revision + 1)
    assert "the last read-back" in ask and then is None


def test_an_option_that_was_not_offered(book):
    caller, fact = Caller(book), "Nothing is held: there is no such option."
    assert refusal(caller.hold, 1) == (fact, "Search first.", None)
    caller.find(**OKAFOR)
    again = (fact, "Ask which of the offered times they want.", Stage.CHOOSING)
    assert refusal(caller.hold, 0) == refusal(caller.hold, 4) == again
    assert f"{caller.hold(3).terms.time:%H:%M}" == "20:00"


def test_a_table_that_was_just_taken_leaves_what_the_caller_had(book):
    new, changing = Caller(book), verified(book, Caller(book).reserve(date="Sunday", party_size=6))
    new.find(**OKAFOR | {"party_size": 6})
    changing.change(date="Friday")
    fill(book, 2, party_size=6)
    taken, ask = "That time was just taken.", "Apologise, and offer another time."
    assert refusal(new.hold) == (f"{taken} Nothing is held or booked.", ask, Stage.CHOOSING)
    stands = f"{taken} The reservation stands as it was."
    assert refusal(changing.hold) == (stands, ask, Stage.CHANGING)


def test_pacing_refuses_a_new_hold_but_not_the_confirm_of_a_live_one(open_book, house_file):
    paced = open_book(**house_file(PACED))
    holding, late = Caller(paced), Caller(paced)
    late.find(**OKAFOR)
    revision = holding.find_and_hold()
    terms = Terms(FRIDAY, time(19, 30), 4, "Insisted")
    paced.write("stand", lambda desk: staff.add(desk, terms, overrides=["Pacing"]))
    assert "just taken" in refusal(late.hold)[0]
    assert holding.confirm(revision).status == "booked"


def test_a_change_that_staff_overtook_goes_back_to_the_reservation(book):
    booking = Caller(book).reserve()
    caller = verified(book, booking)
    caller.change(time="6 PM")
    edit(book, booking, party_size=3)
    fact, ask, then = refusal(caller.hold)
    assert "It is now a table for 3" in fact and "Tell the caller" in ask
    assert then is Stage.RESERVATION


def since(what):
    return f"That reservation has since {what}.", OFFER_A_PERSON, None


def test_an_old_confirm_follows_its_booking_through_the_evening(book, clock):
    caller = Caller(book)
    booking = caller.reserve(date="today", time="5 PM")
    clock.advance(minutes=45)
    at_the_stand(book, staff.seat, booking)
    assert caller.confirm(1).status == "seated"
    at_the_stand(book, staff.finish, booking)
    assert refusal(caller.confirm, 1) == since("passed")


def test_an_old_confirm_says_what_staff_have_done_since(book):
    caller = Caller(book)
    renamed, other = caller.reserve(), caller.reserve(date="Sunday")
    assert [caller.confirm(revision).id for revision in (1, 2)] == [renamed.id, other.id]
    edit(book, renamed, name="Ben Bell")
    assert refusal(caller.confirm, 1) == since("been changed elsewhere")

    caller = verified(book, other)
    cancelled = caller.confirm_cancel(caller.request_cancel())
    at_the_stand(book, staff.undo, cancelled, cancelled.version)
    assert refusal(caller.confirm_cancel, 1) == since("been put back by staff")
