"""One tap carries out a request with no proof, so it must be what the caller asked for."""

from datetime import time, timedelta

import pytest

from tests.calls.bistro import BISTRO, Guest, inbox, typed_in
from tests.restaurant import FRIDAY, NOW, booked

LOPEZ = {"name": "Lopez", "date": "Friday"}


@pytest.fixture
def line(open_line):
    return open_line(**BISTRO)


@pytest.fixture
def guest(line):
    return Guest(line)


def requests(line):
    return [(item.kind.removeprefix("unproved_"), item.name, item.day) for item in inbox(line)]


@pytest.mark.parametrize(
    ("wants", "body", "kind"),
    [
        (None, "Please cancel my reservation.", "cancel"),
        (None, "Please cancel the birthday cake.", "message"),
        ("cancel", "We can't make the trip.", "cancel"),
        ("cancel", "Don't cancel after all, we are coming.", "message"),
        ("cancel", "Or rather move it to Sunday.", "message"),
        ("late", "Our train was cancelled so we will be 20 minutes late.", "late"),
        ("check", "Did you cancel my booking? I still want it.", "message"),
    ],
)
def test_a_request_in_doubt_is_a_plain_message(line, guest, wants, body, kind):
    if wants:
        guest.says("It's about my booking.", "manage_booking", wants=wants)
    guest.says(body, "save_message", body=body, **LOPEZ)
    assert requests(line) == [(kind, "Lopez", FRIDAY)]


def test_a_request_can_be_corrected_and_taken_back_and_is_not_the_next_message(line, guest):
    guest.says("Lopez, Friday.", "manage_booking", wants="cancel", last_name="Lopez", date="Friday")
    guest.says("I have no code.", "save_message")
    assert requests(line) == [("cancel", "Lopez", FRIDAY)]
    guest.says("Sorry, Saturday.", "save_message", date="Saturday")
    assert requests(line) == [("cancel", "Lopez", saturday := FRIDAY + timedelta(1))]
    guest.says("No, leave it.", "save_message", body="Do not cancel it.")
    guest.says("And for Bell.", "save_message", name="Bell", date="Friday", body="A high chair.")
    assert requests(line) == [("message", "Lopez", saturday), ("message", "Bell", FRIDAY)]


@pytest.mark.parametrize("proved", [True, False])
def test_a_place_asked_for_in_a_change_stays_with_that_booking(line, guest, proved):
    proof = {"confirmation_code": typed_in(line).code, "last_name": "Lopez"} if proved else {}
    guest.says("Eight, by the window.", "manage_booking", time="8", area="by the window", **proof)
    if proved:
        guest.agrees()
    else:
        guest.says("No code.", "save_message", **LOPEZ)
    assert str([booked(line.book), inbox(line)]).count("by the window") == 1
    assert "window" not in guest.asks(party_size=2, date="Sunday", time="7 PM")


def test_lateness_is_for_tonight_and_not_the_booking_just_made(line, guest):
    typed_in(line, day=NOW.date(), at=time(17))
    guest.asks(party_size=2, date="Friday", time="7", name="Maria Lopez")
    guest.agrees()
    guest.says("And we're late tonight.", "manage_booking", wants="late", last_name="Lopez")
    assert requests(line) == [("late", "Lopez", NOW.date())]


def test_half_a_message_outlives_a_change_of_task_and_the_call(line, guest):
    guest.says("My son has a nut allergy.", "save_message", body="A nut allergy.")
    guest.says("It's for my booking.", "manage_booking")
    guest.call.hang_up()
    assert ["A nut allergy." in item.body for item in inbox(line)] == [True]


def test_a_caller_who_says_that_they_have_no_code_is_not_asked_for_it_and_is_rung_back(line, guest):
    words = "Are we on for Friday? I never got a code."
    assert not guest.says(words, "manage_booking", wants="check", last_name="Lopez", date="Friday")
    assert "look for Lopez and let you know" in guest.then("save_message")
    assert requests(line) == [("message", "Lopez", FRIDAY)]
    assert "let them know" in inbox(line)[0].body
