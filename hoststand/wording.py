"""The templates, and how they write the book's values."""

from datetime import date, datetime, time
from functools import lru_cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from house.phones import national
from house.rules import House
from speech.saying import MONTHS, WEEKDAYS, say_day

STATUSES = {
    "booked": "Booked",
    "seated": "Seated",
    "finished": "Finished",
    "no_show": "No-show",
    "cancelled": "Cancelled",
    "blocked": "Blocked",
}


@lru_cache(maxsize=1440)
def clock(moment: time) -> str:
    return f"{moment.hour % 12 or 12}:{moment.minute:02} {'AM' if moment.hour < 12 else 'PM'}"


def short_day(day: date) -> str:
    return f"{WEEKDAYS[day.weekday()][:3]}, {MONTHS[day.month - 1][:3]} {day.day}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or f'{one}s'}"


@lru_cache(maxsize=8)
def templates(house: House) -> Environment:
    def local(instant: int) -> datetime:
        return datetime.fromtimestamp(instant, house.zone)

    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "clock": clock,
        "clock_at": lambda instant: clock(local(instant).time()),
        "day_at": lambda instant: local(instant).date(),
        "counted": counted,
        "long_day": say_day,
        "short_day": short_day,
        "phone": lambda number: national(number, house.country),
        "status": STATUSES.get,
    }
    return environment
