"""What a caller tells Penny reaches the book or the staff, and a model's filler does not."""

from datetime import date, time

import pytest

from pennyhost.book.inbox import mark_done
from pennyhost.book.staff import closing
from pennyhost.ledger.inbox import INBOX
from pennyhost.ledger.waitlist import WAITLIST
from tests.house.edits import edit_house
from tests.restaurant import CALLER, FRIDAY, OKAFOR, book_by_phone, booked, ring_and_verify, rows

ALLERGY = "a shellfish allergy"
FULL = {"party_size": 6, "time": "5 PM"}
MESSAGE = {"name": "Bell", "body": "I left a scarf."}
AFTERWARDS = {
    "starts again": [
        ("start_booking", OKAFOR | {"time": "8"}),
        ("confirm_booking", {"revision": 2}),
    ],
    "waits": [("find_tables", FULL), ("join_waitlist", {})],
    "leaves a message": [("save_message", MESSAGE)],
    "is put through": [("request_human", {})],
    "gives up": [("keep_reservation", {}), ("finish", {})],
    "turns to another booking": [("manage_booking", {})],
    "hangs up": [],
}


@pytest.mark.parametrize("then", AFTERWARDS)
def test_a_request_made_at_the_read_back_ends_up_in_one_place(line, then):
    for _ in range(2):
        book_by_phone(line, name="Cole", **FULL)
    call = line.platform.dial()
    call.use("start_booking", **OKAFOR)
    assert "passed that" in call.use("add_note", note=ALLERGY).spoken[0]
    for tool, given in AFTERWARDS[then]:
        call.force(tool, **given)
    call.hang_up()
    kept = {
        "starts again": [booking.notes for booking in booked(line.book)],
        "waits": [wait.notes for wait in rows(line.book, WAITLIST)],
        "inbox": [item.body for item in rows(line.book, INBOX)],
    }
    places = [place for place, texts in kept.items() for text in texts if ALLERGY in text]
    assert places == [then if then in kept else "inbox"]


@pytest.mark.parametrize("filler", ["null", "None", "unknown", "N/A", "<name>", "unchanged"])
def test_no_word_for_nothing_becomes_a_value(line, filler):
    call = ring_and_verify(line, book_by_phone(line)[1])
    call.use("change_reservation", time="8 PM", name=filler, date=filler, party_size=filler)
    call.use("hold_table", option=1)
    call.use("confirm_booking", revision=1)
    assert "note is missing" in call.use("add_note", note=filler).result
    assert [(b.name, b.time, b.notes) for b in booked(line.book)] == [("Ada Okafor", time(20), "")]
    call = line.platform.dial()
    assert not call.use("save_message", name=filler, body=filler).events
    call.use("start_booking")
    call.answer(filler)
    found = call.use("find_tables", date="Friday", time="7 PM", name=filler)
    assert "Still needed: party size and name" in found.result


@pytest.mark.parametrize("leaves_a_message", [True, False])
def test_a_lead_is_for_the_party_that_was_asked_about(line, leaves_a_message):
    call = ring_and_verify(line, book_by_phone(line)[1])
    call.use("change_reservation", party_size=14, date="March 16", time="6:30")
    if leaves_a_message:
        call.force("save_message", body="A retirement.")
    call.hang_up()
    [lead] = rows(line.book, INBOX)
    assert (lead.kind, lead.name, lead.phone) == ("lead", "Ada Okafor", CALLER)
    assert (lead.party_size, lead.day, lead.time) == (14, date(2027, 3, 16), time(18, 30))


def test_a_large_party_that_settles_for_a_table_or_cannot_be_rung_leaves_no_lead(line):
    for number, then in [(CALLER, {"party_size": 6}), (None, {})]:
        call = line.platform.dial(number)
        call.use("start_booking", **OKAFOR | {"party_size": 14})
        call.use("find_tables", **then)
        call.hang_up()
    assert rows(line.book, INBOX) == []


def test_a_corrected_message_comes_back_to_staff_as_one(line):
    call = line.platform.dial()
    call.use("save_message", **MESSAGE)
    line.book.write("stand", lambda uow: mark_done(uow, rows(line.book, INBOX)[0].id))
    call.use("save_message", body="Sorry, it was a hat.")
    call.use("save_message", callback="555 555 0199")
    call.resend()
    [item] = rows(line.book, INBOX, "done_at IS NULL")
    assert (item.phone, item.body) == ("+15555550199", "I left a scarf.\n\nSorry, it was a hat.")
    assert len(rows(line.book, INBOX)) == 1


@pytest.mark.parametrize("by", ["staff", "the house file"])
def test_no_call_tells_a_guest_to_come_when_the_house_is_closed(line, tmp_path, by):
    first, code = book_by_phone(line, date="today")
    if by == "staff":
        line.book.write("stand", lambda uow: closing.close(uow, uow.tonight))
    else:
        edit_house(line.book, tmp_path / "house.toml", ("closed = []", "closed = [2027-03-03]"))
    assert "closed" in first.resend().result and "closed" in first.force("say_again").spoken[0]
    call = ring_and_verify(line, code)
    assert "closed" in call.heard[-1]
    for tool, given in [("running_late", {}), ("add_note", {"note": "a birthday"})]:
        reply = call.use(tool, **given)
        assert "closed" in reply.result and "please don't come" in reply.spoken[0]
    assert not call.use("change_reservation", name="Ben Bell").events
    call.use("change_reservation", date="Friday")
    call.use("hold_table", option=1)
    call.use("confirm_booking", revision=1)
    assert [booking.day for booking in booked(line.book)] == [FRIDAY]
