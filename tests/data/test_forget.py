from dataclasses import replace
from datetime import time
from functools import partial
from pathlib import Path

import pytest

from pennyhost.book import history
from pennyhost.book.importing import file_in_hand
from pennyhost.book.staff import actions, closing
from pennyhost.book.terms import Terms
from pennyhost.book.upkeep import forgetting
from pennyhost.ledger.bookings import HISTORY
from pennyhost.ledger.engines import watch
from pennyhost.ledger.migrate import tables
from pennyhost.ledger.outbox import OUTBOX
from pennyhost.ledger.questions import QUESTIONS, Question
from pennyhost.ledger.safekeeping.erasure import FORGOTTEN
from tests.data.books import everything, leave_message, messages
from tests.fake_signalwire import FakeSignalWire, eventually
from tests.restaurant import FRIDAY, book_by_phone, booked, ring_and_verify, rows
from tests.sheets.files import load

pytestmark = pytest.mark.both_engines

HERS, HER_OFFICE, HIS = "+12025550143", "+12025550177", "+12025550188"
DETAILS = ("okafor", "5550143", "555-0143", "shellfish", "umbrella", "5550177")
# Every text column of every table. Before adding one here, teach erasure.py about it if it
# can hold a guest's details, and add it to docs/server/data.md.
ERASED = {
    "bookings": "name name_key phone text_to notes language",
    "calls": "caller state summary language",
    "history": "detail changes",
    "import_batches": "bookings",  # unpacked first
    "import_updates": "day time name phone status tables notes area language",
    "imported": "confirmation",
    "uploads": "name answers stage outcome",
    "upload_parts": "bytes",
    "inbound": "number reply",
    "inbox": "name phone body language",
    "outbox": "number body about secret language",
    "questions": "call_id words",
    "waitlist": "name phone text_to notes language",
}
KEPT = {
    "bookings": "code status day time tables source call_id area agreed_time",
    "bulletins": "day notice wordings",
    "calls": "id outcome",
    "closures": "day service",
    "history": "actor what floor",
    "imported": "day",
    "imports": "name digest",
    "inbound": "message_id kind",
    "inbox": "kind day time call_id asked",
    "forgotten": "place row_id",
    "houses": "digest source first_night next_night text",
    "stand_devices": "id session address",
    "lookups": "call_id",
    "upkeep": "place backup_day backup_failure",
    "login_tries": "address",
    "migrations": "",
    "opt_outs": "number",
    "outbox": "kind status news",
    "pulse": "",
    "sent_forms": "token",
    "turnaways": "day time call_id",
    "waitlist": "status day earliest latest room_at call_id offer_code offer_at area",
    "web_acts": "kind visit address mark",  # keyed hashes, which go with their booking's guest
}


@pytest.fixture
def line(open_line, cleanup):
    fake = cleanup.enter_context(FakeSignalWire())
    return open_line(**fake.settings, PENNY_STAFF_SMS="+15555550109")


