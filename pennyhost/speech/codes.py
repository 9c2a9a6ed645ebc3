"""Confirmation codes, as callers say them and as Penny does."""

import re

from pennyhost.house.values import CODE_PATTERN
from pennyhost.speech.en.spelling import SPOKEN, pieces
from pennyhost.speech.words import Unclear, plain

AGAIN = "Could you give me the six characters of your confirmation code, one at a time?"

_CODE = re.compile(CODE_PATTERN)
_FILLER = re.compile(
    r"\b(?:(?:my |the )?(?:(?:confirmation|booking|reservation) )?(?:code|number)(?: is|'s)?"
    r"|it'?s|it is|that'?s|i think|(?:the )?letter|capital|upper ?case|lower ?case|dash|hyphen"
    r"|space|and|then|please|thanks|thank you|yes|yeah|okay|ok|sure|um+|uh+)\b"
)
_DOUBLE_U = re.compile(r"\bdouble[ -]?(?:u|you)\b")


def hear_code(text: str) -> str:
    """The six characters of a code. Raises Unclear for what cannot be one."""
    words = plain(text, AGAIN)
    # A code in capitals is taken as written, though it may hold a word: "KAY 7Q4".
    written = "".join(re.findall("[a-z0-9]", words)).upper()
    if _CODE.fullmatch(written) and (text.isupper() or len(words.split()) == 1):
        return written
    words = _FILLER.sub(" ", words)
    # "Double U" is a W or two Us, and only one of them makes six characters.
    for reading in (_DOUBLE_U.sub("w", words), words):
        code = "".join(SPOKEN.get(piece, piece) for piece in pieces(reading)).upper()
        if _CODE.fullmatch(code):
            return code
    raise Unclear(AGAIN)


def say_code(code: str) -> str:
    """The code one character at a time, so that the voice does not make a word of it."""
    return ", ".join(code)
