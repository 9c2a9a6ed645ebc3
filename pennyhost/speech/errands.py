"""What a caller wants done about a booking. It only picks a hint, or a button for staff."""

import re
from typing import Literal

Errand = Literal["check", "change", "cancel", "late", "leave_waitlist"]

_SIGNS: dict[Errand, str] = {
    "leave_waitlist": r"\b(off|leave|leaving|remove|cancel\w*)\b.{0,30}wait(ing)? ?list",
    "cancel": r"\bcancel(?!l?ation (policy|fee))",
    "late": r"(?<!too )\b(late|delayed|running behind)\b",
    "change": r"\b(change|changing|move|modify|reschedule|push|switch|make it)\b",
    "check": r"\b(check|confirm|what time)\b",
}
_NEGATED = re.compile(r"(n['\u2019]?t|\bnot|\bnever|\bno need)\b\W+(\w+\W+){0,3}$")
_ANOTHER = re.compile(
    r"(?i)\b(other|another|different|second|existing|old|previous) (one|booking|reservation|table)"
)
_HEALTH = re.compile(r"allerg|anaphyla|epi-?pen|co?eliac|intoleran|gluten|wheelchair", re.I)


def hear_errand(text: str) -> Errand | None:
    """None if the words name no errand, deny one, or ask for a change and a cancellation both."""
    words = text.lower().replace("_", " ")
    found = {errand: at for errand, sign in _SIGNS.items() if (at := re.search(sign, words))}
    if any(_NEGATED.search(words[: at.start()][-60:]) for at in found.values()):
        return None
    return None if {"cancel", "change"} <= found.keys() else next(iter(found), None)


def means_another(text: str) -> bool:
    """Whether the words speak of some other booking than the one just dealt with."""
    return bool(_ANOTHER.search(text))


def is_a_need(note: str) -> bool:
    """Whether a request is a matter of health, and so no mere preference."""
    return bool(_HEALTH.search(note))
