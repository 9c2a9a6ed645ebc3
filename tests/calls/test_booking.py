"""Booking by phone, over HTTP. Each call reads as a transcript, and ends by looking in the book."""

import json
from datetime import date, time

import pytest

from pennyhost.speech.codes import say_code
from tests.restaurant import (
    CALLER,
    FRIDAY,
    OKAFOR,
    book_by_phone,
    booked,
    ring_and_verify,
    rows,
)

FRIDAY_FOR_FOUR = {"day": "2027-03-05", "time": "19:30", "party_size": 4}


def gather(call, answer):
    call.use("start_booking")
    call.answer(answer)


def test_one_sentence_and_a_yes_book_a_table(line):
    call = line.platform.dial()
    held = call.use("start_booking", **OKAFOR)
    assert held.event == {"type": "table_held", "revision": 1, **FRIDAY_FOR_FOUR}
    assert held.spoken == [
        "I have a table for 4 on Friday, March 5 at 7:30 PM, under the name Ada Okafor. "
        "Shall I book it?"
    ]
    assert "revision 1" in call.task and booked(line.book) == []
    confirmed = call.use("confirm_booking", revision=1)
    [booking] = booked(line.book)
    assert confirmed.event == {"type": "booking_confirmed", "code": booking.code, **FRIDAY_FOR_FOUR}
    assert say_code(booking.code) in confirmed.spoken[0]
    assert (booking.name, booking.phone) == ("Ada Okafor", CALLER)


def test_a_caller_who_gives_nothing_is_asked_one_question_at_a_time(line):
    call = line.platform.dial()
    call.use("start_booking")
    assert (call.question, call.tools) == ("party_size", ["house_info", "request_human", "finish"])
    call.answer(4)
    assert call.use("find_tables").spoken == ["Which day, and what time?"]
    assert call.use("find_tables", date="Friday").spoken == ["What time would you like?"]
    assert call.use("find_tables", time="7:30").spoken[0].endswith("What name should it be under?")
    assert call.use("find_tables", name="Okafor").event == {
        "type": "options_offered",
        "day": "2027-03-05",
        "options": [
            {"number": 1, "time": "19:30"},
            {"number": 2, "time": "19:00"},
            {"number": 3, "time": "20:00"},
        ],
    }
    assert "option 2, 7 PM" in call.task
    call.use("hold_table", option=2)
    call.use("confirm_booking", revision=1)
    assert [(b.day, b.time) for b in booked(line.book)] == [(FRIDAY, time(19))]


def test_gathered_answers_never_undo_a_correction(line):
    call = line.platform.dial()
    gather(call, 4)
    call.use("find_tables", **OKAFOR | {"party_size": 2})
    assert "not clear" in call.use("find_tables", date="sometime").result
    assert "Still needed: date" in call.use("find_tables", time="6 PM").result
    call.use("find_tables", date="Saturday")
    call.use("confirm_booking", revision=call.use("hold_table", option=1).event["revision"])
    [booking] = booked(line.book)
    assert (booking.party_size, booking.day, booking.time) == (2, date(2027, 3, 6), time(18))


def test_an_unusable_gathered_answer_is_asked_for_again(line):
    call = line.platform.dial()
    gather(call, ["four"])
    assert "Still needed: party size, date, time and name." in call.use("find_tables").result


def test_a_second_booking_starts_clean(line):
    call = line.platform.dial()
    gather(call, "Four of us, Friday at 7:30")
    call.use("find_tables", name="Ada Okafor")
    call.use("hold_table", option=1)
    call.use("confirm_booking", revision=1)
    answers = call.global_data["intake"]
    call.use("start_booking", date="Sunday")
    assert call.global_data == {}
    call.global_data["intake"] = answers  # as in a snapshot taken earlier in the same turn
    assert "Still needed: party size and name." in call.use("find_tables", time="six").result
    call.use("find_tables", party_size=2, name="Bell")
    assert call.use("hold_table", option=1).event["revision"] == 2
    earlier = call.use("confirm_booking", revision=1)
    assert earlier.result.startswith("Nothing new was done") and not earlier.spoken
    call.use("confirm_booking", revision=2)
    assert [b.name for b in booked(line.book)] == ["Ada Okafor", "Bell"]


def test_a_full_time_leads_to_a_choice_and_holds_nothing(line):
    for _ in range(2):
        book_by_phone(line, party_size=6, name="Secret Guest")
    call = line.platform.dial()
    reply = call.use("start_booking", **OKAFOR | {"party_size": 6})
    assert [option["time"] for option in reply.event["options"]] == ["18:00", "17:30", "17:00"]
    assert "Saturday, March 6; Friday, March 12" in reply.result
    assert "Secret" not in json.dumps(reply.body) and "T7" not in json.dumps(reply.body)
    assert len(rows(line.book)) == 2


def test_a_large_party_is_refused_and_offered_a_person(line):
    call = line.platform.dial()
    reply = call.use("start_booking", **OKAFOR | {"party_size": "twelve"})
    assert "request_human" in reply.prompt and "put you through" in reply.spoken[0]
    assert "save_message" in call.tools
    assert call.use("find_tables", party_size=6).event["day"] == "2027-03-05"


@pytest.mark.parametrize("tool", ["find_tables", "start_booking"])
@pytest.mark.parametrize("said", [{"party_size": True}, {"date": "9" * 40_000}, {"time": {"a": 1}}])
def test_a_correction_with_unusable_arguments_still_voids_the_proposal(line, tool, said):
    call = line.platform.dial()
    call.use("start_booking", **OKAFOR)
    reply = call.force(tool, **said)
    assert next(iter(said)) in reply.result and len(reply.result) < 100 and not reply.events
    assert not call.force("confirm_booking", revision=1).events
    assert rows(line.book) == []


