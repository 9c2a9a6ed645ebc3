"""Verifying, changing and cancelling."""

from contextlib import suppress
from datetime import time

import pytest

import reservations
from pennyhost.book import proof
from pennyhost.book.call import errands, requests
from pennyhost.book.call.state import Purpose
from pennyhost.book.refusals import PolicyError
from pennyhost.ledger.bookings import HISTORY
from tests.book.caller import Caller, fill, refused, times, verified
from tests.restaurant import CALLER, OKAFOR, booked, rows

pytestmark = pytest.mark.both_engines


@pytest.fixture
def booking(book):
    return Caller(book, CALLER).reserve()


def miss(caller, code, name):
    with pytest.raises(PolicyError) as refusal:
        caller.verify(code, name)
    return refusal.value.reason.name, *refusal.value.values


def test_every_miss_is_answered_alike(book, booking):
    guesses = [(booking.code, "Bell"), ("AAAAAA", "Okafor"), ("AAAAAA", "Bell")]
    assert len({miss(Caller(book), *guess) for guess in [*guesses, (booking.code, "Ada")]}) == 1


def test_three_different_misses_lock_the_call_for_good(book, booking):
    caller = Caller(book)
    for name in ("Bell", "Cole"):
        assert miss(caller, booking.code, name) == ("NO_MATCH",)
        caller.start()
    caller.verify(booking.code)
    caller.do(errands.begin, Purpose())
    assert miss(caller, booking.code, "Dunn") == ("LOCKED",)
    caller.start()
    assert miss(caller, booking.code, "Okafor") == ("LOCKED",)
    with refused("LOCKED"):
        caller.do(errands.begin, Purpose())
    assert Caller(book).verify(booking.code) == booking


def test_a_retried_miss_and_a_garbled_code_cost_no_attempt(book, booking):
    caller = Caller(book)
    for code in ["AAAAAA", "a a a a a a", "AAAAAA", "K7Q", "hello there", "CCCCCC", "CCCCCC"]:
        miss(caller, code, "Okafor")
    assert caller.verify(booking.code) == booking


@pytest.mark.parametrize(
    "attempt",
    [
        lambda caller: caller.request_cancel(),
        lambda caller: caller.change(time="6 PM"),
        lambda caller: caller.do(requests.add_note, "birthday"),
        lambda caller: caller.do(requests.running_late, 5),
        lambda caller: caller.do(requests.save_contact, "555 555 0199"),
    ],
)
def test_nothing_is_done_without_this_calls_own_proof(book, booking, attempt):
    verified(book, booking)
    with refused("NO_PROOF"):
        attempt(Caller(book, CALLER))
    assert rows(book) == [booking]


@pytest.mark.parametrize(
    "then",
    [
        lambda caller: caller.do(errands.begin, Purpose()),
        lambda caller: caller.start(),
        lambda caller: caller.verify("AAAAAA"),
    ],
)
def test_a_new_task_or_a_miss_drops_the_proof_and_the_proposal(book, booking, then):
    caller = verified(book, booking)
    revision = caller.request_cancel()
    with suppress(PolicyError):
        then(caller)
    with refused("NO_PROPOSAL"):
        caller.confirm_cancel(revision)
    with refused("NO_PROOF"):
        caller.request_cancel()


def test_a_staged_cancellation_does_not_carry_over_to_another_reservation(book, booking):
    twin = Caller(book).reserve()
    caller = verified(book, booking)
    revision = caller.request_cancel()
    caller.verify(twin.code)
    with refused("NO_PROPOSAL"):
        caller.confirm_cancel(revision)


def test_cancelling_is_staged_then_confirmed_once_by_revision(book, booking):
    caller = verified(book, booking)
    assert caller.request_cancel() == caller.request_cancel() == 1
    with refused("OLD_REVISION"):
        caller.confirm_cancel(2)
    with refused("NO_PROPOSAL"):
        caller.confirm(1)
    assert booked(book) == [booking]
    assert caller.confirm_cancel(1) == caller.confirm_cancel(1)
    assert [event.what for event in rows(book, HISTORY)] == ["booked", "cancelled"]
    with refused("CANCELLED"):
        caller.request_cancel()
    with refused("NO_PROPOSAL"):
        caller.confirm(1)


def test_confirm_cancel_commits_no_other_kind_of_proposal(book, booking):
    caller = verified(book, booking)
    caller.change(time="6 PM")
    with refused("NO_PROPOSAL"):
        caller.confirm_cancel(caller.hold().revision)
    assert booked(book) == [booking]


def test_backing_out_voids_the_cancellation(book, booking):
    caller = verified(book, booking)
    revision = caller.request_cancel()
    assert caller.do(reservations.keep_reservation) == booking
    with refused("NO_PROPOSAL"):
        caller.confirm_cancel(revision)


