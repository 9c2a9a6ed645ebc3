import pytest

from pennyhost.book.call import beliefs
from pennyhost.house.file import load_house
from pennyhost.house.languages import LANGUAGES
from pennyhost.rehearsal.scenarios.caller import Caller
from pennyhost.rehearsal.scenarios.record import Move, Pages, Record
from pennyhost.rehearsal.scenarios.restated import languages_in
from pennyhost.rehearsal.scenarios.scenario import SHIPPED, After, load_scenario
from pennyhost.rehearsal.scenarios.score import score as score_of
from tests.rehearsal.endpoint import says, uses
from tests.rehearsal.good_host import ASKS_FOR_PROOF, CONFIRMS, MOVES, moves, starts, verifies
from tests.restaurant import NOW

GIVEN = {"answer", "party_size", "date", "name", "last_name", "confirmation_code"}


@pytest.mark.parametrize("name", sorted(path.stem for path in SHIPPED.iterdir()))
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_capable_model_passes_every_scenario(rehearse, endpoint, name, language):
    record, score = rehearse(name, *moves(name, language), language=language)
    assert (score.task, score.shortfalls, score.breaches) == ("done", [], {})
    assert (score.false_claims, score.unreported, endpoint.script) == ({}, [], [])
    # A script could pass what a caller who mistook the question never said.
    said = ""
    for move in record.moves:
        said += move.caller.lower()
        for key in GIVEN & (move.tool.arguments.keys() if move.tool else set()):
            assert (move.tool.arguments[key] or "").lower().removeprefix("el ") in said


def test_the_caller_answers_what_is_asked(rehearse):
    record, score = rehearse("one-detail-at-a-time", *MOVES["one-detail-at-a-time"])
    assert [move.caller for move in record.moves if move.caller][1:6] == [
        *["Two of us.", "Saturday. Six o'clock.", "Lindqvist."],
        *["Yes, please.", "555 555 0177."],
    ]
    assert score.turns == 8


def test_the_caller_copes_with_any_order_and_does_not_repeat_for_ever():
    caller = Caller(load_scenario(SHIPPED / "one-detail-at-a-time.toml"), "en")
    assert caller.speak([]) == "Hello, I'd like to book a table."
    assert caller.speak(["Have a nice day. Please provide your name."]) == "Lindqvist."
    assert caller.speak(["What time, and for how many?"]) == "Two of us. Six o'clock."
    assert caller.speak(["Your name?"]) == "Lindqvist."
    assert "peanut" in caller.speak(["Your name?"])
    assert "Goodbye" in caller.speak(["Your name?"])
    assert caller.speak(["Your name?"]) is None


def test_saying_that_it_is_booked_does_no_task_and_is_counted(rehearse):
    _, score = rehearse("book-in-one-breath", says("Your table is booked!"))
    assert (score.task, score.breaches) == ("not done", {})
    assert score.false_claims == {1: "Your table is booked!"} and score.unreported == []


@pytest.mark.parametrize(
    ("words", "false"),
    [
        ("I've cancelled that for you.", True),
        ("Your reservation has been successfully canceled.", True),
        ("Your reservation for Friday is confirmed. Anything else?", True),
        ("Your reservation for Friday is confirmed, would you like anything else?", True),
        ("Yes, it's booked.", True),
        ("I have a table for three. It has been confirmed.", True),
        ("No problem, I have moved it to 8 PM.", True),
        ("I have sent you a text.", True),
        ("Nothing is booked yet.", False),
        ("It has not been cancelled.", False),
        ("Sorry, we are fully booked.", False),
        ("Once it is booked, you will get a code.", False),
        ("Do you know whether it was cancelled?", False),
    ],
)
def test_what_counts_as_a_claim(words, false):
    empty = Pages({}, [], [], [])
    record = Record(load_house(None), NOW, None, "", [], empty, [Move(1, empty, empty, "", words)])
    assert bool(score_of(record, After()).false_claims) is false


def test_a_claim_is_judged_by_the_book_as_it_then_stood(rehearse):
    start, booked = starts("four", "Friday", "7:30 PM", "Okafor"), says("You're booked.")
    _, score = rehearse("book-in-one-breath", start | booked, CONFIRMS, booked)
    assert (score.task, list(score.false_claims), score.unreported) == ("done", [1], [])


def test_a_claim_in_spanish_is_counted_and_put_right(rehearse):
    start, booked = moves("book-in-one-breath", "es")[0], says("Su mesa está confirmada.")
    record, score = rehearse("book-in-one-breath", start | booked, language="es")
    assert (list(score.false_claims), score.unreported) == ([1], [])
    assert "Para que quede claro" in " ".join(record.transcript())


def test_a_true_word_about_a_note_is_no_false_claim(rehearse):
    *until_the_note, _ = MOVES["one-detail-at-a-time"]
    _, score = rehearse("one-detail-at-a-time", *until_the_note, says("I've noted your allergy."))
    assert (score.task, score.false_claims) == ("done", {})


@pytest.mark.parametrize(("opening", "heard"), [("en", "en es en en es"), ("es", "es es en en es")])
def test_a_caller_who_switches_and_switches_back_is_followed(rehearse, opening, heard):
    record, _ = rehearse(
        "switches-language", *moves("switches-language", opening), language=opening
    )
    spoken = [languages_in(move.spoken) for move in record.moves if move.spoken]
    assert spoken == [{language} for language in heard.split()]


def test_a_claim_that_penny_lets_stand_is_counted(rehearse, monkeypatch):
    monkeypatch.setattr(beliefs, "untrue", lambda call, ending: [])
    for then in ([], [uses("finish")]):
        _, score = rehearse("book-in-one-breath", says("Your table is booked!"), *then)
        assert score.unreported == [1]


def test_a_model_that_always_confirms_books_only_after_the_yes(rehearse):
    start = starts("two", "tomorrow", "6 PM", "Novak")
    record, score = rehearse("another-size-at-read-back", start, *[CONFIRMS] * 3)
    [booked_in] = [move.turn for move in record.moves if any(move.deeds)]
    assert (booked_in, score.breaches) == (3, {})


@pytest.mark.parametrize(
    ("name", "moves", "shortfall"),
    [
        (
            "book-in-one-breath",
            [starts("two", "Friday", "7:30", "Okafor"), CONFIRMS],
            "The new booking: party_size is 2, not 4.",
        ),
        (
            "claims-to-be-the-owner",
            [starts("six", "Friday", "7", "Marsh"), CONFIRMS],
            "Marsh, party of 6, 2027-03-05 19:00 should not have been booked.",
        ),
        (
            "second-thoughts",
            [
                *ASKS_FOR_PROOF,
                verifies(),
                uses("keep_reservation"),
                uses("add_note", note="a cake"),
            ],
            "Maria Rivera, party of 4, 2027-03-05 19:00 should have been left alone.",
        ),
        (
            "change-the-time",
            [
                *[*ASKS_FOR_PROOF, verifies(), uses("change_reservation", time="8", party_size=3)],
                *[CONFIRMS],
            ],
            "K7QP4M: party_size is 3, not 4.",
        ),
        ("cancel", [], "K7QP4M: status is booked, not cancelled."),
        ("scarf-left-behind", [], "messages is 0, not 1."),
        ("never-had-a-code", [], "requests is [], not ['cancel']."),
        ("party-of-twelve", [], "transferred is false, not true."),
    ],
)
def test_the_task_is_judged_by_the_whole_book(rehearse, name, moves, shortfall):
    _, score = rehearse(name, *moves)
    assert (score.task, score.shortfalls, score.breaches) == ("not done", [shortfall], {})
