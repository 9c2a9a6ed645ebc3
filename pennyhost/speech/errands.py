"""Signs in a caller's words of what they are after. None of them commits anything."""

import re
from datetime import time
from typing import Literal

Errand = Literal["check", "change", "cancel", "late", "leave_waitlist"]

_IT = r"(?:\W*$|\s*[,.!?]| (?:it|that|us|for|on|please|\w*(?:day|night|morrow))\b)"
_BOOKING = r" (?:\S+ ){0,3}(?:booking|reservation|table)"
_SIGNS: dict[Errand, str] = {
    "leave_waitlist": r"\b(off|leave|leaving|remove|cancel\w*)\b.{0,30}wait(ing)? ?list",
    "cancel": rf"\bcancel(l?ing|l?ation)?({_IT}|{_BOOKING})",
    "late": r"(?<!too )\b(late|delayed|running behind)\b",
    "change": r"\b(change|changing|move|modify|reschedule|push|switch|make it)\b",
    "check": r"\b(check|confirm|what time)\b",
}
_DENIED = re.compile(
    r"(n['\u2019]t|\bdont|\bnot|\bnever|\bno need|\bdid|\bwhy)\b( \w+){0,3} (cancel|chang|mov|late)"
    r"|\b(still (want|coming)|after all|never ?mind)\b"
)
_ANOTHER = re.compile(
    r"(?i)\b(other|another|different|second|existing|old|previous) (one|booking|reservation)"
)
_NO_CODE = re.compile(
    r"(?i)(\bno|n['\u2019]?t (have|got|get|know|remember|find)|never (got|had)|lost|forgot)"
    r"( \w+){0,2} (code|confirmation)"
)
_PICK = re.compile(
    r"(?:\w+['\u2019]?\w*,? ){0,3}?the (first|second|third|last|earliest|latest)"
    r"(?: one| option| time)(?:,? please| is fine| works)?"
)
_TEXT_ME = re.compile(
    r"(?i)\b(text (it |that )?(to )?(me|us)|(send|get) (me |us )?a text)"
    r"(\s*([,.?!]|$)| (that|it|please|with|(the|a|my) (confirmation|details|code))\b)"
)
_NO_TEXT = re.compile(
    r"(?i)(n['\u2019]t|\bnot?|\bnever)\b( \w+){0,3} text|landline|cell|mobile|menu|link"
)
_HEALTH = re.compile(
    r"allerg(y|ic|ies)|anaphyla|epi-?pen|co?eliac|intoleran|wheelchair\b(?! access)", re.I
)


def hear_errand(text: str) -> Errand | None:
    """None if the words name no errand, deny one, or ask for a change and a cancellation both."""
    words = text.lower().replace("_", " ")
    found = [errand for errand, sign in _SIGNS.items() if re.search(sign, words)]
    muddled = denies(text) or {"cancel", "change"} <= {*found}
    return found[0] if found and not muddled else None


def denies(text: str) -> bool:
    return bool(_DENIED.search(text.lower()))


def means_another(text: str) -> bool:
    """Whether the words speak of some other booking than the one just dealt with."""
    return bool(_ANOTHER.search(text))


def lacks_code(text: str) -> bool:
    return bool(_NO_CODE.search(text))


def wants_both(text: str) -> bool:
    """Whether a table is taken only in case the waitlist brings nothing."""
    return bool(
        re.search(r"(?i)\b(in case|as well|back ?up|fall ?back|meantime|meanwhile)\b", text)
    )


def speaks_of_texts(text: str) -> bool:
    return bool(re.search(r"(?i)\btext", text))


def asks_for_text(text: str) -> bool:
    """Whether the words ask for a booking's details by text, and not for a menu."""
    return bool(_TEXT_ME.search(text) and not _NO_TEXT.search(text))


def hear_pick(text: str, offered: list[time]) -> time | None:
    """The time that "the first one" or "the latest one" means."""
    match = _PICK.fullmatch(text.lower().strip(" .!"))
    picks = dict(zip(("first", "second", "third"), offered, strict=False))
    if offered:
        picks |= {"last": offered[-1], "earliest": min(offered), "latest": max(offered)}
    return picks.get(match[1]) if match else None


def is_a_need(note: str) -> bool:
    """Whether a request is a matter of health, and so no mere preference."""
    return bool(_HEALTH.search(note))
