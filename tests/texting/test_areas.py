"""What texts say of areas and notices."""

from datetime import time

import pytest

from pennyhost.book.conversation import Conversation, Progress, Proof
from pennyhost.book.staff import actions, areas
from pennyhost.book.terms import Terms
from pennyhost.book.texts import closings, news, outgoing
from pennyhost.ledger.waitlist import WAITLIST, Wait
from pennyhost.speech.catalogue import say
from tests.restaurant import CALLER, FRIDAY, another_number
from tests.stand.visits import do
from tests.texting.guests import messages, offer_to, read, said, staff_edit, text

HOUSE = """
[[areas]]
name = "patio"
tables = ["T1", "T2"]

[[notices]]
say = "No dogs ${message.from}, and it’s cash only"
areas = ["patio"]
dates = [2027-03-05]
""" + "".join(f'[[notices]]\nsay = "{letter * 300}"\nparty_from = 6\n' for letter in "abcde")
NOTICE = " No dogs $message.from, and it's cash only. "


@pytest.fixture
def line(open_texting, house_file):
    return open_texting(**house_file(more=HOUSE))


@pytest.fixture
def later(send, clock):
    return lambda **by: clock.advance(**by or {"minutes": 2}) or send()


def on_the_patio(line, number=CALLER):
    def book(uow):
        booking = actions.add(uow, Terms(FRIDAY, time(19), 2, number, "patio"), phone=number)
        state = Progress(proof=Proof.of(booking))
        outgoing.send_confirmation(Conversation(uow, number, number, "phone", state))
        return booking

    return do(line.book, book)


def test_texts_carry_the_area_and_its_notice(line, fake, later):
    code = on_the_patio(line).code
    for area in ("inside", "patio"):
        later()
        staff_edit(line, code, area=area)
    later()
    later(days=1, hours=4)
    assert messages(fake) == ["booked", "changed", "changed", "reminder"]
    named = [read(body)[1]["table"].split()[-2] for body in fake.to(CALLER)]
    assert named == ["patio", "inside", "patio", "patio"]
    assert [NOTICE in body for body in fake.to(CALLER)] == [True, False, True, False]


def test_an_offer_and_its_answer_carry_them_too(line, fake, send):
    first, _ = (on_the_patio(line, another_number()) for _ in range(2))
    wait = Wait(FRIDAY, time(19), time(19), 2, "Al", CALLER, CALLER, "call", 0, area="patio")
    do(line.book, lambda uow: WAITLIST.add(uow.tx, wait))
    do(line.book, actions.cancel, first.id)
    send()
    for body in (*fake.to(CALLER), text(line, f"YES {offer_to(fake, CALLER)}")):
        assert NOTICE in body and "patio" in read(body)[1]["table"]


def test_a_text_says_when_it_has_no_room_for_every_notice(line):
    told = do(line.book, news.notices_for, Terms(FRIDAY, time(19), 6, "Al", "inside"), "en")
    assert [len(words) for words in told[:-1]] == [301] * 3 and told[-1] == say("text.more_notices")


def test_a_closed_area_is_told_when_staff_choose_and_so_is_its_reopening(line, fake, later):
    moved, stuck = on_the_patio(line), on_the_patio(line, other := another_number())
    later()
    do(line.book, areas.close, FRIDAY, "patio")
    do(line.book, areas.move_out, moved.id, "patio")
    later()
    assert len(fake.texts) == 2
    assert [do(line.book, closings.tell, FRIDAY) for _ in range(2)] == [2, 0]
    later()
    assert say("text.moved_inside", area="patio") in fake.to(CALLER)[1]
    assert said(text(line, f"CONFIRM {stuck.code}", other)) == "area_closed"
    assert not do(line.book, closings.untold, FRIDAY)
    do(line.book, areas.reopen, FRIDAY, "patio")
    do(line.book, areas.move_back, moved.id, "patio")
    later()
    assert messages(fake) == ["booked", "changed", "changed"]
    assert messages(fake, other) == ["booked", "area_closed", "reopened"]
