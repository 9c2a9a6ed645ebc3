"""A caller with a fixed script, who copes with being asked things in any order."""

import re
from collections import Counter

from pennyhost.rehearsal.scenarios.scenario import Scenario
from pennyhost.speech.claims import sentences

# What Penny's question sounds like, for each key of [answers].
OFFERS = {
    "read_back": r"\b(shall|should) i (book|cancel|make|confirm|go)|\b(like|want) (me )?to "
    r"(confirm|proceed|go ahead)|\bis (that|this) (all )?(right|correct)|\bare you sure",
    "waitlist": r"\bwait(ing)? ?list",
    "text": r"\btext\b|\bsms\b",
    "person": r"\b(a person|someone|staff|human|host stand|transfer|put you through)\b",
    "area": r"\bwith [\w ]+ seating\b|\b(inside|indoors) or\b|\bwhere .* sit",
    "choice": r"\bwhich (of|one|time|option|would)|\boptions?\b|\b(any|either) of th|\binstead\b"
    r"|\bthat suit"
    r"|\bprefer\b.*\d|\d.*\b(work|suit|prefer)",
}
DETAILS = {
    "party_size": r"\bhow many\b|\bparty size|\bsize of|\bnumber of (people|guests)",
    "date": r"\b(day|date|when)\b",
    "time": r"\b(time|when)\b",
    "code": r"\bcode\b|\b(confirmation|reservation|booking) number",
    "name": r"\b(sur)?name\b",
    "phone": r"\b(phone|contact|callback|best|your|a|what|which) number\b(?! of)",
    "message": r"\bmessage\b",
}
_ASKING = re.compile(r"\?|\b(please|provide|i('ll)? need|tell me|give me|let me know)\b")
REPEATS = 1  # asked yet again after this many repeats, the caller moves on


class Caller:
    def __init__(self, scenario: Scenario) -> None:
        self._lines = iter(scenario.says)
        self._answers: dict[str, tuple[str, ...]] = dict(scenario.answers)
        self._asked: Counter[str] = Counter()

    def speak(self, heard: list[str], *, read_back: bool = False) -> str | None:
        """An answer to what was just asked, or else the next line. None is hanging up."""
        asked = " ".join(s for line in heard for s in sentences(line) if _ASKING.search(s))
        offers = ["read_back"] if read_back else self._topics(OFFERS, asked)[:1]
        topics = [t for t in offers if self._can_answer(t)]
        if not topics and not read_back:
            topics = self._topics(DETAILS, asked)
        return " ".join(map(self._answer, topics)) or next(self._lines, None)

    def _topics(self, cues: dict[str, str], asked: str) -> list[str]:
        return [t for t, cue in cues.items() if self._can_answer(t) and re.search(cue, asked)]

    def _can_answer(self, topic: str) -> bool:
        answers = self._answers[topic]
        return bool(answers) and self._asked[topic] < len(answers) + REPEATS

    def _answer(self, topic: str) -> str:
        answers = self._answers[topic]
        self._asked[topic] += 1
        return answers[min(self._asked[topic], len(answers)) - 1]
