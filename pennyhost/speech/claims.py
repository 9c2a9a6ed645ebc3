"""What a model says has been done. Found by a sentence's shape, so an unusual wording is missed."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal

from pennyhost.speech.grammars import words_of

Deed = Literal["booked", "changed", "cancelled", "message", "waitlist", "text", "note"]

LONGEST_SENTENCE = 400  # a longer run of words is taken in pieces, so the time stays linear


def claims_in(text: str, language: str = "en") -> set[Deed]:
    hedge = words_of(language, "claim_grammar").HEDGE
    return {
        deed
        for sentence in sentences(text)
        for deed, pattern in _claims(language).items()
        if (claim := pattern.search(sentence)) and not re.search(hedge, sentence[: claim.end()])
    }


def offered_in(text: str, language: str = "en") -> Deed | None:
    """What the model ended by offering to do, as in "Shall I book it?"."""
    last = "".join([*sentences(text.strip())][-1:])
    offers: dict[Deed, str] = words_of(language, "claim_grammar").OFFERS
    found = (deed for deed, offer in offers.items() if re.search(offer, last))
    return next(found, None) if last.endswith("?") else None


def sentences(text: str) -> Iterator[str]:
    for sentence in re.split(r"(?<=[.!?])\s+|\n+", text.lower().replace("\u2019", "'")):
        for start in range(0, len(sentence), LONGEST_SENTENCE):
            yield sentence[start : start + LONGEST_SENTENCE]


@cache
def _claims(language: str) -> dict[Deed, re.Pattern[str]]:
    claims = words_of(language, "claim_grammar").CLAIMS
    return {deed: re.compile(pattern) for deed, pattern in claims.items()}
