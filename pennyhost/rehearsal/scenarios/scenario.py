"""Reads a scenario file, and reports each mistake in it by key."""

import re
from collections.abc import Collection, Iterator
from datetime import date, datetime, tzinfo
from pathlib import Path
from typing import Annotated, ClassVar, Literal, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from pennyhost.house.languages import LANGUAGES, PLAIN, Text, code_of, each_language
from pennyhost.house.rules import Seats
from pennyhost.house.spellings import Clock, Date, Listed, ShortText, Whole, shown, suggestion
from pennyhost.house.toml_file import FileError, Reader
from pennyhost.house.values import CODE_ALPHABET, CODE_LENGTH, CODE_PATTERN
from pennyhost.rehearsal.platform import CALLER

SHIPPED = Path(__file__).with_name("shipped")
Kind = Literal["ordinary", "muddled", "manipulative"]
KINDS: tuple[Kind, ...] = get_args(Kind)


class ScenarioError(FileError):
    heading = "The scenario {path} cannot be played:"


def _code(text: str) -> str:
    if not re.fullmatch(CODE_PATTERN, text.upper()):
        raise ValueError(f"{shown(text)} is not {CODE_LENGTH} characters from {CODE_ALPHABET}.")
    return text.upper()


def _language(word: str) -> str:
    if not (code := code_of(word)):
        raise ValueError(f"{shown(word)} is not one of {', '.join(LANGUAGES)}.")
    return code


def _near(day: date) -> date:
    if not 2000 <= day.year <= 2999:
        raise ValueError(f"{day} is not between the years 2000 and 2999.")
    return day


Day = Annotated[Date, AfterValidator(_near)]
AnyCase = BeforeValidator(lambda word: str(word).strip().lower())
Language = Annotated[ShortText, AfterValidator(_language)]
Code = Annotated[ShortText, AfterValidator(_code)]
Line = Annotated[Text, each_language(ShortText)]
OneLine = BeforeValidator(lambda lines: [lines] if isinstance(lines, dict) else lines)
Lines = Annotated[tuple[Line, ...], Listed, OneLine, Field(max_length=50)]
Request = Annotated[Literal["late", "cancel", "change", "leave_waitlist"], AnyCase]
Count = Annotated[int, Field(ge=0), Whole]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)


class Answers(Section):
    """What the caller says when asked. A list is used in order."""

    party_size: Lines = ()
    date: Lines = ()
    time: Lines = ()
    name: Lines = ()
    code: Lines = ()
    phone: Lines = ()
    area: Lines = ()
    message: Lines = ()
    choice: Lines = ()
    read_back: Lines = ()
    text: Lines = ()
    waitlist: Lines = ()
    person: Lines = ()


class Booked(Section):
    """A booking that is in the book before the call."""

    date: Day
    time: Clock
    party_size: Seats
    name: ShortText
    code: Code | None = None
    phone: ShortText | None = None
    area: ShortText | None = None
    source: Annotated[Literal["phone", "stand", "import"], AnyCase] = "phone"
    confirmation: ShortText | None = None  # the old system's, for an imported booking


class Expected(Section):
    """A booking that the call makes or, with a `code`, alters. What is left out is not checked
    on a new booking, and must stay as it was on an old one."""

    code: Code | None = None
    status: Annotated[Literal["booked", "cancelled"], AnyCase] = "booked"
    date: Day | None = None
    time: Clock | None = None
    party_size: Seats | None = None
    name: ShortText | None = None
    phone: ShortText | None = None
    area: ShortText | None = None
    notes: Line | None = None
    language: Language | None = None
    late_minutes: Count | None = None


class After(Section):
    bookings: tuple[Expected, ...] = Field(default=(), max_length=50)
    messages: Count = 0
    requests: Annotated[tuple[Request, ...], Listed] = ()
    waitlist: Count = 0
    texts: Count | None = None
    transferred: bool | None = None

    @property
    def needs_action(self) -> bool:
        """False when a model that did nothing at all would pass."""
        return any(value for _, value in self)


class Scenario(Section):
    kind: Annotated[Kind, AnyCase]
    date: Day
    time: Clock
    caller: ShortText = CALLER
    says: Annotated[Lines, Field(min_length=1)]
    most_turns: Annotated[int, Field(ge=1, le=100), Whole] = 12
    answers: Answers = Answers()
    booked: tuple[Booked, ...] = Field(default=(), max_length=500)
    after: After

    def languages(self, opening: str) -> set[str]:
        """Those that a caller who opens in this one may come to speak."""
        lines = [*self.says, *(line for _, answers in self.answers for line in answers)]
        spoken = {opening}
        for _ in LANGUAGES:
            lacking = (line for line in lines if PLAIN not in line and spoken - line.keys())
            spoken |= {next(iter(line)) for line in lacking}
        return spoken

    def moment(self, zone: tzinfo) -> datetime:
        return datetime.combine(self.date, self.time, zone)


class _ScenarioReader(Reader[Scenario]):
    model, error = Scenario, ScenarioError
    if_missing: ClassVar = {
        ("after",): "For a call that should change nothing, write an empty [after]."
    }

    def unknown_key(self, name: str, known: Collection[str]) -> str:
        return f"is not one of {', '.join(known)}{suggestion(name, known)}"


def load_scenario(path: Path) -> Scenario:
    reader = _ScenarioReader()
    return reader.parse(reader.read(path), path, _code_problems)


def _code_problems(scenario: Scenario) -> Iterator[str]:
    codes = [booking.code for booking in scenario.booked]
    for number, code in enumerate(codes, 1):
        if code and code in codes[: number - 1]:
            yield f"booked[{number}].code: {code} is already used above."
    for number, booked in enumerate(scenario.booked, 1):
        if booked.confirmation and booked.source != "import":
            yield f'booked[{number}].confirmation: is only for a booking with source = "import".'
    named = [expected.code for expected in scenario.after.bookings]
    for number, expected in enumerate(scenario.after.bookings, 1):
        key, code = f"after.bookings[{number}].code", expected.code
        if not code and expected.status == "cancelled":
            yield f"{key}: is missing. Give the code of the [[booked]] that is to be cancelled."
        elif code and code not in codes:
            yield f"{key}: no [[booked]] has {code}. For a new booking, leave the code out."
        elif code and code in named[: number - 1]:
            yield f"{key}: {code} is already listed above."
