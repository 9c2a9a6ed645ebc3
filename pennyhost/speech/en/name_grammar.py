"""The words that callers put around a name, and a spelling within it."""

import re

from pennyhost.speech.en.spelling import SPOKEN
from pennyhost.speech.words import any_of

TITLES = frozenset({"mr", "mrs", "ms", "miss", "mx", "mister", "dr", "doctor", "prof", "rev"})
SUFFIXES = frozenset({"jr", "sr", "jnr", "snr", "ii", "iii", "iv", "esq", "phd", "md", "dds"})
# These are suffixes or surnames: "James Park Senior", but "John Senior".
DOUBTFUL = frozenset({"junior", "senior", "v"})
PARTICLES = re.compile(
    "d[aeiou]?|d[aeo]s|de[lnr]|della|l[aeo]s?|v[ao]n|te[nr]|[ae]l|bin|binti|ibn|ma?c|st|saint|o|y"
)
ASIDES = re.compile(
    r"\([^()]*\)|^\W*(?:(?:party|table) (?:of|for) \w+\W+(?=\w))?(?:the (?=\w))?"
    r"|(?<=\w)[ ,]+(?:(?:party|family|group|table)(?: (?:of|for) \w+)?"
    r"|(?:the )?(?:second|third|fourth|2nd|3rd|4th))\W*$"
)
# Words that join two names, or offer a choice of them.
AND, OR = ("and",), ("or",)
# The given names that open a name, where they are known to be more than one word.
FIRST_NAMES = re.compile(r"\w+")
# Words that are surely surnames, wherever they stand. English has none.
SURNAME = re.compile("(?!)")

# "Oh", "Um" and "Ok" are also surnames, so they go only before a plainer lead-in.
AROUND = re.compile(
    r"^(?:(?:yes|yeah|sure|okay|ok|oh|um|uh|so|well|hi|please)\W+)*"
    r"(?:(?:(?:it|that)(?:['\u2019]?s| is|['\u2019]ll be| will be| would be| should be)"
    r"|this is|i['\u2019]m|i am"
    r"|(?:my |the )?(?:first |last |family |full |sur)?name(?: is|['\u2019]s)|(?:first|last) name"
    r"|(?:(?:can you |you can |just )?(?:put|book|make) (?:it|that)(?: down)? "
    r"|the (?:booking|reservation|table) is )?(?:under|in the name of)(?: the name(?: of)?)?"
    r")[\s,:]+(?=\w))+"
    r"|^(?:yes|yeah|sure|okay|uh), *(?=\w)"
    r"|(?<=\w)[\s,.]+(?:and )?(?:my |the )?(?:last |family |sur)name(?: is)?(?= \w)"
    r"|(?<=\w)(?:[\s,.]+(?:please|thanks|thank you))+\W*$",
    re.IGNORECASE,
)

# What may follow a name and is none of it: "Ida Voss, and I'm allergic to nuts".
REQUEST = re.compile(
    r"(?<=\w)(?:[,.;] (?:(?:and|but|also|oh),? )*| (?:and|but) )"
    r"((?:i|we)(?:['\u2019](?:m|re|ve|d|ll)| (?:am|are|have|need|want|would|will))"
    r" (?!spell|(?-i:[A-Z])|under)|(?:it|that)(?:['\u2019]?s| is) (?:for )?(?:my|our|his|her|an?)"
    r" (?:\w+\W+){0,2}(?:birthday|anniversary)|(?:my|our|one of) (?!(?:\w+ )?(?:sur)?name)\w+"
    r" (?:is|has|needs|uses)\b|(?:can|could) (?:i|we)\b|(?:\w+ )?allerg"
    r"|with a (?:wheel|high ?)chair)",
    re.IGNORECASE,
)

_ONE_HINT = (
    r"(?:an? (?:ph|[a-z])|(?:one|two|2|a double|no) [a-z](?:['\u2019]?s)?"
    r"|(?<=without )(?:the )?[a-z])(?: (?:at|on|in) the (?:end|start|beginning|middle))?"
    r"(?:,? as in \w+)?(?:,? not (?:an? )?(?:ph|[a-z]))?(?![\w'\u2019-])"
)
# "Catherine with a C", "Philip with two Ls and an F", "Sara, no H".
HINTS = (
    rf"(?:with(?:out)? |(?<=, )(?=no )){_ONE_HINT}(?:(?:,? and|,) (?:with(?:out)? )?{_ONE_HINT})*"
)
HINT = re.compile(
    rf"(?<=\w)[\s,(]+(?:(?:that['\u2019]?s|spell?(?:ed|t)) )*({HINTS})[),.]*", re.IGNORECASE
)
BETWEEN_HINTS = re.compile(",? and |, ", re.IGNORECASE)
# Where a letter that is hinted at goes, in a name that was written without it.
_PLACES = {
    "c": "(?<!c)k",
    "k": "c(?![ehiy])",
    "y": r"ie\b|(?<![aeo])i(?![aeo])",
    "i": "(?<![aeo])y",
    "f": "ph",
    "v": "ph",
    "ph": "(?<=e)v|f+",
    "z": "(?<=[aeiou])s(?=[aeiou])",
    "s": "z",
    "e": r"(?<=s)o(?=n\b)|(?<=[^\Waeiouy])(?<!son)\b",
    "h": r"(?<=a)\b|(?<=\bjo)(?=n\b)",
}

_MARKS = {"apostrophe": "'", "hyphen": "-", "dash": "-", "space": " "}
_LETTER = re.compile(
    r"(?<![\w'\u2019])(?:(?:capital )?(double[ -])?([^\W\d_])"
    r"(?:,? (?:as in|as for|like in|like|for) (?:the |an? )?([a-z])[a-z-]+)?"
    rf"|({any_of(_MARKS)}))(?![\w'\u2019])",
    re.IGNORECASE,
)
_NAMED = any_of(word for word, character in SPOKEN.items() if character.isalpha())
# Fewer than four letter names may be someone's own: Victor Lima.
SPELLING = re.compile(
    r"[\s,.(]*\b(?:(?:that|it)(?:['\u2019]?s| is) )?(?:(?P<told>spell?(?:ed|t))[:,]? )?"
    rf"(?P<letters>{_LETTER.pattern}(?:[\s,.-]+{_LETTER.pattern})*"
    rf"|(?:{_NAMED})(?:[\s,]+(?:{_NAMED})){{3,}}\b)[),.]*",
    re.IGNORECASE,
)


def in_letters(text: str) -> str:
    """The text, with any spelling in it as `SPELLING` reads one."""
    return text


def hinted(name: str, hint: str) -> tuple[str, str | None]:
    """The letter that a hint puts in a name, and a pattern for where, if the name lacks it."""
    found = re.match(r"(?:with )?an? (ph|[a-z])\b", hint.lower())
    letter = found[1] if found else ""
    return letter, None if letter in name.lower() else _PLACES.get(letter)


def spelled(letters: str) -> str:
    """The word that some letters spell. An example is heard more surely than its letter."""
    found = [
        _MARKS[mark] if mark else (example or letter) * (2 if double else 1)
        for double, letter, example, mark in _LETTER.findall(letters.lower())
    ]
    return "".join(found or [SPOKEN[word] for word in re.findall(r"\w+", letters.lower())])
