"""The templates, and how they write the book's values."""

import re
from datetime import date, datetime, time
from functools import lru_cache, partial
from pathlib import Path
from types import CodeType
from typing import ClassVar

from jinja2 import Environment, FileSystemLoader
from jinja2.bccache import Bucket, BytecodeCache

from pennyhost.book import languages
from pennyhost.book.inbox import kind_of
from pennyhost.book.staff.likely import Request
from pennyhost.book.staff.overrides import holder
from pennyhost.book.unproved import LATE
from pennyhost.house.calendar import minutes_into_day, usual_times
from pennyhost.house.languages import LANGUAGES
from pennyhost.house.phones import national
from pennyhost.house.rules import DAY_MINUTES, House, time_at
from pennyhost.house.spellings import WEEKDAYS, counted
from pennyhost.speech.saying import MONTHS, say_day

ACTORS = {"call": "by phone", "stand": "at the stand", "penny": "by Penny", "web": "online"}
SOURCES = {
    "phone": "by phone",
    "web": "online",
    "stand": "at the stand",
    "walk-in": "as a walk-in",
    "waitlist": "from the waitlist",
    "import": "by import",
}


class _Compiled(BytecodeCache):
    """Each house has an environment of its own, but a template is compiled once."""

    code: ClassVar[dict[str, CodeType | None]] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self.code.get(bucket.key)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self.code[bucket.key] = bucket.code


def tables_by_area(house: House) -> dict[str, list[str]]:
    """A house with no areas has one group, with no name."""
    grouped = {a: [t for t in house.tables if house.area_of(t) == a] for a in house.area_names}
    return grouped or {"": list(house.tables)}


def status(stored: str) -> str:
    return stored.replace("_", "-").capitalize()


@lru_cache(maxsize=1440)
def clock(moment: time) -> str:
    return f"{moment.hour % 12 or 12}:{moment.minute:02} {'AM' if moment.hour < 12 else 'PM'}"


def short_day(day: date) -> str:
    return f"{WEEKDAYS[day.weekday()][:3]}, {MONTHS[day.month - 1][:3]} {day.day}"


def date_in(day: date, tonight: date) -> str:
    """With its year, if that is not this one."""
    return short_day(day) + ("" if day.year == tonight.year else f", {day.year}")


def dates_in_words(text: str) -> str:
    """Each 2027-03-05 or 2027-03-05 19:30 as staff say it, unless it is quoted or an example."""

    def said(found: re.Match[str]) -> str:
        try:
            at = datetime.fromisoformat(found[0])
        except ValueError:
            return found[0]
        return f"{short_day(at)}, {at.year}" + (f" at {clock(at.time())}" if found[1] else "")

    return re.sub(r"(?<!like )(?<!['\[])\b\d{4}-\d\d-\d\d( \d\d:\d\d(?::00)?)?", said, text)


def claim(request: Request) -> str:
    """What a request says, in the few words that fit beside a party's name."""
    if request.item.kind == LATE:
        return f"{request.asked.minutes} min late" if request.asked.minutes else "running late"
    return kind_of(request.item.kind).label.lower()


def _actor(actor: str) -> str:
    """Who made a change, without the id of their call or text."""
    kind = actor.partition(" ")[0]
    return ACTORS.get(kind, f"by {kind}")


@lru_cache(maxsize=8)
def templates(house: House) -> Environment:
    def local(instant: int) -> datetime:
        return datetime.fromtimestamp(instant, house.zone)

    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        bytecode_cache=_Compiled(),
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "claim": claim,
        "clock": clock,
        "clock_at": lambda instant: clock(local(instant).time()),
        "day_at": lambda instant: local(instant).date(),
        "actor": _actor,
        "counted": counted,
        "date_in": date_in,
        "holder": holder,
        "language": partial(languages.for_staff, house),
        "long_day": say_day,
        "short_day": short_day,
        "phone": lambda number: national(number, house.country),
        "source": lambda source: SOURCES.get(source, f"by {source}"),
        "status": status,
    }
    seatings = usual_times(house)
    quarters = {time_at(minute) for minute in range(0, DAY_MINUTES, 15)}
    environment.globals |= {
        "language_names": LANGUAGES,
        "tables_by_area": tables_by_area(house),
        "seatings": seatings,
        "other_times": sorted(quarters - {*seatings}, key=lambda at: minutes_into_day(house, at)),
        "all_times": sorted(quarters | {*seatings}, key=lambda at: minutes_into_day(house, at)),
    }
    return environment
