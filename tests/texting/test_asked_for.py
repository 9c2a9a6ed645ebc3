"""Texts that a caller asks for: codes, links and confirmations."""

from datetime import time, timedelta

import pytest

from pennyhost.book.conversation import Conversation
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.book.staff import actions
from pennyhost.book.terms import Terms
from pennyhost.book.texts import outgoing
from pennyhost.speech.catalogue import say
from pennyhost.texting.sender import Sender
from tests.restaurant import CALLER, FRIDAY, OKAFOR, another_number, book_by_phone, ring_and_verify
from tests.stand.visits import TONIGHT, do
from tests.texting.guests import cancel, inbox, messages, read, text

MENU = "https://example.com/~menu?day=5&plat=caf%C3%A9"


def ask(line, send, *values, number=CALLER, call="a call"):
    do(line.book, lambda uow: send(Conversation(uow, call, number, "phone"), *values))


@pytest.mark.parametrize(("minutes_late", "sent"), [(3, ["code"]), (16, [])])
def test_a_code_goes_for_any_booking_with_the_number_while_its_table_waits(
    line, fake, send, clock, minutes_late, sent
):
    do(line.book, actions.add, Terms(TONIGHT, time(19), 2, "Al Wu"), phone=CALLER)
    clock.advance(hours=2, minutes=45 + minutes_late)
    ask(line, outgoing.send_codes)
    send()
    assert messages(fake) == sent


def test_a_number_on_many_bookings_gets_the_soonest(line, fake, send):
    days = [FRIDAY + timedelta(7 * (n // 3) + n % 3) for n in range(9)]
    made = [do(line.book, actions.add, Terms(day, time(19), 2, "Al"), phone=CALLER) for day in days]
    ask(line, outgoing.send_codes)
    send()
    [body] = fake.to(CALLER)
    assert [booking.code in body for booking in made] == [True] * 8 + [False]
    assert say("text.more_codes") in body


def test_a_link_goes_once_a_call_and_never_past_a_stop_or_a_ceiling(open_texting, house_file, fake):
    line = open_texting(**house_file(more=f'\n[links]\nmenu = "{MENU}"\n'))
    sender = Sender(line.book)
    text(line, "STOP", stopped := another_number())
    for n in range(10):
        for number in (CALLER, CALLER, stopped):
            ask(line, outgoing.send_link, "menu", number=number, call=f"call {n}")
            sender.send_round()
        assert len(fake.texts) == min(n + 1, 8)
    assert all(f" {MENU} " in body for body in fake.to(CALLER)) and not inbox(line)
    for topic, number, reason in (
        ("wine", CALLER, Reason.NO_SUCH_LINK),
        ("menu", "", Reason.CANNOT_TEXT),
    ):
        with pytest.raises(PolicyError) as refusal:
            ask(line, outgoing.send_link, topic, number=number)
        assert refusal.value.reason is reason


def test_a_confirmation_covers_each_booking_of_the_call_that_stands(line, fake, send, clock):
    call, first = book_by_phone(line, CALLER)

    def book(day):
        held = call.force("start_booking", **OKAFOR | {"date": day}).event
        return call.force("confirm_booking", revision=held["revision"]).event["code"]

    cancel(line, book("Saturday"))
    last = book("Sunday")
    for _ in range(2):
        call.force("send_confirmation_text")
        send()
        clock.advance(minutes=3)
    assert [read(body)[1]["code"] for body in fake.to(CALLER)] == [first, last, last]


def test_another_number_gets_a_confirmation_only_with_proof(line, fake, send):
    _, code = book_by_phone(line, CALLER)
    line.platform.dial(CALLER).force("send_confirmation_text")
    ring_and_verify(line, code, caller=(other := another_number())).force("send_confirmation_text")
    send()
    assert [sent["to"] for sent in fake.texts] == [other]
