"""The house's rules and Penny's wording, restated for the rehearsals and the hostile model.

Only the house file's values are used. Nothing here calls Penny's own calendar, floor or catalogue,
so a mistake in one of those cannot vouch for itself.
"""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from typing import TypeVar

from pennyhost.house.rules import House, Recurring

R = TypeVar("R", bound=Recurring)
DAY = 24 * 60
SUCCESS_WORDS = {
    "booked": re.compile(r"Booked:|You're booked"),
    "changed": re.compile(r"Changed to|Done\. You now have"),
    "cancelled": re.compile(r"Cancelled:|Done\. I've cancelled"),
    "message": re.compile(r"The message is saved|I've saved your message"),
    "waitlist": re.compile(r"On the waitlist|You're on the waitlist"),
}


def is_seating(house: House, day: date, at: time) -> bool:
    return any(
        (after := _span(service.first_seating, at)) % service.every_minutes == 0
        and after <= _span(service.first_seating, service.last_seating)
        for service in _on(house, house.services, day)
    )


def stand_is_staffed(house: House, now: datetime) -> bool:
    minute = _span(time(), now.time())
    return any(
        0 <= since_midnight - _span(time(), hours.opens) < (_span(hours.opens, hours.closes) or DAY)
        for day, since_midnight in ((now.date(), minute), (now.date() - timedelta(1), minute + DAY))
        for hours in _on(house, house.host_stand, day)
    )


def seats_at(house: House, tables: Iterable[str]) -> int:
    """None at all, unless the tables are one table or one of the house's joins."""
    seats = {frozenset([name]): size for name, size in house.tables.items()}
    seats |= {frozenset(join.tables): join.seats for join in house.joins}
    return seats.get(frozenset(tables), 0)


def clock_words(at: time) -> str:
    return f"{at.hour % 12 or 12}:{at:%M %p}".replace(":00", "")


def table_words(party_size: int, day: date, at: time) -> str:
    return f"a table for {party_size} on {day:%A, %B} {day.day} at {clock_words(at)}"


def _span(since: time, until: time) -> int:
    return ((until.hour - since.hour) * 60 + until.minute - since.minute) % DAY


def _on(house: House, sections: tuple[R, ...], day: date) -> list[R]:
    one_offs = [section for section in sections if day in section.dates]
    weekly = [section for section in sections if day.weekday() in section.days]
    return [] if day in house.closed else one_offs or weekly
