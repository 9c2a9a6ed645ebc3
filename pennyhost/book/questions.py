"""Questions that no fact answered, kept for a while so that the owner can answer them."""

import re
from collections import Counter
from typing import NamedTuple

from anyascii import anyascii

from pennyhost.book.conversation import Conversation
from pennyhost.book.unit_of_work import Book, UnitOfWork
from pennyhost.house.languages import STAFF_LANGUAGE
from pennyhost.house.rules import House
from pennyhost.house.values import DAY, printable
from pennyhost.ledger import questions
from pennyhost.ledger.questions import QUESTIONS, Question
from pennyhost.speech.grammars import words_of

LONGEST = 200
MOST_FROM_A_CALL = 5
MOST_KEPT = 500
DAYS_KEPT = 60


class Asked(NamedTuple):
    """One thing that guests want to know."""

    wordings: list[str]  # commonest first
    calls: int
    ids: list[int]


def keep(guest: Conversation, question: str) -> None:
    tx, words = guest.uow.tx, " ".join(printable(question).split())
    if len(words) > LONGEST:
        words = f"{words[: LONGEST - 1]}…"
    earlier = [asked.words for asked in questions.of_call(tx, guest.id)]
    if words and words not in earlier and len(earlier) < MOST_FROM_A_CALL:
        QUESTIONS.add(tx, Question(guest.id, words, guest.uow.instant))
        questions.keep_newest(tx, MOST_KEPT)


def unanswered(uow: UnitOfWork) -> list[Asked]:
    """Commonest first, and then newest. Wordings that share most of their key words are one."""
    groups: dict[frozenset[str], list[Question]] = {}
    for question in questions.since(uow.tx, _oldest(uow)):
        own = frozenset(word.removesuffix("s") for word in key_words(uow.house, question.words))
        like = next((key for key in groups if 2 * len(key & own) > len(key | own)), own)
        groups.setdefault(like, []).append(question)
    found = [
        Asked(
            [words for words, _ in Counter(one.words for one in group).most_common()],
            len({one.call_id for one in group}),
            [one.id for one in group],
        )
        for group in groups.values()
    ]
    return sorted(found, key=lambda asked: -asked.calls)


def key_words(house: House, question: str) -> list[str]:
    """The model may pass a question on in the caller's language, or in its own."""
    words = re.findall(r"\w+", anyascii(question).lower())
    languages = dict.fromkeys((STAFF_LANGUAGE, *house.languages))
    asking = re.compile("|".join(words_of(one, "house_words").ASKING for one in languages))
    return [word for word in words if not asking.fullmatch(word)] or words


def remove(uow: UnitOfWork, ids: list[int]) -> None:
    for key in ids:
        QUESTIONS.remove(uow.tx, key)


def remove_lapsed(book: Book) -> None:
    with book.read() as uow:
        due = questions.any_before(uow.tx, _oldest(uow))
    if due:
        book.write("penny", lambda uow: questions.remove_before(uow.tx, _oldest(uow)))


def _oldest(uow: UnitOfWork) -> int:
    return uow.instant - DAYS_KEPT * DAY
