"""Who hears of a change or a closed date, and who does not."""

from datetime import time, timedelta

import pytest

from pennyhost.book.staff import closing
from pennyhost.book.texts import closings
from pennyhost.texting import webhooks
from pennyhost.texting.sender import Sender
from tests.restaurant import CALLER, FRIDAY, another_number, book_by_phone, booked, ring_and_verify
from tests.stand.visits import do
from tests.texting.guests import book_with_text, messages, move, said, staff_edit, text


@pytest.fixture
def code(line, send):
    code = book_with_text(line)
    send()
    return code


@pytest.fixture
def later(send, clock):
    def wait(**by):
        clock.advance(**by or {"minutes": 2})
        send()

    return wait


def test_a_run_of_changes_is_one_text(line, fake, code, later):
    for at in (time(17), time(18), time(19), time(20)):
        staff_edit(line, code, time=at)
        later(seconds=40)
    later()
    assert messages(fake) == ["booked", "changed"] and "8 PM" in fake.to(CALLER)[1]


def test_changes_that_come_to_nothing_send_nothing(line, fake, code, later):
    staff_edit(line, code, time=time(17))
    staff_edit(line, code, time=time(19, 30))
    staff_edit(line, code, name="Ada Obi")
    later()
    assert messages(fake) == ["booked"]


def test_start_brings_the_news_that_stop_kept_back(line, fake, code, later):
    text(line, "STOP")
    staff_edit(line, code, time=time(17))
    later()
    assert messages(fake) == ["booked"]
    for _ in range(2):
        text(line, "START")
        later()
    assert messages(fake) == ["booked", "changed"]


def test_a_number_that_staff_replaced_is_told_no_more(line, fake, code, later):
    staff_edit(line, code, phone=(new := another_number()))
    ring_and_verify(line, code, caller=new).force("send_confirmation_text")
    later()
    move(line, code, time="6 PM")
    later()
    assert (messages(fake), messages(fake, new)) == (["booked"], ["booked", "changed"])


def test_a_booking_is_reminded_again_only_for_another_day(line, fake, code, later):
    later(days=1, hours=4)
    staff_edit(line, code, time=time(20))
    later()
    later(hours=14)
    staff_edit(line, code, day=FRIDAY + timedelta(14))
    later()
    later(days=14)
    assert messages(fake) == ["booked", "reminder", "changed", "changed", "reminder"]


@pytest.mark.parametrize(
    "edit",
    [
        None,
        ("closed = []", "closed = [2027-03-05]"),
        ('last_seating = "20:30"', 'last_seating = "17:30"'),
    ],
)
def test_no_text_or_reply_says_come_when_the_house_is_closed(
    line, fake, clock, open_texting, house_file, code, edit
):
    if edit:
        line = open_texting(**house_file(edit))
    else:
        do(line.book, closing.close, FRIDAY)
    clock.advance(days=1, hours=4)
    call = line.platform.dial(CALLER)
    call.use("manage_booking")
    call.use("text_my_code")
    webhooks.remind(line.book)
    for _ in range(2):
        Sender(line.book).send_round()
    [_, codes] = fake.to(CALLER)
    bodies = (codes, text(line, f"CONFIRM {code}"), text(line, "CANCEL"))
    assert list(map(said, bodies)) == ["closed", "closed", "stopped_and_closed"]


def test_only_the_hour_that_staff_agreed_is_not_a_closed_one(line, code, open_texting, house_file):
    staff_edit(line, code, time=time(16), overrides=["Seating times"])
    assert said(text(line, f"CONFIRM {code}")) == "confirmed"
    staff_edit(line, code, time=time(20, 30))
    line = open_texting(**house_file(('last_seating = "20:30"', 'last_seating = "17:30"')))
    assert said(text(line, f"CONFIRM {code}")) == "closed"


@pytest.mark.both_engines
def test_a_closed_date_is_told_once_staff_confirm_and_so_is_its_reopening(line, fake, code, later):
    book_by_phone(line)
    book_with_text(line, silent := another_number())
    text(line, "STOP", silent)
    for _ in range(2):
        do(line.book, closing.close, FRIDAY)
        later()
        assert [party.code for party in do(line.book, closings.untold, FRIDAY)] == [code]
        assert [do(line.book, closings.tell, FRIDAY) for _ in range(2)] == [1, 0]
        later()
        assert do(line.book, closings.told, booked(line.book)[0])
        assert do(line.book, closings.tell, FRIDAY) == 0
        do(line.book, closing.reopen, FRIDAY)
        later()
        later()
    assert messages(fake) == ["booked"] + ["closed", "reopened"] * 2
    assert len(fake.texts) == 5


def test_a_date_reopened_before_the_text_goes_sends_nothing(line, fake, code, later):
    for action in (closing.close, closings.tell, closing.reopen):
        do(line.book, action, FRIDAY)
    later()
    assert messages(fake) == ["booked"]


def test_a_guest_who_learnt_by_reply_hears_of_the_reopening_in_the_morning(line, fake, code, later):
    do(line.book, closing.close, FRIDAY)
    text(line, f"CONFIRM {code}")
    assert not do(line.book, closings.untold, FRIDAY)
    do(line.book, closing.reopen, FRIDAY)
    later(hours=7)
    assert messages(fake) == ["booked"]
    later(hours=10)
    assert messages(fake) == ["booked", "reopened"]
