"""All that a guest hears or reads. Each language has a folder of gettext files."""

from datetime import date, time
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from pennyhost.house.values import Window
from pennyhost.speech.saying import say_day, say_list, say_time, say_window


def say(message: str, language: str = "en", **values: Any) -> str:
    """A message by its id. Days, times and ranges are put in words, and a list is a choice."""
    words = _catalogue(language).gettext(message)
    if words == message:
        raise LookupError(f"The {language} catalogue has no message {message}.")
    return words.format_map({name: _worded(value) for name, value in values.items()})


def _worded(value: object) -> str:
    match value:
        case date():
            return say_day(value)
        case time():
            return say_time(value)
        case Window():
            return say_window(value)
        case list():
            return say_list(map(_worded, value), "or")
    return str(value)


@cache
def _catalogue(language: str) -> GNUTranslations:
    files = sorted((Path(__file__).parent / language).glob("*.po"))
    compiled = BytesIO()
    write_mo(compiled, read_po(BytesIO(b"\n".join(file.read_bytes() for file in files))))
    compiled.seek(0)
    return GNUTranslations(compiled)