def test_a_past_booking_cannot_be_cancelled(book, booking, clock):
    caller = verified(book, booking)
    clock.advance(seconds=booking.starts - clock().timestamp() - 1)
    revision = caller.request_cancel()
    clock.advance(seconds=1)
    with refused("BEGUN"):
        caller.confirm_cancel(revision)
    with refused("BEGUN"):
        caller.request_cancel()
    assert booked(book) == [booking]


def test_an_old_confirm_never_reports_a_cancelled_booking_as_booked(book):
    caller = Caller(book)
    other = verified(book, caller.reserve())
    other.confirm_cancel(other.request_cancel())
    with refused("OVERTAKEN", status="cancelled"):
        caller.confirm(1)


def test_a_change_keeps_the_code_and_everything_not_mentioned(book, booking):
    caller = verified(book, booking)
    assert caller.change().missing == []
    caller.change(time="6 PM")
    caller.change(party_size=2)
    revision = caller.hold().revision
    assert booked(book) == [booking]
    changed = caller.confirm(revision)
    assert rows(book) == [changed] == [caller.confirm(revision)]
    assert (changed.code, changed.day, changed.phone) == (booking.code, booking.day, CALLER)
    assert (changed.time, changed.party_size, changed.tables) == (time(18), 2, ("T1",))
    assert [event.what for event in rows(book, HISTORY)] == ["booked", "changed"]


def test_a_held_change_reserves_both_seatings_and_never_blocks_itself(book):
    fill(book, 1, party_size=6, time="6:30 PM")
    fill(book, 1, party_size=6, time="8 PM")
    fill(book, 1, party_size=6, time="5 PM")
    caller = verified(book, Caller(book).reserve(party_size=6, time="6:30 PM"))
    assert times(caller.change(time="7 PM"))[0] == "19:00"
    revision = caller.hold().revision
    assert times(Caller(book).find(**OKAFOR | {"party_size": 6})) == ["20:30", "17:00"]
    caller.confirm(revision)
    assert times(Caller(book).find(**OKAFOR | {"party_size": 6})) == ["20:30", "17:30", "17:00"]


def test_a_search_after_verifying_is_a_new_booking_and_not_a_change(book, booking):
    second = verified(book, booking).reserve(date="Saturday")
    assert booked(book) == [booking, second]


def test_a_change_over_the_limit_is_refused_and_the_booking_stands(book, booking):
    with refused("PARTY_TOO_LARGE"):
        verified(book, booking).change(party_size=7)
    assert rows(book) == [booking]


def test_a_name_or_a_size_can_change_when_it_is_too_late_to_book(book, clock):
    booking = Caller(book).reserve(date="today", time="5 PM")
    clock.advance(minutes=40)
    caller = verified(book, booking)
    for said in ({"name": "Ben Bell"}, {"party_size": 3}):
        caller.change(**said)
        changed = caller.confirm(caller.hold().revision)
    assert (changed.name, changed.party_size, changed.time) == ("Ben Bell", 3, time(17))


def test_a_new_name_shuts_out_a_call_that_verified_with_the_old_one(book, booking):
    earlier, renamer = verified(book, booking), verified(book, booking)
    renamer.change(name="Ben Bell")
    renamer.confirm(renamer.hold().revision)
    with refused("NO_PROOF"):
        earlier.do(proof.proven)
    assert renamer.do(proof.proven).name == "Ben Bell"


@pytest.mark.parametrize("elsewhere", ["changed", "cancelled"])
@pytest.mark.parametrize("pending", ["change", "cancellation"])
def test_a_proposal_is_void_once_the_booking_moves_elsewhere(book, booking, pending, elsewhere):
    slow, quick = verified(book, booking), verified(book, booking)
    if pending == "change":
        slow.change(time="5 PM")
        slow.hold()
    else:
        slow.request_cancel()
    if elsewhere == "changed":
        quick.change(time="8 PM")
        after = quick.confirm(quick.hold().revision)
    else:
        after = quick.confirm_cancel(quick.request_cancel())
    assert rows(book) == [after]
    with refused("CHANGED_ELSEWHERE" if elsewhere == "changed" else "CANCELLED"):
        (slow.confirm if pending == "change" else slow.confirm_cancel)(1)
    assert rows(book) == [after]


def test_brackets_do_not_pass_many_guesses_off_as_one(book, booking):
    caller, names = Caller(book), ["Bell", "Cole", "Dunn", "Okafor"]
    for guess in names:
        reason, *_ = miss(
            caller, booking.code, " ".join(n if n == guess else f"({n})" for n in names)
        )
    assert reason == "LOCKED"
