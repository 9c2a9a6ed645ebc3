"""Values as a host would say them. Babel is slow for a tool call, so days and times are kept."""

from collections.abc import Iterable
from datetime import date, time
from functools import lru_cache

from babel.dates import format_date, format_time, get_month_names
from babel.lists import format_list

from pennyhost.house.calendar import is_small_hours
from pennyhost.house.rules import House
from pennyhost.house.values import Window
from pennyhost.speech.house_names import called
from pennyhost.speech.po_files import template

MONTHS = tuple(get_month_names(locale="en").values())


def say_list(items: Iterable[str], joiner: str = "and", language: str = "en") -> str:
    locale = template("format.lists", language)
    return format_list(list(items), "or" if joiner == "or" else "standard", locale)


@lru_cache(maxsize=4096)
def say_day(day: date, language: str = "en") -> str:
    return format_date(day, template("format.day", language), language)


@lru_cache(maxsize=4096)
def say_time(moment: time, language: str = "en", *, written: bool = False) -> str:
    pattern = "format.time" if moment.minute else "format.hour"
    clock = say_clock(moment, language) if written else _formatted(moment, pattern, language)
    words = template("time.one" if moment.hour % 12 == 1 else "time.other", language)
    return words.format(clock=clock)


@lru_cache(maxsize=4096)
def say_clock(moment: time, language: str = "en") -> str:
    """A time as it is written by itself, outside any sentence."""
    pattern = "format.written_time" if moment.minute else "format.written_hour"
    return _formatted(moment, pattern, language)


def _formatted(moment: time, pattern: str, language: str) -> str:
    locale = template("format.locale", language)
    return format_time(moment, template(pattern, language), locale=locale)


def say_window(window: Window, language: str = "en") -> str:
    if window.exact:
        return template("window.at", language).format(time=say_time(window.aim, language))
    earliest, latest = (say_time(at, language) for at in (window.earliest, window.latest))
    return template("window.between", language).format(earliest=earliest, latest=latest)


def say_table(
    house: House,
    party_size: int,
    day: date,
    moment: time,
    language: str = "en",
    area: str = "",
    *,
    written: bool = False,
) -> str:
    words = template("table.that_night" if is_small_hours(house, moment) else "table.on", language)
    when = {"day": say_day(day, language), "time": say_time(moment, language, written=written)}
    table = words.format(size=party_size, **when)
    area = area and called(house, area, language)
    return template("table.in_area", language).format(table=table, area=area) if area else table
