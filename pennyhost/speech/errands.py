"""What a caller wants done about a booking. It only picks a hint, or a button for staff."""

import re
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
_HEALTH = re.compile(r"allerg|anaphyla|epi-?pen|co?eliac|intoleran|gluten|wheelchair", re.I)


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


def is_a_need(note: str) -> bool:
    """Whether a request is a matter of health, and so no mere preference."""
    return bool(_HEALTH.search(note))
