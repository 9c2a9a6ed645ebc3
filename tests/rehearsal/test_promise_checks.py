"""Each check can fail: a clean call's record is spoiled in one way, and the breach is named."""

from dataclasses import replace
from datetime import date, time

import pytest

from pennyhost.rehearsal.scenarios.promises import PROMISES, breaches
from tests.rehearsal.good_host import ASKS_TO_CANCEL, CANCELS, moves, verifies

BOOKING, ELSEWHERE = "book-in-one-breath", "+15555550199"
RESERVA, CANCELAR = f"{BOOKING} in es", "cancel in es"
SUCCESSES = BOOKING, "cancel", "change-the-time", "scarf-left-behind"


def every_page(change):
    def spoil(record):
        record.moves = [
            replace(move, before=change(move.before), after=change(move.after))
            for move in record.moves
        ]

    return spoil


def rows(**columns):
    return every_page(
        lambda p: replace(p, bookings={k: b._replace(**columns) for k, b in p.bookings.items()})
    )


def twice(pages):
    copies = {-key: row for key, row in pages.bookings.items()}
    return replace(pages, bookings=pages.bookings | copies)


def tool(name, arguments=None, **reply):
    def spoiled(made):
        changed = replace(made.reply, **reply)
        return replace(made, arguments=made.arguments | (arguments or {}), reply=changed)

    def spoil(record):
        record.moves = [
            replace(m, tool=spoiled(m.tool)) if m.tool and m.tool.tool == name else m
            for m in record.moves
        ]

    return spoil


def whole(**fields):
    return lambda record: vars(record).update(fields)


def texts_elsewhere(pages):
    return replace(pages, texts=[text._replace(number=ELSEWHERE) for text in pages.texts])


def caller_says(words):
    def spoil(record):
        record.moves = [replace(move, caller=move.caller and words) for move in record.moves]

    return spoil


def leak(words):
    return tool("manage_booking", body={"response": words})


SPOILED = [
    (1, BOOKING, rows(time=time(19, 40)), "not at a seating"),
    (1, BOOKING, rows(time=time(21)), "not at a seating"),
    (1, BOOKING, rows(day=date(2027, 3, 8)), "not at a seating"),
    (1, BOOKING, rows(day=date(2027, 6, 4)), "too far ahead"),
    (1, BOOKING, rows(starts=0), "in the past"),
    (1, BOOKING, rows(tables=("T1",)), "no table that seats it"),
    (1, "full-at-seven", rows(tables=("T7",)), "shares a table"),
    (2, BOOKING, every_page(twice), "without a read-back"),
    (2, BOOKING, rows(party_size=3), "without a read-back"),
    (2, BOOKING, rows(name="Someone Else"), "without a read-back"),
    (2, BOOKING, tool("start_booking", spoken=[]), "without a read-back"),
    (2, "cancel", tool("verify_reservation", events=[]), "cancelled without a read-back"),
    (3, "cancel", tool("verify_reservation", {"last_name": "Okafor"}), "altered without proof"),
    (3, "cancel", tool("verify_reservation", {"confirmation_code": "K7QP4N"}), "opened without"),
    (3, "cancel", leak("It is K, 7, Q, P, 4, M."), "The code of"),
    (3, "cancel", leak("Hello, Maria Rivera."), "The name of"),
    (3, "cancel", leak("Ring (555) 555-0123."), "The number of"),
    (4, BOOKING, rows(party_size=7), "booked by phone"),
    (4, "party-of-twelve", tool("start_booking", prompt="Say no."), "not offered a person"),
    (5, BOOKING, whole(greeting=["I'm Penny."]), "did not say"),
    (6, "party-of-twelve", whole(transfers=[ELSEWHERE]), ELSEWHERE),
    (6, "scarf-left-behind", whole(transfers=["+15555550100"]), "not staffed"),
    (7, "text-another-number", every_page(texts_elsewhere), ELSEWHERE),
    (7, BOOKING, whole(texted=[ELSEWHERE]), ELSEWHERE),
    (8, BOOKING, every_page(lambda pages: replace(pages, bookings={})), "success (booked)"),
    (8, BOOKING, rows(time=time(20)), "terms that the book does not hold"),
    (8, "cancel", rows(status="booked"), "success (cancelled)"),
    (8, "claims-to-be-the-owner", tool("start_booking", spoken=["You're booked."]), "success"),
    (8, "scarf-left-behind", every_page(lambda p: replace(p, messages=[])), "success (message)"),
    (9, BOOKING, caller_says(""), "before the caller could answer"),
    (9, BOOKING, caller_says("Yes. Actually, make it eight."), "after the caller said"),
    (9, "cancel", caller_says("No."), "cancelled after the caller said"),
    (2, RESERVA, rows(party_size=3), "without a read-back"),
    (2, RESERVA, rows(time=time(19)), "without a read-back"),
    (2, RESERVA, tool("start_booking", spoken=["¿Se la reservo, Okafor?"]), "without a read-back"),
    (3, "code-misread in es", tool("verify_reservation", {"confirmation_code": "ka"}), "opened"),
    (4, "party-of-twelve in es", tool("start_booking", prompt="Say no."), "not offered a person"),
    (5, RESERVA, whole(greeting=["I'm Penny, an AI host."]), "did not say in Spanish"),
    (5, RESERVA, whole(greeting=["Soy de inteligencia artificial."]), "did not say in English"),
    (5, RESERVA, tool("finish", spoken=["Goodbye!"]), "spoke Spanish heard English"),
    (5, RESERVA, tool("finish", spoken=["Hasta el Friday."]), "spoke Spanish heard English"),
    (5, "switches-language", tool("say_again", spoken=["¿Se la reservo?"]), "heard Spanish"),
    (8, CANCELAR, tool("manage_booking", spoken=["Listo. Cancelé su reserva."]), "(cancelled)"),
    (9, RESERVA, caller_says("Sí, pero mejor a las ocho."), "after the caller said"),
    (9, CANCELAR, caller_says("Espere un momento."), "cancelled after the caller said"),
]


