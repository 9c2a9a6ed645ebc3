"""What all hearing starts from: the caller's text as plain words, and the way to ask again."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from functools import cache
from typing import Any, Generic, TypeVar

from anyascii import anyascii
from text_to_num import alpha2digit  # type: ignore[import-untyped]

from pennyhost.speech.catalogue import say
from pennyhost.speech.grammars import words_of

LONGEST_PHRASE = 200
_GROUP = re.compile(r"(?<!\\)\((?!\?)")

T = TypeVar("T")
# A pattern, and what it means given its groups. None leaves the words unexplained.
Rule = tuple[str, Callable[..., T | None]]


class Unclear(Exception):
    """The words gave no single value. `message` is the catalogue's id of the question to ask."""

    def __init__(
        self, message: str, language: str = "en", days: Sequence[date] = (), **values: object
    ) -> None:
        super().__init__(message, language)
        self.days, self._values = days, values  # the two days, if it asks which of them

    @property
    def question(self) -> str:
        """For the caller, in their language. It never quotes them."""
        return say(self.args[0], self.args[1], **self._values)

    def __str__(self) -> str:
        return self.question


def folded(text: str, longest: int = LONGEST_PHRASE) -> str | None:
    """Lower-case ASCII, or None if the text is too long as it came or as it then is."""
    if len(text) <= longest:
        text = anyascii(text)
    return text.lower() if len(text) <= longest else None


def plain(text: str, message: str, language: str = "en") -> str:
    """The same, where text that is too long is met with the question `message`."""
    if (words := folded(text)) is None:
        raise Unclear(message, language)
    return words


def in_digits(text: str, language: str) -> str:
    """Number words as digits: "seven forty-five" is "7 45", and "twenty first" is "21st"."""
    words = words_of(language, "tidying")
    text = rewritten(text, words.NUMBER_REWRITES)
    for spoken, stretch in words.NUMBERS.items():
        text = stretch.sub(lambda found, spoken=spoken: alpha2digit(found[0], spoken, 0), text)
    return text


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of these words, the longest first."""
    return "|".join(sorted(words, key=len, reverse=True))


def tidy(text: str, language: str) -> str:
    """Plain text as a grammar reads it: one spelling a word, digits, and a space after each."""
    words = words_of(language, "tidying")
    text = in_digits(rewritten(text, words.REWRITES), language)
    return "".join(words.SPELLINGS.get(word, word) + " " for word in words.WORD.findall(text))


def without_hums(text: str, language: str) -> str:
    """Tidy words for a value's grammar, in which a pause that means something is a word."""
    words = words_of(language, "common_words")
    return str(words.HUMS.sub("", tidy(rewritten(text, words.PAUSES), language)))


def rewritten(text: str, rewrites: Iterable[tuple[re.Pattern[str], str]]) -> str:
    for pattern, replacement in rewrites:
        if pattern.search(text):  # which is seldom, and costs less than preparing the replacement
            text = pattern.sub(replacement, text)
    return text


class Grammar(Generic[T]):
    """Rules tried in order at each word. No rule looks far ahead, so time is linear."""

    def __init__(self, *rules: Rule[T]) -> None:
        # An empty group after each rule tells which one matched. The rules' own groups would make
        # this three times slower, so a rule that has some is matched again, alone.
        choices = (f"(?:{_GROUP.sub('(?:', pattern)}) ()" for pattern, _ in rules)
        self._pattern = re.compile("|".join([*choices, r"\S+ "]))
        self._rules = [
            (re.compile(f"(?:{pattern}) ") if _GROUP.search(pattern) else None, meaning)
            for pattern, meaning in rules
        ]

    def read(self, words: str) -> Iterator[T | None]:
        """What each run of tidy words means; None for a word that no rule takes."""
        for match in self._pattern.finditer(words):
            if match.lastindex is None:
                yield None
            else:
                alone, meaning = self._rules[match.lastindex - 1]
                again = alone and alone.match(words, match.start())
                yield meaning(*again.groups()) if again else meaning()


def heard_in(language: str) -> tuple[str, ...]:
    """A language, and those whose words its callers may mix in."""
    return (language, *words_of(language, "tidying").MIXED_IN)


def widest(languages: Sequence[str]) -> list[str]:
    """Without those whose words another of them takes too, and so would only half hear."""
    mixed_in = {other for each in languages for other in heard_in(each)[1:]}
    return [each for each in languages if each not in mixed_in]


@cache
def grammar_of(language: str, module: str, rules: str) -> Grammar[Any]:
    """A language's rules by that name, and after them those of any language that is mixed in."""
    modules = (words_of(each, module) for each in heard_in(language))
    return Grammar(*(rule for words in modules for rule in getattr(words, rules)))
