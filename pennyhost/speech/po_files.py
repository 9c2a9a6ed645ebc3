"""Reads the catalogue. Each language has a folder of gettext files."""

from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po


def template(message: str, language: str) -> str:
    words = _catalogue(language).gettext(message)
    if words == message:
        raise LookupError(f"The {language} catalogue has no message {message}.")
    return words


@cache
def _catalogue(language: str) -> GNUTranslations:
    files = sorted((Path(__file__).parent / language).glob("*.po"))
    compiled = BytesIO()
    write_mo(compiled, read_po(BytesIO(b"\n".join(file.read_bytes() for file in files))))
    return GNUTranslations(BytesIO(compiled.getvalue()))
