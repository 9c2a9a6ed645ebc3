"""How a name sounds in Spanish, where many letters are said alike: Vázquez and Basques."""

import re
from functools import lru_cache

from pennyhost.speech.en import sounds as english

_RULES = (
    ("ch", "C"),
    ("^hi(?=[aeo])|ll|y(?=[aeiou])", "Y"),
    ("^(?:hu|gu(?=a))(?=[aeio])", "w"),
    ("h", ""),
    ("g(?=[ei])|^x", "j"),
    ("gu(?=[ei])", "g"),
    ("c(?=[eiy])|z", "s"),
    ("qu|c", "k"),
    ("v", "b"),
    ("y", "i"),
    (r"([^r])\1", r"\1"),
)

# Rivas and Ribas are two families, so a call in Spanish accepts no more as proof than any other.
sound = english.sound


@lru_cache(maxsize=8192)
def rough_sound(letters: str) -> str:
    """The key by which a slip is forgiven."""
    for pattern, replacement in _RULES:
        letters = re.sub(pattern, replacement, letters)
    return letters
