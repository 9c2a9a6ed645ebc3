from concurrent.futures import ThreadPoolExecutor

import pytest

from pennyhost.book.inbox import post
from pennyhost.book.texts import deliveries, outgoing
from pennyhost.ledger.outbox import OUTBOX
from pennyhost.texting.sender import Sender
from tests.fake_signalwire import eventually
from tests.restaurant import CALLER, another_number, book_by_phone, rows
from tests.texting.guests import (
    book_with_text,
    cancel,
    inbox,
    messages,
    move,
    read,
    said,
    statuses,
    text,
)


def test_the_server_sends_a_confirmation_by_itself(fake, open_line):
    code = book_with_text(open_line(**fake.settings))
    assert eventually(lambda: fake.to(CALLER)) == [
        "The Copper Pot: Booked: a table for 4 on Friday, March 5 at 7:30 PM. "
        f"Code {code}. Reply STOP to opt out."
    ]


def test_confirmations_are_spaced_and_limited(line, fake, send, clock):
    call, _ = book_by_phone(line, CALLER)
    for expected in (1, 2, 3, 3):
        call.use("send_confirmation_text")
        call.use("send_confirmation_text")
        send()
        assert len(fake.texts) == expected
        clock.advance(minutes=2)


@pytest.mark.parametrize("way", [429, 503, "refuse"])
def test_what_was_not_taken_is_retried_with_the_latest_news(line, fake, send, clock, way):
    code = book_with_text(line)
    fake.refuse() if way == "refuse" else fake.fail(way)
    send()
    move(line, code, time="6 PM")
    move(line, code, time="5 PM")
    send()
    assert not fake.texts
    if way == "refuse":
        fake.listen()
    for seconds in (1, 60):
        clock.advance(seconds=seconds)
        send()
        [booked] = fake.to(CALLER)
        assert said(booked) == "booked" and "5 PM" in booked


@pytest.mark.parametrize(
    ("way", "status"),
    [(422, "failed"), (401, "failed")] + [(w, "unknown") for w in (500, "hang", "drop", "garble")],
)
def test_other_failures_reach_staff_unrepeated(line, fake, send, clock, monkeypatch, way, status):
    monkeypatch.setattr("pennyhost.texting.rest.TIMEOUT_SECONDS", 0.3 if way == "hang" else 10)
    book_with_text(line)
    fake.fail(way)
    eventually(lambda: send() or statuses(line) == [status])
    clock.advance(minutes=5)
    send()
    assert len(fake.requests) == 1
    assert [item.phone for item in inbox(line)] == [CALLER]


def test_backoff_stops_at_a_minute_and_gives_up_at_an_hour(line, fake, send, clock):
    book_with_text(line)
    fake.refuse()
    for pause in (1, 2, 4, 8, 16, 32, 60, 60):
        send()
        assert rows(line.book, OUTBOX)[0].due_at - clock.now.timestamp() == pause
        clock.advance(seconds=pause)
    clock.advance(hours=1)
    fake.listen()
    send()
    assert (statuses(line), fake.texts, len(inbox(line))) == (["dropped"], [], 1)


def test_a_text_claimed_by_a_process_that_died_is_unknown(line, fake, send, clock):
    book_with_text(line)
    line.book.write("test", lambda uow: deliveries.claim(uow, 1))
    clock.advance(minutes=1)
    send()
    assert (statuses(line), fake.requests, len(inbox(line))) == (["unknown"], [], 1)


def test_two_processes_send_each_text_once(fake, open_book):
    books = [open_book(**fake.settings) for _ in range(2)]
    numbers = [another_number() for _ in range(40)]
    books[0].write("test", lambda uow: [outgoing.queue(uow, "staff", n, "Hi") for n in numbers])

    def drain(book):
        sender = Sender(book)
        eventually(lambda: sender.send_round() or not rows(book, OUTBOX, "status <> 'queued'"))

    with ThreadPoolExecutor() as pool:
        list(pool.map(drain, books))
    assert sorted(sent["to"] for sent in fake.texts) == numbers


def test_a_slow_send_holds_up_nobody_else(line, fake, send):
    fake.fail("hang")
    book_with_text(line)
    send()
    book_with_text(line, another_number())
    send()
    assert statuses(line) == ["sending", "queued"]


def test_an_idle_sender_writes_nothing(line, send, monkeypatch):
    book_with_text(line)
    send()
    writes = []
    monkeypatch.setattr(line.book, "write", lambda *work: writes.append(work))
    send()
    assert not writes


def test_a_booking_cancelled_first_is_not_confirmed(line, fake, send):
    cancel(line, book_with_text(line))
    cancel(line, book_by_phone(line)[1])
    send()
    assert [said(sent["body"]) for sent in fake.texts] == ["cancelled"]


def test_an_opt_out_counts_when_the_text_is_sent(line, fake, send):
    book_with_text(line)
    text(line, "STOP")
    send()
    assert (statuses(line), fake.texts) == (["dropped"], [])


def test_reports_need_the_secret_and_never_go_backwards(line, fake, send):
    book_with_text(line)
    fake.fail("hang")
    send()
    [sent] = fake.texts
    wrong = sent | {"status_callback": sent["status_callback"] + "x"}
    assert fake.report(wrong, "delivered").status_code == 403
    for status in ("undelivered", "sent", "undelivered"):
        assert fake.report(sent, status, "30003").status_code == 200
    fake.released.set()
    send()
    [item] = inbox(line)
    assert statuses(line) == ["failed"] and "30003" in item.body


def test_a_report_settles_an_unknown_text(line, fake, send):
    book_with_text(line)
    fake.fail("drop")
    send()
    assert inbox(line)
    fake.report(fake.texts[0], "delivered")
    assert (statuses(line), inbox(line)) == (["delivered"], [])


def test_codes_go_to_the_caller_and_are_limited(line, fake, send, clock):
    _, code = book_by_phone(line, CALLER)
    for _ in range(5):
        for caller in (CALLER, another_number()):
            call = line.platform.dial(caller)
            call.use("manage_booking")
            call.use("text_my_code")
        clock.advance(minutes=3)
    send()
    assert [(sent["to"], code in sent["body"]) for sent in fake.texts] == [(CALLER, True)] * 3


def test_one_reminder_goes_for_the_booking_as_it_stands(line, fake, send, clock):
    code = book_with_text(line)
    book_by_phone(line)
    move(line, code, time="8 PM")
    reminded = []
    for _ in range(52):
        before = len(fake.texts)
        send()
        new = [read(sent["body"]) for sent in fake.texts[before:]]
        reminded += [(clock.now.day, values) for message, values in new if message == "reminder"]
        clock.advance(hours=1)
    assert reminded == [(4, {"table": "a table for 4 on Friday, March 5 at 8 PM", "code": code})]


def test_a_reminder_waits_for_morning_and_twelve_hours(line, fake, send, clock):
    book_with_text(line, date="Thursday")
    send()
    clock.advance(hours=16)  # 8:15 AM
    other = another_number()
    book_with_text(line, other, date="today")
    send()
    assert len(fake.to(CALLER)) == 1
    clock.advance(hours=1)
    send()
    assert messages(fake) == ["booked", "reminder"]
    assert len(fake.to(other)) == 1


def test_staff_are_texted_a_message(open_texting, fake):
    line = open_texting(PENNY_STAFF_SMS="+15555550177")
    line.book.write("test", lambda uow: post(uow, "lead", body="Twelve of us"))
    Sender(line.book).send_round()
    assert "Twelve of us" in fake.to("+15555550177")[0]
