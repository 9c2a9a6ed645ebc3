"""Staff see a guest's language wherever they would greet or ring them, and can set it."""

from datetime import time

import pytest
from click.testing import CliRunner

from pennyhost.book import inbox
from pennyhost.cli import show_night
from pennyhost.ledger import calls
from pennyhost.ledger.waitlist import WAITLIST, Wait
from tests.restaurant import CALLER, booked, rows
from tests.stand.test_unproved import tap_undo
from tests.stand.visits import PASSWORD, TONIGHT, Screen, add, do, form_in, reread, words
from tests.texting.test_languages import BOTH

ANA = {"name": "Ana Peña", "day": TONIGHT, "time": "19:30", "party_size": 4, "phone": CALLER}


@pytest.fixture
def line(open_line, house_file):
    return open_line(PENNY_STAFF_PASSWORD=PASSWORD, **house_file(BOTH))


def waiting(book, language):
    wait = Wait(TONIGHT, time(19), time(20), 2, "Eva Ruiz", CALLER, "", "a", 0, language=language)
    return do(book, lambda uow: WAITLIST.add(uow.tx, wait))


def test_it_is_shown_only_when_it_is_not_the_houses_first(line, screen):
    screen.submit("/stand/new", **ANA, language="es")
    screen.submit("/stand/walk-in", name="Leo Peña", language="es")
    add(line.book, "Bo Peña")
    waiting(line.book, "es")
    do(line.book, inbox.post, "message", name="Sol", language="es")
    do(line.book, inbox.post, "house_file")
    do(line.book, lambda uow: calls.save(uow.tx, "a", CALLER, "{}", uow.instant, language="es"))
    ana, bo = (f"/stand/bookings/{booking.id}" for booking in booked(line.book))
    pages = {"/stand": 2, "/stand/search?q=pena": 2, "/stand/inbox": 2, "/stand/calls": 1}
    for page, count in (pages | {ana: 1, bo: 0}).items():
        shown = words(screen.get(page))
        assert (shown.count("Speaks Spanish"), "English" in shown) == (count, False), page


def test_a_bookings_language_is_edited_on_the_record_and_undone(line, screen):
    ana = add(line.book, "Ana Peña", phone=CALLER)
    at = f"/stand/bookings/{ana.id}"
    screen.submit(f"{at}/edit", **ANA, version=ana.version, language="es")
    assert reread(line.book, ana).language == "es"
    tap_undo(screen)
    assert reread(line.book, ana).language == "en"
    history = words(screen.get(at))
    assert "Spanish (was English)" in history and "English (was Spanish)" in history
    assert screen.submit(f"{at}/language/es", version=ana.version).status_code == 409
    assert screen.submit("/stand/new", **ANA, language="fr").status_code == 422


def test_a_waiting_partys_language_is_set_undone_and_goes_on_to_its_booking(line, screen):
    at = f"/stand/waitlist/{waiting(line.book, 'es').id}"
    assert f'formaction="{at}/language/en"' in screen.get(f"{at}/language").text
    screen.submit(f"{at}/language/en")
    assert rows(line.book, WAITLIST)[0].language == "en"
    tap_undo(screen)
    form = screen.get(f"{at}/book")
    assert '<option value="es" selected>' in form.text
    # Staff who choose another there are not overruled.
    screen.submit("/stand/new", **form_in(form), time="19:00", language="en")
    assert [booking.language for booking in booked(line.book)] == ["en"]
    assert screen.submit(f"{at}/language/en").status_code == 409


def test_a_house_with_one_language_asks_only_of_a_guest_who_has_another(open_line):
    line = open_line(PENNY_STAFF_PASSWORD=PASSWORD)
    ana = add(line.book, "Ana Peña", language="es")
    with Screen(line) as screen:
        screen.sign_in()
        assert "Language" not in screen.get("/stand/new").text + screen.get("/stand/walk-in").text
        assert '"es" selected' in screen.get(f"/stand/bookings/{ana.id}/edit").text
        assert "Speaks Spanish" in words(screen.get("/stand"))


def test_penny_book_names_it(book, database):
    add(book, "Ana Peña", language="es"), add(book, "Bo Chen")
    printed = CliRunner().invoke(show_night.book, [str(TONIGHT)], env=database).output
    assert ["Peña" in row for row in printed.splitlines() if "speaks Spanish" in row] == [True]
