from datetime import time, timedelta

import pytest

from pennyhost.book.inbox import post
from pennyhost.house.phones import is_ordinary
from pennyhost.speech.catalogue import say
from pennyhost.texting import webhooks
from pennyhost.texting.sender import Sender
from tests.restaurant import CALLER, FRIDAY, OKAFOR, another_number, book_by_phone, booked
from tests.stand.visits import do
from tests.texting.guests import book_with_text, inbox, messages, said, staff_edit, text

STAFF = "+15555550177"
SATELLITE, TORONTO = "+881612345678", "+14165550123"


@pytest.mark.parametrize(
    ("country", "ordinary", "others"),
    [
        ("US", "+12125550123 +15555550101", f"+19005550123 +18005550100 +15005550123 {SATELLITE}"),
        ("US", "+18085550123", f"{TORONTO} +18765550123 +18095550123 +442079460958 22395"),
        ("GB", "+442079460958 +447400123456", "+449098790123 +447012345678 +15555550101"),
    ],
)
def test_ordinary_numbers(country, ordinary, others):
    numbers = f"{ordinary} {others}".split()
    assert [n for n in numbers if is_ordinary(n, frozenset([country]))] == ordinary.split()


@pytest.mark.parametrize(("number", "texted"), [(SATELLITE, False), (TORONTO, True)])
def test_a_call_offers_only_a_text_that_can_go(open_texting, house_file, fake, number, texted):
    line = open_texting(**house_file(more='\n[texts]\ncountries = "ca"\n'))
    call, code = book_by_phone(line, number)
    assert ("No text was sent" in call.force("send_confirmation_text").result) != texted
    Sender(line.book).send_round()
    assert bool(fake.texts) == bool(text(line, f"CANCEL {code}", number)) == texted
    assert not booked(line.book)


@pytest.mark.both_engines
def test_a_guest_gets_ten_a_day_and_the_latest_news_afterwards(line, fake, send, clock):
    code = book_with_text(line, date=str(FRIDAY + timedelta(7)))
    send()
    for turn in range(12):
        staff_edit(line, code, time=time(17 + turn % 2) if turn < 11 else time(20))
        clock.advance(minutes=2)
        send()
    [item] = inbox(line)
    assert len(fake.texts) == 10 and "8 PM" in item.body
    assert [body.endswith(say("text.last_today")) for body in fake.to(CALLER)] == [False] * 9 + [
        True
    ]
    assert text(line, f"CONFIRM {code}") is None
    for _ in range(50):
        clock.advance(minutes=30)
        send()
    assert len(fake.texts) == 11 and "8 PM" in fake.to(CALLER)[-1] and not inbox(line)


def test_replies_count_and_leave_room_for_news(line, fake, send):
    code = book_with_text(line)
    send()
    assert sum(bool(text(line, "HELP")) for _ in range(12)) == 7
    assert said(text(line, f"CANCEL {code}")) == "cancelled"


def test_no_call_shows_that_a_number_is_at_its_ceiling(line, fake, send):
    for _ in range(8):
        text(line, "HELP")
    heard = []
    for number in (CALLER, other := another_number()):
        call = line.platform.dial(number)
        held = call.use("start_booking", **OKAFOR).event
        replies = [call.use("confirm_booking", revision=held["revision"])]
        replies += [call.force("send_confirmation_text"), call.force("text_my_code")]
        heard.append([reply.prompt for reply in replies] + [reply.result for reply in replies[1:]])
    assert heard[0] == heard[1]
    send()
    assert (messages(fake), messages(fake, other)) == ([], ["booked", "code"])
    assert [item.phone for item in inbox(line)] == [CALLER]


def test_texts_sent_by_a_fast_clock_use_up_no_later_day(line, clock):
    clock.advance(days=3)
    for _ in range(8):
        text(line, "HELP")
    clock.advance(days=-3)
    assert text(line, "HELP")


def test_staff_are_told_once_of_the_houses_limit(open_texting, house_file, fake, clock):
    line = open_texting(PENNY_STAFF_SMS=STAFF, **house_file(more="\n[texts]\nper_day = 3\n"))
    sender, code = Sender(line.book), book_with_text(line)
    sender.send_round()
    assert [bool(text(line, "HELP", another_number())) for _ in range(3)] == [True, True, False]
    staff_edit(line, code, day=FRIDAY + timedelta(7))
    clock.advance(minutes=2)
    for _ in range(3):
        sender.send_round()
    assert messages(fake) == ["booked"] and len(fake.to(STAFF)) == 1
    assert len(inbox(line, "text_limit")) == len(inbox(line)) == 1
    call, _ = book_by_phone(line)
    assert "No text was sent" in call.force("send_confirmation_text").result
    for _ in range(50):
        clock.advance(minutes=30)
        webhooks.remind(line.book)
        sender.send_round()
    assert messages(fake) == ["booked", "changed"]
    assert not inbox(line, "text_limit") and not inbox(line)


def test_alerts_to_staff_are_gathered(open_texting, fake, clock):
    line = open_texting(PENNY_STAFF_SMS=STAFF)
    sender = Sender(line.book)
    for _ in range(31):
        do(line.book, post, "message", name="Al", phone=CALLER, body="Ring me")
        sender.send_round()
        clock.advance(seconds=20)
    first, rest = fake.to(STAFF)
    assert "Ring me" in first and "30 new" in rest


def test_a_failed_alert_is_under_the_staffs_number(open_texting, fake):
    line = open_texting(PENNY_STAFF_SMS=STAFF)
    do(line.book, post, "message", name="Al", phone=CALLER, body="Ring me")
    fake.fail(422)
    Sender(line.book).send_round()
    assert [(item.name, item.phone) for item in inbox(line)] == [("Alert to staff", STAFF)]
