"""What a model sends for an argument when it has nothing to send."""

import re

from pennyhost.speech.grammars import words_of
from pennyhost.speech.words import LONGEST_PHRASE

_SLOT = re.compile(r"<[^<>]*>|\[[^\[\]]*\]|\$?\{+[^{}]*\}+|%\{[^{}]*\}")


def is_filler(text: str, language: str = "en") -> bool:
    """Whether the text stands for "nothing", such as "null", "N/A" or "<name>"."""
    text, grammar = text.strip().strip("\"'`"), words_of(language, "filler_grammar")
    if len(text) > LONGEST_PHRASE or grammar.NAMES.issuperset(text.rstrip(".").split(" ")):
        return False
    words = " ".join(re.findall(r"[^\W_]+", text.lower().replace("'", "")))
    return not words or bool(_SLOT.fullmatch(text) or grammar.FILLER.fullmatch(words))
