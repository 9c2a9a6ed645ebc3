import re
from functools import partial

import pytest

from pennyhost.book.conversation import Conversation, Progress, Proof
from pennyhost.book.staff import actions
from pennyhost.book.texts.outgoing import send_confirmation
from pennyhost.ledger.waitlist import WAITLIST
from pennyhost.texting.sender import Sender
from tests.fake_signalwire import FakeSignalWire
from tests.restaurant import CALLER, FRIDAY, booked, rows
from tests.stand.visits import PASSWORD, add, ask, do, reread, words
from tests.texting.guests import book_with_text, inbox, join, offer_to, text

PATIO = '[[areas]]\nname = "patio"\ntables = ["T3", "T6"]\nby_request = true'


@pytest.fixture
def fake(cleanup):
    return cleanup.enter_context(FakeSignalWire())


@pytest.fixture
def line(open_line, fake, house_file, monkeypatch):
    monkeypatch.setattr("penny.text_chores", lambda book: [])
    return open_line(PENNY_STAFF_PASSWORD=PASSWORD, **fake.settings, **house_file(more=PATIO))


def test_closing_a_date_offers_to_text_those_who_take_texts(line, screen, clock):
    book_with_text(line)
    Sender(line.book).send_round()
    night = f"/stand?day={FRIDAY}"
    assert "Text 1 party" not in words(screen.get(night))
    screen.submit("/stand/closures", day=str(FRIDAY), closed=1)
    assert "closed: Ada Okafor. Text 1 party" in words(screen.get(night))
    for answer in ("Texting 1 party.", "Nobody is left to text."):
        screen.submit("/stand/closures/tell", day=str(FRIDAY))
        shown = words(screen.get(night))
        assert (answer in shown, "Text 1 party" in shown) == (True, False)
    clock.advance(minutes=5)
    Sender(line.book).send_round()
    assert "Told by text" in screen.get("/stand/inbox").text


def test_a_guests_text_is_beside_their_name_until_it_is_marked_done(line, screen):
    booking = add(line.book, phone=CALLER)
    for said in ("Running late", "Sorry, <b>we can't come"):
        text(line, said)
    assert "Texted Sorry, &lt;b&gt;we can" in words(screen.get("/stand"))
    assert "They texted : Running late" in words(screen.get(f"/stand/bookings/{booking.id}"))
    for item in inbox(line, "text"):
        screen.submit(f"/stand/inbox/{item.id}/done")
    assert "Texted" not in words(screen.get("/stand"))


def test_staff_stop_and_allow_texts_but_cannot_undo_a_guests_stop(line, screen):
    book_with_text(line)
    at = "/stand/texts?number=%2B15555550101"
    for page in (f"bookings/{booked(line.book)[0].id}", "search?q=555-555-0101"):
        assert at in screen.get(f"/stand/{page}").text
    for stop, offered in ((1, "Allow texts again"), (0, "Stop all texts")):
        screen.submit("/stand/texts", number=CALLER, stop=stop)
        assert offered in screen.get(at).text
    text(line, "STOP")
    assert "text START" in screen.submit("/stand/texts", number=CALLER, stop=0).text


@pytest.mark.parametrize("sent", [False, True])
def test_undoing_a_cancellation_withdraws_the_offer_of_its_table(line, screen, fake, sent):
    ada, _ = add(line.book, "Ada", 6, day=FRIDAY), add(line.book, "Ben", 6, day=FRIDAY)
    join(line, CALLER)
    screen.submit(f"/stand/bookings/{ada.id}/do/cancel", version=1)
    [wait] = rows(line.book, WAITLIST)
    if sent:
        Sender(line.book).send_round()
        assert offer_to(fake, CALLER) == wait.offer_code
    screen.submit(f"/stand/bookings/{ada.id}/do/undo", version=2)
    assert "Ada is expected at T7. An offer of that table" in words(screen.get("/stand"))
    Sender(line.book).send_round()
    assert len(fake.to(CALLER)) == 2 * sent
    text(line, f"YES {wait.offer_code}")
    assert [booking.name for booking in booked(line.book)] == ["Ada", "Ben"]
    assert rows(line.book, WAITLIST)[0].status == "waiting"
    screen.submit(f"/stand/bookings/{ada.id}/do/cancel", version=reread(line.book, ada).version)
    assert rows(line.book, WAITLIST)[0].status == "offered"


def test_a_granted_request_is_texted_to_the_booking_and_not_to_who_asked(line, screen, fake):
    book_with_text(line)
    Sender(line.book).send_round()
    ask(line.book, "cancel", number="+15555550177", day=FRIDAY)
    seal = re.search(r'name="seal" value="(\w+)"', screen.get("/stand/inbox").text)[1]
    screen.submit("/stand/requests/1/grant", seal=seal)
    Sender(line.book).send_round()
    assert ("Cancelled" in fake.to(CALLER)[-1], fake.to("+15555550177")) == (True, [])


def test_closing_an_area_offers_to_text_the_moved_and_the_rest(line, screen, fake, clock):
    def send():
        clock.advance(minutes=5)
        Sender(line.book).send_round()
        return [fake.to(number)[1:] for number in parties]

    def close():
        screen.submit("/stand/closures", day=str(FRIDAY), area="patio", closed=1)

    inside = [add(line.book, f"Guest {size}", size, day=FRIDAY) for size in (2, 4, 4, 6, 6)]
    parties = {CALLER: ("Ada", 2), "+15555550177": ("Ben", 4)}
    for number, (name, size) in parties.items():
        party = add(line.book, name, size, day=FRIDAY, area="patio")
        guest = partial(Conversation, id=number, number=number, source="phone")
        state = Progress(proof=Proof.of(party))
        do(line.book, lambda uow, g=guest, s=state: send_confirmation(g(uow, state=s)))
    send(), close()
    assert "closing: Ada, Ben. Text 2 parties" in words(screen.get(f"/stand?day={FRIDAY}"))
    assert send() == [[], []]
    screen.submit("/stand/closures/tell", day=str(FRIDAY))
    [moved], [left] = send()
    assert ("patio" in moved, "patio" in left, moved != left) == (True, True, True)
    do(line.book, actions.cancel, inside[1].id)
    close()
    assert [len(texts) for texts in send()] == [1, 2]
