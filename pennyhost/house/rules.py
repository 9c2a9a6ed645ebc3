"""The house file as frozen values. `house.file` reads it and checks it as a whole."""

from collections.abc import Collection
from datetime import date, time
from typing import Annotated, Any, Self, TypeVar
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator, model_validator

from pennyhost.house.phones import e164
from pennyhost.house.spellings import (
    Clock,
    Country,
    Dates,
    Listed,
    ShortText,
    TableName,
    Weekdays,
    Whole,
    ZoneName,
    shown,
)

DAY_MINUTES = 24 * 60
MOST_SEATS = 200
MOST_TABLES = 500
MONTH_FIRST_COUNTRIES = {"US", "AS", "CA", "FM", "GU", "MH", "MP", "PA", "PH", "PR", "PW", "VI"}

Seats = Annotated[int, Field(ge=1, le=MOST_SEATS), Whole]
Minutes = Annotated[int, Field(ge=5, le=12 * 60), Whole]


def minute_of(moment: time) -> int:
    return moment.hour * 60 + moment.minute


def time_at(minute: int) -> time:
    return time(*divmod(minute % DAY_MINUTES, 60))


class Rule(BaseModel):
    """Compared by identity, so that what is worked out from a house can be cached cheaply."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def __eq__(self, other: object) -> bool:
        return self is other


class Booking(Rule):
    largest_party: Seats
    spare_seats: Annotated[int, Field(ge=0, le=MOST_SEATS), Whole]
    days_ahead: Annotated[int, Field(ge=0, le=730), Whole]
    notice_minutes: Annotated[int, Field(ge=0, le=30 * DAY_MINUTES), Whole]
    hold_minutes: Annotated[int, Field(ge=1, le=DAY_MINUTES), Whole]
    bookings_per_number: Annotated[int, Field(ge=1), Whole]
    late_minutes: Annotated[int, Field(ge=0, le=12 * 60), Whole]
    walk_in_only: Annotated[frozenset[TableName], Listed] = frozenset()


class Texts(Rule):
    countries: Annotated[frozenset[Country], Listed] = frozenset()  # besides the house's own
    per_day: Annotated[int, Field(ge=1), Whole] = 1000


class Join(Rule):
    tables: tuple[TableName, ...]
    seats: Seats


class Recurring(Rule):
    """Something that happens on weekdays (Monday is 0), or once on given dates."""

    days: Weekdays = frozenset()
    dates: Dates = frozenset()

    @model_validator(mode="after")
    def _days_or_dates(self) -> Self:
        if self.days and self.dates:
            raise ValueError("has both days and dates. Give the dates a section of their own.")
        if not self.days and not self.dates:
            raise ValueError('needs days, like ["fri", "sat"], or dates, like [2027-02-14].')
        return self


class Service(Recurring):
    __hash__ = object.__hash__

    name: ShortText
    first_seating: Clock
    last_seating: Clock
    every_minutes: Minutes
    dining_minutes: dict[Seats, Minutes] = Field(min_length=1)  # by the largest party of each band
    guests_per_seating: Annotated[int, Field(ge=1), Whole] | None = None

    @field_validator("dining_minutes", mode="before")
    @classmethod
    def _one_band(cls, value: object) -> object:
        return value if isinstance(value, dict) else {MOST_SEATS: value}

    @property
    def minutes(self) -> range:
        """Each seating on the wall clock, counting on past midnight."""
        first = minute_of(self.first_seating)
        length = (minute_of(self.last_seating) - first) % DAY_MINUTES
        return range(first, first + length + 1, self.every_minutes)

    @property
    def times(self) -> tuple[time, ...]:
        return tuple(map(time_at, self.minutes))

    def dining_seconds(self, party_size: int) -> int:
        """How long the party keeps its table. One past every band gets the largest band's time."""
        bands = self.dining_minutes
        return 60 * bands[min((top for top in bands if top >= party_size), default=max(bands))]


class StandHours(Recurring):
    opens: Clock
    closes: Clock

    @property
    def minutes(self) -> range:
        """The staffed minutes on the wall clock, counting on past midnight."""
        opens = minute_of(self.opens)
        return range(opens, opens + ((minute_of(self.closes) - opens) % DAY_MINUTES or DAY_MINUTES))


class House(Rule):
    __hash__ = object.__hash__  # pydantic gives each class its own, so it is not inherited

    name: ShortText
    timezone: ZoneName
    country: Country
    closed: Dates = frozenset()
    own_numbers: Annotated[frozenset[str], Listed] = frozenset()
    booking: Booking
    texts: Texts = Field(default_factory=Texts)
    tables: dict[TableName, Seats] = Field(min_length=1, max_length=MOST_TABLES)
    joins: tuple[Join, ...] = Field(default=(), max_length=MOST_TABLES)
    services: tuple[Service, ...] = Field(min_length=1, max_length=200)
    host_stand: tuple[StandHours, ...] = Field(default=(), max_length=200)
    facts: dict[ShortText, ShortText] = Field(default_factory=dict)

    @field_validator("own_numbers", mode="before")
    @classmethod
    def _dialled(cls, value: Any, info: ValidationInfo) -> frozenset[str]:
        if "country" not in info.data:
            return frozenset()  # the country's own error is reported
        numbers = set()
        for text in value if isinstance(value, list | tuple | set | frozenset) else [value]:
            if (number := e164(str(text), info.data["country"])) is None:
                raise ValueError(f"{shown(text)} is not a whole phone number with its area code.")
            numbers.add(number)
        return frozenset(numbers)

    @field_validator("tables", mode="before")
    @classmethod
    def _named_once(cls, value: object) -> object:
        names: set[str] = set()
        for name in value if isinstance(value, dict) else ():
            if name.strip().casefold() in names:
                raise ValueError(f"{shown(name)} is listed twice, spelled two ways.")
            names.add(name.strip().casefold())
        return value

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def day_first(self) -> bool:
        """Whether 3/5 is the third of May in the house's country."""
        return self.country not in MONTH_FIRST_COUNTRIES


_R = TypeVar("_R", bound=Recurring)


def in_force(sections: Collection[_R], day: date) -> list[_R]:
    """The sections that apply on a date: its one-offs if it has any, or else its weekday's."""
    once = [section for section in sections if day in section.dates]
    return once or [section for section in sections if day.weekday() in section.days]
