"""Callers who ask what there is, rather than for one thing."""

import re
from datetime import date

import pytest

from pennyhost.book import bulletins
from pennyhost.book.staff import closing
from pennyhost.ledger.waitlist import WAITLIST
from tests.calls.bistro import BISTRO, Guest, inbox, standing, typed_in
from tests.fake_signalwire import FakeSignalWire, eventually
from tests.restaurant import CALLER, FRIDAY, booked, rows

SATURDAY = date(2027, 3, 6)


@pytest.fixture
def line(open_line):
    return open_line(**BISTRO)


def info(line, **asked):
    guest = Guest(line)
    guest.says("A question.", "house_info", **asked)
    return guest.reply.result


def test_what_do_you_have_gets_the_days_free_stretches(line):
    typed_in(line, day=SATURDAY, size=8)
    guest = Guest(line)
    said = guest.asks(party_size=8, date="Saturday", time="what do you have", name=None)
    assert "between 10 AM and 1 PM, between 5 PM and 5:30 PM or between 8:30 PM and 9 PM" in said
    assert guest.says("Noon.", "find_tables", time="noon").endswith("What name should it be under?")


def test_the_next_saturday_that_there_is_and_a_full_one_suggests_it(line):
    for day in (SATURDAY, date(2027, 3, 20)):
        typed_in(line, day=day, size=8, phone="")
    assert "March 13" in Guest(line).asks(party_size=8, date="Saturday", time="7")
    assert "March 13 at 7" in Guest(line).asks(party_size=8, date="any Saturday", time="7 PM")
    guest = Guest(line, "+15555550177")
    assert (
        guest.asks(party_size=8, date="the next Saturday you have") == "What time would you like?"
    )
    assert "March 27 at 7" in guest.says("Seven.", "find_tables", time="7 PM")


@pytest.mark.parametrize("changing", [False, True])
@pytest.mark.parametrize(
    ("words", "then"),
    [
        ({"time": "an hour earlier"}, (FRIDAY, "18:00", 2)),
        ({"time": "half an hour later"}, (FRIDAY, "19:30", 2)),
        ({"date": "the next day", "time": "same time"}, (SATURDAY, "19:00", 2)),
        ({"party_size": "two more"}, (FRIDAY, "19:00", 4)),
    ],
)
def test_words_are_relative_to_what_is_in_hand_once(line, changing, words, then):
    guest = Guest(line)
    guest.asks(party_size=2, date="Friday", time="7")
    if changing:
        guest.agrees()
    guest.says("No, wait.", "manage_booking" if changing else "find_tables", **words)
    guest.agrees()
    assert standing(line) == [then]


def test_saying_it_again_applies_it_again(line):
    guest = Guest(line)
    guest.asks(party_size=2, date="Friday", time="6")
    for hour in (7, 8):
        assert f"at {hour} PM" in guest.says("An hour later.", "find_tables", time="an hour later")


def test_later_is_later_than_what_was_offered(line):
    guest = Guest(line)
    assert "6:30 PM" in guest.asks(party_size=2, date="Friday", time="between 5:30 and 6:30")
    assert "7 PM, 7:30 PM or 8 PM" in guest.says("Anything later?", "find_tables", time="later")


def test_hours_for_any_date_with_closures(line):
    assert "closed on Saturday, December 25" in info(line, topic="hours", date="Christmas Day")
    assert "December 25" in info(line, topic="hours")
    assert "brunch from 10 AM to 1 PM" in info(line, topic="hours", date="Sunday")
    line.book.write("stand", lambda uow: closing.close(uow, FRIDAY))
    assert "closed on Friday" in info(line, topic="hours", date="Friday")


def test_a_caller_hears_why_a_service_is_not_to_be_had(line):
    line.book.write("stand", lambda uow: closing.close(uow, SATURDAY, "dinner"))
    said = Guest(line).asks(party_size=2, date="Saturday", time="7 PM")
    assert said.startswith("We're not taking bookings for dinner") and "waitlist" not in said
    assert "not taking bookings for dinner" in info(line, topic="hours", date="Saturday")


