"""Hold, read back, confirm: a booking happens once, and only as the caller heard it."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import time

import pytest

from pennyhost.book import entries
from pennyhost.book.availability import Night
from pennyhost.book.refusals import PolicyError
from pennyhost.book.terms import Terms
from pennyhost.book.upkeep import housekeeping
from pennyhost.house.values import CODE_ALPHABET
from pennyhost.ledger.bookings import BOOKINGS, HISTORY
from pennyhost.ledger.inbox import INBOX
from pennyhost.ledger.transaction import LedgerError
from tests.book.caller import Caller, fill, refused, verified
from tests.restaurant import CALLER, FRIDAY, OKAFOR, booked, rows

pytestmark = pytest.mark.both_engines
SIX = OKAFOR | {"party_size": 6}


def test_a_confirmed_booking_has_a_code_the_callers_number_and_a_history(book):
    caller = Caller(book, CALLER)
    booking = caller.reserve()
    assert rows(book) == [booking]
    assert Terms.of(booking) == Terms(FRIDAY, time(19, 30), 4, "Ada Okafor")
    assert (booking.phone, booking.tables, booking.ends - booking.starts) == (CALLER, ("T4",), 5400)
    assert len(booking.code) == 6 and set(booking.code) <= set(CODE_ALPHABET)
    assert [(e.what, e.actor) for e in rows(book, HISTORY)] == [("booked", f"call {caller.id}")]


def test_a_code_is_never_given_twice(book, monkeypatch):
    codes = iter(["HHHHHH", "HHHHHH", "CCCCCC"])
    monkeypatch.setattr("pennyhost.book.codes.random_code", lambda: next(codes))
    assert [booking.code for booking in fill(book, 2)] == ["HHHHHH", "CCCCCC"]


def test_a_hold_keeps_others_off_until_it_expires(book, clock):
    fill(book, 1, party_size=6)
    late = Caller(book)
    late.find(**SIX)
    Caller(book).find_and_hold(party_size=6)
    clock.advance(minutes=4, seconds=59)
    with refused("TAKEN"):
        late.hold()
    clock.advance(seconds=1)
    assert late.hold().terms.time == time(19, 30)


def test_hanging_up_frees_the_table_and_ends_the_calls_powers(book):
    caller = Caller(book)
    revision = caller.find_and_hold()
    caller.hang_up()
    with refused("ENDED"):
        caller.confirm(revision)
    assert rows(book) == []


def test_a_call_whose_hang_up_never_came_is_swept_away(book, clock):
    caller = Caller(book)
    caller.reserve()
    caller.find_and_hold()
    abandoned = housekeeping.AbandonedCalls(book, lambda: clock().timestamp())
    for minutes, statuses, ended in [(0, 2, False), (119, 2, False), (1, 1, True)]:
        clock.advance(minutes=minutes)
        abandoned.end()
        with book.read() as uow:
            [(state, outcome)] = uow.tx.rows("SELECT state, outcome FROM calls")
        assert (len(rows(book)), state is None, outcome == "booked") == (statuses, ended, ended)


def test_holding_what_is_held_keeps_its_revision_and_its_expiry(book, clock):
    caller = Caller(book)
    assert caller.find_and_hold() == 1
    before = rows(book)
    clock.advance(minutes=1)
    assert (caller.hold().revision, rows(book)) == (1, before)
    assert caller.hold(2).revision == 2
    assert [hold.time for hold in rows(book)] == [time(19)]


def test_confirming_twice_books_once(book):
    caller = Caller(book)
    revision = caller.find_and_hold()
    assert caller.confirm(revision) == caller.confirm(revision)
    assert len(rows(book)) == 1


def test_four_processes_confirming_at_once_get_the_same_booking(open_book):
    first = Caller(open_book())
    revision = first.find_and_hold()
    twins = [Caller(open_book(), first.number, first.id) for _ in range(4)]
    with ThreadPoolExecutor(4) as threads:
        results = set(threads.map(lambda twin: twin.confirm(revision), twins))
    assert results == set(rows(first.book)) and len(results) == 1


def test_the_database_itself_refuses_a_second_booking_from_one_proposal(book):
    twin = Caller(book).reserve()._replace(code="AAAAAA")
    with pytest.raises(LedgerError):
        book.write("test", lambda uow: BOOKINGS.add(uow.tx, twin))


def race_for_the_last_table(books, attempt):
    fill(books[0], 1, party_size=6)
    with ThreadPoolExecutor(len(books)) as threads:
        list(threads.map(attempt, books))
    return len(booked(books[0])) - 1


def test_of_callers_racing_for_the_last_table_one_wins(open_book):
    together = threading.Barrier(4)

    def attempt(book):
        caller = Caller(book)
        assert caller.find(**SIX).as_asked
        together.wait()
        with suppress(PolicyError):
            caller.confirm(caller.hold().revision)

    assert race_for_the_last_table([open_book() for _ in range(4)], attempt) == 1


def test_control_the_race_is_real_when_the_check_is_made_outside_the_lock(open_book):
    together = threading.Barrier(4)
    terms = Terms(FRIDAY, time(19, 30), 6, "Okafor")

    def attempt(book):
        with book.read() as uow:
            night = Night(uow, FRIDAY)
            plan = night.floor.seat(6, *night.span(terms.time, 6))
        together.wait()
        book.write("test", lambda uow: entries.enter(uow, terms, plan, source="test"))

    assert race_for_the_last_table([open_book() for _ in range(4)], attempt) == 4


def test_a_stale_revision_gets_nothing_and_leaves_the_proposal_standing(book):
    caller = Caller(book)
    caller.find_and_hold()
    caller.hold(2)
    for wrong in (1, 3):
        with refused("OLD_REVISION"):
            caller.confirm(wrong)
    assert booked(book) == []
    assert caller.confirm(2).time == time(19)


def test_another_call_cannot_confirm_it(book):
    revision = Caller(book, CALLER).find_and_hold()
    with refused("NO_PROPOSAL"):
        Caller(book, CALLER).confirm(revision)
    assert booked(book) == []


@pytest.mark.parametrize(
    "correction",
    [
        lambda caller: caller.find(party_size=8),
        lambda caller: caller.find(party_size=2),
        lambda caller: caller.find(date="Monday"),
        lambda caller: caller.find(time="banana"),
        lambda caller: caller.find(time="banana", name="Bell"),
        lambda caller: caller.find(time="6 PM", name="Bell"),
        lambda caller: caller.find(date="Saturday", name="Bell"),
        lambda caller: caller.find(**SIX),
        lambda caller: caller.change(time="6 PM"),
        lambda caller: caller.hold(4),
        lambda caller: caller.hold(0),
    ],
)
def test_any_correction_even_a_refused_one_voids_the_proposal(book, correction):
    caller = Caller(book)
    revision = caller.find_and_hold(party_size=6)
    with suppress(PolicyError):
        correction(caller)
    with refused("NO_PROPOSAL"):
        caller.confirm(revision)
    assert rows(book) == []


def test_a_refused_correction_voids_the_options_too(book):
    caller = Caller(book)
    caller.find(**SIX)
    with refused("PARTY_TOO_LARGE"):
        caller.find(party_size=8)
    with refused("NO_SUCH_OPTION"):
        caller.hold()


@pytest.mark.parametrize("said", [{}, OKAFOR, OKAFOR | {"time": "7 PM"}])
def test_fixing_only_the_name_keeps_the_table_under_a_new_revision(book, said):
    caller = Caller(book)
    caller.find(**OKAFOR)
    caller.hold(2)
    [hold] = rows(book)
    for _ in range(2):
        assert caller.find(**said | {"name": "Ada Okonkwo"}).revision == 2
    assert rows(book) == [hold]
    with refused("OLD_REVISION"):
        caller.confirm(1)
    assert Terms.of(caller.confirm(2)) == Terms(FRIDAY, time(19), 4, "Ada Okonkwo")


def test_a_confirm_after_the_hold_lapsed_succeeds_only_if_the_seating_still_fits(book, clock):
    lucky, unlucky = Caller(book), Caller(book)
    for caller in (lucky, unlucky):
        caller.find_and_hold(party_size=6)
    clock.advance(minutes=6)
    fill(book, 1, party_size=6)
    assert lucky.confirm(1).status == "booked"
    with refused("TAKEN"):
        unlucky.confirm(1)
    assert len(booked(book)) == 2


def test_only_a_live_hold_outlasts_the_notice(book, clock):
    clock.advance(minutes=14)
    prompt, slow, undecided = Caller(book), Caller(book), Caller(book)
    for caller in (prompt, slow):
        caller.find_and_hold(date="today", time="5 PM")
    undecided.find(**OKAFOR | {"date": "today", "time": "5 PM"})
    clock.advance(minutes=2)
    assert prompt.confirm(1).time == time(17)
    with refused("NOT_OPEN"):
        undecided.hold()
    clock.advance(minutes=4)
    with refused("NOT_OPEN"):
        slow.confirm(1)


def test_a_stricter_house_is_obeyed_at_the_confirm(open_book, house_file):
    caller = Caller(open_book())
    revision = caller.find_and_hold(party_size=6)
    caller.book = open_book(**house_file(("largest_party = 6", "largest_party = 4")))
    with refused("PARTY_TOO_LARGE"):
        caller.confirm(revision)


def test_one_phone_cannot_take_the_evening(book):
    mine = [Caller(book, CALLER).reserve(party_size=2) for _ in range(3)]
    Caller(book, CALLER).find_and_hold()
    with refused("AT_CAP"):
        Caller(book, CALLER).reserve()
    owner = verified(book, mine[0])
    owner.number = CALLER
    owner.change(time="6 PM")
    assert owner.confirm(owner.hold().revision).time == time(18)
    owner.confirm_cancel(owner.request_cancel())
    assert Caller(book, CALLER).reserve().status == "booked"


def test_one_withheld_call_cannot_either_but_the_next_can_book(book):
    caller = Caller(book, "")
    for _ in range(4):
        caller.reserve(party_size=2)
    with refused("AT_CAP"):
        caller.reserve()
    assert Caller(book, "").reserve().phone == ""


def test_past_bookings_do_not_count_towards_the_cap(book, clock):
    for _ in range(4):
        Caller(book, CALLER).reserve(party_size=2, date="today")
    clock.advance(days=1)
    assert Caller(book, CALLER).reserve().status == "booked"


def test_a_likely_duplicate_is_booked_and_flagged_for_staff(book):
    first = Caller(book, CALLER).reserve()
    Caller(book).reserve(time="5 PM")
    Caller(book, CALLER).reserve(date="Saturday")
    assert rows(book, INBOX) == []
    same_phone = Caller(book, CALLER).reserve(time="5 PM", name="Bell")
    same_name = Caller(book).reserve(time="8 PM", name="ADA OKAFOR")
    flagged = rows(book, INBOX)
    assert [(i.kind, i.booking_id) for i in flagged] == [
        ("duplicate", same_phone.id),
        ("duplicate", same_name.id),
    ]
    assert all(first.code in item.body for item in flagged)


def test_demo_data_goes_only_into_an_empty_book(book, clock):
    clock.advance(days=3)  # two days on is a Monday, when the house is closed
    for _ in range(2):
        book.write("demo", housekeeping.add_demo_booking)
    [demo] = rows(book)
    assert (demo.code, demo.name, demo.party_size) == ("K7QP4M", "Maria Rivera", 4)
    assert (demo.day - clock().date()).days == 3
