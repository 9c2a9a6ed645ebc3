"""Questions that no fact answered, kept for a while so that the owner can answer them."""

import re
from collections import Counter
from typing import NamedTuple

from anyascii import anyascii

from pennyhost.book.conversation import Conversation
from pennyhost.book.unit_of_work import Book, UnitOfWork
from pennyhost.house.values import DAY, printable
from pennyhost.ledger import questions
from pennyhost.ledger.questions import QUESTIONS, Question

LONGEST = 200
MOST_FROM_A_CALL = 5
MOST_KEPT = 500
DAYS_KEPT = 60
# Words that say how a thing is asked, and not what is asked about.
_ASKING = re.compile(
    r"a|about|allow(ed)?|an|and|any|are|ask(s|ed)?|at|available|be|bring|caller|can|could|do|does"
    r"|for|got|guys|ha(s|ve)|how|i|if|in|is|it|know|like|may|me|much|my|of|offer|ok(ay)?|on|or|our"
    r"|own|please|restaurant|s|serve|that|the|there|to|us|wants?|we|what|whether|will|with|would"
    r"|your?"
)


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
        own = frozenset(word.removesuffix("s") for word in key_words(question.words))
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


def key_words(question: str) -> list[str]:
    words = re.findall(r"\w+", anyascii(question).lower())
    return [word for word in words if not _ASKING.fullmatch(word)] or words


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
