"""The kinds of argument that tools take. Each gives both the schema and the validation."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from speech.hearing import LONGEST_PHRASE

LONGEST_NAME = 100
LONGEST_NOTE = 500
LONGEST_MESSAGE = 4000
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    return _CONTROLS.sub(" ", text).strip()


def _text(longest: int, *, lines: bool = False) -> tuple[Any, ...]:
    def tidy(value: object) -> object:
        # Models send 4, 4.0 and "4" for the same thing.
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is int:
            value = str(value)
        if not isinstance(value, str) or len(value) > longest:
            return value
        return (printable(value) if lines else " ".join(printable(value).split())) or None

    return Field(max_length=longest), BeforeValidator(tidy)


def _not_a_switch(value: object) -> object:
    # Left to itself, pydantic would read `true` as revision 1.
    return str(value) if isinstance(value, bool) else value


_PHRASE = _text(LONGEST_PHRASE)
_COUNT = (Field(ge=0, le=1_000_000), BeforeValidator(_not_a_switch))


def _is(description: str) -> Any:
    return Field(description=description)


PartySize = Annotated[str | None, *_PHRASE, _is("How many people, as the caller said it.")]
Date = Annotated[str | None, *_PHRASE, _is("The day in the caller's words. Never work one out.")]
Time = Annotated[str | None, *_PHRASE, _is("The time or range of times, in the caller's words.")]
Name = Annotated[str | None, *_text(LONGEST_NAME), _is("The name that the caller gave.")]
Callback = Annotated[
    str | None, *_PHRASE, _is("A phone number as the caller said it, or 'this number'.")
]
Number = Annotated[str, *_PHRASE, _is("The phone number as the caller said it.")]
Code = Annotated[str, *_PHRASE, _is("The confirmation code as the caller said it.")]
LastName = Annotated[str, *_PHRASE, _is("The last name as the caller said or spelled it.")]
Topic = Annotated[str, *_PHRASE, _is("What the caller asked about.")]
Note = Annotated[str, *_text(LONGEST_NOTE), _is("The request, in a few words.")]
Body = Annotated[str | None, *_text(LONGEST_MESSAGE, lines=True), _is("The whole message.")]
Option = Annotated[int, *_COUNT, _is("The number of the option that the caller chose.")]
Revision = Annotated[int, *_COUNT, _is("The revision that was last read to the caller.")]
Minutes = Annotated[int | None, *_COUNT, _is("How many minutes late, if the caller said.")]
TextMe = Annotated[bool, _is("True only if you were told to offer a text, and they agreed.")]
