"""Confirmation codes, as callers say them and as Penny does."""

import re

from house.values import CODE_ALPHABET, CODE_LENGTH
from speech.words import Unclear, plain

AGAIN = "Could you give me the six characters of your confirmation code, one at a time?"


def hear_code(text: str) -> str:
    code = re.sub(r"\W", "", plain(text, AGAIN)).upper()
    if len(code) != CODE_LENGTH or not set(code) <= set(CODE_ALPHABET):
        raise Unclear(AGAIN)
    return code


def say_code(code: str) -> str:
    return ", ".join(code)
