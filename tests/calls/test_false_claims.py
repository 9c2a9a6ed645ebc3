"""A caller who is led to believe what the book does not hold is told, or else staff are."""

from datetime import time

import pytest

from pennyhost.ledger.inbox import INBOX
from tests.calls.talking import KINDS, LAGGING, read_back
from tests.restaurant import CALLER, FRIDAY, OKAFOR, booked, rows

TRUTHS = {
    "booking": "Just to be clear: that table is not booked.",
    "change": "Just to be clear: your reservation has not been changed.",
    "cancellation": "Just to be clear: your reservation has not been cancelled.",
}


def call_backs(line):
    return rows(line.book, INBOX, "kind = 'false_claim'")


@pytest.mark.parametrize(
    ("claim", "truth"),
    [
        ("Your table is confirmed!", "that table is not booked"),
        ("I've moved it to eight.", "your reservation has not been changed"),
        ("That has been cancelled.", "your reservation has not been cancelled"),
        ("I've passed on your message.", "no message has been saved"),
        ("You're on the waitlist.", "you are not on the waitlist"),
        ("I've sent you a text.", "no text has been sent"),
        ("I've noted the nut allergy.", "your request has not been noted"),
    ],
)
def test_a_claim_with_no_tool_behind_it_is_put_right_once_even_at_the_goodbye(line, claim, truth):
    call = line.platform.dial()
    call.hear("Hello.")
    call.speak(claim)
    call.hear("Thanks, bye.")
    reply = call.use("finish")
    assert reply.spoken[0] == f"Just to be clear: {truth}." and not call.ended and call.waits
    assert call.resend().actions == reply.actions
    call.hear("Oh. Never mind.")
    assert call.use("finish").spoken == ["Thanks for calling. Goodbye!"]
    assert call.ended and call_backs(line) == []


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("claim", ["You're all set!", "Lovely."])
def test_a_yes_that_was_never_confirmed_is_asked_for_again(line, kind, claim):
    call, confirm = read_back(line, kind)
    call.hear("Yes, please.")
    call.speak(claim)
    call.hear("No, that's all. Bye.")
    truth, again = call.use("finish").spoken
    assert truth == TRUTHS[kind] and "Shall I" in again
    call.hear("Yes!")
    assert len(call.use(confirm, revision=1).spoken) == 1 and call.events[-1]["type"] in (
        *("booking_confirmed", "booking_changed", "reservation_cancelled"),
    )
    call.hang_up()
    assert call_backs(line) == []


def test_any_tool_call_brings_the_truth(line):
    call, _ = read_back(line, "booking")
    call.hear("Yes. Is there parking?")
    assert call.use("house_info", topic="parking").spoken == [TRUTHS["booking"]]
    assert call.use("confirm_booking", revision=1).event["type"] == "booking_confirmed"


@pytest.mark.parametrize("ending", ["caller", "model", "failure", "time"])
def test_staff_ring_back_if_the_call_ends_first(line, ending):
    call, _ = read_back(line, "booking")
    call.hear("Yes, please.")
    ends = {"caller": call.hang_up, "failure": call.fail, "time": call.run_out_of_time}
    ends.get(ending, lambda: call.use("hangup"))()
    assert len(call_backs(line)) == 1
    [item] = call_backs(line)
    assert (item.phone, item.name, item.party_size) == (CALLER, "Ada Okafor", 4)
    assert (item.day, item.time) == (FRIDAY, time(19, 30)) and rows(line.book) == []


def test_a_yes_that_a_lagging_transcript_hid_from_the_goodbye_reaches_staff(line):
    call, _ = read_back(line, "booking", LAGGING)
    call.hear("Yes, please.")
    call.use("finish")
    assert call.ended and len(call_backs(line)) == 1


@pytest.mark.parametrize(("answer", "misled"), [("Yes, please.", 1), ("No, leave it.", 0)])
def test_a_yes_to_the_models_own_read_back_is_not_left_hanging(line, answer, misled):
    call, _ = read_back(line, "booking")
    call.hear("No, three of us.")
    call.speak("I have a table for 3 on Friday. Shall I book it?")
    call.hear(answer)
    call.hang_up()
    assert len(call_backs(line)) == misled


def test_a_second_table_is_not_vouched_for_by_the_first(line):
    call, _ = read_back(line, "booking")
    call.hear("Yes.")
    call.use("confirm_booking", revision=1)
    call.hear("And two on Sunday.")
    call.use("start_booking", party_size=2, date="Sunday")
    call.hear("Whenever.")
    call.speak("That's booked too.")
    call.hang_up()
    assert [item.party_size for item in call_backs(line)] == [2]


@pytest.mark.parametrize("kind", KINDS)
def test_what_is_true_is_left_alone(line, kind):
    call, confirm = read_back(line, kind)
    call.hear("Yes.")
    call.speak("You're all set.")  # early, but the very next request makes it so
    assert len(call.use(confirm, revision=1).spoken) == 1
    call.hear("So that's done?")
    true = {"booking": "It's booked.", "change": "I've changed it. Your table is confirmed."}
    call.speak(true.get(kind, "It is cancelled."))
    call.use("finish")
    assert call.ended and call_backs(line) == []


def test_a_no_needs_no_call_back(line):
    call, _ = read_back(line, "booking")
    call.hear("No, forget it.")
    call.hang_up()
    assert rows(line.book, INBOX) == []


@pytest.mark.sqlite_only
def test_no_transcript_is_stored(line):
    call = line.platform.dial()
    call.hear("Xylophone, a table please.")
    call.use("start_booking", **OKAFOR)
    call.hear("Yes, xylophone.")
    call.speak("Xylophone! Your table is booked.")
    call.hang_up()
    assert call_backs(line) and not booked(line.book)
    files = line.settings.database.parent.glob("book.sqlite3*")
    assert not any(b"ylophone" in file.read_bytes() for file in files)
