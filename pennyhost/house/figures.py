"""Dates and times in figures, which mean the same in a house file, a spreadsheet and a call."""

import re
from typing import NamedTuple

FIRST_SHORT_YEAR = 1969  # as in POSIX
_YEAR_FIRST = re.compile(r"(\d{4})([-/. ]?)(\d\d)\2(\d\d)|(\d{4})[-/.](\d\d?)[-/.](\d\d?)")
_YEAR_LAST = re.compile(r"(\d\d?)(?:[-/ ]|\. ?)(\d\d?)(?:(?:[-/ ]|\. ?)(\d{4}|\d\d)|\.)?")


class Figures(NamedTuple):
    """A date taken apart, which may not be on the calendar."""

    month: int
    day: int
    year: int | None
    either_way: bool = False  # as in 3/5, where the month and the day may be the other way round


def date_figures(text: str) -> Figures | None:
    if found := _YEAR_FIRST.fullmatch(text):
        year, month, day = (int(part) for part in found.groups() if part and part.isdigit())
        return Figures(month, day, year)
    if found := _YEAR_LAST.fullmatch(text):
        return Figures(int(found[1]), int(found[2]), full_year(found[3]), either_way=True)
    return None


def full_year(digits: str | None) -> int | None:
    if digits and len(digits) == 2:
        return FIRST_SHORT_YEAR + (int(digits) - FIRST_SHORT_YEAR) % 100
    return int(digits) if digits else None


def clock_minute(hour: int, minute: int, half: str | None) -> int | None:
    """The minute of the day, if there is such a time. `half` is "a", "p" or nothing."""
    if minute > 59 or hour > 23 or (half == "a" and hour > 12) or (half == "p" and not hour):
        return None
    return (hour % 12 + 12 * (half == "p") if half else hour) * 60 + minute
