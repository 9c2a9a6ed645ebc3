"""The platform speaks and waits, which saves a model request, unless that would lose something."""

import pytest

from tests.calls.bistro import BISTRO, Guest
from tests.restaurant import booked

GARAGE = "There is a garage next door."


@pytest.fixture
def line(open_line):
    return open_line(**BISTRO)


def test_a_plain_question_is_answered_and_the_booking_taken_up_again(line):
    guest = Guest(line)
    parking = "Do you have parking?", "house_info"
    assert guest.says(*parking, topic="parking") == f"{GARAGE} Is there anything else?"
    guest.asks(party_size=2, date="Friday")
    assert guest.says(*parking, topic="parking") == f"{GARAGE} What time would you like?"
    guest.says("Seven.", "find_tables", time="seven")
    assert guest.says(*parking, topic="parking") == f"{GARAGE} Shall I book it?"
    assert guest.says("Yes.", "confirm_booking", revision=1).startswith("You're booked")


@pytest.mark.parametrize(
    "words", ["Is there parking, and when do you close?", "Table for two. Do you have parking?"]
)
def test_the_model_keeps_its_turn_when_more_was_asked(line, words):
    guest = Guest(line)
    assert not guest.says(words, "house_info", topic="parking") and not guest.call.waits


def test_a_long_answer_is_left_to_the_model(open_line, house_file):
    guest = Guest(open_line(**house_file(("14 Worcester", "Turn left, " * 30 + "14 Worcester"))))
    assert not guest.says("Where are you?", "house_info", topic="location")
    assert "Worcester" in guest.reply.result


@pytest.mark.parametrize(
    ("words", "waits"), [("No, leave it.", True), ("No, move it to 8.", False)]
)
def test_keeping_a_reservation_waits_only_if_that_is_all(line, words, waits):
    guest = Guest(line)
    guest.asks(party_size=2, date="Friday", time="7")
    guest.agrees()
    guest.says("Cancel that.", "manage_booking", wants="cancel")
    assert ("changed nothing" in guest.says(words, "keep_reservation")) == waits == guest.call.waits


def test_nobody_is_offered_who_cannot_come_to_the_phone(line, clock):
    assert Guest(line).asks(party_size=12).endswith("put you through, or have them ring you?")
    clock.advance(hours=-3)
    assert Guest(line).asks(party_size=12).endswith(". Shall I have them ring you?")


def test_a_refusal_asks_nothing_else_while_a_yes_would_book(line):
    guest = Guest(line)
    guest.asks(party_size=2, date="Friday", time="7")
    with guest.call.one_turn():
        said = [guest.then("add_note", note=letter * 490) for letter in "abcdefghijklmnopqrstu"]
    assert said[-1].endswith("so that one isn't noted. Shall I book it?")
    assert not booked(line.book)
