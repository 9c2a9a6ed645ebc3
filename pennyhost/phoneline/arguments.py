"""The kinds of argument that tools take. Each gives both the schema and the validation."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationError, ValidationInfo, WrapValidator

from pennyhost.book.call.wishes import Unusable
from pennyhost.house.values import printable
from pennyhost.speech.hearing import LONGEST_PHRASE

LONGEST_NAME = 100
LONGEST_NOTE = 500
LONGEST_MESSAGE = 4000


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


def fault(name: object, error: Mapping[str, Any]) -> str:
    """Names the argument and the cause, and never the value."""
    if error["type"] == "missing" or error["input"] is None:
        return f"{name} is missing"
    if longest := error.get("ctx", {}).get("max_length"):
        return f"{name} is longer than {longest} characters"
    return f"{name} is not a usable value"


def _or_else(stand_in: Callable[[str], object]) -> WrapValidator:
    """A garbled correction is still a correction, so it reaches the book and voids the proposal."""

    def validate(value: object, check: Callable[[object], object], info: ValidationInfo) -> object:
        try:
            return check(value)
        except ValidationError as error:
            return stand_in(fault(info.field_name, error.errors()[0]))

    return WrapValidator(validate)


_PHRASE = _text(LONGEST_PHRASE)
_DETAIL = (*_PHRASE, _or_else(Unusable))
_COUNT = (Field(ge=0, le=1_000_000), BeforeValidator(_not_a_switch))


def _is(description: str) -> Any:
    return Field(description=description)


# The model reads each description with every request, so a name that says it all gets none.
PartySize = Annotated[str | None, *_DETAIL]
Date = Annotated[str | None, *_DETAIL, _is("As said.")]
Time = Annotated[str | None, *_DETAIL, _is("As said.")]
Sender = Annotated[str | None, *_text(LONGEST_NAME)]
Name = Annotated[Sender, _or_else(Unusable)]
Callback = Annotated[str | None, *_DETAIL, _is("A number, or 'this number'.")]
Words = Annotated[str | None, *_PHRASE]
NeededWords = Annotated[str, *_PHRASE]
Language = Annotated[Words, _or_else(lambda _: None), _is("That they speak or ask for.")]
Question = Annotated[str | None, *_text(LONGEST_NOTE)]
BookedDay = Annotated[str | None, *_PHRASE, _is("The booking's day.")]
AskedDay = Annotated[str | None, *_PHRASE, _is("As said.")]
Area = Annotated[str | None, *_DETAIL, _is("Where to sit.")]
Note = Annotated[str, *_text(LONGEST_NOTE)]
AnyNote = Annotated[str | None, *_text(LONGEST_NOTE), _is("Any allergy or request.")]
Body = Annotated[str | None, *_text(LONGEST_MESSAGE, lines=True)]
Option = Annotated[int, *_COUNT, _or_else(lambda _: 0)]
AlsoOption = Annotated[
    int | None, *_COUNT, _or_else(lambda _: None), _is("An offered time to book as well.")
]
Revision = Annotated[int, *_COUNT]
Minutes = Annotated[int | None, *_COUNT]
TextMe = Annotated[bool, _or_else(lambda _: False), _is("If you offered a text, and they agreed.")]
