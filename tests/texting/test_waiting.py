"""A waiting party, from joining to its booking."""

from datetime import time

import pytest

from pennyhost.book import entries, waitlist
from pennyhost.book.staff import actions
from pennyhost.book.staff.overrides import StaffError
from pennyhost.book.terms import Terms
from pennyhost.ledger.waitlist import WAITLIST, Wait
from pennyhost.seating.floor import Plan
from tests.book.caller import Caller, fill, refused, verified
from tests.restaurant import CALLER, FRIDAY, OKAFOR, another_number, booked, rows
from tests.sheets.files import bring
from tests.stand.visits import add, do, reread

CALLBACK = "+15555550155"


def join(caller, phone=CALLBACK, notes="nut allergy", **said):
    caller.do(lambda call: setattr(call.state, "notes", notes))
    wait = caller.join(phone, **OKAFOR | {"party_size": 6} | said)
    caller.do(lambda call: setattr(call.state, "notes", ""))
    return wait


@pytest.fixture
def caller(book):
    fill(book, 2, party_size=6)
    join(caller := Caller(book, CALLER))
    return caller


def waiting(book):
    return len(do(book, waitlist.live))


@pytest.mark.both_engines
@pytest.mark.parametrize("route", ["same call", "new call", "stand", "stand by name", "after Done"])
def test_a_booking_on_any_terms_takes_the_entry_and_its_notes(book, caller, route):
    if route == "after Done":
        do(book, waitlist.remove, 1)
    if "call" in route:
        caller = caller if route == "same call" else Caller(book, CALLER)
        caller.reserve(party_size=3, time="5 PM", name="Mrs Okafor")
    else:
        add(book, size=3, at="17:00", day=FRIDAY, phone="" if "name" in route else CALLBACK)
    assert (waiting(book), booked(book)[-1].notes) == (0, "nut allergy")
    with pytest.raises(StaffError, match="has been booked"):
        do(book, waitlist.put_back, 1)


def test_an_imported_booking_takes_the_entry_too(book, caller):
    bring(book, {"date": str(FRIDAY), "time": "17:00", "name": "A. Okafor", "phone": CALLBACK})
    assert (waiting(book), booked(book)[-1].notes) == (0, "nut allergy")


def test_a_party_with_a_table_waits_until_it_has_the_better_time(book):
    first, _ = fill(book, 2, party_size=6)
    booking = Caller(book, CALLER).reserve(party_size=6, time="5 PM")
    join(Caller(book, CALLER))
    do(book, actions.cancel, first.id)
    for at, still_waiting in (("5:30 PM", 1), ("7:30 PM", 0)):
        caller = verified(book, booking)
        caller.change(time=at)
        caller.confirm(caller.hold().revision)
        assert waiting(book) == still_waiting


def test_other_parties_and_other_nights_leave_it_waiting(book, caller):
    Caller(book, CALLER).reserve(name="Bo Lee")
    Caller(book, CALLER).reserve(date="Saturday")
    Caller(book, "").reserve()
    assert waiting(book) == 1 and not any(booking.notes for booking in booked(book))


def test_notes_survive_a_correction_and_follow_to_the_booking(book, caller):
    join(caller, notes="", time="7 PM")
    caller.do(waitlist.add_note, "wheelchair")
    Caller(book).do(waitlist.add_note, "a cake for someone else")
    booking = add(book, size=2, day=FRIDAY, phone=CALLBACK, notes="window")
    caller.do(waitlist.add_note, "cake")
    assert reread(book, booking).notes == "window; nut allergy; wheelchair; cake"


def test_the_cap_goes_by_the_calling_number(book, caller):
    for _ in range(3):
        join(Caller(book, CALLER), another_number())
    with refused("WAITS_AT_CAP"):
        join(Caller(book, CALLER), another_number())
    join(Caller(book), CALLER)
    assert waiting(book) == 5


def test_a_wait_counts_until_its_time_has_passed(book, clock, caller):
    clock.now = clock.now.replace(day=5, hour=19, minute=45)
    assert waiting(book) == 1
    clock.advance(minutes=1)
    assert waiting(book) == 0


def test_a_party_put_back_has_its_old_place(book, clock, caller):
    join(Caller(book), another_number(), name="Bo Lee")
    do(book, waitlist.remove, 1)
    clock.advance(hours=1)
    do(book, actions.cancel, booked(book)[0].id)
    assert [wait.id for wait in do(book, waitlist.removed)] == [1]
    do(book, waitlist.put_back, 1)
    assert [wait.room_at for wait in rows(book, WAITLIST)] == [time(19, 30), None]


@pytest.mark.parametrize(
    ("at", "size", "area", "waits_on"),
    [
        (time(0), 2, "patio", False),
        (time(22), 2, "patio", True),
        (time(0), 2, "", True),
        (time(0), 3, "patio", True),
    ],
)
def test_a_booking_just_in_case_ends_only_a_wait_for_that_very_table(
    open_book, house_file, at, size, area, waits_on
):
    patio = '[[areas]]\nname = "patio"\ntables = ["T6"]\n'
    book = open_book(**house_file(('"20:30"', '"01:00"'), more=patio))
    wait = Wait(FRIDAY, time(23), time(0, 30), 2, "Bo Lee", CALLER, "", "call", 0, area="patio")
    do(book, lambda uow: WAITLIST.add(uow.tx, wait))
    made = Terms(FRIDAY, at, size, "Bo Lee", area), Plan(("T6",), {})
    do(book, entries.enter, *made, just_in_case=True, phone=CALLER, source="phone")
    assert waiting(book) == waits_on
