"""Calls under default settings, whichever way SignalWire behaves where that is unknown."""

from dataclasses import fields, replace
from datetime import time

import pytest

from pennyhost.book.call import observations
from pennyhost.cli.doctor.real_calls import real_calls
from pennyhost.ledger.transaction import LedgerError
from pennyhost.rehearsal import bodies
from pennyhost.rehearsal.platform import PlatformError
from pennyhost.rehearsal.unknowns import LIKELY, UNLIKELY
from tests.calls.talking import LAGGING, read_back
from tests.restaurant import HOST_NUMBER, OKAFOR, booked, rows

EACH = {f.name: replace(LIKELY, **{f.name: getattr(UNLIKELY, f.name)}) for f in fields(LIKELY)}
WAYS = {"likely": LIKELY, "unlikely": UNLIKELY} | EACH


def say_yes(call, tool, revision):
    for _ in range(2):
        call.hear("Yes, please.")
        if event := call.use(tool, revision=revision).event:
            return event
    raise AssertionError("Two yeses did not do it.")


@pytest.mark.parametrize("way", WAYS)
def test_a_guest_books_changes_and_cancels(line, way):
    call = line.platform.dial(unknowns=WAYS[way])
    asked = call.hear("seven thirty")
    call.use("start_booking", **OKAFOR | {"time": asked})
    code = say_yes(call, "confirm_booking", 1)["code"]
    assert [booking.time for booking in booked(line.book)] == [time(19, 30)]
    call.hear("About that reservation.")
    call.use("manage_booking")
    call.hear(code)
    call.use("verify_reservation", confirmation_code=code, last_name="Okafor")
    call.use("change_reservation", time=call.hear("half past six"))
    say_yes(call, "confirm_booking", 2)
    assert [booking.time for booking in booked(line.book)] == [time(18, 30)]
    call.hear("On second thoughts, cancel it.")
    call.use("manage_booking")
    call.use("verify_reservation", confirmation_code=code, last_name="Okafor")
    call.hear("Cancel it.")
    call.use("request_cancel")
    say_yes(call, "confirm_cancel", 3)
    call.hear("That's all.")
    call.use("finish")
    assert [booking.status for booking in rows(line.book)] == ["cancelled"]
    assert not any("to be clear" in words for words in call.heard)


def test_the_callers_words_are_not_rewritten(line):
    assert line.platform.dial().hear("table for two seven thirty") == "table for two seven thirty"


def test_the_platform_speaks_the_options_once_and_waits(line):
    call = line.platform.dial()
    call.hear("Four of us on Friday evening, between six and eight, for Okafor.")
    [spoken] = call.use("start_booking", **OKAFOR | {"time": "between 6 and 8"}).spoken
    assert (
        spoken == "I have 6:30 PM, 7 PM or 7:30 PM for 4 on Friday, March 5. Which would you like?"
    )
    assert call.waits


def test_a_caller_may_pause_longer_while_reading_out_a_code_or_number(line):
    call = line.platform.dial(None)
    pauses = [call.pause]
    for tool, given in [
        ("manage_booking", {}),
        ("start_booking", OKAFOR),
        ("confirm_booking", {"revision": 1}),
    ]:
        call.use(tool, **given)
        pauses.append(call.pause)
    assert pauses == [700, 1800, 700, 1800]


def test_voicemail_is_not_the_stand_answering(line):
    call = line.platform.dial(voicemail=True)
    assert "Nobody answered" in call.use("request_human").prompt
    assert not call.ended and "save_message" in call.tools


@pytest.mark.parametrize("book_is_down", [False, True])
@pytest.mark.parametrize("stand", ["answers", "rings out", "unstaffed"])
def test_when_the_model_fails_the_caller_gets_the_stand_or_is_told_to_ring_again(
    line, clock, monkeypatch, stand, book_is_down
):
    def down():
        raise LedgerError("down")

    call = line.platform.dial(stand_answers=stand == "answers")
    call.use("start_booking", **OKAFOR)
    clock.advance(hours=8 * (stand == "unstaffed"))
    if book_is_down:
        monkeypatch.setattr(line.book.ledger.engine, "writing", down)
        with pytest.raises(PlatformError, match="post_prompt"):
            call.fail()
    else:
        call.fail()
        assert rows(line.book) == []
    assert call.transfers == [HOST_NUMBER] * (stand != "unstaffed")
    assert ("ring again" in call.heard[-1]) is (stand != "answers")


def findings(line):
    with line.book.read() as uow:
        found = real_calls(line.settings, observations.latest(uow))
    return "\n".join(f"{level} {words}" for level, words in found)


@pytest.fixture
def as_if_real(monkeypatch):
    monkeypatch.setattr(bodies, "PROJECT", {"project_id": "a-real-project"})


def test_the_stand_in_is_no_evidence_of_what_signalwire_does(line):
    read_back(line, "booking")[0].hang_up()
    assert "No real call has ended yet" in findings(line)


@pytest.mark.both_engines
def test_a_real_call_settles_what_was_unknown(line, as_if_real):
    call = line.platform.dial(stand_answers=False, unknowns=EACH["signs_tools"])
    call.hear("A person, please.")
    call.use("request_human")
    call.press("1")
    call.use("save_message", name="Bell", body="Ring me.")
    call.hang_up()
    found = findings(line)
    assert "note" not in found and "FAULT" not in found
    for words in ("UNSIGNED_TOOLS=0", "is up to date", "Keys", "hook arrives", "came back"):
        assert words in found


def test_the_doctor_says_what_went_wrong_on_real_calls(line, clock, as_if_real):
    call, confirm = read_back(line, "booking", LAGGING)
    say_yes(call, confirm, 1)
    call.fail()
    assert all(words in findings(line) for words in ("lags a turn", "Not all", "model failed"))
    clock.advance(minutes=1)
    call = line.platform.dial()
    call.use("request_human")
    assert "FAULT Tool calls came with no transcript" in findings(line)
    assert "No transfer has come back" in findings(line)
