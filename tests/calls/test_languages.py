"""A call in a house with two languages follows its caller."""

import json

import pytest

from pennyhost.ledger.transaction import LedgerError
from pennyhost.phoneline.wordings import WORDINGS
from pennyhost.speech.po_files import template
from tests.calls.bistro import HOUSE, Guest, inbox
from tests.calls.talking import LAGGING
from tests.fake_signalwire import FakeSignalWire
from tests.restaurant import FRIDAY, OKAFOR, booked
from tests.step_map import ai_of

SAID = "Quiero una mesa para cuatro el viernes a las siete, a nombre de Ana Ruiz."
RUIZ = {"party_size": "cuatro", "date": "el viernes", "time": "a las siete", "name": "Ana Ruiz"}
TABLE = "una mesa para 4 el viernes 5 de marzo a las 7 de la tarde"
READ_BACK = f"Tengo {TABLE}, a nombre de Ana Ruiz. ¿Se la reservo?"
NAMING = ("start_booking", "manage_booking", "save_message", "request_human")


@pytest.fixture
def speaking(open_line, tmp_path):
    def open_it(*languages, **settings):
        house = tmp_path / "house.toml"
        house.write_text(f"languages = {json.dumps(languages)}\n{HOUSE.read_text()}")
        return open_line(PENNY_HOUSE=str(house), **settings)

    return open_it


@pytest.fixture
def both(speaking):
    return speaking("en", "es")


def tools_that_name_a_language(swml):
    functions = ai_of(swml)["SWAIG"]["functions"]
    return {f["function"] for f in functions if "language" in f["parameters"]["properties"]}


@pytest.mark.parametrize("languages", [("en", "es"), ("es", "en")])
def test_the_greeting_says_in_both_that_penny_is_an_ai(speaking, languages):
    call = speaking(*languages).platform.dial()
    [greeting], ai = call.heard, ai_of(call.swml)
    assert "an AI host" in greeting and "inteligencia artificial" in greeting
    assert greeting.endswith(template("greeting.ask", languages[0]))
    assert ai["multilingual"]["start_language"] == languages[0] and not ai.get("languages")
    assert tools_that_name_a_language(call.swml) == {*NAMING, "send_confirmation_text"}
    call.run_out_of_time()
    assert call.heard[-2:] == [template("out_of_time", each) for each in languages]


def test_a_house_of_one_language_keeps_to_it(line):
    guest = Guest(line)
    assert not tools_that_name_a_language(guest.call.swml)
    assert "multilingual" not in ai_of(guest.call.swml)
    assert "Shall I book it?" in guest.says(SAID, "start_booking", **OKAFOR, language="es")
    assert "Say yes" in guest.says("Sí, claro.", "confirm_booking", revision=1)
    assert not booked(line.book)


def test_a_house_may_speak_spanish_alone(speaking):
    guest = Guest(speaking("es"))
    assert "inteligencia artificial" in guest.call.heard[0] and "AI" not in guest.call.heard[0]
    assert ai_of(guest.call.swml)["languages"][0]["code"] == "es-US"
    assert guest.says("A table, please.", "start_booking") == "¿Para cuántas personas es la mesa?"


@pytest.mark.parametrize(
    ("words", "given"),
    [
        (SAID, RUIZ),
        (SAID, {"party_size": 4, "date": "Friday", "time": "7 PM", "name": "Ana Ruiz"}),
        ("It's for my mother.", RUIZ | {"language": "es"}),
        ("It's for my mother.", RUIZ | {"language": "Spanish"}),
    ],
    ids=["by its words", "though the model translates", "by the argument", "by its name"],
)
def test_a_call_turns_to_spanish_and_its_booking_remembers(both, words, given):
    guest = Guest(both)
    assert guest.says(words, "start_booking", **given) == READ_BACK
    assert guest.says("Sí.", "confirm_booking", revision=1).startswith("Su reserva está confirmada")
    assert "Booked: a table for 4 on Friday" in guest.reply.result  # the model reads English
    assert [(b.day, b.language) for b in booked(both.book)] == [(FRIDAY, "es")]


def test_with_no_callers_words_the_arguments_tell(both):
    assert both.platform.dial().use("start_booking", **RUIZ).spoken == [READ_BACK]
    late = both.platform.dial(unknowns=LAGGING)
    late.hear(SAID)
    assert late.use("start_booking", **RUIZ).spoken == [READ_BACK]


@pytest.mark.parametrize("language", ["fr", "", 7, ["es"], "e" * 500])
def test_a_language_that_the_house_lacks_changes_nothing(both, language):
    reply = both.platform.dial().use("start_booking", **OKAFOR, language=language)
    assert reply.spoken[0].endswith("Shall I book it?")


