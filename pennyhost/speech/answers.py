"""Whether a caller's reply to a read-back is a yes.

A yes needs words of assent, and every other word explained: as a courtesy, a harmless aside, or
the very terms that were read back. A word that the grammar does not know might be an objection.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, time
from functools import cache, lru_cache
from typing import Any, Literal

from anyascii import anyascii

from pennyhost.house.rules import minute_of
from pennyhost.speech.days import Today, possible_days
from pennyhost.speech.grammars import words_of
from pennyhost.speech.meanings import NOON, DayWords, Fields, readings
from pennyhost.speech.names import name_key
from pennyhost.speech.phrases import DAY_FIELDS
from pennyhost.speech.times import PARTS
from pennyhost.speech.words import Grammar, any_of, folded, heard_in, rewritten, tidy, widest

LONGEST_ANSWER = 5000
KEEPS = ("booking", "change")  # the kinds of read-back that leave the guest with a table
# Stands for any name of the area that was read back. Tidy words have no capitals.
SAME_AREA = "AREA"

# A full stop ends a sentence, but not in "7.30" or "p.m.".
_SENTENCE = re.compile(r"((?:[^.!?]|(?<=\d)\.(?=\d)|(?<=\b[ap])\.|(?<=\b[ap]\.m)\.)+)([.!?]*)")

# Assent, from "okay" through "that works" to "book it" and "yes".
_WEIGHTS = {"mild": 1, "okay": 1, "approval": 2, "order": 3, "yes": 3}
_WHEN_ASKED = dict.fromkeys(_WEIGHTS, "courtesy") | {"terms": "second thought"}


@dataclass(frozen=True, slots=True)
class ReadBack:
    """What the caller was asked to agree to. `day` and `today` are service days."""

    kind: Literal["booking", "change", "cancellation"]
    day: date
    time: time
    party_size: int
    name: str
    today: date
    area: str = ""
    areas: Mapping[str, str] = field(default_factory=dict)  # by each name that they go by


def hear_answer(text: str, language: str = "en", *, read_back: ReadBack | None = None) -> bool:
    """True only for a yes. Without `read_back`, it is to a booking whose terms can't be checked."""
    if len(text) > LONGEST_ANSWER:
        return False
    text = rewritten(text.lower(), words_of(language, "answer_grammar").REWRITES)
    if (words := folded(text, LONGEST_ANSWER)) is None:
        return False
    assent = 0  # the weight of the plainest assent that still stands
    counts = enough = _WEIGHTS["okay"]
    for role in _roles(words, language, read_back):
        if role == "refusal":
            return False
        if role == "second thought":
            assent, counts = 0, max(counts, _WEIGHTS["approval"])
        elif role == "aside":
            # "Okay, is there parking" has not decided, and a later "great" may be for the parking.
            counts, enough = _WEIGHTS["order"], _WEIGHTS["approval"]
        elif _WEIGHTS.get(role, 0) >= counts:
            assent = max(assent, _WEIGHTS[role])
    return assent >= enough


def is_yes(text: str, languages: Sequence[str], read_back: ReadBack | None = None) -> bool:
    """A yes in any of a house's languages.

    A grammar that takes another language's words judges for both: English alone would take the
    "ya reservé" of someone who has booked elsewhere for "ya, reserve".
    """
    return any(hear_answer(text, each, read_back=read_back) for each in widest(languages))


def as_role(role: str, *kinds: str, silent_on: tuple[str, ...] = ()) -> Callable[[], Fields]:
    """What a grammar's rule means. With `kinds`, its words refuse any other kind of read-back; to
    the kinds in `silent_on` they are only a courtesy."""
    return lambda: {"role": role, "kinds": kinds, "silent_on": silent_on}


