"""The house file as frozen values. `house.file` reads it and checks it as a whole."""

from collections.abc import Collection
from datetime import date, time
from functools import cached_property
from typing import Annotated, Any, Literal, Self, TypeVar
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator, model_validator

from pennyhost.house import area_words
from pennyhost.house.languages import PLAIN, STAFF_LANGUAGE, Languages, Text, each_language
from pennyhost.house.phones import e164
from pennyhost.house.spellings import (
    AreaName,
    Clock,
    Country,
    Date,
    Dates,
    Link,
    Listed,
    ShortText,
    Site,
    TableName,
    Weekdays,
    Whole,
    ZoneName,
    shown,
)

DAY_MINUTES = 24 * 60
MOST_SEATS = 200
MOST_TABLES = 500
INSIDE = "inside"  # as an area: the tables that are in none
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
    proof: Literal["code", "number"] = "code"


class Texts(Rule):
    countries: Annotated[frozenset[Country], Listed] = frozenset()  # besides the house's own
    per_day: Annotated[int, Field(ge=1), Whole] = 1000


class Join(Rule):
    tables: tuple[TableName, ...]
    seats: Seats


class Web(Rule):
    embed_in: Annotated[tuple[Site, ...], Listed] = Field(default=(), max_length=20)
    phone: Annotated[ShortText, Field(max_length=40)] | None = None  # shown, for guests to call


class Notice(Rule):
    """It applies to a booking that meets every condition given."""

    say: Annotated[Text, each_language(Annotated[ShortText, Field(max_length=300)])]
    dates: Dates = frozenset()
    services: Annotated[frozenset[ShortText], Listed] = frozenset()
    areas: Annotated[frozenset[AreaName], Listed] = frozenset()
    party_from: Seats | None = None


class Seasonal(Rule):
    """Both of its dates are within the season."""

    since: Date | None = Field(default=None, alias="from")
    until: Date | None = None

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.since and self.until and self.until < self.since:
            raise ValueError(f"its season ends on {self.until}, before it begins on {self.since}.")
        return self

    def in_season(self, day: date) -> bool:
        return (self.since or day) <= day <= (self.until or day)


class Named(Rule):
    called: Annotated[Text, each_language(ShortText)] = Field(alias="name")

    @cached_property
    def name(self) -> str:
        """For the book and for staff. It is the first one written, so no translation moves it."""
        return self.called.first


class Area(Named, Seasonal):
    called: Annotated[Text, each_language(AreaName)] = Field(alias="name")
    also_called: Annotated[tuple[AreaName, ...], Listed] = Field(default=(), max_length=20)
    tables: Annotated[tuple[TableName, ...], Listed] = Field(min_length=1)
    by_request: bool = False

    @property
    def known_as(self) -> tuple[str, ...]:
        return (*self.called.values(), *self.also_called)


class Recurring(Seasonal):
    """Something that happens on weekdays (Monday is 0), or once on given dates."""

    days: Weekdays = frozenset()
    dates: Dates = frozenset()

    @model_validator(mode="after")
    def _days_or_dates(self) -> Self:
        if self.days and self.dates:
            raise ValueError("has both days and dates. Give the dates a section of their own.")
        if not self.days and not self.dates:
            raise ValueError('needs days, like ["fri", "sat"], or dates, like [2027-02-14].')
        if outside := [day for day in self.dates if not self.in_season(day)]:
            raise ValueError(f"{min(outside)} is among its dates, but outside its from and until.")
        return self


class Service(Named, Recurring):
    __hash__ = object.__hash__

    first_seating: Clock
    last_seating: Clock
    every_minutes: Minutes
    dining_minutes: dict[Seats, Minutes] = Field(min_length=1)  # by the largest party of each band
    guests_per_seating: Annotated[int, Field(ge=1), Whole] | None = None
    largest_party: Seats | None = None
    opens_on: Date | None = None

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

    @property
    def last_date(self) -> date | None:
        return max(self.dates, default=self.until)

    def takes(self, party_size: int) -> bool:
        return party_size <= (self.largest_party or party_size)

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
    languages: Languages = ("en",)  # a call opens in the first
    closed: Dates = frozenset()
    own_numbers: Annotated[frozenset[str], Listed] = frozenset()
    booking: Booking
    texts: Texts = Field(default_factory=Texts)
    tables: dict[TableName, Seats] = Field(min_length=1, max_length=MOST_TABLES)
    joins: tuple[Join, ...] = Field(default=(), max_length=MOST_TABLES)
    areas: tuple[Area, ...] = Field(default=(), max_length=12)
    services: tuple[Service, ...] = Field(min_length=1, max_length=200)
    host_stand: tuple[StandHours, ...] = Field(default=(), max_length=200)
    facts: dict[ShortText, Annotated[Text, each_language(ShortText)]] = Field(default_factory=dict)
    notices: tuple[Notice, ...] = Field(default=(), max_length=100)
    links: dict[ShortText, Annotated[Text, each_language(Link)]] = Field(
        default_factory=dict, max_length=50
    )
    # What guests call a fact's or a link's topic.
    topics: dict[ShortText, Annotated[Text, each_language(ShortText)]] = Field(default_factory=dict)
    web: Web | None = None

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

    @field_validator("tables", "links", mode="before")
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

    def wordings(self, text: Text) -> dict[str, str]:
        """By language, where plain words are in the first."""
        return {self.languages[0] if code == PLAIN else code: words for code, words in text.items()}

    @cached_property
    def names(self) -> dict[str, Text]:
        """Each topic's, service's and area's translations, by the name that the book keeps."""
        # A topic is written in the house's first language, unless it is translated into that.
        names = {
            topic: {STAFF_LANGUAGE if self.languages[0] in text else PLAIN: topic} | text
            for topic, text in self.topics.items()
        }
        for one in (*self.services, *self.areas):
            # Two dinners share their translations, and where those differ the first is used.
            if PLAIN not in one.called:
                names[one.name] = one.called | names.get(one.name, {})
        return {name: Text(words) for name, words in names.items()}

    @cached_property
    def area_names(self) -> list[str]:
        """All that a guest can choose between, so none in a house with no areas."""
        inside = [INSIDE] if self.areas and INSIDE in self._area_by_table.values() else []
        return inside + [area.name for area in self.areas]

    def area(self, name: str) -> Area | None:
        return next((area for area in self.areas if area.name == name), None)

    def has_area(self, name: str) -> bool:
        return name in self._area_by_table.values()

    def area_of(self, table: str) -> str:
        return self._area_by_table.get(table, INSIDE)

    def area_named(self, words: str) -> str | None:
        """The name of the one area that words in a spreadsheet or a scenario ask for."""
        return area_words.asked_for(words, self._area_by_words)

    @cached_property
    def _area_by_table(self) -> dict[str, str]:
        named = {table: area.name for area in self.areas for table in area.tables}
        return dict.fromkeys(self.tables, INSIDE) | named

    @cached_property
    def _area_by_words(self) -> dict[area_words.Key, str]:
        words = dict.fromkeys(area_words.INSIDE_WORDS if self.has_area(INSIDE) else (), INSIDE)
        words |= {word: area.name for area in self.areas for word in area.known_as}
        return {area_words.key_of(word): name for word, name in words.items()}


_R = TypeVar("_R", bound=Recurring)


def in_force(sections: Collection[_R], day: date) -> list[_R]:
    """The sections that apply on a date: its one-offs if it has any, or else its weekday's."""
    once = [section for section in sections if day in section.dates]
    return once or [s for s in sections if day.weekday() in s.days and s.in_season(day)]
