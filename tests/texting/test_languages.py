"""Each text is in its guest's language, and tells them to send only words that are obeyed."""

import re
from datetime import date, time
from math import ceil
from pathlib import Path
from secrets import token_hex
from string import Formatter

import pytest
from babel.messages.pofile import read_po

import reservations
from pennyhost.book import waitlist
from pennyhost.book.conversation import Conversation, Proof
from pennyhost.book.staff import actions, closing
from pennyhost.book.tasks import Wish
from pennyhost.book.terms import Terms
from pennyhost.book.texts import closings, news, outgoing
from pennyhost.book.upkeep.house_file import HouseWatch
from pennyhost.house.languages import LANGUAGES
from pennyhost.house.values import Window
from pennyhost.ledger.bookings import with_code
from pennyhost.ledger.inbox import INBOX
from pennyhost.speech import catalogue
from pennyhost.speech.keywords import read_command
from pennyhost.speech.po_files import template
from pennyhost.speech.text_wording import from_house, in_gsm, to_guest
from tests.restaurant import CALLER, FRIDAY, booked, rows
from tests.stand.visits import add, ask, do
from tests.texting.guests import inbox, text

BOTH = ("# languages = ", "languages = ")
SON = "+15555550177"
TABLE = "una mesa para 4 el viernes 5 de marzo a las 7:30 p.m."
TEXTS = [
    message.id
    for file in sorted(Path(catalogue.__file__).parent.glob("en/*.po"))
    for message in read_po(file.read_text(encoding="utf-8").splitlines())
    if message.id.startswith("text.") and message.id not in ("text.from_house", "text.in_area")
]
# Not whole texts: they go on the end of one.
PARTS = ("opt_out", "last_today", "moved_inside", "more_notices", "more_codes", "manage")


@pytest.fixture
def line(open_texting, house_file):
    notice = '[[notices]]\nsay = {en = "Mind the step.", es = "Hay un escalón."}\nparty_from = 5\n'
    return open_texting(**house_file(BOTH, more=notice), PENNY_STAFF_SMS="+15555550150")


def ring(line, language, work, number=CALLER):
    def answered(uow):
        return work(Conversation(uow, token_hex(), number, "phone", language=language))

    return line.book.write("call", answered)


def wish(at="19:30", size=4):
    return Wish(size, FRIDAY, Window.at(time.fromisoformat(at)), "Ana Peña")


def book(line, language="es", **table):
    def work(guest):
        revision = reservations.start_booking(guest, wish(**table)).revision
        code = reservations.confirm_booking(guest, revision).booking.code
        outgoing.send_confirmation(guest)
        return code

    return ring(line, language, work)


def opened(guest, code):
    guest.state.proof = Proof.of(with_code(guest.uow.tx, code))
    return guest


def move(line, code, at, language, number=CALLER):
    def work(guest):
        held = reservations.change_reservation(opened(guest, code), wish(at), hold=True)
        return reservations.confirm_booking(guest, held.revision).booking

    return ring(line, language, work, number)


def wait_in_spanish(line):
    full, _ = (add(line.book, name, 6, day=FRIDAY) for name in ("Bo Chen", "Cy Diaz"))
    ring(line, "es", lambda g: reservations.join_waitlist(g, wish(size=6), CALLER, by_text=True))
    return full


def written(book, message, language, day=FRIDAY, at=time(19, 30), area=""):
    values = {"code": "K7M4PX", "minutes": 15, "digits": "123456", "area": "patio", "day": day}
    with book.read() as uow:
        terms = Terms(day, at, 4, "", area)
        words = news.of_table(uow, message, terms, language, link="https://a.example", **values)
    return (from_house if "stopped" in message else to_guest)(uow.house, language, words)


def segments(body):
    return 1 if len(body) <= 160 else ceil(len(body) / 153)


def test_no_text_is_longer_in_segments_than_the_english(open_book):
    book, longest = open_book(), (date(2027, 9, 29), time(22, 30))
    longer = {
        (message, len(words))
        for message in set(TEXTS) - {f"text.{part}" for part in PARTS}
        for language in LANGUAGES
        for when in ((), longest, (FRIDAY, time(19), "patio"))
        if segments(words := written(book, message, language, *when))
        > segments(written(book, message, "en", *when))
    }
    assert not longer


def test_no_spanish_word_becomes_another_without_its_accent():
    """Add a word here once you have made sure of it. "Más", "sí" and "está" would not pass."""
    harmless = "así código día envíe leímos línea llámenos perdón todavía"
    words = re.findall(r"\w+", " ".join(template(message, "es") for message in TEXTS).lower())
    assert {word for word in words if in_gsm(word) != word} == set(harmless.split())
    assert in_gsm("¿Qué? ¡An\u0303o! Pingüino, sábado") == "¿Qué? ¡Año! Pingüino, sabado"


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_word_that_a_text_says_to_send_is_obeyed(language):
    def commands(message, language):
        words = "".join(
            plain + ("K7M4PX" if name else "")
            for plain, name, _, _ in Formatter().parse(template(message, language))
        )
        told = re.findall(r"\b(?!SMS)[A-Z]{2,}\b(?: K7M4PX)?", in_gsm(words))
        return [read_command(each, (language,)) for each in told]

    asked = {message: commands(message, language) for message in TEXTS}
    assert sum(map(len, asked.values())) == 16
    for message, theirs in asked.items():
        assert all(command.verb and command.language in ("", language) for command in theirs)
        assert [c[:2] for c in theirs] == [c[:2] for c in commands(message, "en")], message