@pytest.mark.parametrize("revision", [True, None, "", "one", 1.5, [1], -1, 10**30])
def test_only_a_real_revision_confirms(line, revision):
    call = line.platform.dial()
    call.use("start_booking", **OKAFOR)
    assert call.use("confirm_booking", revision=revision).actions == []
    assert booked(line.book) == []
    assert call.use("confirm_booking", revision="1").event["type"] == "booking_confirmed"


def test_unknown_arguments_are_ignored_and_never_echoed(line):
    call = line.platform.dial()
    said = OKAFOR | {"party_size": 4.0, "table": "T8", "call": "other"}
    assert "T8" not in json.dumps(call.use("start_booking", **said).body)
    call.use("confirm_booking", revision=1, party_size=6, name="Bell")
    assert [(b.tables, b.party_size) for b in booked(line.book)] == [(("T4",), 4)]


def test_no_brace_in_a_callers_words_reaches_the_platform(line):
    name = "${global_data.x} %{1+1} Okafor"
    call = line.platform.dial()
    replies = [
        call.use("start_booking", **OKAFOR | {"name": name}),
        call.use("add_note", note="a ${b}"),
        call.use("confirm_booking", revision=1),
    ]
    said = [text for r in replies for text in (r.result, r.prompt, *r.spoken)]
    assert "$global_data.x %1+1 Okafor" in said[2] and not set("{}") & set("".join(said))
    assert [(b.name, b.notes) for b in booked(line.book)] == [(name, "a ${b}")]


def test_every_reply_can_be_lost_and_its_request_sent_again(line):
    call = line.platform.dial(None, stand_answers=False)

    def twice(tool, **arguments):
        first, before = call.use(tool, **arguments), dump(line.book)
        assert call.resend().actions == first.actions, tool
        assert dump(line.book) == before, tool
        return first.event

    twice("start_booking", **OKAFOR)
    twice("find_tables", name="Bell")
    twice("find_tables", party_size=9)
    twice("find_tables", party_size="lots")
    twice("find_tables", party_size=2, date="today")
    twice("hold_table", option=2)
    twice("add_note", note="a high chair")
    code = twice("confirm_booking", revision=3)["code"]
    twice("save_contact", number="555 555 0199")
    twice("add_note", note="a birthday")
    twice("manage_booking")
    twice("verify_reservation", confirmation_code=code, last_name="Cole")
    twice("verify_reservation", confirmation_code=code, last_name="Bell")
    twice("running_late", minutes=10)
    twice("change_reservation", time="8 PM")
    twice("hold_table", option=1)
    twice("keep_reservation")
    twice("request_cancel")
    twice("confirm_cancel", revision=5)
    twice("request_human")
    twice("save_message", name="Bell", callback="555 555 0199")


def dump(book):
    with book.read() as uow:
        tables = ("bookings", "history", "calls", "inbox", "waitlist", "turnaways")
        return [uow.tx.rows(f"SELECT * FROM {table}") for table in tables]


def test_a_guest_looks_up_changes_and_cancels(line):
    _, code = book_by_phone(line)
    call = ring_and_verify(line, say_code(code))
    assert call.heard[-1].startswith("I found it: a table for 4 on Friday, March 5 at 7:30 PM.")
    assert "Friday, March 5 at 7:30 PM" in call.task
    call.use("change_reservation", time="6 PM")
    assert "change your reservation" in call.use("hold_table", option=1).spoken[0]
    call.use("find_tables", party_size=2)
    call.use("hold_table", option=1)
    assert call.use("confirm_booking", revision=2).event == {
        "type": "booking_changed",
        "code": code,
        **FRIDAY_FOR_FOUR | {"time": "18:00", "party_size": 2},
    }
    call = ring_and_verify(line, code)
    assert call.use("request_cancel").event == {"type": "cancel_staged", "revision": 1}
    assert call.use("confirm_cancel", revision=1).event == {"type": "reservation_cancelled"}
    assert [booking.status for booking in rows(line.book)] == ["cancelled"]
    assert "which is cancelled" in ring_and_verify(line, code).heard[-1]


def test_a_miss_echoes_nothing_and_the_third_offers_a_person(line):
    _, code = book_by_phone(line)
    call = line.platform.dial()
    call.use("manage_booking")
    guesses = [(code, "Bell"), ("AAAAAA", "Okafor"), (code, "Cole")]
    first, second, third = (
        call.use("verify_reservation", confirmation_code=c, last_name=n) for c, n in guesses
    )
    assert first.body == second.body and first.spoken == [
        "I can't find a reservation with that code and name. Could you give me both again?"
    ]
    assert "request_human" in third.prompt and "verify_reservation" not in call.tools
    assert not call.force("verify_reservation", confirmation_code=code, last_name="Okafor").events


def test_a_new_party_size_keeps_the_time_that_the_caller_chose(line):
    call = line.platform.dial()
    call.use("start_booking", **OKAFOR | {"time": "between 6 and 8"})
    chosen = call.use("hold_table", option=3).event["time"]
    assert call.use("find_tables", party_size="three").event["options"][0]["time"] == chosen


def test_no_waitlist_is_offered_for_a_time_that_is_no_seating(line):
    reply = line.platform.dial().use("start_booking", **OKAFOR | {"time": "lunch"})
    assert "no seating" in str(reply.body) and "waitlist" not in str(reply.body)


def test_a_change_to_the_same_time_says_so(line):
    call = ring_and_verify(line, book_by_phone(line)[1])
    assert "as it already is" in str(call.use("change_reservation", time="7:30").body)
