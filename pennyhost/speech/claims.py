"""What a model says has been done. Found by a sentence's shape, so an unusual wording is missed."""

import re
from collections.abc import Iterator
from typing import Literal

Deed = Literal["booked", "changed", "cancelled", "message", "waitlist", "text", "note"]

LONGEST_SENTENCE = 400  # a longer run of words is taken in pieces, so the time stays linear
_HAVE = r"\b(?:i|we)(?:'ve| have)? (?:\w+ly |now |just |also |already |gone ahead and )?"
_IS = r"(?:\bis|\bare|'re|'s|\bwas|\bbeen)(?: now| all| already| \w+ly)? "
_TABLE = r"(table|reservation|booking|spot)"
_REQUEST = r"(allerg|request|wheelchair|high ?chair|birthday|anniversary|diet|gluten|vegan)"
_CLAIMS: dict[Deed, str] = {
    "booked": rf"({_HAVE}|{_IS})(booked|reserved)\b|{_HAVE}(made|confirmed|secured) (a|the|your) "
    rf"{_TABLE}|\b{_TABLE}\b.*{_IS}(confirmed|made|set|secured|complete|finali[sz]ed)\b"
    rf"|\byou('re| are) (all set|confirmed)\b|{_HAVE}(got|put|have) you (down|in|booked)\b"
    rf"|\b(it|that|everything)( has)? ?{_IS}confirmed"
    rf"|^{_TABLE} confirmed|\bconfirmation (code|number) is\b",
    "changed": rf"({_HAVE}|{_IS})(changed|moved|updated|rescheduled|modified|switched)\b"
    rf"|\bchange\b.*{_IS}(confirmed|made|complete)\b",
    "cancelled": rf"({_HAVE}|{_IS})cancell?ed\b"
    rf"|\bcancell?ation\b.*{_IS}(confirmed|complete|processed)\b",
    "message": rf"{_HAVE}(saved|left|passed|taken|recorded|sent|noted)\b.*\bmessage"
    rf"|\bmessage\b.*{_IS}(saved|left|recorded|passed|noted)",
    "waitlist": rf"({_HAVE}(added|put|placed)|{_IS}(added|on))\b.*\bwait(ing)? ?list",
    "text": rf"{_HAVE}(texted|sent\b.*\b(text|sms|confirmation))\b|\b(text|sms)\b.*{_IS}sent",
    "note": rf"{_HAVE}(noted|made a note|added)\b.*{_REQUEST}|{_REQUEST}.*{_IS}noted",
}
_PATTERNS = {deed: re.compile(pattern) for deed, pattern in _CLAIMS.items()}
# These take a claim back only if they come before its end: "it's booked, if that suits" is one.
_HEDGE = re.compile(
    r"n't\b|\b(not|no(?! problem| worries|,)|nothing|if|once|until|when|whether|fully|unable)\b"
    r"|^(is|are|was|has|have|do|did|which|what)\b"
)


_OFFER = re.compile(
    r"\b(?:shall|should|can|may) i (?:go ahead and )?(\w+)"
    r"|\b(?:like|want)(?: me)? to (?:go ahead and )?(\w+)"
)
_VERBS: dict[str, Deed] = {"change": "changed", "move": "changed", "cancel": "cancelled"}
_VERBS |= dict.fromkeys(("book", "reserve", "confirm", "proceed"), "booked")


def offered_in(text: str) -> Deed | None:
    """What the model ended by offering to do, as in "Shall I book it?"."""
    last = [*sentences(text.strip())][-1:]
    offer = _OFFER.search(last[0]) if last and last[0].endswith("?") else None
    return _VERBS.get(offer[1] or offer[2]) if offer else None


def sentences(text: str) -> Iterator[str]:
    for sentence in re.split(r"(?<=[.!?])\s+|\n+", text.lower().replace("\u2019", "'")):
        for start in range(0, len(sentence), LONGEST_SENTENCE):
            yield sentence[start : start + LONGEST_SENTENCE]


def claims_in(text: str) -> set[Deed]:
    return {
        deed
        for sentence in sentences(text)
        for deed, pattern in _PATTERNS.items()
        if (claim := pattern.search(sentence)) and not _HEDGE.search(sentence[: claim.end()])
    }
