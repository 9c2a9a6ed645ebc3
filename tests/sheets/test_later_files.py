"""A later file updates what an earlier one brought, and either can be taken back."""

from datetime import time

import pytest

from pennyhost.book import entries, short_writes
from pennyhost.book.importing import batching
from pennyhost.book.importing.taking_back import take_back
from pennyhost.book.staff import actions
from pennyhost.book.upkeep.forgetting import forget, traces_of
from pennyhost.ledger.bookings import HISTORY
from pennyhost.ledger.imports import REPLACED
from pennyhost.ledger.inbox import INBOX, Item
from pennyhost.ledger.waitlist import WAITLIST, Wait
from tests.restaurant import CALLER, FRIDAY, ring_and_verify, rows
from tests.sheets.files import bring, exported, load, past

ADA = {"code": "OT-1001", "phone": CALLER}


def in_penny(book, action, *given):
    book.write("stand", lambda uow: action(uow, *given))


def note(uow, booking):
    entries.amend(uow, booking, "edited", notes="Regular")


@pytest.mark.both_engines
@pytest.mark.parametrize(
    ("change", "field", "value"),
    [
        ({"time": "18:00"}, "time", time(18)),
        ({"date": "2027-03-06"}, "day", FRIDAY.replace(day=6)),
        ({"size": "6"}, "tables", ("T7",)),
        ({"status": "Cancelled"}, "status", "cancelled"),
        ({"name": "Ada Bell", "time": "18:00"}, "name", "Ada Bell"),
        ({"phone": "555-555-0199"}, "phone", "+15555550199"),
        ({"Allergy": "nuts"}, "notes", "Old code: OT-1001\nAllergy: nuts"),
    ],
)
def test_an_update_is_foretold_made_once_and_taken_back(book, change, field, value):
    bring(book, ADA)
    [before] = rows(book)
    dry = bring(book, ADA | change, dry_run=True)
    [(_, was, now)] = dry.changes
    assert (getattr(was, field), getattr(now, field)) == (getattr(before, field), value)
    assert ("To be updated: 1." in dry.summary, rows(book)) == (True, [before])
    report = bring(book, ADA | change)
    [after] = rows(book)
    assert (report.added, report.updated, getattr(after, field)) == (0, 1, value)
    assert (after.code, len(rows(book, HISTORY))) == (before.code, 2)
    assert bring(book, ADA | change).already == 1
    assert take_back(book, report.number).restored == 1
    assert [b._replace(version=1) for b in rows(book)] == [before]


def test_a_booking_that_penny_has_changed_is_left_and_the_preview_says_so(book):
    bring(book, ADA)
    in_penny(book, note, rows(book)[0])
    before = rows(book)
    report = bring(book, ADA | {"date": "2027-03-06"})
    assert (report.added, report.left, rows(book)) == (0, 1, before)
    assert [(was.day.day, now.day.day) for _, was, now in report.differing] == [(5, 6)]
    assert "has been changed in Penny, which is left as it is (row 2)" in report.remarks[0]


def test_so_is_one_that_changes_between_the_check_and_the_write(book):
    bring(book, ADA)

    def cancel(stage, *_):
        if stage == "Finding tables":
            in_penny(book, actions.cancel, rows(book)[0].id)

    report = bring(book, ADA | {"time": "18:00"}, progress=cancel)
    assert (report.updated, report.left, rows(book)[0].time) == (0, 1, time(19, 30))


def test_a_later_file_erases_nothing_that_it_lacks(book):
    bring(book, ADA | {"Allergy": "nuts"})
    bring(book, {"code": "OT-1001", "time": "18:00", "notes": "Window"})
    assert [(b.phone, b.notes) for b in rows(book)] == [
        (CALLER, "Allergy: nuts\nOld code: OT-1001\nWindow")
    ]


def test_an_earlier_file_run_again_undoes_nothing(book):
    bring(book, ADA)
    bring(book, ADA | {"status": "Cancelled", "time": "18:00"})
    assert (bring(book, ADA).left, rows(book)[0].time) == (1, time(18))


