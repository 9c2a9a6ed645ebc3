"""The languages that Penny speaks, and an owner's words in them. Each has a folder in `speech/`."""

import re
from functools import cache
from typing import Annotated, Any

from anyascii import anyascii
from babel import Locale
from pydantic import AfterValidator, BeforeValidator, GetPydanticSchema

from pennyhost.house.spellings import shown

# Each by its code, with the name by which staff and the model know it.
LANGUAGES = {"en": "English", "es": "Spanish"}
STAFF_LANGUAGE = "en"  # of the stand and the sample house
PLAIN = ""  # stands for the house's first language, whichever that is


class Text(dict[str, str]):
    """An owner's words for guests by language, in the order written. Plain ones are under PLAIN."""

    @property
    def first(self) -> str:
        return next(iter(self.values()))

    def say(self, language: str) -> str:
        """Words that lack the language are still given, in one that they have."""
        return self.get(language) or self.first


def code_of(word: str) -> str | None:
    """For "es", "ES", "es-MX", "Spanish" or "Español"."""
    name, *region = re.split("[-_]", anyascii(word).strip().lower())
    code = name if name in LANGUAGES else _codes_by_name().get(name)
    # "en-es" is more likely a list than the English of Spain.
    return None if set(region) & (LANGUAGES.keys() | _codes_by_name()) - {code} else code


@cache
def _codes_by_name() -> dict[str, str]:
    return {
        anyascii(Locale(other).languages[code]).lower(): code
        for code in LANGUAGES
        for other in LANGUAGES
    }


def _known(word: str) -> str:
    if word in LANGUAGES:
        return word
    if code := code_of(word):
        return code
    spoken = " and ".join(f'{name} ("{code}")' for code, name in LANGUAGES.items())
    raise ValueError(f"{shown(word)} is not a language that Penny speaks. She speaks {spoken}.")


def _languages(value: object) -> tuple[str, ...]:
    text = " ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    if codes := dict.fromkeys(map(_known, _listed(text))):
        return tuple(codes)
    raise ValueError('needs at least one language, like ["en"].')


def _listed(text: str) -> list[str]:
    words = re.findall(r"[^\s,;/&+]+", re.sub(r"\([^()]*\)", "", text))
    return [word for word in words if word.lower() not in ("and", "y")]


def names_languages(text: str) -> bool:
    """Whether it is such as the `languages` key holds, and not a sentence."""
    return all(map(code_of, _listed(text)))


def _by_language(value: object) -> object:
    if not isinstance(value, dict):
        return {PLAIN: value}
    if isinstance(value, Text):
        return value
    words: dict[str, object] = {}
    for key, text in value.items():
        if (code := _known(key)) in words:
            raise ValueError(f"has {LANGUAGES[code]} twice.")
        words[code] = text
    # An empty one is a place kept for a translation that is still to come.
    return {code: text for code, text in words.items() if str(text).strip()} or {PLAIN: ""}


def each_language(kind: Any) -> GetPydanticSchema:
    """Reads a Text from a plain value of this kind, or from { en = …, es = … }."""
    read = Annotated[dict[str, kind], BeforeValidator(_by_language), AfterValidator(Text)]
    return GetPydanticSchema(lambda _, handler: handler.generate_schema(read))


Languages = Annotated[tuple[str, ...], BeforeValidator(_languages)]