@pytest.mark.parametrize("tool", NAMING)
def test_the_call_keeps_the_language_that_a_tool_names(both, tool):
    call = both.platform.dial(stand_answers=False)
    call.use(tool, language="es")
    assert call.force("finish").spoken == ["Gracias por llamar. ¡Hasta luego!"]


def test_a_caller_switches_back_at_the_read_back_and_books_the_same_table(both):
    guest = Guest(both)
    guest.says(SAID, "start_booking", **RUIZ | {"party_size": "siete"})
    again = guest.says("Sorry, can we do this in English?", "say_again")
    assert again.startswith("I have a table for 7") and "We take a card" in again
    assert guest.says("Yes.", "confirm_booking", revision=1).startswith("You're booked")
    assert [b.language for b in booked(both.book)] == ["en"]


def test_a_borrowed_word_is_heard_and_switches_nothing(both):
    words = "I'd like a table for four, for mañana at seven."
    said = Guest(both).says(words, "start_booking", **OKAFOR | {"date": "mañana"})
    assert said.startswith("I have a table for 4 on Thursday")


def test_what_spanish_asks_about_is_not_guessed_at_in_english(both):
    said = Guest(both).says("Quiero una mesa el 5/4.", "start_booking", **RUIZ | {"date": "5/4"})
    assert said.startswith("¿") and "abril" in said and "mayo" in said


def test_refusals_and_questions_are_spoken_in_spanish(both):
    guest = Guest(both)
    assert guest.says(SAID, "start_booking", **RUIZ | {"date": "el lunes"}) == (
        "Lo siento, el lunes 8 de marzo cerramos. ¿Qué otro día le queda bien?"
    )
    assert "prefiere que le llamen" in guest.says("Somos doce.", "find_tables", party_size="doce")
    assert "Guardé su mensaje" in guest.says("Que me llamen.", "save_message")
    assert [(item.kind, item.language) for item in inbox(both)] == [("lead", "es")]


@pytest.mark.parametrize("language", ["en", "es"])
def test_each_refusal_that_the_platform_speaks_has_its_words(language):
    spoken = {reason: words.question for reason, words in WORDINGS.items() if words.question}
    assert len(spoken) > 30
    for reason, question in spoken.items():
        assert template(f"why.{reason.name.lower()}", language)
        assert template(question, language).endswith("?")


def test_whoever_picks_up_is_told_the_callers_language(both):
    call = both.platform.dial()
    call.hear("Quiero hablar con una persona.")
    reply = call.use("request_human")
    assert reply.spoken[0].startswith("Un momento") and "caller in Spanish" in str(reply.actions)


def test_a_caller_keeps_their_language_when_the_book_or_the_model_fails(both, monkeypatch):
    calls = [both.platform.dial(stand_answers=False) for _ in range(2)]
    for call in calls:
        call.hear("Quiero hablar con una persona.")
    calls[0].fail()
    assert calls[0].heard[-1] == template("ring_again", "es")

    def down(*_):
        raise LedgerError("The book is down.")

    monkeypatch.setattr(both.book, "submit", down)
    assert calls[1].use("request_human").spoken == [template("transferring", "es")]
    monkeypatch.undo()


def test_a_text_can_be_asked_for_in_another_language_than_the_calls(speaking, cleanup):
    line = speaking("en", "es", **cleanup.enter_context(FakeSignalWire()).settings)
    guest = Guest(line)
    guest.asks(party_size=2, date="Friday", time="7")
    guest.agrees()
    said = guest.says("Yes, to my mother.", "send_confirmation_text", language="es")
    assert said.startswith("I've asked") and booked(line.book)[0].language == "es"


def test_the_model_reads_why_in_english(both):
    guest = Guest(both)
    assert "no atendemos" in guest.says(SAID, "start_booking", **RUIZ | {"time": "3 de la tarde"})
    assert "atendemos" not in guest.reply.result


def test_the_models_word_for_the_errand_may_be_the_callers(both):
    guest = Guest(both)
    guest.says(SAID, "start_booking", **RUIZ)
    guest.says("Sí.", "confirm_booking", revision=1)
    guest.says("Quiero cancelarla.", "manage_booking", wants="cancelar")
    assert guest.call.step == "cancelling"


def test_an_answer_worded_before_a_switch_is_not_spoken_after_it(both):
    guest = Guest(both)
    assert not guest.says("Are you open? And a table.", "house_info", topic="hours", date="Friday")
    assert guest.then("start_booking", **RUIZ, language="es") == READ_BACK
