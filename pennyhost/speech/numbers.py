"""Phone numbers, as callers say them and as Penny does."""

import re

from pennyhost.house.phones import e164, national
from pennyhost.speech.catalogue import say
from pennyhost.speech.grammars import words_of
from pennyhost.speech.letters import pieces
from pennyhost.speech.words import Unclear, plain

AGAIN = "unclear.number"


def hear_number(text: str, country: str, caller: str | None, language: str = "en") -> str:
    """The number in E.164; `caller` for "this number". Raises Unclear."""
    grammar = words_of(language, "number_grammar")
    text = plain(text, AGAIN, language).replace("+", " plus ")
    for reading in dict.fromkeys((grammar.FREEPHONE.sub(r"\g<0>,", text, count=1), text)):
        words = pieces(reading, language)
        rest, own = grammar.THIS_NUMBER.subn("", " ".join(words))
        if own and grammar.AROUND.issuperset(rest.split()):
            if not caller:
                raise Unclear("unclear.no_caller_id", language)
            return caller
        digits = "".join(grammar.SIGNS.get(w, w) for w in words if w not in grammar.AROUND)
        if re.fullmatch(r"\+?\d+", digits) and (number := e164(digits, country)):
            return number
    raise Unclear(AGAIN, language)


def say_number(number: str, country: str, language: str = "en") -> str:
    """Single digits, grouped as people in `country` group them: "5 5 5, 5 5 5, 0 1 0 1"."""
    written, names = national(number, country), say("spelling.digits", language).split()
    groups = ", ".join(
        " ".join(names[int(digit)] for digit in group) for group in re.findall(r"\d+", written)
    )
    return say("spelling.abroad", language, number=groups) if written.startswith("+") else groups
