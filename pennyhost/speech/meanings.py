"""What words about a day, a time or a party can mean, in any language."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from pennyhost.house.figures import clock_minute

DAY = 24 * 60  # in minutes
NOON = DAY // 2

# What a clock time might mean, in minutes after midnight: "7" has two readings, "7 PM" has one.
Readings = tuple[int, ...]
Fields = dict[str, Any]


@dataclass(slots=True)
class DayWords:
    named: str | None = None  # "today", "tonight" or "tomorrow"
    holiday: str | None = None
    figures: str | None = None  # "3/5" or "2027-03-05"
    day_first: bool = False  # the figures start with the day, whatever the house's country does
    monthday: int | None = None  # -1 is the last
    month: int | None = None
    year: int | None = None
    weekday: int | None = None
    which: str | None = None  # "this", "coming", "next", "after next" or "following"
    nth: int | None = None  # the nth such weekday of the month; -1 is the last
    count: int | None = None  # "three Fridays from now"
    weekend: bool = False
    weeks_on: int | None = None  # "this week" is 0 and "next week" is 1
    months_on: int | None = None
    years_on: int | None = None
    ahead: tuple[int, int] | None = None  # months and days from today
    adrift: bool = False  # "a week" does not say from when
    moved: tuple[int, int] | None = None  # months and days from the day in hand
    open: str | None = None  # "any" or "next" such day that has room
    shift: tuple[int, int] | None = None  # months and days from the day that the rest names
    beside: tuple[int, int] | None = None  # "the Friday after": a weekday, and 1 or -1
    otherwise: tuple[tuple[str, Any], ...] = ()  # the fields that differ in a second reading


@dataclass(slots=True)
class TimeWords:
    clock: Readings | None = None
    until: Readings | None = None  # the other end of a range
    either: bool = False  # the ends are two choices, in any order
    bound: str | None = None  # "after" or "before" the clock
    half: str | None = None  # "am" or "pm", said apart from the clock
    part: str | None = None  # "lunch", "evening"
    lean: str | None = None  # "early", "not late", "first", "later", "any" and so on
    delay: int | None = None  # minutes from now
    offset: int | None = None  # minutes from the time in hand


class Term(NamedTuple):
    """Some people, or a word that joins them.

    People are a "total" (four of us), a "group" (two adults), the "caller", or "company" (my
    wife, two others), which implies someone else. "More" (another couple) is company that may be
    on top of a party already named. A day or a time beside them is "when". The rest are joins,
    such as "and" and "no".
    """

    kind: str
    size: int = 0
    sort: str = ""  # "adult", "young", "kin", "couple" or "caller", where the words tell


def readings(digits: str, half: str | None = None) -> Readings:
    """The readings of "7", "730", "7 30" or "7:30"; none for "25:00". `half` is "a" or "p"."""
    first, *rest = re.split("[ :.]", digits)
    hours, minutes = (first[:-2], first[-2:]) if len(first) > 2 else (first, [*rest, "0"][0])
    hour, minute = int(hours), int(minutes)
    if (at := clock_minute(0 if (hour, minute) == (24, 0) else hour, minute, half)) is None:
        return ()
    if half or not 0 < hour <= 12:
        return (at,)
    morning = at % NOON
    # "Oh seven thirty" and "07:30:00" are mornings, but "07:30" is how "seven thirty" is rewritten.
    certain = hours[0] == "0" and digits.count(":") != 1
    return (morning,) if certain else (morning, morning + NOON)
