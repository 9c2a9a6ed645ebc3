"""With texts on, a number is proved before it books or is sent anything else."""

import re

import pytest

from pennyhost.book.staff import actions
from pennyhost.ledger.inbox import INBOX
from pennyhost.texting.sender import Sender
from tests.bookingpage.guests import ADA, settings, someone
from tests.restaurant import CALLER, FRIDAY, book_by_phone, booked, rows
from tests.stand.visits import add, do
from tests.texting.conftest import fake, open_texting  # noqa: F401


@pytest.fixture
def line(open_texting, house_file):  # noqa: F811
    return open_texting(**settings(house_file, more="[texts]\nper_day = 28\n"))


@pytest.fixture
def texts(line, fake):  # noqa: F811
    def read(number=CALLER):
        for _ in range(5):
            sender.send_round()
        return fake.to(number)

    sender = Sender(line.book)
    return read


def digits(text):
    return re.search(r"\d{6}", text)[0]


def test_a_code_proves_the_number_and_the_link_opens_the_booking(line, guest, visitor, texts):
    held = guest.hold()
    asked, _ = guest.send(held, **ADA), guest.send(held, **ADA)
    [text] = texts()
    assert "text to (555) 555-0101" in asked.words and not booked(line.book)
    assert digits(text) not in asked.html and "Okafor" not in text
    assert "not the code" in guest.send(asked, **ADA, code="12345").alert
    # It proves that number alone, and for that visit alone.
    other = visitor().hold("17:00")
    for page, who in ((asked, someone(1)), (other, ADA)):
        guest.send(page, **who)
        assert "not the code" in guest.send(page, **who, code=digits(text)).alert
    done = guest.send(asked, **ADA, code=f" {digits(text)} ")
    [booking] = booked(line.book)
    assert (booking.code, booking.text_to, booking.is_unproved) == (done.code, CALLER, False)
    assert visitor().open(re.search(r"http\S+", texts()[-1])[0]).code == done.code


def test_a_code_lapses_and_can_not_be_guessed(line, guest, texts, clock):
    asked = guest.book()
    for _ in range(5):
        guest.send(asked, **ADA, code="1")
    [text] = texts()
    assert "too many" in guest.send(asked, **ADA, code=digits(text)).alert
    clock.advance(minutes=16)
    assert not guest.send(asked, **ADA, code=digits(text)).code
    guest.send(asked, **ADA, again=1)
    assert len(texts()) == 2
    clock.advance(seconds=30)
    guest.send(asked, **ADA, again=1)
    assert guest.send(asked, **ADA, code=digits(texts()[2])).code


def test_codes_leave_texts_for_real_news(line, visitor, texts, fake):  # noqa: F811
    def ask(who, at):
        return visitor().book(at, who, party=2)

    assert "can't text that number" in ask(ADA | {"phone": "+44 7400 123456"}, "17:00").alert
    pages = [ask(ADA, at) for at in ("17:00", "17:00", "18:30", "18:30", "18:30")]
    assert len(texts()) == 4 and all("Look for our text" in page.words for page in pages)
    fake.fail(400)
    alerts = [ask(someone(n), "20:00").alert for n in range(3)]
    assert not any(alerts[:2]) and "can't send a code" in alerts[2]
    assert len(texts()) == 4  # which spends the failure on one of their codes
    call, code = book_by_phone(line, CALLER, date="Saturday")
    call.use("send_confirmation_text")
    assert code in texts()[-1]
    assert [item.kind for item in rows(line.book, INBOX)] == ["code_limit"]


def test_a_proved_number_has_one_cap_for_phone_and_web(line, guest, texts):
    for day in ("Thursday", "Saturday", "Sunday", "Tuesday"):
        book_by_phone(line, CALLER, date=day)
    asked = guest.book()
    assert not asked.alert  # or anyone could learn that the number has bookings
    assert "as many bookings" in guest.send(asked, **ADA, code=digits(texts()[0])).alert
    assert len(rows(line.book)) == 4


def test_a_proved_wait_is_offered_its_table_by_text(line, guest, texts):
    first, _ = (add(line.book, name, 6, day=FRIDAY) for name in ("Bo Chen", "Cy Diaz"))
    typed = ADA | {"at": "19:30", "until": "19:30"}
    asked = guest.send(guest.open(guest.search(6).link("Join the waitlist")), **typed)
    assert "on the waitlist" in guest.send(asked, **typed, code=digits(texts()[0])).title
    do(line.book, actions.cancel, first.id)
    line.platform.text("/texts", CALLER, re.search(r"YES \w+", texts()[1])[0])
    assert booked(line.book)[-1].name == "Ada Okafor"


def test_a_proved_guest_is_not_booked_twice_from_two_networks(line, visitor, texts):
    def book(at):
        guest = visitor()
        asked = guest.book(at)
        assert not asked.alert  # or anyone could learn of the first booking
        return guest.send(asked, **ADA, code=digits(texts()[-1]))

    assert book("19:30").code and "booked already" in book("20:00").alert
    assert book("17:00").code and len(booked(line.book)) == 2
