"""Whether the caller said yes to the read-back. Code hears it, and the model is not asked."""

import re
from dataclasses import astuple, dataclass
from datetime import date
from itertools import dropwhile, takewhile

from pennyhost.book.call.transcript import CALLER, Place, Transcript, Turn
from pennyhost.book.tasks import Kind
from pennyhost.book.terms import Terms
from pennyhost.speech.hearing import ReadBack, hear_answer


@dataclass(slots=True)
class Question:
    kind: Kind
    terms: Terms
    asked_at: list[Place]  # where the transcript stood, the last two times that it was put


def said_yes(question: Question, transcript: Transcript, today: date) -> bool:
    # A later yes may be to some question of the model's own, and a later no takes a yes back.
    answer = _answer(question, transcript)
    return _is_yes(question, _first_words(answer), today) and _is_yes(question, answer, today)


def said_yes_since(place: Place, question: Question, transcript: Transcript, today: date) -> bool:
    first = _first_words(_answer(question, transcript))
    return bool(first) and first[-1].place > place and _is_yes(question, first, today)


def _answer(question: Question, transcript: Transcript) -> list[Turn]:
    """All that was said from the caller's reply to the question on.

    If the latest asking has no reply yet, the one before it stands, since a transcript that lags
    would otherwise never show a yes.
    """
    for asked_at in reversed(question.asked_at):
        turns = transcript.after_reply(asked_at)
        if answer := list(dropwhile(lambda turn: turn.speaker not in CALLER, turns)):
            return answer
    return []


def _first_words(answer: list[Turn]) -> list[Turn]:
    return list(takewhile(lambda turn: turn.speaker in CALLER, answer))


def _is_yes(question: Question, turns: list[Turn], today: date) -> bool:
    day, time, party_size, name = astuple(question.terms)
    words = " ".join(_spoken(turn) for turn in turns if turn.speaker in CALLER)
    return hear_answer(words, read_back=ReadBack(question.kind, day, time, party_size, name, today))


def _spoken(turn: Turn) -> str:
    if turn.speaker == "keypad":
        return "yes" if re.findall(r"[\d*]", turn.words) == ["1"] else "no"
    return turn.words
