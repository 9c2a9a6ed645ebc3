import pytest

from pennyhost.speech.codes import say_code
from tests.restaurant import CALLER, another_number, book_by_phone
from tests.sheets.files import bring


@pytest.fixture
def line(open_line, house_file):
    return open_line(**house_file(("\ntimezone =", '\nlanguages = ["en", "es"]\ntimezone =')))


def opens(line, code, name, language="es", caller=None):
    call = line.platform.dial(caller or another_number())
    call.use("manage_booking", language=language)
    reply = call.use("verify_reservation", confirmation_code=code, last_name=name)
    return reply.event == {"type": "reservation_verified"}


def test_a_first_name_proves_nothing_in_either_language(line):
    _, code = book_by_phone(line, name="me llamo José Luis Vázquez", language="es")
    assert opens(line, say_code(code, "es", with_words=True), "soy el señor Vazquez")
    assert not opens(line, code, "Luis")
    assert not opens(line, code, "Luis", "en")


def test_a_sound_alike_is_forgiven_only_from_the_bookings_own_number(line):
    _, code = book_by_phone(line, CALLER, name="Ana Vázquez", language="es")
    assert not opens(line, code, "Basques")
    assert opens(line, code, "Basques", caller=CALLER)


@pytest.mark.parametrize("language", ["en", "es"])
def test_an_old_systems_b_is_not_lost_to_v(line, language):
    bring(line.book, {"ref": "AB3467"})
    assert opens(line, "A B 3 4 6 7", "Okafor", language)
