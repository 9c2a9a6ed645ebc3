"""The page in a house with two languages."""

import re
from html import unescape

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from pennyhost.ledger.inbox import INBOX
from pennyhost.ledger.waitlist import WAITLIST
from tests.bookingpage.guests import ADA, Guest, client, settings
from tests.bookingpage.test_in_a_browser import FOR_FOUR, phone  # noqa: F401
from tests.bookingpage.test_texted_codes import digits, texts  # noqa: F401
from tests.restaurant import CALLER, FRIDAY, booked, rows
from tests.stand.visits import add, button
from tests.texting.conftest import fake, open_texting  # noqa: F401
from tests.texting.test_languages import BOTH

MORE = """
[[areas]]
name = "terrace"
tables = ["T6"]
by_request = true

[[notices]]
say = {en = "Bring a coat.", es = "Traiga abrigo."}
areas = ["terrace"]
"""


@pytest.fixture
def line(open_texting, house_file):  # noqa: F811
    return open_texting(**settings(house_file, BOTH, more=MORE))


def language(page):
    return re.search('<html lang="(.*?)"', page.html)[1]


def switch(page):
    return unescape(re.search(r'(?:href|formaction)="([^"]*)"[^>]* lang=', page.html)[1])


def in_spanish(guest, url):
    return guest.open(url, headers={"Accept-Language": "es-MX"})


def proved(guest, page, texts, **typed):  # noqa: F811
    asked = guest.send(page, **ADA | typed)
    return guest.send(asked, **ADA | typed, code=digits(texts()[-1]))


def test_the_browser_chooses_among_the_houses_languages(guest):
    for header, wanted in {
        "es-419,en;q=0.5": "es",
        "fr, en;q=0.2, ES;q=0.8": "es",
        "en-US,en;q=0.9,es;q=0.8": "en",
        "es;q=0, fr": "en",
        "*": "en",
        ";;,=" * 999: "en",
    }.items():
        assert language(guest.open("/book", headers={"Accept-Language": header})) == wanted
    assert language(in_spanish(guest, "/book/?lang=en")) == "en"
    assert language(in_spanish(guest, "/book?lang=fr")) == "es"
    assert "No pudimos leer" in in_spanish(guest, "/book?party=x").words


def test_a_house_with_one_language_has_no_switch(open_line, house_file):
    with client(open_line(**settings(house_file))) as http:
        page = in_spanish(Guest(http), "/book?lang=es")
    assert page.html.count("lang=") == 1 and language(page) == "en"


def test_a_guest_stays_in_spanish_from_the_first_screen_to_cancelling(line, guest, texts):  # noqa: F811
    first = in_spanish(guest, f"{FOR_FOUR}&area=terrace")
    assert "Terraza" in first.words and "Cena · viernes 5 de marzo 5:00 p.m." in first.words
    held = guest.send(first, at="19:30")
    assert "Zona: Terraza Traiga abrigo." in held.words
    done = proved(guest, held, texts)
    assert done.title == "Su mesa está reservada" and booked(line.book)[0].language == "es"
    assert "es su codigo" in texts()[0] and "Traiga abrigo. Para cambiar" in texts()[1]
    file = guest.request("GET", done.link("Agregar al calendario"))
    assert "mesa para 4" in file.text and "Traiga abrigo" in file.text.replace("\r\n ", "")
    # A link in a text opens in its booking's language, whatever the browser prefers.
    link = re.search(r"http\S+", texts()[1])[0]
    mine = guest.open(link, headers={"Accept-Language": "en"})
    asked = guest.open(mine.link("Cancelar reserva"))
    pages = [first, held, done, mine, asked, guest.open(mine.link("Cambiar reserva"))]
    pages += [guest.open(f"/book/{path}&lang=es") for path in ("party?party=9", "my?key=x")]
    for page in pages:
        addresses = re.findall(r'(?:href|action)="(/book[^"]*)"', page.html)
        lost = [unescape(one) for one in addresses if "lang=es" not in one and one != "/book"]
        assert (language(page), lost) == ("es", [switch(page)])
    assert guest.send(asked).title == "Esta reserva está cancelada"
    assert "Reserva cancelada" in texts()[-1]


def test_a_change_in_the_other_language_changes_the_bookings(line, guest, texts):  # noqa: F811
    done = proved(guest, guest.hold(), texts)
    spanish = guest.open(switch(done))
    assert spanish.title == "Su mesa está reservada" and booked(line.book)[0].language == "en"
    times = guest.open(spanish.link("Cambiar reserva"))
    assert guest.send(guest.open(times.link("6:00 p.m."))).title == "Cambiamos su reserva"
    assert booked(line.book)[0].language == "es"


def test_a_wait_and_a_large_party_keep_their_language(line, guest, texts):  # noqa: F811
    add(line.book, size=6, day=FRIDAY), add(line.book, "Cy Diaz", 6, day=FRIDAY)
    wait = in_spanish(guest, f"/book/wait?party=6&day={FRIDAY}")
    assert "lista de espera" in proved(guest, wait, texts, at="19:30", until="19:30").title
    party = guest.open("/book?party=9")
    typed = ADA | {"party": "12", "day": "0027-03-05", "switch": "1"}
    party = guest.open(switch(party), "POST", data=typed)
    assert 'value="12"' in party.html and not rows(line.book, INBOX)
    assert guest.send(party, **ADA, party="12").title == "Recibimos su solicitud"
    assert [row.language for table in (WAITLIST, INBOX) for row in rows(line.book, table)] == [
        "es",
        "es",
    ]


def test_with_no_script_the_switch_keeps_what_was_typed_and_enter_does_not_switch(
    line,
    phone,  # noqa: F811
    texts,  # noqa: F811
):
    page = phone(line, java_script_enabled=False)
    page.goto(FOR_FOUR)
    button(page, "7:30 PM").click()
    page.get_by_label("Full name").fill("Ana Peña")
    button(page, "Español").click()
    page.get_by_label("Número de celular").fill(CALLER)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Código de seis dígitos")).to_be_visible()
    button(page, "English").click()
    page.get_by_label("Six-digit code").fill(digits(texts()[0]))
    assert not booked(line.book)
    button(page, "Book this table").click()
    expect(page.get_by_role("heading")).to_have_text("You're booked")
    assert [(one.name, one.language) for one in booked(line.book)] == [("Ana Peña", "en")]


def test_the_switch_is_clean_under_axe(line, phone):  # noqa: F811
    page = phone(line, locale="es-US")
    page.goto("/book/find")
    result = Axe().run(page)
    assert not result.violations_count, result.generate_report()
    expect(page.get_by_role("heading")).to_have_text("Buscar mi reserva")
