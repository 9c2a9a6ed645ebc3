"""Imitates what the platform's text normaliser makes of spoken numbers, its mistakes included."""

import re

from text_to_num import alpha2digit  # type: ignore[import-untyped]

_HOUR = r"\b(1[0-2]|[1-9])"


def rewritten(words: str, language: str) -> str:
    """ "Seven thirty" becomes 07:30, "ten thirty" 1030, and "two seven thirty" 2730."""
    text: str = alpha2digit(words, language, threshold=0)
    text = re.sub(rf"(?i)\bhalf past {_HOUR}\b", lambda m: f"{m[1]:0>2}:30", text)
    text = re.sub(r"\b(\d) (\d) ([1-5]\d)\b", r"\1\2\3", text)
    text = re.sub(r"\b(1[0-2]) ([1-5]\d)\b", r"\1\2", text)
    text = re.sub(r"\b(\d) ([1-5]\d)\b", r"0\1:\2", text)
    return re.sub(
        r"(?i)(?<!:)\b(\d\d?)(:\d\d)? ?([ap])\.?m\b\.?",
        lambda m: f"{m[1]:0>2}{m[2] or ':00'} {m[3].lower()}.m.",
        text,
    )
