"""Whether a caller's reply to a read-back is a yes.

A yes needs words of assent, and every other word explained: as a courtesy, a harmless aside, or
the very terms that were read back. A word that the grammar does not know might be an objection.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, time
from functools import lru_cache
from typing import Literal

from anyascii import anyascii

from pennyhost.house.rules import minute_of
from pennyhost.speech.days import Today, possible_days
from pennyhost.speech.en.answer_grammar import GRAMMAR, SAME_AREA, SENTENCE
from pennyhost.speech.meanings import NOON, DayWords, Fields, readings
from pennyhost.speech.names import name_key
from pennyhost.speech.phrases import DAY_FIELDS
from pennyhost.speech.times import PARTS
from pennyhost.speech.words import Unclear, any_of, plain, tidy

LONGEST_ANSWER = 5000

# Assent, from "okay" through "that works" to "book it" and "yes".
_WEIGHTS = {"mild": 1, "okay": 1, "approval": 2, "order": 3, "yes": 3}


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


def hear_answer(text: str, *, read_back: ReadBack | None = None) -> bool:
    """True only for a yes. Without `read_back`, it is to a booking whose terms can't be checked."""
    try:
        text = plain(text, "", longest=LONGEST_ANSWER)
    except Unclear:
        return False
    assent = 0  # the weight of the plainest assent that still stands
    counts = enough = _WEIGHTS["okay"]
    for role in _roles(text, read_back):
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


def _roles(text: str, read_back: ReadBack | None) -> Iterator[str]:
    for sentence, stop in SENTENCE.findall(text):
        words = _with_areas(tidy(sentence), read_back)
        roles = [_role(said, read_back) for said in GRAMMAR.read(words)]
        # "Yes?", "Okay, Friday?" and "Friday, right" are questions; "can you book it?" is not.
        if roles[-2:] == ["terms", "okay"]:
            roles.pop()
        elif "?" in stop and roles and roles[-1] in ("terms", "mild", "okay", "approval", "yes"):
            roles[-1] = "second thought" if roles[-1] == "terms" else "courtesy"
        yield from roles


def _with_areas(words: str, read_back: ReadBack | None) -> str:
    """Mark the area that was read back. Any other becomes a word that no rule knows."""
    marks = _area_marks(read_back.area, tuple(read_back.areas.items())) if read_back else {}
    if not marks:
        return words
    return re.sub(
        rf"(?<!\S)(?:{any_of(map(re.escape, marks))})", lambda name: marks[name[0]], words
    )


@lru_cache(maxsize=64)
def _area_marks(area: str, areas: tuple[tuple[str, str], ...]) -> dict[str, str]:
    marks = {
        tidy(anyascii(name).lower()).removeprefix("the "): f"{SAME_AREA} "
        if each == area != ""
        else "? "
        for name, each in areas
    }
    return {name: mark for name, mark in marks.items() if name}


def _role(said: Fields | None, read_back: ReadBack | None) -> str:
    """What some words amount to, in answer to this read-back."""
    kind = read_back.kind if read_back else "booking"
    if said is None or kind not in (said.get("kinds") or [kind]):
        return "refusal"
    if "role" not in said:
        return "terms" if read_back and _same_terms(said, read_back) else "refusal"
    return "courtesy" if (said["role"], kind) == ("mild", "cancellation") else str(said["role"])


def _same_terms(said: Fields, terms: ReadBack) -> bool:
    """Whether a day, time, party size or name that the caller said is the read-back's."""
    day, minute = terms.day, minute_of(terms.time)
    facts = {"weekday": day.weekday(), "monthday": day.day, "month": day.month, "year": day.year}
    facts["party_size"] = terms.party_size
    if said.keys() <= facts.keys():
        return said.items() <= facts.items()
    if words := {name: said[name] for name in said.keys() & DAY_FIELDS}:
        today = Today(terms.today, terms.today, day_first=False)
        return set(possible_days(DayWords(**words), today)) == {day}
    match list(said.items()):
        case [("name", word)]:
            return word in name_key(terms.name).split()
        case [("area", _)]:
            return True
        case [("clock", clock)]:
            return minute in clock
        case [("number", digits)]:
            return int(digits) == terms.party_size or minute in readings(digits)
        case [("half", half)]:
            return bool(half == ("pm" if minute >= NOON else "am"))
        case [("part", part)]:
            low, high = PARTS[part].widest
            return low <= minute / 60 <= high or minute / 60 + 24 <= high
    return False
