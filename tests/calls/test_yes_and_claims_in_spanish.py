"""Only a yes commits, and no false claim stands, on a call in Spanish too."""

import pytest

from pennyhost.ledger.inbox import INBOX
from tests.calls.bistro import HOUSE
from tests.calls.talking import KINDS, read_back, state
from tests.restaurant import rows

IN_SPANISH = "Sí, eso es lo que quiero, y prefiero hablar en español."
NOT_A_YES = (
    "No, gracias.",
    "Ah, ya.",
    "¿Sí?",
    "si hay estacionamiento",
    "Sí, pero para cinco personas.",
    "Sí, el domingo.",
    "No la quiero cancelar.",
    "Yes, if it's by the window.",
)
ORDERS = {"booking": "Resérvela.", "change": "Cámbiela.", "cancellation": "Cancélela."}


@pytest.fixture
def line(open_line, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('languages = ["en", "es"]\n' + HOUSE.read_text())
    return open_line(PENNY_HOUSE=str(house))


def call_backs(line):
    return rows(line.book, INBOX, "kind = 'false_claim'")


@pytest.mark.parametrize("kind", KINDS)
def test_nothing_commits_until_the_caller_says_yes(line, kind):
    call, confirm = read_back(line, kind, words=IN_SPANISH)
    before = state(line)
    for words in (*NOT_A_YES, ORDERS["booking" if kind == "cancellation" else "cancellation"]):
        call.hear(words)
        assert not call.use(confirm, revision=1).events and state(line) == before, words
    call.hear("Perdón, no entendí.")
    assert "Diga sí, o marque 1" in call.use(confirm, revision=1).spoken[0]
    call.hear(ORDERS[kind])
    assert call.use(confirm, revision=1).event and state(line) != before


@pytest.mark.parametrize(
    ("words", "yes"),
    [
        (IN_SPANISH, "Yes, please."),
        ("That's what I'd like.", "Sí."),
        (IN_SPANISH, "Sí, el viernes a las siete y media para cuatro."),
    ],
)
def test_a_yes_counts_in_either_language(line, words, yes):
    call, confirm = read_back(line, "booking", words=words)
    call.hear(yes)
    assert call.use(confirm, revision=1).event["type"] == "booking_confirmed"


@pytest.mark.parametrize(("words", "yes"), [("Sí, en la barra.", True), ("Sí, afuera.", False)])
def test_an_area_is_checked_by_its_spanish_name(line, words, yes):
    call = line.platform.dial()
    call.hear("Quiero una mesa en la barra.")
    call.use("start_booking", party_size=2, date="viernes", time="7", name="Ana Ruiz", area="barra")
    call.hear(words)
    assert bool(call.use("confirm_booking", revision=1).events) == yes


def test_a_house_that_speaks_only_english_takes_no_spanish_yes(open_line):
    call, confirm = read_back(open_line(), "booking")
    call.hear("Sí, resérvela.")
    assert not call.use(confirm, revision=1).events


@pytest.mark.parametrize(
    ("words", "claim", "truth"),
    [
        ("Buenas tardes.", "¡Su mesa está reservada!", "esa mesa no está reservada"),
        ("Buenas tardes.", "Ya quedó cancelada.", "su reserva no se ha cancelado"),
        ("Buenas tardes.", "I've passed on your message.", "no se ha guardado ningún mensaje"),
        ("Hi, is that the bistro?", "Ya está en la lista de espera.", "not on the waitlist"),
    ],
)
def test_a_claim_in_either_language_is_put_right_in_the_callers(line, words, claim, truth):
    call = line.platform.dial()
    call.hear(words)
    call.speak(claim)
    call.hear("Ok.")
    assert truth in call.use("finish").spoken[0] and not call.ended
    call.hear("Ah.")
    call.use("finish")
    assert call.ended and call_backs(line) == []


@pytest.mark.parametrize(("answer", "misled"), [("Sí, por favor.", 1), ("No, déjelo.", 0)])
def test_a_yes_to_the_models_own_offer_is_not_left_hanging(line, answer, misled):
    call, _ = read_back(line, "booking", words=IN_SPANISH)
    call.hear("No, somos tres.")
    call.speak("Tengo una mesa para tres el viernes. ¿Desea que la reserve?")
    call.hear(answer)
    call.hang_up()
    assert len(call_backs(line)) == misled


def test_what_is_true_is_left_alone(line):
    call, confirm = read_back(line, "booking", words=IN_SPANISH)
    call.hear("Claro que sí.")
    call.use(confirm, revision=1)
    call.hear("¿Entonces ya quedó?")
    call.speak("Sí, su mesa está reservada.")
    call.use("finish")
    assert call.ended and call_backs(line) == []
