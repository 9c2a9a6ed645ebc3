"""Whether a caller's reply to a read-back is a yes.

A yes needs words of assent, and nothing that refuses, corrects or names other terms. Words that
the grammar does not know might do any of those, so they pass only beside a harmless topic.
"""

from dataclasses import dataclass
from datetime import date, time
from typing import Literal

from house.rules import minute_of
from speech.answer_grammar import GRAMMAR, SENTENCE
from speech.day_grammar import DayWords, Fields
from speech.days import Today, possible_days
from speech.names import name_key
from speech.phrases import DAY_FIELDS
from speech.time_grammar import NOON, readings
from speech.times import PARTS
from speech.words import spelled_alike

LONGEST_ANSWER = 5000

# Assent, from "okay" through "that works" and "book it" to "yes".
_WEIGHTS = {"mild": 1, "acknowledgement": 1, "approval": 2, "order": 3, "yes": 4}


@dataclass(frozen=True, slots=True)
class ReadBack:
    """What the caller was asked to agree to. `day` and `today` are service days."""

    kind: Literal["booking", "change", "cancellation"]
    day: date
    time: time
    party_size: int
    name: str
    today: date


@dataclass(slots=True)
class _Reply:
    """Where a reply stands so far."""

    agreed: bool = False
    needs: int = 1  # the least weight of assent that counts
    aside: bool = False  # in the middle of other talk, where "okay" may be "is parking okay"
    unknown: bool = False  # the aside has words that the grammar does not know
    harmless: bool = False  # the aside has a harmless topic
    paused: bool = False  # all talk is harmless until the caller comes back with an answer

    def hear(self, role: str) -> None:
        if role in _WEIGHTS:
            self._assent(role)
        elif role in ("pause", "second thought"):
            self.agreed, self.needs = False, max(self.needs, _WEIGHTS["approval"])
            self.paused |= role == "pause"
            self.aside |= role == "pause"
        elif role == "topic":
            # After a question, "that's great" may be meant for its answer.
            self.aside, self.harmless, self.needs = True, True, _WEIGHTS["order"]
        elif role == "unknown":
            self.aside = True
            self.unknown |= not self.paused

    def _assent(self, role: str) -> None:
        if _WEIGHTS[role] >= (_WEIGHTS["yes"] if self.aside else self.needs):
            self.agreed, self.paused = True, False
        if role in ("yes", "acknowledgement"):
            self.aside = False

    def end_sentence(self) -> bool:
        """Whether all of the sentence was understood or harmless."""
        safe = self.harmless or not self.unknown
        self.aside = self.unknown = self.harmless = False
        return safe


def hear_answer(text: str, *, read_back: ReadBack | None = None) -> bool:
    """True only for a yes. Without `read_back`, it is to a booking whose terms can't be checked."""
    if len(text) > LONGEST_ANSWER:
        return False
    kind = read_back.kind if read_back else "booking"
    name = name_key(read_back.name).split() if read_back else []
    reply = _Reply()
    for sentence, stop in SENTENCE.findall(text):
        meanings = list(filter(None, GRAMMAR.read(spelled_alike(sentence))))
        for said in meanings:
            role = said.get("role")
            if role is None:
                if not (read_back and _same_terms(said, read_back, name)):
                    return False
            elif role == "refusal" or kind not in (said.get("kinds") or [kind]):
                return False
            elif "?" in stop and said is meanings[-1] and role in _WEIGHTS and role != "order":
                continue  # "Yes?" and "That's right?" ask
            elif said.get("word") not in name and (role, kind) != ("mild", "cancellation"):
                reply.hear(role)
        if not reply.end_sentence():
            return False
    return reply.agreed


def _same_terms(said: Fields, terms: ReadBack, name: list[str]) -> bool:
    """Whether a day, time, party size or name that the caller said is the read-back's."""
    day, minute = terms.day, minute_of(terms.time)
    facts = {"weekday": day.weekday(), "monthday": day.day, "month": day.month, "year": day.year}
    facts["party_size"] = terms.party_size
    if said.keys() <= facts.keys():
        return said.items() <= facts.items()
    if said.keys() - {"part"} and said.keys() - {"part"} <= DAY_FIELDS:
        words = DayWords(**{field: said[field] for field in said.keys() & DAY_FIELDS})
        return day in possible_days(words, Today(terms.today, terms.today, day_first=False))
    match list(said.items()):
        case [("name", word)]:
            return word in name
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
