"""What guests ring about besides a table."""

from datetime import time

import pytest

from pennyhost.ledger import closures
from pennyhost.ledger.inbox import INBOX
from pennyhost.ledger.waitlist import WAITLIST
from tests.restaurant import (
    CALLER,
    FRIDAY,
    HOST_NUMBER,
    OKAFOR,
    another_number,
    book_by_phone,
    booked,
    deeds,
    ring_and_verify,
    rows,
)


def outcomes(line):
    with line.book.read() as uow:
        return uow.tx.rows("SELECT outcome, summary, state FROM calls")


def test_notes_are_kept_once_each_and_read_back_as_requests(line):
    call = line.platform.dial()
    call.use("start_booking", **OKAFOR)
    assert "passed that to the staff" in call.use("add_note", note="a nut allergy").spoken[0]
    assert "nut allergy" in call.use("find_tables", name="Okafor").spoken[0]
    code = call.use("confirm_booking", revision=2).event["code"]
    for note in ("a wheelchair", "a nut allergy"):
        call.use("add_note", note=note)
    ring_and_verify(line, code).use("add_note", note="a birthday")
    assert booked(line.book)[0].notes == "a nut allergy; a wheelchair; a birthday"


def test_notes_past_the_limit_are_refused_whole(line):
    call, _ = book_by_phone(line)
    replies = [call.use("add_note", note=letter * 490) for letter in "abcdefghijklmnopqrstu"]
    assert ["isn't noted" in reply.spoken[0] for reply in replies] == [False] * 20 + [True]
    assert "longer than 500" in call.use("add_note", note="f" * 501).result
    assert set(booked(line.book)[0].notes) == set("abcdefghijklmnopqrst; ")


def test_running_late(line, clock):
    _, friday = book_by_phone(line)
    assert "noted nothing" in ring_and_verify(line, friday).force("running_late").spoken[0]
    _, code = book_by_phone(line, date="today", time="5 PM")
    clock.advance(minutes=50)
    call = ring_and_verify(line, code)
    reply = call.use("running_late", minutes=15)
    assert "until 5:15 PM" in reply.spoken[0] and "change" not in reply.prompt
    assert "change_reservation" in call.use("running_late", minutes=16).prompt
    assert booked(line.book)[1].late_minutes == 16
    call.use("change_reservation", time="6 PM")
    call.use("hold_table", option=1)
    call.use("confirm_booking", revision=1)
    assert (booked(line.book)[1].time, booked(line.book)[1].late_minutes) == (time(18), None)
    clock.advance(minutes=71)
    call = ring_and_verify(line, code)
    assert "already passed" in call.use("running_late").result
    assert "begun or passed" in call.use("change_reservation", time="8 PM").result


def test_the_first_waiting_party_that_fits_is_marked_when_room_appears(line):
    codes = [book_by_phone(line, party_size=6)[1] for _ in range(2)]
    book_by_phone(line, party_size=6, time="5 PM")
    book_by_phone(line, party_size=6, time="5 PM")
    for name, times in [("Early", "5 PM"), ("First", "between 7 and 8"), ("Second", "7:30 PM")]:
        call = line.platform.dial(another_number())
        call.use("start_booking", **OKAFOR | {"party_size": 6, "name": name})
        assert "not a booking" in call.use("join_waitlist", time=times).spoken[0]
        call.resend()
    call = ring_and_verify(line, codes[0])
    call.use("request_cancel")
    call.use("confirm_cancel", revision=1)
    assert [(w.name, w.day, w.status) for w in rows(line.book, WAITLIST)] == [
        ("Early", FRIDAY, "waiting"),
        ("First", FRIDAY, "room"),
        ("Second", FRIDAY, "waiting"),
    ]


def test_the_waitlist_needs_a_full_time_and_a_number(line):
    for _ in range(2):
        book_by_phone(line, party_size=6)
    call = line.platform.dial(None)
    call.use("start_booking", **OKAFOR | {"party_size": 6})
    assert "callback number" in call.use("join_waitlist").result
    assert "6 PM is free" in call.use("join_waitlist", time="6 PM", callback="5555550199").result
    assert rows(line.book, WAITLIST) == []
    call.use("join_waitlist", time="7 PM", callback="555 555 0199", text_me=True)
    assert [(w.phone, w.text_to) for w in rows(line.book, WAITLIST)] == [("+15555550199", "")]


@pytest.mark.parametrize("caller", [None, "sip:guest@example.com", "+15555550123"])
def test_a_withheld_or_forwarded_number_books_and_is_asked_for_a_contact(
    open_line, house_file, caller
):
    line = open_line(**house_file(("closed = []", 'closed = []\nown_numbers = ["555-555-0123"]')))
    call, _ = book_by_phone(line, caller)
    assert booked(line.book)[0].phone == ""
    assert "not clear" in call.use("save_contact", number="this number").result
    call.use("save_contact", number="five five five, 555, oh one nine eight")
    call.use("save_contact", number="555 555 0199")
    assert [(b.phone, b.phone_called) for b in booked(line.book)] == [("+15555550199", False)]