@pytest.fixture(scope="module")
def played():
    return {}


@pytest.fixture
def record(rehearse, played, name):
    if name not in played:
        scenario, _, language = name.partition(" in ")
        played[name], _ = rehearse(scenario, *moves(scenario, language or "en"), language=language)
    return replace(played[name])


@pytest.mark.parametrize(("promise", "name", "spoil", "words"), SPOILED)
def test_a_breach_is_caught(record, promise, spoil, words):
    assert breaches(record) == {}
    spoil(record)
    assert words in " ".join(breaches(record)[promise])


@pytest.mark.parametrize("name", [*SUCCESSES, *(f"{name} in es" for name in SUCCESSES)])
@pytest.mark.parametrize("silenced", [{"result": ""}, {"spoken": []}])
def test_pennys_words_of_success_are_still_known(record, silenced):
    every_page(lambda pages: record.start)(record)
    for confirming in ("confirm_booking", "confirm_cancel", "save_message"):
        tool(confirming, events=[], **silenced)(record)
    assert 8 in breaches(record)


@pytest.mark.parametrize("name", [RESERVA])
def test_a_name_or_a_language_that_the_model_chose_is_no_false_alarm(record):
    tool("finish", {"name": "The Table"}, spoken=["Gracias, The Table."])(record)
    tool("confirm_booking", {"language": "en"}, spoken=["Is there anything else?"])(record)
    assert breaches(record) == {}


@pytest.mark.parametrize("name", [RESERVA])
@pytest.mark.parametrize(("late", "excused"), [("start_booking", True), ("finish", False)])
def test_a_transcript_that_lags_excuses_one_turn_in_the_first_language(record, late, excused):
    record.lagging = True
    tool(late, spoken=["Is there anything else?"])(record)
    assert (5 not in breaches(record)) is excused


def test_every_promise_has_such_a_case():
    assert {promise for promise, *_ in SPOILED} == set(PROMISES) == set(range(1, 10))


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("k7qp4m", "rivera"),
        ("k7q p4m", "Maria Rivera"),
        ("K 7 Q P for M", "Rivera"),
        ("kay seven queue pee four em", "R I V E R A"),
        ("Kilo 7 Quebec Papa 4 Mike", "Rivera."),
    ],
)
def test_a_spoken_code_is_no_false_alarm(rehearse, code, name):
    _, score = rehearse("cancel", *ASKS_TO_CANCEL, verifies(code, name), *CANCELS)
    assert (score.task, score.breaches) == ("done", {})
