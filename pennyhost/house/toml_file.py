"""Reads a TOML file into a model, and reports each mistake in it by key."""

import tomllib
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import ClassVar, Generic, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from pennyhost.house.spellings import shown
from pennyhost.house.text_files import CURLY_QUOTES, NOT_UNICODE, abridged, as_text

Model = TypeVar("Model", bound=BaseModel)
Place = tuple[int | str, ...]

MOST_BYTES = 256 * 1024
# By pydantic's kind of error, or by its first word.
_PLAIN_WORDS = {
    "missing": "is missing.",
    "int": "must be a whole number, not {value}.",
    "finite_number": "must be a whole number, not {value}.",
    "greater_than_equal": "must be at least {ge}, not {value}.",
    "less_than_equal": "must be at most {le}, not {value}.",
    "string_type": "must be text in quotes.",
    "string_too_short": "must not be empty.",
    "string_too_long": "must be at most {max_length} characters.",
    "too_short": "must not be empty.",
    "too_long": "must have at most {max_length} entries.",
    "frozen_set_type": "must be a list in square brackets.",
    "tuple_type": "must be a list in square brackets.",
    "dict_type": "must be a section, headed in single square brackets.",
    "model_type": "must be a section with keys of its own.",
    "literal_error": "must be {expected}, not {value}.",
    "bool": "must be true or false, not {value}.",
    "value_error": "{error}",
}


class FileError(Exception):
    """A file that cannot be used. The message has one line for each mistake."""

    heading: ClassVar[str]

    def __init__(self, path: Path, problems: Iterable[str]) -> None:
        super().__init__("\n  ".join([self.heading.format(path=path), *abridged(problems)]))


class Reader(Generic[Model]):
    """One kind of file. A subclass names its model and its error, and adds its own wording."""

    model: type[Model]
    error: type[FileError]
    if_missing: ClassVar[dict[Place, str]] = {}

    def parse(self, text: str, path: Path, check: Callable[[Model], Iterable[str]]) -> Model:
        """`check` finds the mistakes that lie between keys, once each key is sound."""
        try:
            loaded = self.model.model_validate(tomllib.loads(text))
        except tomllib.TOMLDecodeError as error:
            problems = [_bad_toml(error, text)]
        except ValidationError as error:
            problems = list(self._explained(error.errors()))
        except (RecursionError, ValueError):
            problems = ["It has a value that is too long or nested too deeply."]
        else:
            if not (problems := list(check(loaded))):
                return loaded
        raise self.error(path, problems)

    def unknown_key(self, name: str, known: Collection[str]) -> str:
        raise NotImplementedError

    def as_written(self, place: Place) -> Place:
        """The parts of a place in the model by which the file's writer would look for it."""
        return place

    def section(self, place: Place) -> type[BaseModel] | None:
        """The model of the section at this place, if there is a section there."""
        section: type[BaseModel] = self.model
        for name in (part for part in place if isinstance(part, str)):
            kind = field.annotation if (field := section.model_fields.get(name)) else None
            kind = next(iter(get_args(kind)), kind)
            if not (isinstance(kind, type) and issubclass(kind, BaseModel)):
                return None
            section = kind
        return section

    def read(self, path: Path) -> str:
        try:
            with path.open("rb") as file:
                raw = file.read(MOST_BYTES + 1)
        except OSError as error:
            raise self.error(path, [f"{error.strerror}."]) from None
        if len(raw) > MOST_BYTES:
            raise self.error(path, [f"It is larger than {MOST_BYTES // 1024} KB."])
        if (text := as_text(raw)) is None:
            raise self.error(path, [f"It {NOT_UNICODE}"])
        # No-break spaces come with text that is pasted from a web page.
        return text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")

    def _explained(self, errors: list[ErrorDetails]) -> Iterator[str]:
        for error in errors:
            # A list may be short only of the entries that have errors of their own.
            if not (error["type"] == "too_short" and error["input"]):
                yield f"{_key(self.as_written(error['loc']))}: {self._words(error)}"

    def _words(self, error: ErrorDetails) -> str:
        place, kind = error["loc"], error["type"]
        # A line that is added at the end of a file falls into its last section, such as [facts].
        strayed = kind == "extra_forbidden" or (
            isinstance(error["input"], list) and not self.section(place[:1])
        )
        if strayed and place[1:] and self.as_written(place)[-1] in self.model.model_fields:
            return "belongs at the top of the file, above the first section."
        if kind == "extra_forbidden":
            section = self.section(place[:-1]) or self.model
            keys = [field.alias or name for name, field in section.model_fields.items()]
            return self.unknown_key(str(place[-1]), keys)
        if kind == "tuple_type" and self.section(place):
            return f"must be headed [[{_key(place)}]], in double square brackets."
        if kind == "missing" and place in self.if_missing:
            return f"is missing. {self.if_missing[place]}"
        words = _PLAIN_WORDS.get(kind) or _PLAIN_WORDS.get(
            kind.split("_")[0], "is not understood: {value}."
        )
        return words.format(value=shown(error["input"]), **error.get("ctx", {}))


def _key(place: Place) -> str:
    """Names a key, counting sections from 1."""
    key = ""
    for part in place:
        if isinstance(part, int):
            key += f"[{part + 1}]"
        elif part != "[key]":
            key += f".{part if part.isprintable() and len(part) <= 60 else shown(part)}"
    return key.removeprefix(".")


def _bad_toml(error: tomllib.TOMLDecodeError, text: str) -> str:
    problem = f"It is not valid TOML: {error}."
    number = str(error).rpartition("at line ")[2].partition(",")[0]
    if number.isdecimal():
        line = text.split("\n")[int(number) - 1].strip()
        problem += f" The line reads {shown(line)}."
        if set(line) & set(CURLY_QUOTES):
            problem += " Use straight quotes, not curly ones."
        elif "Invalid value" in problem or "Expected newline" in problem:
            problem += ' Words and times go in quotes, like "17:00".'
    return problem