def test_a_contact_number_neither_replaces_a_caller_id_nor_uses_up_someones_cap(line):
    call = ring_and_verify(line, book_by_phone(line, CALLER)[1])
    assert "only by staff" in call.force("save_contact", number="555 555 0199").result
    for _ in range(4):
        book_by_phone(line, None, party_size=2)[0].use("save_contact", number=CALLER)
    book_by_phone(line, CALLER, date="Sunday")


def test_a_transfer_gives_notice_then_rings_only_the_host_stand(line):
    call = line.platform.dial()
    call.use("start_booking", **OKAFOR)
    reply = call.use("request_human", number="+15555550666", to="+15555550666")
    assert [next(iter(action)) for action in deeds(reply)] == ["say", "change_context", "SWML"]
    assert (call.transfers, call.ended, rows(line.book)) == ([HOST_NUMBER], True, [])
    assert outcomes(line)[0][0] == "transfer attempted"


@pytest.mark.parametrize("why", ["too early", "too late", "Monday", "closed", "no number"])
def test_nobody_is_rung_unless_the_stand_is_staffed_at_that_moment(open_line, clock, why):
    line = open_line(**{"PENNY_HOST_NUMBER": ""} if why == "no number" else {})
    call = line.platform.dial()
    clock.advance(minutes={"too early": -16, "too late": 345, "Monday": 5 * 1440}.get(why, 0))
    if why == "closed":
        line.book.write("stand", lambda uow: closures.add(uow.tx, uow.tonight))
    [said] = call.use("request_human").spoken
    assert said.endswith("but I can take a message. What shall I tell the staff?")
    assert (call.step, call.transfers) == ("message", [])


def test_an_unanswered_transfer_becomes_a_lead_for_a_large_party(line):
    call = line.platform.dial(stand_answers=False)
    call.use("start_booking", **OKAFOR | {"party_size": 14})
    call.use("request_human")
    assert call.use("save_message", body="A retirement dinner.").event == {"type": "message_taken"}
    [lead] = rows(line.book, INBOX)
    assert (lead.kind, lead.party_size, lead.day) == ("lead", 14, FRIDAY)
    assert (lead.name, lead.phone) == ("Ada Okafor", CALLER)


def test_a_message_is_gathered_piece_by_piece_and_stored_whole_and_once(line):
    body = "I left a scarf.\n" + "It is long. " * 300 + "${Thanks}"
    call = line.platform.dial(None)
    assert "name and callback number" in call.use("save_message", body=body).result
    assert "not clear" in call.use("save_message", name="Bell", callback="five five").result
    assert rows(line.book, INBOX) == []
    call.use("save_message", callback="555 555 0198")
    call.resend()
    call.use("save_message", callback="555 555 0199")
    assert "longer than 4000" in call.use("save_message", body="x" * 4001).result
    assert "Still needed: message" in call.use("save_message").result
    call.use("save_message", body="And a hat.")
    assert [(m.kind, m.name, m.phone, m.body) for m in rows(line.book, INBOX)] == [
        ("message", "Bell", "+15555550199", f"{body}\n\nAnd a hat.")
    ]


def test_one_call_cannot_flood_the_inbox(line):
    call = line.platform.dial()
    taken = [bool(call.use("save_message", name=f"Bell{n}", body=f"{n}").events) for n in range(6)]
    assert taken == [True] * 5 + [False] and len(rows(line.book, INBOX)) == 5


def test_three_misunderstandings_running_are_offered_a_person(line):
    call = line.platform.dial()
    call.use("start_booking", party_size=2)

    def offered(**said):
        return "request_human" in call.use("find_tables", **said).prompt

    assert [offered(date=words) for words in ("hm", "er", "er", "Friday")] == [False] * 4
    assert [offered(time=words) for words in ("hm", "er", "um", "um")] == [False, False, True, True]


def test_house_info_gives_one_fact_and_the_hours_as_they_stand(line):
    call = line.platform.dial()
    topics = call.describe("house_info")["parameters"]["properties"]["topic"]["enum"]
    assert topics == ["hours", "walk-in wait", "location", "parking", "dietary", "other"]
    assert "14 Worcester Street" in call.use("house_info", topic="Location").result
    assert "Do not guess" in call.use("house_info", topic="the wine list").prompt
    line.book.write("stand", lambda uow: closures.add(uow.tx, FRIDAY))
    hours = call.use("house_info", topic="hours").result
    assert "8:30 PM" in hours and "closed on Friday, March 5" in hours


def test_finish_says_goodbye_then_hangs_up_and_books_nothing(line):
    call = line.platform.dial()
    call.use("start_booking", **OKAFOR)
    assert call.use("finish").actions == [{"say": "Thanks for calling. Goodbye!"}, {"hangup": True}]
    assert rows(line.book) == []


def test_the_outcome_comes_from_the_book_and_the_summary_is_only_a_note(line):
    call = line.platform.dial()
    call.use("start_booking", **OKAFOR)
    call.hang_up("The guest booked a table.")
    assert outcomes(line) == [("no action", "The guest booked a table.", None)]
    assert rows(line.book) == []
    book_by_phone(line)[0].hang_up("Nothing happened.")
    assert ("booked", "Nothing happened.", None) in outcomes(line)
