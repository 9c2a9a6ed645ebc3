"""Phone numbers, as callers say them and as Penny does."""

from house.phones import e164
from speech.words import Unclear, plain

AGAIN = "Could you give me the number one digit at a time, with the area code?"


def hear_number(text: str, country: str, caller: str | None) -> str:
    words = plain(text, AGAIN)
    number = caller if words == "this number" else e164(words, country)
    if not number:
        raise Unclear(AGAIN)
    return number


def say_number(number: str, country: str) -> str:
    return " ".join(number)
