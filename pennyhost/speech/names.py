"""Whether the name that a caller gives is the one on the booking."""

import re
import unicodedata

from anyascii import anyascii

from pennyhost.speech.en.sounds import sound
from pennyhost.speech.en.spelling import SPOKEN, pieces
from pennyhost.speech.words import LONGEST_PHRASE

_TITLES = frozenset({"mr", "mrs", "ms", "miss", "mx", "mister", "dr", "doctor", "prof", "rev"})
_SUFFIXES = frozenset({"jr", "sr", "jnr", "snr", "ii", "iii", "iv", "esq", "phd", "md", "dds"})
# These are suffixes or surnames: "James Park Senior", but "John Senior".
_DOUBTFUL = frozenset({"junior", "senior", "v"})
_PARTICLES = re.compile(
    "d[aeiou]?|d[aeo]s|de[lnr]|della|l[aeo]s?|v[ao]n|te[nr]|[ae]l|bin|binti|ibn|ma?c|st|saint|o|y"
)
_AROUND_A_NAME = re.compile(
    r"\([^()]*\)|^\W*(?:(?:party|table) (?:of|for) \w+\W+(?=\w))?(?:the (?=\w))?"
    r"|(?<=\w)[ ,]+(?:(?:party|family|group|table)(?: (?:of|for) \w+)?"
    r"|(?:the )?(?:second|third|fourth|2nd|3rd|4th))\W*$"
)
_AROUND_AN_ANSWER = re.compile(
    r"\b(?:(?:my |the )?(?:last |family |sur)?name(?: is|s)|its|it is|thats|this is|under"
    r"|spell?(?:ed|t)|please|apostrophe|hyphen|capital)\b(?=.)|\bplease$"
)
_OLD_SPELLINGS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


def name_key(name: str) -> str:
    """The name as lower-case ASCII words, for comparing and searching."""
    return " ".join(re.findall("[a-z0-9]+", _fold(name)))


def surname_matches(heard: str, booked_name: str) -> bool:
    """Whether the caller gave the booking's surname, alone or in a full name."""
    if len(heard) > LONGEST_PHRASE:
        return False
    booked_name = unicodedata.normalize("NFC", booked_name)
    spellings = {booked_name, booked_name.lower().translate(_OLD_SPELLINGS)}
    readings = _readings(_fold(heard))
    return any(_names(words, booked) for booked in spellings for words in readings)


def _fold(name: str) -> str:
    return anyascii(name).lower().replace("'", "").replace("`", "")


def _words(folded: str) -> list[str]:
    """A name's words, less titles and suffixes. A hyphenated name is one word."""
    bare = _AROUND_A_NAME.sub(" ", re.sub(r"\b(ph|m)\.d\b", r"\1d", folded))
    words = [word.replace("-", "") for word in re.findall("[a-z0-9]+(?:-[a-z0-9]+)*", bare)]
    while len(words) > 1 and words[0] in _TITLES:
        del words[0]
    while len(words) > 1 and (words[-1] in _SUFFIXES or (words[-1] in _DOUBTFUL and words[2:])):
        del words[-1]
    return words


def _readings(folded: str) -> list[list[str]]:
    """What the caller said: as it stands, less any lead-in, and with spelled letters joined."""
    answer = _AROUND_AN_ANSWER.sub(" ", folded)
    letters = " ".join(SPOKEN.get(piece, piece) for piece in pieces(answer))
    spelled = re.sub(r"(?<=\b\w) (?=\w\b)", "", letters)
    readings = [_words(folded), _words(answer)] + [_words(spelled)] * (spelled != letters)
    return readings + [words[:-1] for words in readings if words[1:] and words[-1] in _DOUBTFUL]


def _names(heard: list[str], booked_name: str) -> bool:
    booked, surnames = _surnames(booked_name)
    if not booked:  # a name of symbols alone has no sound, and matches nothing
        return False
    sounds = {sound(surname) for surname in surnames}
    strangers = 0
    for start, word in enumerate(heard):
        if sound("".join(heard[start:])) in sounds:
            return True
        # One unknown first name may lead (Mike for Michael), but not a list of guesses.
        strangers += word not in booked
        if strangers > 1 or (word not in booked and _PARTICLES.fullmatch(word)):
            break
    return False


def _surnames(name: str) -> tuple[list[str], set[str]]:
    """The booked name's words, and each run of them that holds the surname, without spaces."""
    folded = _fold(name)
    words = _words(folded)
    before, _, after = folded.partition(",")
    given = [word for word in _words(after) if word not in _SUFFIXES | _DOUBTFUL]
    if name.strip() and unicodedata.east_asian_width(name.strip()[0]) == "W":
        # Chinese, Japanese and Korean names put the surname first, often with no space.
        first, *rest = name.split()
        surname = _words(_fold(first if rest else first[: 1 + (len(first) > 3)]))
        return words, {"".join(surname), "".join(words)}
    ordered = _words(before) if not given or words == _words(before) else given + _words(before)
    runs = {"".join(words), "".join(ordered)}
    # An initial or a suffix is no surname, so "Maria R." must be given whole.
    if ordered and len(ordered[-1]) > 1 and ordered[-1] not in _DOUBTFUL:
        runs |= {"".join(ordered[start:]) for start in range(len(ordered))}
    return words, runs - _SUFFIXES