def test_a_booking_is_followed_to_its_end_in_spanish(line, fake, send, clock):
    code = book(line)
    send()
    clock.advance(days=1, hours=3, minutes=30)
    send()
    assert fake.to(CALLER) == [
        f"The Copper Pot: Le reservamos {TABLE} Codigo {code}. STOP para darse de baja.",
        f"The Copper Pot: Recordatorio: {TABLE} Envie CONFIRMAR {code} o CANCELAR {code}."
        " STOP para darse de baja.",
    ]
    assert f"Reserva confirmada: {TABLE}" in text(line, f"confirmar {code}")
    do(line.book, closing.close, FRIDAY, "")
    do(line.book, closings.tell, FRIDAY)
    send()
    assert "cerramos y no podemos darle" in fake.to(CALLER)[-1]
    assert "Reserva cancelada" in text(line, f"Cancelar {code}") and not booked(line.book)
    # With no booking left, the number is known by its last text.
    assert "Ya no le enviaremos" in text(line, "STOP")
    assert "Le volveremos a enviar" in text(line, "START")


def test_a_reply_is_in_its_keywords_language_and_changes_no_bookings(line, send):
    code = book(line)
    assert "Confirmed: a table for 4" in text(line, f"CONFIRM {code}")
    assert "Gracias, el personal" in text(line, "10 min")
    assert [booking.language for booking in booked(line.book)] == ["es"]
    assert [item.language for item in inbox(line, "text")] == ["es"]
    assert "Envie CONFIRMAR o CANCELAR" in text(line, "ayuda", SON)
    assert "Reply CONFIRM or CANCEL" in text(line, "help", SON)
    assert "Gracias, el personal" in text(line, "¿Tienen una mesa para esta noche?", SON)


def test_a_booking_takes_the_language_of_its_own_guest_alone(line, fake, send, clock):
    code = book(line)
    clock.advance(minutes=5)
    ring(line, "en", lambda guest: outgoing.send_confirmation(opened(guest, code)), SON)
    send()
    assert move(line, code, "18:00", "en", SON).language == "es"
    clock.advance(minutes=2)
    send()
    assert "Su reserva ahora es" in fake.to(CALLER)[-1] and "Changed: " in fake.to(SON)[-1]
    assert move(line, code, "18:30", "en").language == "en"
    clock.advance(minutes=2)
    send()
    assert "Changed: " in fake.to(CALLER)[-1]


def test_a_text_that_is_waiting_goes_in_the_language_that_staff_have_since_set(line, fake, send):
    book(line, "en")
    [booking] = booked(line.book)
    do(line.book, actions.set_language, booking.id, booking.version, "es")
    ring(line, "en", outgoing.send_codes)
    send()
    assert "Le reservamos" in fake.to(CALLER)[0] and "Code " in fake.to(CALLER)[1]


def test_the_last_text_of_the_day_says_so_in_spanish(line):
    code = book(line)
    replies = [text(line, f"CONFIRMAR {code}") for _ in range(10)]
    assert replies[-1].endswith("otros mensajes: llamenos por cualquier novedad.")


def test_a_waiting_party_is_offered_its_table_and_booked_in_spanish(line, fake, send):
    do(line.book, actions.cancel, wait_in_spanish(line).id)
    send()
    [offer] = fake.to(CALLER)
    told = re.search(r"15 min para enviar (CONFIRMAR \w+)\. Hay un escalon\.", offer)[1]
    assert "Todavia no tiene mesa" in text(line, "sí")
    assert [item.name for item in inbox(line, "text")] == ["Ana Peña"]
    assert "Le reservamos una mesa para 6" in text(line, told) and not inbox(line, "text")
    assert booked(line.book)[-1].language == "es"


def test_a_waiting_party_hears_of_a_closing_in_spanish(line, fake, send):
    wait_in_spanish(line)
    do(line.book, closing.close, FRIDAY, "")
    do(line.book, closings.tell, FRIDAY)
    send()
    assert "cerramos el viernes 5 de marzo" in fake.to(CALLER)[0]


def test_a_waiting_party_that_staff_book_keeps_its_language(line):
    wait_in_spanish(line)
    made = add(line.book, "Ana Peña", 6, "17:00", FRIDAY, phone=CALLER)
    assert made.language == "es" and not do(line.book, waitlist.live)


def test_a_language_that_is_switched_off_is_still_obeyed(line, fake, send, tmp_path):
    code = book(line)
    file = next(tmp_path.glob("house-*.toml"))
    file.write_text(file.read_text().replace('["en", "es"]', '["en"]'))
    HouseWatch(line.book).start()
    send()
    assert "Booked: a table for 4" in fake.to(CALLER)[0]
    assert move(line, code, "18:00", "en").language == "es"
    assert "Cancelled: a table" in text(line, f"CANCELAR {code}") and not booked(line.book)


def test_staff_are_alerted_in_english_and_told_the_language(line, fake, send):
    ask(line.book, "cancel", name="Peña", words="No podemos ir.", language="es")
    send()
    assert fake.to("+15555550150") == [
        f"Unproved request to cancel from Peña, {CALLER}, in Spanish: No podemos ir."
    ]
    assert [item.language for item in rows(line.book, INBOX)] == ["es"]