@cache
def _grammar(language: str) -> Grammar[Fields]:
    words = [words_of(each, "answer_grammar") for each in heard_in(language)]
    return Grammar(
        *(rule for each in words for rule in each.RULES),
        *(rule for each in words for rule in each.TERMS),
        *((each.JOINS, as_role("courtesy")) for each in words),
        (r"(\S+)", lambda word: {"name": word}),
    )


def _roles(text: str, language: str, read_back: ReadBack | None) -> Iterator[str]:
    grammar = words_of(language, "answer_grammar")
    for sentence, stop in _SENTENCE.findall(text):
        words = _with_areas(tidy(sentence, language), language, read_back)
        roles = []
        for said in _grammar(language).read(words):
            roles.append(_role(said, language, read_back))
            if roles[-1] == "refusal":
                break
        # "Yes?", "Okay, Friday?" and "Friday, right" are questions; "can you book it?" is not.
        asked = "?" in stop and not ("order" in roles and re.search(grammar.REQUEST, words))
        if asked and grammar.ASKS_BY_TONE and "aside" not in roles:
            roles = [_WHEN_ASKED.get(role, role) for role in roles]
        elif roles[-2:] == ["terms", "okay"]:
            roles.pop()
        elif asked and roles:
            roles[-1] = _WHEN_ASKED.get(roles[-1], roles[-1])
        yield from roles


def _with_areas(words: str, language: str, read_back: ReadBack | None) -> str:
    """Mark the area that was read back. Any other becomes a word that no rule knows."""
    marks = read_back and _area_marks(read_back.area, tuple(read_back.areas.items()), language)
    if not marks:
        return words
    return re.sub(
        rf"(?<!\S)(?:{any_of(map(re.escape, marks))})", lambda name: marks[name[0]], words
    )


@lru_cache(maxsize=64)
def _area_marks(area: str, areas: tuple[tuple[str, str], ...], language: str) -> dict[str, str]:
    article = f"^(?:{words_of(language, 'answer_grammar').ARTICLE}) "
    marks = {
        re.sub(article, "", tidy(anyascii(name).lower(), language)): f"{SAME_AREA} "
        if each == area != ""
        else "? "
        for name, each in areas
    }
    return {name: mark for name, mark in marks.items() if name}


def _role(said: Fields | None, language: str, read_back: ReadBack | None) -> str:
    """What some words amount to, in answer to this read-back."""
    kind = read_back.kind if read_back else "booking"
    if said is None or kind not in (said.get("kinds") or [kind]):
        return "refusal"
    if "role" not in said:
        return "terms" if read_back and _same_terms(said, read_back, language) else "refusal"
    return "courtesy" if kind in said["silent_on"] else str(said["role"])


def _same_terms(said: Fields, terms: ReadBack, language: str) -> bool:
    """Whether a day, time, party size or name that the caller said is the read-back's."""
    on_day = {name: said[name] for name in said.keys() & DAY_FIELDS}
    others = (_same_term(name, said[name], terms) for name in said.keys() - DAY_FIELDS)
    return _same_day(on_day, terms, language) and all(others)


def _same_day(said: Fields, terms: ReadBack, language: str) -> bool:
    day = terms.day
    facts = {"weekday": day.weekday(), "monthday": day.day, "month": day.month, "year": day.year}
    if said.keys() <= facts.keys():
        return said.items() <= facts.items()
    today = Today(terms.today, terms.today, day_first=False, language=language)
    return set(possible_days(DayWords(**said), today)) == {day}


def _same_term(name: str, value: Any, terms: ReadBack) -> bool:
    minute = minute_of(terms.time)
    match name:
        case "name":
            return value in name_key(terms.name).split()
        case "area":
            return True
        case "party_size":
            return bool(value == terms.party_size)
        case "clock":
            return minute in value
        case "number":
            return int(value) == terms.party_size or minute in readings(value)
        case "half":
            return bool(value == ("pm" if minute >= NOON else "am"))
        case "part":
            low, high = PARTS[value].widest
            return low <= minute / 60 <= high or minute / 60 + 24 <= high
    return False
