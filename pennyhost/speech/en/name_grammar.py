"""The words that callers put around a name, and a spelling within it."""

import re

from pennyhost.speech.en.spelling import SPOKEN
from pennyhost.speech.words import any_of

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

_MARKS = {"apostrophe": "'", "hyphen": "-", "dash": "-", "space": " "}
_LETTER = re.compile(
    r"(?<![\w'\u2019])(?:(?:capital )?(double[ -])?([a-z])"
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


def spelled(letters: str) -> str:
    """The word that some letters spell. An example is heard more surely than its letter."""
    found = [
        _MARKS[mark] if mark else (example or letter) * (2 if double else 1)
        for double, letter, example, mark in _LETTER.findall(letters.lower())
    ]
    return "".join(found or [SPOKEN[word] for word in re.findall(r"\w+", letters.lower())])
