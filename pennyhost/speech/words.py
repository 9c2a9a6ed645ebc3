"""What all hearing starts from: the caller's text as plain words, and the way to ask again."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import Generic, TypeVar

from anyascii import anyascii
from text_to_num import alpha2digit  # type: ignore[import-untyped]

from pennyhost.house.spellings import WEEKDAYS
from pennyhost.speech.saying import MONTHS

LONGEST_PHRASE = 200

T = TypeVar("T")
# A pattern, and what it means given its groups. None leaves the words unexplained.
Rule = tuple[str, Callable[..., T | None]]

_SPELLINGS = {name[:3].lower(): name.lower() for name in (*WEEKDAYS, *MONTHS)} | {
    variant: word
    for word, variants in {
        "tuesday": "tues",
        "wednesday": "weds wensday",
        "thursday": "thur thurs",
        "february": "febuary",
        "september": "sept",
        "valentines": "valentine",
        "tomorrow": "tmr tmrw tomorow tommorow tommorrow tomorrows",
        "today": "todays",
        "tonight": "tonite tonights",
        "night": "nite nighttime",
        "minutes": "min mins minute",
        "hours": "h hr hrs hour",
        "weeks": "wks",
        "to": "til till until",
        "noon": "midday noontime",
        "lunch": "lunchtime luncheon",
        "dinner": "dinnertime supper suppertime",
        "christmas": "xmas",
        "please": "pls plz",
        "people": "ppl persons pax peeps",
        "and": "&",
        "plus": "+",
        "at": "@",
    }.items()
    for variant in variants.split()
}
_AM_PM = re.compile(r"(?<![a-z])([ap])\.? ?m\b")
_OCLOCK = re.compile(r"(?<![a-z])o[ -]?clock")
_ISH = re.compile(r"(?<!\b[dfw])(?<!shellf)(?<!lav)(?<!span)-?ish\b")
_HYPHEN = re.compile(r"(?<=[a-z])-(?=[a-z])")
_AND_AFTER_TENS = re.compile(r"ty +and\b")
# Punctuation that only marks a pause is dropped. A dash that may be a range or a minus is kept.
_WORD = re.compile(
    r"\d{1,4}-\d\d?-\d+|\d+(?:[:./]\d+)*(?:(?:st|nd|rd|th)\b)?|[a-z]+"
    r"|(?:(?<![a-z])(?<![a-z] )|(?<=[ap]m)|(?<=[ap]m ))-(?= ?\d)|(?<= )-(?=\d)|[^\s,.;:!?\"()-]"
)


class Unclear(Exception):
    """The words gave no single value. `question` is for the caller, and never quotes them."""

    def __init__(self, question: str) -> None:
        super().__init__(question)
        self.question = question


def plain(text: str, question: str, longest: int = LONGEST_PHRASE) -> str:
    """Lower-case ASCII; text that is too long is met with the question instead."""
    if len(text) <= longest:
        text = anyascii(text)
    if len(text) > longest:
        raise Unclear(question)
    return text.lower()


def in_digits(text: str) -> str:
    """Number words as digits: "seven forty-five" is "7 45", and "twenty first" is "21st"."""
    # Left alone, text2num would read "between six twenty and seven" as "between 6 27".
    return str(alpha2digit(_AND_AFTER_TENS.sub("ty, and", _HYPHEN.sub(" ", text)), "en", 0))


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of these words, the longest first."""
    return "|".join(sorted(words, key=len, reverse=True))


def tidy(text: str) -> str:
    """Plain text as a grammar reads it: one spelling a word, digits, and a space after each."""
    text = text.replace("we'd", "we would").replace("'", "")  # not "Wed"
    text = _ISH.sub(" ish", _OCLOCK.sub(" oclock", _AM_PM.sub(r" \1m", text)))
    return "".join(_SPELLINGS.get(word, word) + " " for word in _WORD.findall(in_digits(text)))


class Grammar(Generic[T]):
    """Rules tried in order at each word. No rule looks far ahead, so time is linear."""

    def __init__(self, *rules: Rule[T]) -> None:
        self._rules = rules

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        # An empty group after each rule tells which one matched, and where its own groups end.
        rules = (f"(?:{pattern}) (?P<_{n}>)" for n, (pattern, _) in enumerate(self._rules))
        return re.compile("|".join([*rules, r"\S+ "]))

    @cached_property
    def _meanings(self) -> dict[int, tuple[slice, Callable[..., T | None]]]:
        ends = pairwise([0, *self._pattern.groupindex.values()])
        return {
            end: (slice(start, end - 1), meaning)
            for (start, end), (_, meaning) in zip(ends, self._rules, strict=True)
        }

    def read(self, words: str) -> Iterator[T | None]:
        """What each run of tidy words means; None for a word that no rule takes."""
        for match in self._pattern.finditer(words):
            if match.lastindex is None:
                yield None
            else:
                groups, meaning = self._meanings[match.lastindex]
                yield meaning(*match.groups()[groups])
