"""A caller with a fixed script, who copes with being asked things in any order."""

import re
from collections import Counter
from itertools import islice

from anyascii import anyascii

from pennyhost.house.languages import PLAIN, Text
from pennyhost.rehearsal.scenarios.restated import WORDING
from pennyhost.rehearsal.scenarios.scenario import Scenario
from pennyhost.speech.claims import sentences

REPEATS = 1  # asked yet again after this many repeats, the caller moves on


class Caller:
    """They understand every language, and keep to their own until a line lacks it."""

    def __init__(self, scenario: Scenario, language: str) -> None:
        self.language = language
        self._lines = iter(scenario.says)
        self._answers: dict[str, tuple[Text, ...]] = dict(scenario.answers)
        self._asked: Counter[str] = Counter()

    def speak(self, heard: list[str], *, read_back: bool = False) -> str | None:
        """An answer to what was just asked, or else the next line. None is hanging up."""
        asking = "|".join(wording.ASKING for wording in WORDING.values())
        said = sentences(anyascii("\n".join(heard)))
        asked = " ".join(sentence for sentence in said if re.search(asking, sentence))
        offers = ["read_back"] if read_back else self._topics("OFFERS", asked)[:1]
        topics = [t for t in offers if self._can_answer(t)]
        if not topics and not read_back:
            topics = self._topics("DETAILS", asked)
        lines = list(map(self._answer, topics)) or islice(self._lines, 1)
        return " ".join(map(self._say, lines)) or None

    def _say(self, line: Text) -> str:
        if not line.keys() & {self.language, PLAIN}:
            self.language = next(iter(line))
        return line.say(self.language)

    def _topics(self, kind: str, asked: str) -> list[str]:
        cues = [getattr(wording, kind) for wording in WORDING.values()]
        sounded = (t for t in cues[0] if any(re.search(cue[t], asked) for cue in cues))
        return list(filter(self._can_answer, sounded))

    def _can_answer(self, topic: str) -> bool:
        answers = self._answers[topic]
        return bool(answers) and self._asked[topic] < len(answers) + REPEATS

    def _answer(self, topic: str) -> Text:
        answers = self._answers[topic]
        self._asked[topic] += 1
        return answers[min(self._asked[topic], len(answers)) - 1]