@pytest.fixture
def code(line):
    """Ada Okafor has left her details everywhere, and Bo Chen is another guest."""
    call, code = book_by_phone(line, HERS)
    call.force("add_note", note="Allergic to shellfish")
    call.force("send_confirmation_text")
    call.force("save_message", name="Ada Okafor", callback=HER_OFFICE, body="I left an umbrella")
    call.hang_up("She can't eat shellfish.")
    eventually(lambda: not rows(line.book, OUTBOX, "status = 'waiting'"))  # or his would join it

    change = ring_and_verify(line, code, caller=HER_OFFICE)
    change.force("change_reservation", time="6 PM")
    change.force("confirm_booking", revision=change.force("hold_table", option=1).event["revision"])
    change.hang_up("Moved the shellfish table.")
    ring_and_verify(line, code, caller=None).hang_up("Looked up ADA OKAFOR's table.")
    ring_and_verify(line, code, caller=None)  # and this call is still going on
    line.platform.dial(HERS).force(
        "start_booking", party_size=2, date="Sunday", time="6 PM", name="Okafor"
    )

    his, _ = book_by_phone(line, HIS, name="Bo Chen")
    his.force("add_note", note="A friend of (202) 555-0143, who is paying")
    his.force("save_message", name="Bo Chen", body="Is there parking?")
    his.hang_up("Bo Chen booked.")

    def add_the_rest(uow):
        uow.tx.run(
            "INSERT INTO inbound (message_id, number, at, kind, reply)"
            " VALUES ('m1', :number, 1, 'message', 'Thanks, Ada Okafor')",
            number=HERS,
        )
        uow.tx.run(
            "INSERT INTO waitlist (status, day, earliest, latest, party_size, name, phone, text_to,"
            " call_id, created_at)"
            " VALUES ('waiting', '2027-03-06', '19:00', '20:00', 2, 'Okafor', :number, '', 'c', 1)",
            number=HERS,
        )

        QUESTIONS.add(uow.tx, Question(call.id, "Is there shellfish in the soup?", uow.instant))
        QUESTIONS.add(uow.tx, Question(his.id, "Can 202-555-0143 pay by card?", uow.instant))

    line.book.write("test", add_the_rest)
    sheet = "date,time,name,phone,size,confirmation number\n2027-03-12,{},Ada Okafor,{},2,5550143"
    for seating in ("18:00", "19:00"):
        load(line.book, sheet.format(seating, HERS).encode())
    file_in_hand.receive(line.book, "Okafor.csv", b"Ada Okafor", importing=False)
    return code


def details_in(text):
    return [detail for detail in DETAILS if detail in text.lower()]


def test_every_detail_goes_from_every_table(run, line, code):
    before = everything(line.book)
    holding = {table for table, held in before.items() if details_in(repr(held))}
    assert holding == ERASED.keys() - {"import_batches", "upload_parts"}  # which is in base64
    assert "Erased." in run("forget", "(202)", "555-0143", "--yes").output
    assert everything(line.book)["upload_parts"] == []
    assert details_in(repr(everything(line.book))) == []


@pytest.mark.sqlite_only
def test_no_byte_is_left_in_the_file_or_its_wal(run, line, code, database):
    def on_disk():
        file = Path(database["PENNY_DB_PATH"])
        # Closing a file drops this process's locks on it, so nothing is written after this.
        return b"".join(part.read_bytes() for part in file.parent.glob(f"{file.name}*"))

    def leave_free_pages(uow):
        uow.tx.run("PRAGMA secure_delete = OFF")  # as most builds of SQLite have it
        uow.tx.run("INSERT INTO closures VALUES ('x', :words)", words="Okafor " * 50_000)
        uow.tx.run("DELETE FROM closures")

    line.book.write("test", leave_free_pages)
    assert run("forget", HERS, "--yes").exit_code == 0
    raw = on_disk().decode("latin-1")
    assert "Bo Chen" in raw
    assert details_in(raw) == []


def test_other_guests_lose_nothing_but_her_number(run, line, code):
    run("forget", HERS, "--yes")
    his = booked(line.book)[1]
    assert (his.name, his.phone) == ("Bo Chen", HIS)
    assert his.notes == f"A friend of {FORGOTTEN}, who is paying"
    assert messages(line.book) == ["Is there parking?"]
    held = everything(line.book)
    assert [asked.words for asked in rows(line.book, QUESTIONS)] == ["Can *** pay by card?"]
    assert "Bo Chen booked." in repr(held["calls"])
    assert "Is there parking?" in repr(held["outbox"])


def summaries(book):
    with book.read() as uow:
        return sorted(text for (text,) in uow.tx.rows("SELECT summary FROM calls") if text)


