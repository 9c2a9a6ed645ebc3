"""The kinds of input on the House page.

A form holds a list of strings for each key. A kind makes that list from the house's value, makes
the file's value from the list, and puts it in words. What is wrong with a value is for the house's
own checks to say, so anything that can't be converted is passed on as it was typed.
"""

import re
from collections.abc import Callable, Iterable
from datetime import date, time, timedelta
from itertools import permutations
from typing import Any, NamedTuple
from zoneinfo import available_timezones

from babel import Locale
from phonenumbers import SUPPORTED_REGIONS

from pennyhost.hoststand.wording import clock, short_day
from pennyhost.house.calendar import runs
from pennyhost.house.languages import LANGUAGES
from pennyhost.house.rules import MOST_SEATS, House
from pennyhost.house.spellings import WEEKDAYS, shown

Typed = list[str]
LONGEST_RUN_DAYS = 366
DAYS = {name[:3].lower(): name[:3] for name in WEEKDAYS}
PROOFS = {"code": "Its code and last name", "number": "Those, or its own phone, name and day"}


def _number(text: str) -> int | str:
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else text


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ValueError(f"{shown(text)} is not a date. Write it like 2027-12-25.") from None


def _address(text: str) -> str:
    """A browser hides the https://, so people leave it out."""
    return f"https://{text}" if re.match(r"[\w-]+(\.[\w-]+)+([/?#]|$)", text) else text


def _say_day(text: str) -> str:
    return f"{short_day(day := _day(text))}, {day.year}"


def _first(convert: Callable[[str], object] = str) -> Callable[[Typed], object]:
    return lambda typed: convert(typed[0]) if typed and typed[0] else None


def pairs(typed: Typed) -> list[tuple[str, str]]:
    return [pair for pair in zip(typed[::2], typed[1::2], strict=False) if any(pair)]


def _show_runs(days: Iterable[date]) -> Typed:
    found = (
        [str(date.fromordinal(n)) for n in run] for run in runs(sorted(map(date.toordinal, days)))
    )
    return [text for run in found for text in (run[0], run[-1] if run[1:] else "")]


def _read_runs(typed: Typed) -> object:
    days: set[date] = set()
    for since, until in pairs(typed):
        first, last = _day(since or until), _day(until or since)
        if not 0 <= (length := (last - first).days) < LONGEST_RUN_DAYS:
            raise ValueError("The last day must come after the first, and within a year of it.")
        days.update(first + timedelta(n) for n in range(length + 1))
    return sorted(days)


def _show_bands(bands: dict[int, int]) -> Typed:
    rows = ((top if top < MOST_SEATS else "", minutes) for top, minutes in sorted(bands.items()))
    return [str(cell) for top, minutes in rows for cell in (minutes, top)]


def _read_bands(typed: Typed) -> object:
    bands = {str(_number(top) or top or MOST_SEATS): _number(time) for time, top in pairs(typed)}
    if len(bands) < len(pairs(typed)):
        raise ValueError("Two rows are for the same size of party. Change or empty one.")
    return bands[str(MOST_SEATS)] if list(bands) == [str(MOST_SEATS)] else bands or None


def _say_days(typed: Typed) -> str:
    if len(typed) > 2 and " ".join(typed) in " ".join(DAYS):
        return "Every day" if len(typed) == len(DAYS) else f"{DAYS[typed[0]]} to {DAYS[typed[-1]]}"
    return ", ".join(DAYS[day] for day in typed)


def _zones(house: House) -> dict[str, str]:
    cities = (zone for zone in available_timezones() if re.match(r"(?!Etc)[A-Z][a-z]+/", zone))
    return {zone: zone.replace("_", " ").replace("/", ": ") for zone in sorted(cities)}


def _countries(house: House) -> dict[str, str]:
    names = {code: Locale("en").territories.get(code, code) for code in SUPPORTED_REGIONS}
    return dict(sorted(names.items(), key=lambda pair: pair[1]))


def _orders(house: House | None = None) -> dict[str, str]:
    orders = (one for n in range(len(LANGUAGES)) for one in permutations(LANGUAGES, n + 1))
    return {" ".join(one): ", then ".join(LANGUAGES[code] for code in one) for one in orders}


class Kind(NamedTuple):
    widget: str  # see house_parts.html
    show: Callable[[Any], Typed] = lambda value: [str(value)]
    read: Callable[[Typed], object] = _first()  # None leaves the key out
    say: Callable[[Typed], str] = ", ".join
    choices: Callable[[House], dict[str, str]] = lambda house: {}
    columns: tuple[tuple[str, str], ...] = ()  # of a row: each one's label and type
    names: str = ""  # the section whose entries it names
    translated: bool = False


def in_each_language(kind: Kind) -> Kind:
    """It has a box for each of Penny's languages, in her order whatever the house's may be."""

    def read(typed: Typed) -> object:
        boxes = zip(LANGUAGES, typed, strict=False)
        return {code: kind.read([words]) for code, words in boxes if words} or None

    return kind._replace(
        show=lambda wordings: [wordings.get(code, "") for code in LANGUAGES],
        read=read,
        say=lambda typed: " / ".join(filter(None, typed)),
        translated=True,
    )


def names_from(section: str, choices: Callable[[House], Iterable[str]]) -> Kind:
    return Kind(
        "ticks",
        show=lambda names: sorted(names) if isinstance(names, frozenset) else list(names),
        read=list,
        choices=lambda house: {name: name for name in choices(house)},
        names=section,
    )


TEXT = Kind("text")
NAME = in_each_language(TEXT)
SENTENCE = in_each_language(Kind("sentence"))
ADDRESS = in_each_language(Kind("url", read=_first(_address)))
NUMBER = Kind("number", read=_first(_number))
DATE = Kind("date", read=_first(_day), say=lambda typed: _say_day(typed[0]))
TIME = Kind(
    "time", show=lambda at: [f"{at:%H:%M}"], say=lambda typed: clock(time.fromisoformat(typed[0]))
)
TICK = Kind("tick", show=lambda on: ["yes"] if on else [], read=lambda typed: any(typed) or None)
LINES = Kind("lines", show=sorted, read=list)
SITES = LINES._replace(read=lambda typed: list(map(_address, typed)))
ZONE = Kind("choice", say=lambda typed: typed[0].replace("_", " "), choices=_zones)
COUNTRY = Kind("choice", choices=_countries)
SPOKEN = Kind(
    "choice",
    show=lambda codes: [" ".join(codes)],
    read=_first(str.split),
    say=lambda typed: _orders()[typed[0]],
    choices=_orders,
)
PROOF = Kind("choice", say=lambda typed: PROOFS[typed[0]], choices=lambda house: PROOFS)
WEEKLY = Kind(
    "ticks",
    show=lambda days: [list(DAYS)[day] for day in sorted(days)],
    read=list,
    say=_say_days,
    choices=lambda house: DAYS,
)
DATES = Kind(
    "rows",
    show=_show_runs,
    read=_read_runs,
    say=lambda typed: "; ".join(" to ".join(_say_day(d) for d in run if d) for run in pairs(typed)),
    columns=(("Date", "date"), ("Through (optional)", "date")),
)
BANDS = Kind(
    "rows",
    show=_show_bands,
    read=_read_bands,
    say=lambda typed: ", ".join(
        f"{minutes} min{top and f' for up to {top}'}" for minutes, top in pairs(typed)
    ),
    columns=(("Minutes", "number"), ("For parties up to", "number")),
)
