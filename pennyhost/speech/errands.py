"""Signs in a caller's words of what they are after. None of them commits anything."""

import re
from datetime import date, time
from functools import cache
from typing import Literal

from anyascii import anyascii

from pennyhost.speech.grammars import words_of

Errand = Literal["check", "change", "cancel", "late", "leave_waitlist"]

# Where the words show several, the first counts.
_ERRANDS: tuple[Errand, ...] = ("leave_waitlist", "cancel", "late", "change", "check")
LONGEST_SINGLE_ASK = 16  # words


def hear_errand(text: str, language: str = "en") -> Errand | None:
    """None if the words name no errand, deny one, or ask for a change and a cancellation both."""
    words = text.replace("_", " ")
    found = [errand for errand in _ERRANDS if _shows(errand, words, language)]
    muddled = denies(text, language) or {"cancel", "change"} <= {*found}
    return found[0] if found and not muddled else None


def denies(text: str, language: str = "en") -> bool:
    return _shows("denial", text, language)


def means_another(text: str, language: str = "en") -> bool:
    """Whether the words speak of some other booking than the one just dealt with."""
    return _shows("another", text, language)


def lacks_code(text: str, language: str = "en") -> bool:
    return _shows("no code", text, language)


def wants_both(text: str, language: str = "en") -> bool:
    """Whether a table is taken only in case the waitlist brings nothing."""
    return _shows("both", text, language)


def speaks_of_texts(text: str, language: str = "en") -> bool:
    return _shows("texts", text, language)


def asks_for_text(text: str, language: str = "en") -> bool:
    """Whether the words ask for a booking's details by text, and not for a menu."""
    return _shows("text me", text, language) and not _shows("no text", text, language)


def asks_for_more(text: str, language: str = "en") -> bool:
    """False only for a turn that is surely one plain question, or one plain dismissal."""
    statements = re.findall(r"\w[^.!?]*", text)
    if not 0 < len(text.split()) <= LONGEST_SINGLE_ASK or text.count("?") > 1:
        return True
    # A greeting or a "no, thanks" may stand as a sentence of its own.
    several = sum(len(each.split()) > 3 for each in statements) > 1
    return several or _shows("more", text, language) or is_a_need(text, language)


def hear_pick(text: str, offered: list[time], language: str = "en") -> time | None:
    """The time that "the first one" or "the latest one" means."""
    if not offered:
        return None
    picks = dict(zip(("first", "second", "third"), offered, strict=False))
    picks |= {"last": offered[-1], "earliest": min(offered), "latest": max(offered)}
    return next((picks[pick] for pick in picks if _shows(pick, text.strip(" .!"), language)), None)


def hear_which_day(text: str, days: list[date], language: str = "en") -> date | None:
    """The answer to "this Friday, or the one after?", when it names no day itself."""
    signs = zip(("sooner day", "later day"), days, strict=False)
    picked = [day for sign, day in signs if _shows(sign, text.strip(" .!"), language)]
    return picked[0] if len(picked) == 1 else None


def need_in(turn: str, language: str = "en") -> str:
    """A turn from its first sentence about health to its end, which may be what names the food."""
    for sentence in re.finditer(r"[^.!?;]{1,500}", turn):
        if is_a_need(sentence[0], language):
            return turn[sentence.start() :].strip(" ¿¡.!?;")
    return ""


def is_a_need(note: str, language: str = "en") -> bool:
    """Whether a request is a matter of health, and so no mere preference."""
    return bool(kinds_of_need(note, language))


def kinds_of_need(text: str, language: str = "en") -> set[str]:
    return {kind for kind in ("allergy", "wheelchair") if _shows(kind, text, language)}


def _shows(sign: str, text: str, language: str) -> bool:
    return bool(_pattern(sign, language).search(anyascii(text).lower()))


@cache
def _pattern(sign: str, language: str) -> re.Pattern[str]:
    return re.compile(words_of(language, "errand_grammar").SIGNS[sign])
