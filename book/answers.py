"""Whether the caller said yes to the read-back. Code hears it, and the model is not asked."""

import re
from itertools import dropwhile, takewhile

from book.calls import Call
from book.transcript import CALLER, START, Turn
from speech.hearing import ReadBack, hear_answer


def said_yes(call: Call) -> bool:
    """With no transcript, as from `swaig-test`, there is no caller to hear."""
    if call.transcript is None:
        return True
    # A later yes may be to some question of the model's own, and a later no takes a yes back.
    answer = _answer(call)
    return _is_yes(call, _first_words(answer)) and _is_yes(call, answer)


def new_yes(call: Call) -> bool:
    """Whether a yes has come to light since the last request."""
    first = _first_words(_answer(call))
    return bool(first) and first[-1].place > call.state.checked and _is_yes(call, first)


def last_spoke(call: Call) -> object:
    turns = call.transcript.turns if call.transcript else []
    return max((turn.place for turn in turns if turn.speaker in CALLER), default=START)


def _answer(call: Call) -> list[Turn]:
    """All that was said from the caller's reply to the question on.

    If the latest asking has no reply yet, the one before it stands, since a transcript that lags
    would otherwise never show a yes.
    """
    if call.transcript and call.state.question:
        for asked_at in reversed(call.state.question.asked_at):
            turns = call.transcript.after_reply(asked_at)
            if answer := list(dropwhile(lambda turn: turn.speaker not in CALLER, turns)):
                return answer
    return []


def _first_words(answer: list[Turn]) -> list[Turn]:
    return list(takewhile(lambda turn: turn.speaker in CALLER, answer))


def _is_yes(call: Call, turns: list[Turn]) -> bool:
    if not (question := call.state.question):
        return False
    terms = question.terms
    read_back = ReadBack(
        question.kind, terms.day, terms.time, terms.party_size, terms.name, call.desk.tonight
    )
    words = " ".join(_spoken(turn) for turn in turns if turn.speaker in CALLER)
    return hear_answer(words, read_back=read_back)


def _spoken(turn: Turn) -> str:
    if turn.speaker == "keypad":
        return "yes" if re.findall(r"[\d*]", turn.words) == ["1"] else "no"
    return turn.words
