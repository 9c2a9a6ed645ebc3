"""Confirmation codes, as callers say or key them and as Penny says them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, product

from pennyhost.house.values import CODE_ALPHABET, CODE_LENGTH, CODE_PATTERN
from pennyhost.speech.catalogue import say
from pennyhost.speech.grammars import words_of
from pennyhost.speech.letters import pieces
from pennyhost.speech.words import Unclear, plain

AGAIN = "unclear.code"

_CODE = re.compile(CODE_PATTERN)
_KEYS = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "22233344455566677778889999")


def hear_code(text: str, language: str = "en") -> str:
    """The six characters of a code. Raises Unclear for what cannot be one."""
    for readings in _readings(text, language):
        codes = set(filter(_CODE.fullmatch, readings))
        if len(codes) == 1:
            return codes.pop()
    raise Unclear(AGAIN, language)


def sounds_like(heard_words: str, code: str, language: str = "en") -> bool:
    """Whether the words give this code, but for at most one character that is easily misheard."""
    with suppress(Unclear):
        readings = chain.from_iterable(_readings(heard_words, language))
        return any(_close(heard, code, language) for heard in readings)
    return False


def keyed(digits: str, code: str, language: str = "en") -> bool:
    """Whether the code was keyed on the phone's letters."""
    with suppress(Unclear):
        return "".join(_pieces(plain(digits, AGAIN), language)) == code.translate(_KEYS)
    return False


def hear_characters(text: str, language: str = "en") -> str:
    """The letters and digits of another system's confirmation number. Raises Unclear."""
    words, spelling = plain(text, AGAIN, language), words_of(language, "spelling")
    if re.fullmatch(r"\S*\d\S*", words.strip()):
        said = re.findall("[a-z0-9]+", words)
    else:
        said = _pieces(spelling.ZERO.sub("0", spelling.W.sub("w", words)), language)
        # Letters run together are a word, as in "I lost it", unless they come in capitals.
        said = [p for p in said if p not in spelling.SLIPS or p.upper() in text]
        said = [spelling.SPOKEN.get(piece, piece) for piece in said]
        if any(piece[1:] and piece.isalpha() and piece.upper() not in text for piece in said):
            raise Unclear(AGAIN, language)
    if len(characters := "".join(said).upper()) < CODE_LENGTH:
        raise Unclear(AGAIN, language)
    return characters


def said_alike(code: str, languages: Iterable[str]) -> set[str]:
    """The code, and the number of another system that would have been heard as it."""
    homophones = (
        pair for one in languages for pair in words_of(one, "spelling").HOMOPHONES.items()
    )
    return {code, *(code.replace(ours.upper(), other.upper()) for other, ours in homophones)}


def say_code(code: str, language: str = "en", *, with_words: bool = False) -> str:
    """The code one character at a time, so that the voice does not make a word of it."""
    names = dict(zip(CODE_ALPHABET, say("spelling.names", language).split(", "), strict=True))
    for word in say("spelling.words", language).split() if with_words else ():
        letter = word[0].upper()
        names[letter] = say("spelling.letter", language, letter=names[letter], word=word)
    return ", ".join(names.get(each, each) for each in code)


def _pieces(words: str, language: str) -> list[str]:
    around: re.Pattern[str] = words_of(language, "spelling").AROUND_A_CODE
    return around.sub(" ", " ".join(pieces(words, language))).split()


def _readings(text: str, language: str) -> Iterator[list[str]]:
    """What the characters may be. Each list is to be tried only if none before it fits."""
    words, spelling = plain(text, AGAIN, language), words_of(language, "spelling")
    # A code in capitals is taken as written, though it may hold a word: "KAY 7Q4".
    if text.isupper() or len(words.split()) == 1:
        yield ["".join(re.findall("[a-z0-9]", words)).upper()]
    slips, spoken = spelling.SLIPS, spelling.SPOKEN

    def characters(piece: str) -> str:
        alike = piece.translate(str.maketrans(spelling.HOMOPHONES))
        return str(spoken.get(alike) or spoken.get(piece, alike))

    # "Double U" is a W or two Us, and only one of them makes six characters.
    both = [_pieces(each, language) for each in {spelling.W.sub("w", words), words}]
    sure = [[p for p in said if len(p) == 1 or p not in slips] for said in both]
    yield ["".join(map(characters, said)).upper() for said in sure]
    for said in both:
        if sum(piece in slips for piece in said) <= CODE_LENGTH:
            choices = [("", slips[p]) if p in slips else (characters(p),) for p in said]
            yield ["".join(reading).upper() for reading in product(*choices)]


def _close(heard: str, code: str, language: str) -> bool:
    slips = [(one, other) for one, other in zip(heard, code, strict=False) if one != other]
    if len(heard) != len(code) or len(slips) > 1:
        return False
    sound_alike = words_of(language, "spelling").SOUND_ALIKE
    # A character that no code holds was misheard for certain.
    return all(
        one not in CODE_ALPHABET or any(one in alike and other in alike for alike in sound_alike)
        for one, other in slips
    )