@pytest.mark.sqlite_only
@pytest.mark.parametrize("name", ["Will", "Will Call", "Bo Chen"])
def test_a_word_or_a_name_that_others_share_takes_nothing_of_theirs(run, line, name):
    book_by_phone(line, HERS, name=name)[0].hang_up("Booked.")
    call, code = book_by_phone(line, HIS, name="Bo Chen")
    call.force("add_note", note="Will call if late; ref 920255501437, or +44 20 2555 0143")
    call.hang_up("Bo Chen will call back. Will need a chair.")
    ring_and_verify(line, code, "Chen", None).hang_up("Told Bo Chen that Will is on tonight.")
    line.platform.dial(None).hang_up("Will asked if we will open on Monday.")
    before = booked(line.book)[1], summaries(line.book)
    run("forget", HERS, "--yes")
    assert booked(line.book)[1] == before[0]
    assert summaries(line.book) == sorted({*before[1], FORGOTTEN} - {"Booked."})


def test_a_call_that_only_opened_her_booking_loses_its_summary(run, line):
    _, code = book_by_phone(line, HERS)
    book_by_phone(line, HIS, name="Bo Chen")
    ring_and_verify(line, code, caller=HIS).hang_up("She is allergic to shellfish.")
    run("forget", HERS, "--yes")
    assert details_in(repr(everything(line.book))) == []
    assert sum(HIS in call for call in everything(line.book)["calls"]) == 2


@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    "words", ["2025550143", "+1 (202) 555-0143", "001 202 555 0143", "202.555.0143", "Ada Okafor"]
)
def test_a_blocks_reason_loses_her_number_and_name(run, line, words):
    book_by_phone(line, HERS)
    block = {"day": FRIDAY, "tables": ("T1",), "since": time(17), "until": time(18)}
    line.book.write("stand", partial(closing.block, **block, reason=f"Cake for {words}"))
    run("forget", HERS, "--yes")
    [kept] = rows(line.book, where="status = 'blocked'")
    assert (kept.name, kept.name_key) == (f"Cake for {FORGOTTEN}", "cake for")


def test_staffs_notes_on_anothers_booking_lose_her_in_their_history_too(run, line):
    book_by_phone(line, HERS)
    terms, notes = Terms(FRIDAY, time(17), 2, "Bo Chen"), 'With "friend"\nAda Okafor\n202 555 0143'
    his = line.book.write("stand", lambda uow: actions.add(uow, terms, phone=HIS, notes=notes))
    run("forget", HERS, "--yes")
    [event] = rows(line.book, HISTORY, f"booking_id = {his.id}")
    assert history.changes(event)["notes"] == (None, 'With "friend"\n***\n***')


@pytest.mark.parametrize("by_phone", [True, False])
def test_a_booking_that_has_passed_to_another_guest_stays_theirs(run, line, by_phone):
    if by_phone:
        book_by_phone(line, HERS)[0].force("add_note", note="Shellfish")
    else:
        first = Terms(FRIDAY, time(17), 2, "Ada Okafor")
        line.book.write("stand", lambda d: actions.add(d, first, phone=HERS, notes="Shellfish"))
    [hers] = booked(line.book)
    terms = replace(Terms.of(hers), name="Bo Chen")
    line.book.write(
        "stand", lambda d: actions.edit(d, hers.id, hers.version, terms, phone=HIS, notes="")
    )
    run("forget", HERS, "--yes")
    assert [(booking.name, booking.phone) for booking in booked(line.book)] == [("Bo Chen", HIS)]
    assert details_in(repr(everything(line.book))) == []


def test_a_guest_with_no_number_is_found_by_a_booking(run, line):
    call, code = book_by_phone(line, None)
    call.hang_up("Allergic to shellfish.")
    book_by_phone(line, None, name="Bo Chen")[0].hang_up("Bo Chen booked.")
    assert "No booking has" in run("forget", "--booking", "ZZZZZZ").output
    run("forget", "--booking", code.lower(), "--yes")
    assert details_in(repr(everything(line.book))) == []
    assert [booking.name for booking in booked(line.book)] == [FORGOTTEN, "Bo Chen"]
    assert summaries(line.book) == [FORGOTTEN, "Bo Chen booked."]


