"""Phone numbers, as callers say them and as Penny does."""

import re

from pennyhost.house.phones import e164, national
from pennyhost.speech.en.spelling import pieces
from pennyhost.speech.words import Unclear, plain

AGAIN = "unclear.number"
NO_CALLER_ID = "unclear.no_caller_id"

_ZEROS = ("oh", "o")
_FILLER = frozenset(
    re.findall(
        r"\w+",
        "you can call text reach me us back at on my the is its it thats number phone cell mobile"
        " area country code dash hyphen dot and then please thanks yes yeah ok okay sure um uh just"
        " use fine good best works will do same",
    )
)
_THIS_NUMBER = re.compile(
    r"\b(?:(?:this|(?:my )?current) (?:same )?(?:(?:cell |mobile |phone )*number|1|phone|line|cell)"
    r"|(?:number|1|phone) (?:that )?(?:im|i am|i|we are|were) (?:(?:calling|called|ringing)"
    r"(?: you)? (?:from|on|with)|on|using)(?: right)?(?: now)?"
    r"|same (?:number|1)|(?:my )?caller id|my number$|here)\b"
)


def hear_number(text: str, country: str, caller: str | None) -> str:
    """The number in E.164; `caller` for "this number". Raises Unclear."""
    words = " ".join(pieces(plain(text, AGAIN).replace("+", " plus ")))
    rest, own = _THIS_NUMBER.subn("", words)
    if own and _FILLER.issuperset(rest.split()):
        if not caller:
            raise Unclear(NO_CALLER_ID)
        return caller
    digits = "".join("0" if w in _ZEROS else w for w in words.split() if w not in _FILLER)
    number = e164(digits.replace("plus", "+"), country)
    if number is None or not re.fullmatch(r"(?:plus)?\d+", digits):
        raise Unclear(AGAIN)
    return number


def say_number(number: str, country: str) -> str:
    """Single digits, grouped as people in `country` group them: "5 5 5, 5 5 5, 0 1 0 1"."""
    written = national(number, country)
    groups = ", ".join(" ".join(group) for group in re.findall(r"\d+", written))
    return f"plus {groups}" if written.startswith("+") else groups
