"""Whether the caller said yes to the read-back. Code hears it, and the model is not asked."""

import re
from dataclasses import dataclass
from itertools import dropwhile, takewhile

from pennyhost.book.call.transcript import CALLER, Place, Transcript, Turn
from pennyhost.book.tasks import Kind
from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.speech.answers import ReadBack, is_yes
from pennyhost.speech.areas import area_words


@dataclass(slots=True)
class Question:
    kind: Kind
    terms: Terms
    asked_at: list[Place]  # where the transcript stood, the last two times that it was put


def said_yes(question: Question, transcript: Transcript, uow: UnitOfWork) -> bool:
    # A later yes may be to some question of the model's own, and a later no takes a yes back.
    answer = _answer(question, transcript)
    return _is_yes(question, _first_words(answer), uow) and _is_yes(question, answer, uow)


def said_yes_since(
    place: Place, question: Question, transcript: Transcript, uow: UnitOfWork
) -> bool:
    first = _first_words(_answer(question, transcript))
    return bool(first) and first[-1].place > place and _is_yes(question, first, uow)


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


def _is_yes(question: Question, turns: list[Turn], uow: UnitOfWork) -> bool:
    terms, house = question.terms, uow.house
    called = dict(word for each in house.languages for word in area_words(house, each).items())
    told = (terms.day, terms.time, terms.party_size, terms.name, uow.tonight, terms.area, called)
    words = " ".join(_spoken(turn) for turn in turns if turn.speaker in CALLER)
    return is_yes(words, house.languages, ReadBack(question.kind, *told))


def _spoken(turn: Turn) -> str:
    if turn.speaker == "keypad":
        return "yes" if re.findall(r"[\d*]", turn.words) == ["1"] else "no"
    return turn.words
