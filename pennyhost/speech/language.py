"""Which of a house's languages a caller wants: the one they ask for, or else the one they speak."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from anyascii import anyascii

from pennyhost.speech.grammars import words_of

LONGEST_TURN = 1000  # characters; the end of a longer one is enough to tell by
_TOKEN = re.compile(r"[a-z]+|\d+|[,.;!?]")


def language_of(words: str, languages: Sequence[str]) -> str | None:
    """The language asked for outright, or else the one that explains the words. None in doubt."""
    tokens = _TOKEN.findall(anyascii(words[-LONGEST_TURN:]).lower().replace("'", ""))
    return _asked_for(tokens, tuple(languages)) or _spoken(tokens, languages)


def entries(text: str) -> frozenset[str]:
    """A list of a language's words. "a_las" is two in a row, and 0 is any number in figures."""
    return frozenset(entry.replace("_", " ") for entry in text.split())


def _asked_for(tokens: list[str], languages: tuple[str, ...]) -> str | None:
    names = _names(languages)
    named = {names[token] for token in names.keys() & tokens}
    if not named:
        return None
    asks, declines = _requests(languages)
    asked, declined = set(), set()
    for language in named:
        marked = (
            "," if not token.isalnum() else "LANGUAGE" if names.get(token) == language else token
            for token in tokens
        )
        text = f", {' '.join(marked)} , "
        if declines.search(text):
            declined.add(language)
        elif asks.search(text):
            asked.add(language)
    wanted = asked or ({*languages} - declined if declined else set())
    return wanted.pop() if len(wanted) == 1 else None


@cache
def _names(languages: tuple[str, ...]) -> dict[str, str]:
    return {name: each for each in languages for name in words_of(each, "language_signs").NAMES}


@cache
def _requests(languages: tuple[str, ...]) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """What asks for a language and what declines one, in the words of any of them."""
    signs = [words_of(each, "language_signs") for each in languages]
    beside = f"(?:(?:{'|'.join(each.BESIDE_A_NAME for each in signs)}) ){{0,6}}"
    asks = "|".join([f", {beside}(?:LANGUAGE )+{beside},", *(each.ASKS for each in signs)])
    declines = "|".join(each.DECLINES for each in signs)
    return re.compile(rf"(?<!\S)(?:{asks}) "), re.compile(rf"(?<!\S)(?:{declines}) ")


def _spoken(tokens: list[str], languages: Sequence[str]) -> str | None:
    words = ["0" if token.isdigit() else token for token in tokens if token.isalnum()]
    said = {*words, *map(" ".join, pairwise(words))}
    signs = {each: words_of(each, "language_signs") for each in languages}
    known = {each: said & sign.WORDS for each, sign in signs.items()}
    language = max(known, key=lambda each: len(known[each]))
    sign, others = signs[language], set().union(*(known[e] for e in known if e != language))
    own = known[language] - others
    # Several numbers are a code or a phone number, which people give in either language.
    numbers = sum(word in sign.NUMBERS for word in words if word in own)
    telling = len(own & sign.TELLING) + (0 < numbers < 3)
    # One telling word beside an unknown one may be a name or a dish: "Domingo Ruiz", "tres leches".
    enough = 1 if own & sign.SURE or {*words} <= {"0", *known[language]} else 2
    outweighs = len(own) > 2 * len(others - known[language])
    return language if telling >= enough and outweighs else None
