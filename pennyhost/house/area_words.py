"""Finds the area that a guest's words ask for."""

import re
import unicodedata

LONGEST = 300  # characters; a longer speech is not a choice of area
INSIDE_WORDS = ("inside", "indoor", "dining room", "main room")
# An area that follows one of these in its clause is one that the guest does not want.
_AGAINST = frozenset(
    "not no never nowhere neither nor but except without avoid away off than instead besides "  # noqa: SIM905
    "dont doesnt cant cannot wont wouldnt isnt hate hates".split()
)

Key = tuple[str, ...]


def key_of(words: str) -> Key:
    """The words without case, accents, plurals or a leading "the"."""
    key = tuple(map(_singular, _words(words)))
    return key[1:] if key[:1] == ("the",) and key[1:] else key


def asked_for(words: str, names: dict[Key, str]) -> str | None:
    """The one area that is named and not turned down. With two, the guest must be asked."""
    if len(words) > LONGEST:
        return None
    wanted = set()
    for clause in map(_words, re.split(r"[,.;:!?](?:\s|$)", words)):
        stems, at, against = tuple(map(_singular, clause)), 0, False
        while at < len(stems):
            # The longest name wins, so that "patio bar" is neither the patio nor the bar.
            key = max((k for k in names if stems[at : at + len(k)] == k), key=len, default=())
            if key and not against:
                wanted.add(names[key])
            against = against or (not key and clause[at] in _AGAINST)
            at += len(key) or 1
    return wanted.pop() if len(wanted) == 1 else None


def _words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text.casefold())
    kept = (c for c in letters if not unicodedata.combining(c) and c not in "'\u2019")
    return re.findall(r"[^\W_]+", "".join(kept))


def _singular(word: str) -> str:
    return word.removesuffix("s") if len(word) > 3 else word
