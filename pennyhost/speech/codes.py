"""Confirmation codes, as callers say or key them and as Penny says them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from pennyhost.house.values import CODE_ALPHABET, CODE_LENGTH, CODE_PATTERN
from pennyhost.speech.catalogue import say
from pennyhost.speech.en.spelling import SLIPS, SOUND_ALIKE, SPOKEN, pieces
from pennyhost.speech.words import Unclear, plain

AGAIN = "unclear.code"

_CODE = re.compile(CODE_PATTERN)
_FILLER = re.compile(
    r"\b(?:(?:my |the )?(?:(?:confirmation|booking|reservation) )?(?:code|number)(?: is|s)?"
    r"|its|it is|thats|i think|(?:the )?letter|capital|upper ?case|lower ?case|dash|hyphen"
    r"|space|then|please|thanks|thank you|yes|yeah|ok|sure|um+|uh+|pound|hash)\b"
)
_DOUBLE_U = re.compile(r"\bdouble[ -]?(?:u|you)\b")
_KEYS = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "22233344455566677778889999")


def hear_code(text: str) -> str:
    """The six characters of a code. Raises Unclear for what cannot be one."""
    for readings in _readings(text):
        codes = set(filter(_CODE.fullmatch, readings))
        if len(codes) == 1:
            return codes.pop()
    raise Unclear(AGAIN)


def sounds_like(heard_words: str, code: str) -> bool:
    """Whether the words give this code, but for at most one character that is easily misheard."""
    with suppress(Unclear):
        return any(_close(heard, code) for each in _readings(heard_words) for heard in each)
    return False


def keyed(digits: str, code: str) -> bool:
    """Whether the code was keyed on the phone's letters."""
    with suppress(Unclear):
        return "".join(_pieces(plain(digits, AGAIN))) == code.translate(_KEYS)
    return False


def hear_characters(text: str) -> str:
    """The letters and digits of another system's confirmation number. Raises Unclear."""
    words = plain(text, AGAIN)
    if re.fullmatch(r"\S*\d\S*", words.strip()):
        said = re.findall("[a-z0-9]+", words)
    else:
        said = _pieces(re.sub(r"\boh\b", "zero", re.sub(r"^oh\W+(?=it|my|the|ye)", "", words)))
        said = [SPOKEN.get(piece, piece) for piece in said if piece not in SLIPS]
        # Letters run together are a word, as in "I lost it", unless they come in capitals.
        if any(piece[1:] and piece.isalpha() and piece.upper() not in text for piece in said):
            raise Unclear(AGAIN)
    if len(characters := "".join(said).upper()) < CODE_LENGTH:
        raise Unclear(AGAIN)
    return characters


def say_code(code: str, *, with_words: bool = False) -> str:
    """The code one character at a time, so that the voice does not make a word of it."""
    words = {word[0].upper(): word for word in say("spelling.words").split()} if with_words else {}
    return ", ".join(
        say("spelling.letter", letter=each, word=words[each]) if each in words else each
        for each in code
    )


def _pieces(words: str) -> list[str]:
    return _FILLER.sub(" ", " ".join(pieces(words))).split()


def _readings(text: str) -> Iterator[list[str]]:
    """What the characters may be. Each list is to be tried only if none before it fits."""
    words = plain(text, AGAIN)
    # A code in capitals is taken as written, though it may hold a word: "KAY 7Q4".
    if text.isupper() or len(words.split()) == 1:
        yield ["".join(re.findall("[a-z0-9]", words)).upper()]
    # "Double U" is a W or two Us, and only one of them makes six characters.
    both = [_pieces(each) for each in {_DOUBLE_U.sub("w", words), words}]
    yield ["".join(SPOKEN.get(p, p) for p in said if p not in SLIPS).upper() for said in both]
    for said in both:
        if sum(piece in SLIPS for piece in said) <= CODE_LENGTH:
            choices = [("", SLIPS[p]) if p in SLIPS else (SPOKEN.get(p, p),) for p in said]
            yield ["".join(reading).upper() for reading in product(*choices)]


def _close(heard: str, code: str) -> bool:
    slips = [(one, other) for one, other in zip(heard, code, strict=False) if one != other]
    if len(heard) != len(code) or len(slips) > 1:
        return False
    # A character that no code holds was misheard for certain.
    return all(
        one not in CODE_ALPHABET or any(one in alike and other in alike for alike in SOUND_ALIKE)
        for one, other in slips
    )
