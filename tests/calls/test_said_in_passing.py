"""What a caller says along with something else, or by pointing back, is not lost."""

from datetime import date

import pytest

from tests.calls.bistro import HOUSE, Guest, inbox, typed_in
from tests.restaurant import FRIDAY, booked

TABLE = {"party_size": 2, "date": "Friday", "time": "7"}
NOTED = "passed on what you told me"


@pytest.fixture
def line(open_line, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text(f'languages = ["en", "es"]\n{HOUSE.read_text()}')
    return open_line(PENNY_HOUSE=str(house))


def test_a_request_comes_with_a_name_or_with_the_yes(line):
    guest = Guest(line)
    guest.asks(**TABLE, name=None)
    said = guest.says("Ada, and a high chair.", "find_tables", name="Ada", note="a high chair")
    assert "your request: a high chair" in said
    said = guest.says("Yes, and it's a birthday.", "confirm_booking", revision=1, note="birthday")
    assert NOTED in said and booked(line.book)[0].notes == "a high chair; birthday"


def test_a_request_inside_a_name_is_a_note(line):
    said = Guest(line).asks(**TABLE, name="Ada Okafor, and we need a high chair")
    assert "under the name Ada Okafor." in said and "high chair" in said


def test_a_request_with_a_refused_confirm_is_read_back(line):
    guest = Guest(line)
    guest.asks(**TABLE)
    said = guest.says("Hm, a high chair.", "confirm_booking", revision=1, note="a high chair")
    assert "your request: a high chair" in said and not booked(line.book)


def test_an_unusable_request_still_voids_the_proposal_that_it_corrects(line):
    guest = Guest(line)
    guest.asks(**TABLE)
    guest.says("Make it three.", "find_tables", party_size=3, note="x" * 501)
    guest.call.hear("Yes.")
    guest.call.force("confirm_booking", revision=1)
    assert not booked(line.book)


@pytest.mark.parametrize(
    "words", ["Ada, and I'm allergic to nuts, eggs and soy", "Olga, y soy alérgica a las nueces"]
)
def test_an_allergy_that_the_model_drops_reaches_the_booking_in_the_callers_words(line, words):
    guest = Guest(line)
    guest.asks(**TABLE, name=None)
    guest.says(f"{words}.", "find_tables", name=words.split(",")[0])
    assert NOTED in (said := guest.agrees()) or "queda anotado" in said
    guest.call.hang_up()
    assert booked(line.book)[0].notes == f'The caller said: "{words}"' and not inbox(line)


@pytest.mark.parametrize(
    "need", ["My son has an allergy. It's peanuts", "He's allergic to St. John's wort and peanuts"]
)
def test_an_allergy_is_not_cut_at_a_full_stop(line, need):
    guest = Guest(line)
    guest.says(f"Two, Friday at 7. {need}.", "start_booking", name="Ada", **TABLE)
    guest.agrees()
    assert booked(line.book)[0].notes == f'The caller said: "{need}"'


def test_an_allergy_that_the_model_notes_is_not_noted_twice(line):
    guest = Guest(line)
    guest.says("Two, Friday at 7. Ada has a nut allergy.", "start_booking", name="Ada", **TABLE)
    guest.says("Do note it.", "add_note", note="nut allergy")
    assert NOTED not in guest.says("Yes.", "confirm_booking", revision=1)
    guest.call.hang_up()
    assert booked(line.book)[0].notes == "nut allergy" and not inbox(line)


def test_an_allergy_is_not_lost_because_the_yes_came_with_a_note(line):
    guest = Guest(line)
    guest.says("Two on Friday, and I have a nut allergy.", "start_booking", name="Ada", **TABLE)
    guest.says("Yes, and it's a birthday.", "confirm_booking", revision=1, note="birthday")
    assert booked(line.book)[0].notes.startswith('birthday; The caller said: "Two on Friday')


def test_a_wheelchair_is_not_lost_because_an_allergy_was_noted(line):
    guest = Guest(line)
    words = "I have a nut allergy, and we have a wheelchair."
    guest.says(words, "start_booking", name="Ada", note="nut allergy", **TABLE)
    assert NOTED in guest.agrees() and "wheelchair" in booked(line.book)[0].notes


def test_staff_get_the_words_of_an_allergy_on_a_call_that_changed_nothing(line):
    proof = {"confirmation_code": typed_in(line).code, "last_name": "Lopez"}
    guest = Guest(line)
    guest.says("Am I on? My son is coeliac.", "manage_booking", wants="check", **proof)
    guest.call.hang_up()
    assert [item.body.split("said: ")[1] for item in inbox(line)] == ['"My son is coeliac"']


@pytest.mark.parametrize(
    ("words", "day"),
    [("this one", 5), ("the other one", 12), ("the one after", 12), ("este", 5), ("el otro", 12)],
)
def test_a_caller_picks_between_the_two_days_that_they_were_asked_about(line, words, day):
    guest = Guest(line)
    assert "12th" in guest.asks(**TABLE | {"date": "next Friday"})
    guest.says(words, "find_tables", date=words)
    assert guest.reply.events[-1]["day"] == f"2027-03-{day:02}"


def test_that_day_is_the_one_just_asked_about(line):
    guest = Guest(line)
    guest.says("Are you open Friday?", "house_info", topic="hours", date="Friday")
    guest.asks(**TABLE | {"date": "that day"})
    assert guest.reply.events[-1]["day"] == str(FRIDAY)


@pytest.mark.parametrize("words", ["the next available day", "as soon as possible"])
def test_the_soonest_day_does_not_count_from_one_that_was_asked_about(line, words):
    guest = Guest(line)
    guest.says("Are you open on April 20?", "house_info", topic="hours", date="April 20")
    assert "March 3" in guest.asks(**TABLE | {"date": words})


def test_a_day_too_far_ahead_can_be_left_with_the_staff(line):
    guest = Guest(line)
    assert "take a message" in guest.asks(**TABLE | {"date": "September 18th"})
    guest.says("A message, please.", "save_message", body="A table on September 18th.")
    assert [(item.name, str(item.day)) for item in inbox(line)] == [("Ada Okafor", "2027-09-18")]


def test_an_area_is_heard_in_either_language(line):
    assert "with patio seating" in Guest(line).asks(**TABLE, area="afuera")


def test_a_size_that_no_table_suits_goes_to_the_staff_and_not_the_waitlist(line):
    assert Guest(line).asks(**TABLE | {"party_size": 5}).endswith("or have them ring you?")
    proof = {"confirmation_code": typed_in(line, size=4).code, "last_name": "Lopez"}
    said = Guest(line).says("We're five now.", "manage_booking", party_size=5, **proof)
    assert "The staff arrange" in said and booked(line.book)[0].party_size == 4


def test_a_weekday_is_asked_about_when_the_booking_is_weeks_away(line):
    code, guest = typed_in(line, day=date(2027, 3, 18)).code, Guest(line)
    proof = {"confirmation_code": code, "last_name": "Lopez"}
    said = guest.says("Move it to Friday.", "manage_booking", date="the Friday", **proof)
    assert "March 5" in said and "March 19" in said
    assert "March 19" in guest.says("The second.", "change_reservation", date="the second one")


def test_a_question_about_that_day_goes_by_the_search(line):
    guest = Guest(line)
    guest.asks(party_size=2, date="Sunday")
    assert "Sunday, March 7" in guest.says("Hours?", "house_info", topic="hours", date="that day")


def test_muddled_words_for_the_day_leave_the_time(line):
    guest = Guest(line)
    guest.asks(**TABLE | {"date": "next Friday"})
    assert "?" in guest.says("Eh.", "find_tables", date="that one coming up now")
    assert "March 5 at 7 PM" in guest.says("The fifth.", "find_tables", date="March 5")


def test_a_yes_may_ask_for_a_note(line):
    guest = Guest(line)
    guest.asks(**TABLE)
    words = "Yes, and put down that one of us is celiac."
    assert NOTED in guest.says(words, "confirm_booking", revision=1, note="celiac")
