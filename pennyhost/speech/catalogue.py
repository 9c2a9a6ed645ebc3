"""All that a guest hears or reads."""

from datetime import date, time
from typing import Any

from pennyhost.house.values import Window
from pennyhost.speech.po_files import template
from pennyhost.speech.saying import say_day, say_list, say_time, say_window


def say(message: str, language: str = "en", **values: Any) -> str:
    """A message by its id. Days, times and ranges are put in words, and a list is a choice."""
    words = {name: _worded(value, language) for name, value in values.items()}
    return template(message, language).format_map(words)


def _worded(value: object, language: str) -> str:
    match value:
        case date():
            return say_day(value, language)
        case time():
            return say_time(value, language)
        case Window():
            return say_window(value, language)
        case list():
            return say_list((_choice(item, language) for item in value), "or", language)
    return str(value)


def _choice(value: object, language: str) -> str:
    if isinstance(value, date | time):
        return say(
            "choice.day" if isinstance(value, date) else "choice.time", language, value=value
        )
    return _worded(value, language)
