"""Whether a caller's reply to a read-back is a yes.

A yes needs words of assent, and nothing that refuses, corrects or names other terms. Words that
the grammar does not know might do any of those, so they pass only beside a harmless topic.
That holds after the warmest approval too, or "that works, in theory" would be a yes.
"""

from dataclasses import dataclass, field
from datetime import date, time
from typing import Literal

from pennyhost.house.rules import minute_of
from pennyhost.speech.days import Today, possible_days
from pennyhost.speech.en.answer_grammar import GRAMMAR, SENTENCE
from pennyhost.speech.en.day_grammar import DayWords, Fields
from pennyhost.speech.en.time_grammar import NOON, readings
from pennyhost.speech.names import name_key
from pennyhost.speech.phrases import DAY_FIELDS
from pennyhost.speech.times import PARTS
from pennyhost.speech.words import Unclear, plain, tidy

LONGEST_ANSWER = 5000

# Assent, from "okay" through "that works" and "book it" to "yes".
_WEIGHTS = {"mild": 1, "tag": 1, "acknowledgement": 1, "approval": 2, "order": 3, "yes": 4}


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

    assent: int = 0  # the weight of the plainest assent that still stands
    needs: int = 1  # the least weight that counts
    paused: bool = False  # any talk may pass until the caller comes back with an answer
    aside: bool = False  # in the middle of other talk, where "okay" may be "is parking okay"
    talk: set[str] = field(default_factory=set)  # the roles of this sentence's other talk

    def hear(self, role: str) -> None:
        if role in _WEIGHTS:
            if _WEIGHTS[role] >= (_WEIGHTS["yes"] if self.aside else self.needs):
                self.assent, self.paused = max(self.assent, _WEIGHTS[role]), False
            self.aside &= role not in ("yes", "acknowledgement")
        elif role in ("pause", "second thought"):
            self.assent, self.needs = 0, max(self.needs, _WEIGHTS["approval"])
            if role == "pause":
                self.paused = self.aside = True
        elif role not in ("courtesy", "terms"):
            self.aside = True
            if not self.paused:
                self.talk.add(role)
            if role in ("topic", "amenity"):
                self.needs = _WEIGHTS["order"]  # "that's great" may now be meant for the answer

    def end_sentence(self, *, question: bool) -> bool:
        """Whether all of the sentence was understood or harmless."""
        talk, self.talk, self.aside = self.talk, set(), False
        if "topic" in talk or ("amenity" in talk and (question or "asking" in talk)):
            return True
        return not talk or (talk == {"small talk"} and self.assent >= _WEIGHTS["approval"])


def hear_answer(text: str, *, read_back: ReadBack | None = None) -> bool:
    """True only for a yes. Without `read_back`, it is to a booking whose terms can't be checked."""
    try:
        text = plain(text, "", LONGEST_ANSWER)
    except Unclear:
        return False
    reply = _Reply()
    for sentence, stop in SENTENCE.findall(text):
        roles = [_role(said, read_back) for said in GRAMMAR.read(tidy(sentence))]
        if "refusal" in roles:
            return False
        asks = "?" in stop or roles[-2:] == ["terms", "tag"]
        if asks and roles and roles[-1] != "order" and roles[-1] in _WEIGHTS:
            roles.pop()  # "Yes?", "That's right?" and "Friday, right" are questions
        for role in roles:
            reply.hear(role)
        if not reply.end_sentence(question="?" in stop):
            return False
    return reply.assent > 0


def _role(said: Fields | None, read_back: ReadBack | None) -> str:
    """What some words amount to, in answer to this read-back."""
    kind = read_back.kind if read_back else "booking"
    if said is None:
        return "refusal"
    if "role" not in said:
        return "terms" if read_back and _same_terms(said, read_back) else "refusal"
    if "word" in said and read_back and _same_terms({"name": said["word"]}, read_back):
        return "terms"
    if kind not in (said.get("kinds") or [kind]):
        return "refusal"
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