def test_with_no_number_a_booking_only_gains_notes(book):
    bring(book, {"Allergy": "nuts"}, answers={"keep:Allergy": "no"})
    assert bring(book, {"Allergy": "nuts", "status": "Cancelled"}).updated == 1
    assert [(b.status, b.notes) for b in rows(book)] == [("booked", "Allergy: nuts")]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"code": "1001"}, {"code": "1001", "name": "Bo Orr", "size": "2"}),
        ({"code": "1"}, {"code": "1", "name": "Bo Orr"}),
        ({"code": "1"}, {"code": "1", "date": "2027-03-12"}),
        ({"code": "1001", "date": "2026-03-06"}, {"code": "1001"}),
    ],
)
def test_a_number_that_is_used_again_overwrites_nothing(book, first, second):
    bring(book, first)
    [before] = rows(book)
    report = bring(book, second)
    assert (report.added, rows(book)[0]) == (1, before)
    assert "for another guest or visit" in report.remarks[0]


@pytest.mark.parametrize(("code", "others"), [("WEB", 0), ("PROMO2027", 3)])
def test_a_code_that_is_no_bookings_own_moves_nothing(book, code, others):
    bring(book, {"code": code}, *({"code": code, "name": f"G {n}"} for n in range(others)))
    report = bring(book, {"code": code, "date": "2027-03-12"})
    assert (report.added, report.updated) == (1, 0)


def test_a_table_that_the_file_frees_goes_to_its_next_row(book):
    six = [{"code": f"R{n}00", "name": f"Six {n}", "size": "6"} for n in range(3)]
    bring(book, *six[:2])
    assert not bring(book, six[2], six[0] | {"status": "Cancelled"}).misfits
    assert (rows(book)[2].tables, rows(book, INBOX)) == (("T7",), [])


def test_a_forgotten_guest_is_gone_from_imports_and_no_later_file_brings_them_back(book):
    bring(book, ADA)
    second = bring(book, ADA | {"time": "18:00"})
    forget(book, traces_of(book, CALLER))
    assert not bring(book, ADA | {"date": "2027-03-06"}).added
    assert not take_back(book, second.number).restored
    assert b"Okafor" not in exported(book) and not rows(book, REPLACED)


@pytest.mark.both_engines
def test_taking_back_removes_all_but_what_has_changed(book, monkeypatch):
    monkeypatch.setattr(short_writes, "TURN_SECONDS", 0)
    load(book, past(3))
    file = [{"name": f"Guest {n}", "size": "6"} for n in range(batching.BATCH_ROWS + 2)]
    report = bring(book, *file)
    changed, asked_about = rows(book)[-2:]
    in_penny(book, note, changed)
    message = Item("message", 0, booking_id=asked_about.id)
    in_penny(book, lambda uow: INBOX.add(uow.tx, message))
    before = rows(book)
    dry = take_back(book, report.number, dry_run=True)
    assert rows(book) == before
    taken = take_back(book, report.number)
    assert (taken.removed, taken.kept) == (dry.removed, dry.kept) == (len(file) - 2, 2)
    assert [b.id for b in taken.some_kept] == [changed.id, asked_about.id]
    # Those that stay now have tables, so their warnings go too.
    assert [b.tables for b in rows(book)[3:]] == [("T7",), ("T8",)]
    assert [item.kind for item in rows(book, INBOX)] == ["message"]
    assert not take_back(book, report.number).removed
    assert bring(book, *file).added == len(file) - 2


def test_imports_are_taken_back_from_the_last_to_the_first(book):
    numbers = [bring(book, ADA | {"time": at}).number for at in ("17:00", "18:00", "19:00")]
    assert [take_back(book, number).kept for number in numbers[:2]] == [1, 1]
    take_back(book, numbers[2])
    assert rows(book)[0].time == time(18)
    assert [take_back(book, number).kept for number in numbers[1::-1]] == [0, 0]
    assert not rows(book)


def test_a_party_that_the_import_took_off_the_waitlist_waits_again(book):
    wait = Wait(FRIDAY, time(19), time(20), 4, "Ada Okafor", CALLER, "", "call", 0, notes="nuts")
    in_penny(book, lambda uow: WAITLIST.add(uow.tx, wait))
    report = bring(book, ADA)
    assert (rows(book, WAITLIST)[0].status, "nuts" in rows(book)[0].notes) == ("done", True)
    assert take_back(book, report.number).removed == 1
    assert [(w.status, w.booking_id) for w in rows(book, WAITLIST)] == [("waiting", None)]


def test_a_caller_cannot_change_a_booking_that_is_taken_back_during_the_call(line):
    report = bring(line.book, {"code": "K7QP4M"})
    call = ring_and_verify(line, "K7QP4M")
    call.use("change_reservation", time="6 PM")
    take_back(line.book, report.number)
    call.force("confirm_booking", revision=1)
    assert not rows(line.book)