def test_the_wait_is_as_staff_last_set_it(line, clock):
    clock.advance(hours=2, minutes=48)
    assert "have not said" in info(line, question="How long is the wait?")
    line.book.write("stand", lambda uow: bulletins.set_wait(uow, uow.tonight, 20))
    assert "about 20 minutes" in info(line, topic="walk-in wait")
    assert "about 20 minutes" in Guest(line).asks(party_size=2, date="tonight", time="now")


def test_a_link_is_texted_or_else_said_simply(line, open_line, cleanup):
    assert (
        "juniper dot example slash menu."
        in Guest(line).call.force("text_link", topic="menu").spoken[0]
    )
    assert "at shop dot example." in info(line, topic="gift cards")
    fake = cleanup.enter_context(FakeSignalWire())
    Guest(open_line(**BISTRO | fake.settings)).says("Text me the menu.", "text_link", topic="menu")
    eventually(lambda: fake.to(CALLER))
    assert "https://www.juniper.example/menu" in str(fake.to(CALLER))


def test_only_a_question_that_no_fact_answers_is_kept(line):
    assert "garage" in info(line, question="Is there parking?")
    assert "Nothing is known" in info(line, topic="other", question="Can I bring my dog?")
    with line.book.read() as uow:
        assert "dog" in (kept := str(uow.tx.rows("SELECT * FROM questions")))
    assert "parking" not in kept


def test_a_gathered_answer_that_says_more_is_not_asked_for_again(line):
    guest = Guest(line)
    guest.says("A table, please.", "start_booking")
    guest.call.hear(words := "Four of us, Friday at seven")
    guest.call.answer(words)
    assert (
        guest.then("find_tables")
        == "7 PM is free on Friday, March 5. What name should it be under?"
    )


def test_a_party_over_the_limit_hears_so_at_once_and_leaves_a_lead(line):
    guest = Guest(line)
    guest.says("A table, please.", "start_booking")
    guest.call.hear("Fourteen.")
    guest.call.answer("Fourteen")
    guest.then("find_tables")
    assert "save_message" in guest.reply.prompt
    guest.says(
        "Have them ring me. It's Bell, for Friday.", "save_message", name="Bell", date="Friday"
    )
    assert [(i.kind, i.party_size, i.day) for i in inbox(line)] == [("lead", 14, FRIDAY)]


def test_an_allergy_is_passed_on_without_a_disclaimer(line):
    guest = Guest(line)
    guest.asks(party_size=2, date="Friday", time="7")
    guest.agrees()
    said = guest.says("She can't have nuts.", "add_note", note="severe nut allergy")
    assert "passed that to the staff" in said and "promise" not in said + guest.reply.result
    assert booked(line.book)[0].notes == "severe nut allergy"


@pytest.mark.parametrize(("words", "at"), [("the second one", 1), ("I'll take the last one", 2)])
def test_an_offered_time_can_be_picked_by_its_place_before_there_is_a_name(line, words, at):
    guest = Guest(line)
    offer = guest.asks(party_size=2, date="Friday", time="between 6 and 8", name=None)
    time_at = re.findall(r"[\d:]+ PM", offer)[at]
    assert guest.says(words, "find_tables", time=words).startswith(f"{time_at} is free")


def test_any_time_keeps_to_a_meal_that_was_named_and_follows_to_another_day(line):
    guest = Guest(line)
    assert "10 AM" not in guest.asks(party_size=2, date="Saturday", time="any time for dinner")
    guest = Guest(line)
    guest.asks(party_size=2, date="Friday", time="any time")
    assert "10 AM" in guest.says("And Saturday?", "find_tables", date="Saturday")


