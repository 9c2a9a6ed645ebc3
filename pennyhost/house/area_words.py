"""Finds the areas that words ask for. The English here is also that of staff's spreadsheets."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import TypeVar

LONGEST = 300  # characters; a longer speech is not a choice of area
INSIDE_WORDS = ("inside", "indoor", "dining room", "main room")
# Finds that an area is not wanted, in a clause that has @ for its name and # for any other's.
TURNED_DOWN = (
    r"\b(not|no|never|nowhere|neither|nor|but|except|without|avoid|away|off|than|instead|besides"
    r"|dont|doesnt|cant|cannot|wont|wouldnt|isnt|hates?)\b.*@"
)

Key = tuple[str, ...]
Meant = TypeVar("Meant")


def key_of(words: str) -> Key:
    """The words without case, accents, plurals or a leading "the"."""
    key = tuple(map(_singular, bare_words(words)))
    return key[1:] if key[:1] == ("the",) and key[1:] else key


def asked_for(words: str, names: Mapping[Key, str]) -> str | None:
    """The one area that is named and not turned down. With two, the guest must be asked."""
    wanted = {area for area, refused in mentions(words, names, TURNED_DOWN) if not refused}
    return wanted.pop() if len(wanted) == 1 else None


def mentions(
    words: str, names: Mapping[Key, Meant], turned_down: str
) -> Iterator[tuple[Meant, bool]]:
    """What each name in the words means, and whether it is turned down."""
    if len(words) > LONGEST:
        return
    for clause in map(bare_words, re.split(r"[,.;:!?](?:\s|$)", words)):
        stems, at = tuple(map(_singular, clause)), 0
        marked: list[str] = []
        found: dict[int, Meant] = {}
        while at < len(stems):
            # The longest name wins, so that "patio bar" is neither the patio nor the bar.
            key = max((k for k in names if stems[at : at + len(k)] == k), key=len, default=())
            if key:
                found[len(marked)] = names[key]
            marked.append("#" if key else clause[at])
            at += len(key) or 1
        for at, meant in found.items():
            shape = " ".join([*marked[:at], "@", *marked[at + 1 :]])
            yield meant, bool(re.search(turned_down, shape))


def bare_words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text.casefold())
    kept = (c for c in letters if not unicodedata.combining(c) and c not in "'\u2019")
    return re.findall(r"[^\W_]+", "".join(kept))


def _singular(word: str) -> str:
    return word.removesuffix("s") if len(word) > 3 else word
