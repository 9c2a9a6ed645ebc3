"""The ways people write each kind of value in a house file."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time
from difflib import get_close_matches
from functools import cache
from typing import Annotated
from zoneinfo import available_timezones

import phonenumbers
from pydantic import AfterValidator, BeforeValidator, StringConstraints

from pennyhost.house.figures import clock_minute, date_figures

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_CLOCK = re.compile(r"(\d{1,2})(?:[:.](\d\d)(?::00)?)?\s*(?:([ap])\.?\s?m\.?)?")
_SITE = r"https?://[a-z0-9-]+(?:\.[a-z0-9-]+)*(?::[0-9]{1,5})?"
_LINK = re.compile(r"https?://[\w-]+(?:\.[\w-]+)+(?::[0-9]{1,5})?(?:[/?#]\S*)?", re.IGNORECASE)


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or f'{one}s'}"


def shown(value: object) -> str:
    """A value as an error quotes it: short, and with nothing that a terminal would obey."""
    text = str(value)
    return repr(text if len(text) <= 60 else text[:60] + "...")


def suggestion(word: str, known: Iterable[str]) -> str:
    """A "did you mean" to end a sentence with, or just the full stop."""
    by_lower = {name.lower(): name for name in known}
    close = get_close_matches(word[:60].lower(), by_lower, n=1)
    return f". Did you mean {by_lower[close[0]]!r}?" if close else "."


def _clock(value: object) -> time:
    text = str(value).strip().lower() if isinstance(value, str | time) else ""
    text = {"noon": "12:00", "midnight": "0:00", "24:00": "0:00"}.get(text, text)
    if match := _CLOCK.fullmatch(text):
        hour, half = int(match[1]), match[3]
        whole = 1 <= hour <= 12 if half else match[2]
        if whole and (minute := clock_minute(hour, int(match[2] or 0), half)) is not None:
            return time(*divmod(minute, 60))
    raise ValueError(f'{shown(value)} is not a time of day. Write it like "17:30" or "5:30 PM".')


def _weekday(value: object) -> int:
    word = str(value).strip().rstrip(".").lower()
    for number, name in enumerate(WEEKDAYS):
        if len(word) >= 2 and f"{name.lower()}s".startswith(word):
            return number
    raise ValueError(f"{shown(value)} is not a day of the week{suggestion(word, WEEKDAYS)}")


def _date(value: object) -> date:
    if isinstance(value, date) and not isinstance(value, datetime):
        return value
    figures = date_figures(value.strip()) if isinstance(value, str) else None
    if figures and not figures.either_way:
        try:
            return date(figures.year or 0, figures.month, figures.day)
        except ValueError:
            raise ValueError(f"{shown(value)} is not on the calendar.") from None
    raise ValueError(f"{shown(value)} is not a date. Write year, month, day, like 2027-12-25.")


def _whole(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("must be a whole number.")
    return value


def _listed(value: object) -> object:
    return [value] if isinstance(value, str | date | int) else value


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones() - {"localtime"}}


def _zone(name: str) -> str:
    word = name.lower().replace(" ", "_")
    if word in ("est", "mst"):
        raise ValueError(f"{shown(name)} has no summer time. Name a city, like 'America/New_York'.")
    if word in _zones():
        return _zones()[word]
    cities = [zone for lower, zone in _zones().items() if lower.endswith(f"/{word}")]
    hint = f". Did you mean {min(cities)!r}?" if cities else suggestion(word, _zones().values())
    raise ValueError(f"{shown(name)} is not a time zone name like 'Europe/Paris'{hint}")


def _country(code: str) -> str:
    if code.upper() not in phonenumbers.SUPPORTED_REGIONS:
        raise ValueError(f"{shown(code)} is not a two-letter country code like 'US' or 'GB'.")
    return code.upper()


def _table(value: object) -> str:
    name = str(value).strip()
    if not name or len(name) > 30 or not name.isprintable() or set(name) & set("+,;"):
        raise ValueError(
            f"{shown(value)} cannot name a table. Use 1 to 30 characters, without + , or ;."
        )
    return name


def _area(name: str) -> str:
    name = " ".join(name.split())
    if len(name) > 40 or not name.isprintable() or not any(map(str.isalnum, name)):
        raise ValueError(f"{shown(name)} cannot name an area. Use a word or two, like 'patio'.")
    return name


def _link(link: str) -> str:
    if not (_LINK.fullmatch(link) and link.isprintable()) or len(link) > 300:
        raise ValueError(
            f"{shown(link)} is not a web address like 'https://example.com/menu', "
            "of up to 300 characters with no spaces."
        )
    return link


def _site(site: str) -> str:
    """It goes into a header, so nothing but a scheme, a host and a port is let through."""
    if not re.fullmatch(f"{_SITE}/?", site.lower()):
        raise ValueError(
            f"{shown(site)} is not a site like 'https://example.com', with nothing after its name."
        )
    return site.lower().removesuffix("/")


Listed = BeforeValidator(_listed)
Whole = BeforeValidator(_whole)
Clock = Annotated[time, BeforeValidator(_clock)]
Weekdays = Annotated[frozenset[Annotated[int, BeforeValidator(_weekday)]], Listed]
Date = Annotated[date, BeforeValidator(_date)]
Dates = Annotated[frozenset[Date], Listed]
ShortText = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]
ZoneName = Annotated[ShortText, AfterValidator(_zone)]
Country = Annotated[ShortText, AfterValidator(_country)]
TableName = Annotated[str, BeforeValidator(_table)]
AreaName = Annotated[ShortText, AfterValidator(_area)]
Link = Annotated[ShortText, AfterValidator(_link)]
Site = Annotated[ShortText, AfterValidator(_site)]