def test_a_baby_is_counted_and_a_total_is_not_asked_for_twice(line):
    said = Guest(line).asks(party_size="three and a baby in a high chair", date="Fri", time="5")
    assert "a table for 4" in said and "high chair" in said
    guest = Guest(line, None)
    assert "in all" in guest.asks(party_size="us and the baby", date="Friday", time="8")
    assert "table for 4" in guest.says("Four.", "find_tables", party_size="four with the baby")
    guest = Guest(line, "+15555550177")
    assert "in all" in guest.asks(party_size="two, maybe three", date="Sunday", time="7 PM")
    said = guest.says("Two for now.", "find_tables", party_size="two for now, might be three")
    assert "table for 2" in said and "might be three" in said


def test_a_yes_that_asks_for_a_text_gets_one(open_line, cleanup):
    fake = cleanup.enter_context(FakeSignalWire())
    guest = Guest(open_line(**BISTRO | fake.settings))
    guest.asks(party_size=2, date="Friday", time="7")
    said = guest.says("Yes, can you text me that?", "confirm_booking", revision=1)
    assert said.endswith("calling from. Is there anything else?")
    eventually(lambda: fake.to(CALLER))


@pytest.mark.parametrize("order", [1, -1])
def test_a_question_in_one_breath_with_a_request_is_answered_once(line, order):
    guest, details = Guest(line), {"party_size": 2, "date": "Friday", "time": "7", "name": "Bell"}
    guest.call.hear("Two on Friday at seven for Bell, and is there parking?")
    with guest.call.one_turn():
        for tool, given in [("start_booking", details), ("house_info", {"topic": "parking"})][
            ::order
        ]:
            guest.call.use(tool, **given)
    said = " ".join(guest.call.heard)
    assert said.count("garage next door") == 1 and said.endswith("Shall I book it?")
    guest.says("Yes.", "confirm_booking", revision=1)
    assert booked(line.book)


def test_an_answer_that_the_model_gave_is_not_spoken_again(line):
    guest = Guest(line)
    guest.says("Is there parking? If so, two on Friday.", "house_info", topic="parking")
    guest.call.speak("There's a garage.")
    assert "garage" not in guest.then("start_booking", party_size=2, date="Friday")


def test_a_party_on_the_waitlist_can_take_another_time_without_starting_again(line):
    typed_in(line, size=8, phone="")
    guest = Guest(line)
    guest.asks(party_size=8, date="Friday", time="7")
    guest.says("The waitlist, please.", "join_waitlist")
    assert "for 8 on Friday, March 5 at 8:30" in guest.says(
        "And 8:30.", "start_booking", time="8:30"
    )
    assert "off the waitlist" in guest.agrees()


def test_a_party_can_wait_and_hold_another_time_in_one_turn(line):
    typed_in(line, size=8, phone="")
    guest = Guest(line)
    guest.asks(party_size=8, date="Friday", time="7")
    said = guest.says("The waitlist, and the half past five in case.", "join_waitlist", option=1)
    assert said.startswith("You're on the waitlist") and said.endswith("Shall I book it?")
    guest.says("Yes.", "confirm_booking", revision=1)
    assert len(booked(line.book)) == 2
    assert [wait.status for wait in rows(line.book, WAITLIST)] == ["waiting"]


@pytest.mark.parametrize("garbled", [{"note": "x" * 501}, {"area": ["patio"]}])
def test_a_garbled_fresh_start_still_withdraws_the_proposal(line, garbled):
    call = line.platform.dial()
    call.use("start_booking", party_size=2, date="Friday", time="7", name="Bell")
    assert "Nothing was done" in call.force("start_booking", date="Sunday", **garbled).result
    assert not call.force("confirm_booking", revision=1).events


def test_relative_words_beside_a_garbled_detail_are_still_applied_once(line):
    guest = Guest(line)
    guest.asks(party_size=2, date="Friday", time="7")
    guest.says("The next day.", "find_tables", date="the next day", party_size=2.5)
    assert "Saturday, March 6" in guest.says("Two.", "find_tables", party_size=2)