@pytest.mark.sqlite_only
def test_a_large_book_is_not_rewritten_during_a_call(line, monkeypatch):
    monkeypatch.setattr(forgetting, "REWRITTEN_UNNOTICED_BYTES", 0)
    monkeypatch.setattr(forgetting, "GREETING_SECONDS", 0)
    book_by_phone(line, HERS)
    his, _ = book_by_phone(line, HIS, name="Bo Chen")
    names = []

    def on_waiting():
        names.extend(booking.name for booking in booked(line.book))
        his.hang_up()

    forgetting.forget(line.book, forgetting.traces_of(line.book, HERS), on_waiting)
    assert names == [FORGOTTEN, "Bo Chen"]


@pytest.mark.sqlite_only
def test_nor_while_a_caller_is_being_greeted(line, monkeypatch):
    monkeypatch.setattr(forgetting, "REWRITTEN_UNNOTICED_BYTES", 0)
    watch.note_ring(line.settings.database, 0)
    traces, waits = forgetting.traces_of(line.book, HERS), []

    def on_waiting():
        waits.append(True)
        monkeypatch.setattr(forgetting, "GREETING_SECONDS", 0)

    forgetting.forget(line.book, traces, on_waiting)
    assert not waits
    line.platform.dial(HIS)
    forgetting.note_calls(line.book)
    forgetting.forget(line.book, traces, on_waiting)
    assert waits


def test_an_upcoming_booking_keeps_its_table_and_opens_to_no_name(run, line, code):
    assert f"Still to come: {code}" in run("forget", HERS, "--yes").output
    hers = booked(line.book)[0]
    assert (hers.code, hers.day, hers.name, hers.notes) == (code, FRIDAY, FORGOTTEN, "")
    for name in ("Okafor", FORGOTTEN, "-"):
        call = line.platform.dial()
        assert not call.force("verify_reservation", confirmation_code=code, last_name=name).event


def test_word_of_a_failed_alert_goes_too(run, open_line, cleanup):
    fake = cleanup.enter_context(FakeSignalWire())
    fake.fail(400)
    line = open_line(**fake.settings, PENNY_STAFF_SMS="+15555550109")
    call = line.platform.dial(HERS)
    call.force("save_message", name="Ada Okafor", callback=HER_OFFICE, body="I left an umbrella")
    eventually(lambda: len(messages(line.book)) == 2)
    run("forget", HERS, "--yes")
    assert details_in(repr(everything(line.book))) == []


def test_a_report_that_arrives_late_does_not_bring_her_back(run, line):
    call, _ = book_by_phone(line, HERS)
    run("forget", HERS, "--yes")
    call.hang_up("Ada Okafor booked.")
    assert details_in(repr(everything(line.book))) == []


def test_it_asks_first(run, line):
    book_by_phone(line, HERS)
    assert run("forget", HERS, typed="n\n").exit_code == 1
    assert booked(line.book)[0].name == "Ada Okafor"
    assert run("forget", HERS, typed="y\n").exit_code == 0
    assert booked(line.book)[0].name == FORGOTTEN


def test_an_opt_out_is_kept(run, book):
    book.write("test", lambda uow: uow.tx.run("INSERT INTO opt_outs VALUES (:n)", n=HERS))
    assert "sent STOP" in run("forget", HERS, "--yes").output
    assert everything(book)["opt_outs"] == [(HERS,)]


@pytest.mark.parametrize(("number", "answer"), [("", "whole phone number"), (HIS, "nothing")])
def test_a_number_that_names_nobody_erases_nothing(run, book, number, answer):
    leave_message(book, "from a withheld number")
    before = everything(book)
    assert answer in run("forget", number, "--yes").output
    assert everything(book) == before


@pytest.mark.sqlite_only
def test_every_table_and_column_has_been_considered(book):
    query = "SELECT name FROM pragma_table_info(:table) WHERE type NOT LIKE '%INT%'"
    with book.read() as uow:
        actual = {t: {n for (n,) in uow.tx.rows(query, table=t)} for t in tables(uow.tx)}
    assert actual == {
        table: {*ERASED.get(table, "").split(), *KEPT.get(table, "").split()}
        for table in ERASED | KEPT
    }
