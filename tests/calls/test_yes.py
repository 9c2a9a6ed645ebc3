"""Only the caller's yes commits, and code hears it in the transcript."""

from dataclasses import replace

import pytest

from pennyhost.rehearsal.unknowns import LIKELY
from pennyhost.speech.codes import say_code
from tests.calls.talking import KINDS, LAGGING, NO_WAIT, read_back, state
from tests.restaurant import OKAFOR, booked, rows

NOT_A_YES = [
    "No.",
    "Hmm, let me think.",
    "Yes, but make it five people.",
    "Yes, if it's by the window.",
    "Yes, Sunday at five.",
    "Sorry, what was that?",
]


@pytest.mark.parametrize("kind", KINDS)
def test_nothing_commits_until_the_caller_says_yes(line, kind):
    call, confirm = read_back(line, kind)
    before = state(line)
    for words in NOT_A_YES:
        call.hear(words)
        reply = call.use(confirm, revision=1)
        assert "Say yes, or press 1" in reply.spoken[0] and "March 5" in reply.spoken[0]
        assert state(line) == before and not reply.events and call.waits
    call.hear("Yes, please.")
    assert call.use(confirm, revision=1).event and state(line) != before


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("unknowns", [NO_WAIT, replace(NO_WAIT, transcript_lags=True)])
def test_a_yes_from_before_the_read_back_is_no_answer_to_it(line, kind, unknowns):
    call, confirm = read_back(line, kind, unknowns, "Yes, please.")
    before = state(line)
    for _ in range(3):
        assert not call.use(confirm, revision=1).events
    call.hear("No.")  # a lagging transcript now shows the early yes at last
    assert not call.use(confirm, revision=1).events and state(line) == before


def test_a_yes_to_one_proposal_does_not_cover_the_next(line):
    call, _ = read_back(line, "booking", NO_WAIT)
    call.hear("Yes.")
    call.use("find_tables", name="Ben Bell")
    assert not call.use("confirm_booking", revision=2).events and booked(line.book) == []


@pytest.mark.parametrize(
    ("first", "model", "last"),
    [
        ("No, make it eight.", "Eight o'clock, then. Is that right?", "Yes."),
        ("Is there parking?", "There is. Would you like directions?", "Yes."),
        ("Yes.", "One moment.", "Oh wait, no."),
    ],
)
def test_the_yes_must_answer_the_read_back_and_still_stand(line, first, model, last):
    call, _ = read_back(line, "booking")
    call.hear(first)
    call.speak(model)
    call.hear(last)
    assert not call.use("confirm_booking", revision=1).events and booked(line.book) == []


@pytest.mark.parametrize(
    ("keys", "books"), [("1", True), ("1#", True), ("2", False), ("11", False)]
)
def test_pressing_one_is_a_yes(line, keys, books):
    call, _ = read_back(line, "booking")
    call.press(keys)
    call.use("confirm_booking", revision=1)
    assert bool(booked(line.book)) is books


def test_a_caller_who_gets_nowhere_is_offered_a_person_however_the_model_hurries(line):
    call, _ = read_back(line, "booking", NO_WAIT)
    offered = []
    for words in ("Er.", "Um.", "Pardon?"):
        call.hear(words)
        offered += ["a person" in call.use("confirm_booking", revision=1).spoken[0] for _ in "ab"]
    assert offered == [False] * 4 + [True] * 2
    call.press("1")
    assert call.use("confirm_booking", revision=1).event["type"] == "booking_confirmed"


@pytest.mark.parametrize("kind", KINDS)
def test_with_a_transcript_that_lags_asking_once_more_ends_well(line, kind):
    call, confirm = read_back(line, kind, LAGGING)
    call.hear("Yes.")
    assert not call.use(confirm, revision=1).events
    call.hear("Yes.")
    done = call.use(confirm, revision=1)
    assert done.event and len(done.spoken) == 1


@pytest.mark.parametrize("whole", [True, False])
@pytest.mark.parametrize(
    ("words", "books"), [("Yeah, that's it.", True), ("No no, Sunday.", False)]
)
def test_a_caller_may_interrupt_the_read_back(line, whole, words, books):
    call, _ = read_back(line, "booking", replace(LIKELY, logs_whole_lines=whole))
    call.hear(words, interrupting=True)
    assert "Shall I" not in call.heard[-1]
    call.use("confirm_booking", revision=1)
    assert bool(booked(line.book)) is books


def test_a_request_at_the_read_back_puts_the_question_again(line):
    call, _ = read_back(line, "booking")
    call.hear("Before you do, one of us has a nut allergy.")
    assert call.use("add_note", note="a nut allergy").spoken[-1].endswith("Shall I book it?")
    call.hear("Yes.")
    call.use("confirm_booking", revision=1)
    assert [booking.notes for booking in booked(line.book)] == ["a nut allergy"]


def test_a_lost_reply_is_sent_again_alike_with_or_without_the_yes(line):
    call, _ = read_back(line, "booking")
    for words in ("Er.", "Um.", "Yes."):
        call.hear(words)
        assert call.use("confirm_booking", revision=1).actions == call.resend().actions
    assert len(rows(line.book)) == len(booked(line.book)) == 1


def test_the_read_back_and_the_code_can_be_heard_again(line):
    call, _ = read_back(line, "booking")
    first = call.heard[-1]
    call.hear("Sorry, could you repeat that?")
    assert call.use("say_again").spoken == [first]
    call.hear("Yes.")
    code = call.use("confirm_booking", revision=1).event["code"]
    call.hear("What was the code?")
    assert say_code(code, with_words=True) in call.use("say_again").spoken[0]
    assert not line.platform.dial().use("say_again").spoken


def test_with_no_transcript_the_model_is_taken_at_its_word(line):
    call = line.platform.dial()
    call.use("start_booking", **OKAFOR)
    assert call.use("confirm_booking", revision=1).event["type"] == "booking_confirmed"
