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


PartySize = Annotated[str | None, *_DETAIL, _is("How many people, as the caller said it.")]
Date = Annotated[str | None, *_DETAIL, _is("The day in the caller's words. Never work one out.")]
Time = Annotated[str | None, *_DETAIL, _is("The time or range of times, in the caller's words.")]
Sender = Annotated[str | None, *_text(LONGEST_NAME), _is("The name that the caller gave.")]
Name = Annotated[Sender, _or_else(Unusable)]
Callback = Annotated[
    str | None, *_DETAIL, _is("A phone number as the caller said it, or 'this number'.")
]
Number = Annotated[str, *_PHRASE, _is("The phone number as the caller said it.")]
Code = Annotated[str | None, *_PHRASE, _is("The confirmation code as the caller said it.")]
LastName = Annotated[str | None, *_PHRASE, _is("The last name as the caller said or spelled it.")]
Topic = Annotated[str | None, *_PHRASE, _is("What the caller asked about.")]
Link = Annotated[str, *_PHRASE, _is("Which page.")]
Question = Annotated[str | None, *_text(LONGEST_NOTE), _is("Their question, in their words.")]
Wants = Annotated[str | None, *_PHRASE, _is("What they want, if they have said.")]
BookedDay = Annotated[str | None, *_PHRASE, _is("The booking's day, in the caller's words.")]
AskedDay = Annotated[str | None, *_PHRASE, _is("The day that they asked about, in their words.")]
Area = Annotated[
    str | None, *_DETAIL, _is("Where they would like to sit, in their words, if they said.")
]
Note = Annotated[str, *_text(LONGEST_NOTE), _is("The request, in a few words.")]
AnyNote = Annotated[
    str | None, *_text(LONGEST_NOTE), _is("Any allergy or request, in a few words.")
]
Body = Annotated[str | None, *_text(LONGEST_MESSAGE, lines=True), _is("The whole message.")]
Option = Annotated[
    int, *_COUNT, _or_else(lambda _: 0), _is("The number of the option that the caller chose.")
]
AlsoOption = Annotated[
    int | None,
    *_COUNT,
    _or_else(lambda _: None),
    _is("An offered time to book as well, by number."),
]
Revision = Annotated[int, *_COUNT, _is("The revision that was last read to the caller.")]
Minutes = Annotated[int | None, *_COUNT, _is("How many minutes late, if the caller said.")]
TextMe = Annotated[
    bool,
    _or_else(lambda _: False),
    _is("True only if you were told to offer a text, and they agreed."),
]
