"""Dates and times, as files spell them."""

import re
from calendar import month_name
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cache

from house.calendar import is_small_hours, locate, usual_times
from house.rules import DAY_MINUTES, House, minute_of, time_at
from house.spellings import shown
from sheets.limits import LONGEST_CELL
from sheets.remarks import CellError, Remarks, SheetError

YEARS = range(1990, 2100)
SPREADSHEET_EPOCH = date(1899, 12, 30)
NEAR_A_SEATING_MINUTES = 120
_MONTHS = [name.lower() for name in month_name[1:]]
_NOT_A_DATE = "is not a date. Write it like 2027-03-05."
_NOT_A_TIME = "is not a time. Write it like 19:30 or 7:30 PM."

_WEEKDAY = re.compile(
    r"\(?\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b[.,)]*"
)
_THEN_A_TIME = re.compile(
    r"(.{5,}?)(?:,? (?:at |@ |- )?|(?<=\d)t)(\d\d?(?:[:h]\d\d.*|\.\d\d(?: ?[ap].*)?| ?[ap]\.?m\.?))"
)
_YEAR_FIRST = re.compile(r"(\d{4})([-/. ]?)(\d\d)\2(\d\d)|(\d{4})[-/.](\d\d?)[-/.](\d\d?)")
_YEAR_LAST = re.compile(r"(\d\d?)(?:[-/ ]|\. ?)(\d\d?)(?:[-/ ]|\. ?)(\d{4}|\d\d)")
_SERIAL = re.compile(r"(\d{5})([.,]\d+)?")
_FRACTION = re.compile(r"(?:0|\d{5})?[.,](?!(?:00|15|30|45)$)\d+")
_CLOCK = re.compile(
    r"(?P<hour>\d\d?)(?:[:.h]?(?P<minute>\d\d)(?::\d\d(?:[.,]\d+)?)?|h)?"
    r" ?(?:(?P<half>[ap])\.? ?(?:m\.?)?)? ?(?P<zone>z|utc|gmt|[+-]\d\d(?::?\d\d)?)?"
)


class Moments:
    """Reads one file's dates and times. What a cell leaves open, the rest of the file settles."""

    def __init__(
        self,
        house: House,
        cells: Iterable[tuple[int, str, str]],
        remarks: Remarks,
        day_first: bool | None = None,
    ) -> None:
        """`cells` holds each line's number, date and time."""
        self._house, self._remarks = house, remarks
        self._split = cache(_split)
        self._day, self._clock = cache(self._read_day), cache(self._read_clock)
        days: dict[str, int] = {}
        clocks = set()
        for line, day, clock in cells:
            day, attached = self._split(day)
            days.setdefault(day, line)
            clocks.add(clock or attached)
        self._day_first = self._order(days) if day_first is None else day_first
        self._24_hours = any(map(_is_24_hour, clocks))

    def day(self, cell: str) -> date:
        return self._day(self._split(cell)[0])

    def moment(self, line: int, day_cell: str, time_cell: str) -> tuple[date, time]:
        """The service day and the wall time.

        A date by itself is the service day. A date and time in one cell are the calendar's.
        """
        day, attached = self.day(day_cell), self._split(day_cell)[1]
        stamp, clock = self._split(time_cell)
        if not (time_cell or attached):
            raise CellError("has no time. Give one, like 19:30.")
        moment, zone, guessed = self._clock((clock or stamp) if time_cell else attached)
        if guessed:
            self._remarks.add("Times with no AM or PM were read by the house's hours", line)
        if zone:
            if time_cell and attached not in ("", clock or stamp):
                raise CellError("has a time zone, and the date has another time. Keep one time.")
            try:
                at = datetime.fromisoformat(f"{day}T{moment}{zone}")
            except ValueError:
                raise CellError("has no real time zone. Give the time at the restaurant.") from None
            day, moment = locate(self._house, int(at.timestamp()))
            return _in_range(day), moment
        if not is_small_hours(self._house, moment):
            return day, moment
        if time_cell and (moment == time(0) or attached[:5] != f"{moment:%H:%M}"):
            self._remarks.add("A time after midnight counts as the end of its date's night", line)
            return day, moment
        if moment == time(0) and not self._near_a_seating(moment):
            raise CellError("has no time but midnight. Give one, like 19:30.")
        return _in_range(day - timedelta(1)), moment

    def _order(self, days: dict[str, int]) -> bool:
        proofs: dict[bool, str] = {}
        doubtful = False
        for text, line in days.items():
            if found := _YEAR_LAST.fullmatch(text):
                one, two = int(found[1]), int(found[2])
                doubtful |= one != two and max(one, two) <= 12
                if min(one, two) <= 12 < max(one, two):
                    with suppress(CellError):
                        _date(found[3], min(one, two), max(one, two))
                        proofs.setdefault(one > two, f"{shown(text)} on line {line}")
        if len(proofs) > 1:
            raise SheetError(
                f"The dates are in two orders: {proofs[True]} has the day first, and "
                f"{proofs[False]} the month. Write them all one way, such as 2027-03-05."
            )
        usual = self._house.day_first, f"is usual in the house's country, {self._house.country}"
        day_first, why = next(((k, f"in {proof}") for k, proof in proofs.items()), usual)
        if doubtful:
            self._remarks.add(f"Dates were read {'day' if day_first else 'month'} first, as {why}")
        return day_first

    def _read_day(self, text: str) -> date:
        if found := _YEAR_FIRST.fullmatch(text):
            year, month, day = (part for part in found.groups() if part and part.isdigit())
            return _date(year, int(month), int(day))
        if found := _YEAR_LAST.fullmatch(text):
            one, two = int(found[1]), int(found[2])
            return _date(found[3], *((two, one) if self._day_first else (one, two)))
        if _SERIAL.fullmatch(text):
            counted = SPREADSHEET_EPOCH + timedelta(int(text))
            return _date(str(counted.year), counted.month, counted.day)
        parts = re.findall(r"\d+|[^\W\d]+", re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|\bof\b", " ", text))
        numbers = [part for part in parts if part.isdecimal()]
        months = [
            number
            for number, name in enumerate(_MONTHS, start=1)
            for part in parts
            if len(part) >= 3 and name.startswith(part)
        ]
        if len(months) == 1 and len(numbers) == 2 and len(parts) == 3:
            day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
            if len(day) <= 2 and len(year) in (2, 4):
                return _date(year, months[0], int(day))
        if len(parts) == 2 and len(numbers) + len(months) == 2:
            raise CellError("has no year. Write it like 2027-03-05.")
        raise CellError(_NOT_A_DATE)

    def _read_clock(self, text: str) -> tuple[time, str, bool]:
        """The time, its zone if it has one, and whether the house's hours chose AM or PM."""
        text = {"noon": "12:00", "midnight": "00:00"}.get(text, text)
        if not (found := _CLOCK.fullmatch(text)):
            raise CellError(_NOT_A_TIME)
        hour, minute, half = int(found["hour"]), int(found["minute"] or 0), found["half"]
        if minute > 59 or hour > 23 or (half == "a" and hour > 12) or (half == "p" and not hour):
            raise CellError(_NOT_A_TIME)
        if half:
            hour = hour % 12 + 12 * (half == "p")
        zone = re.sub("z|utc|gmt", "Z", found["zone"] or "")
        if half or zone or self._24_hours or hour > 11 or text.startswith("0"):
            return time(hour, minute), zone, False
        likely = [
            t for t in (time(hour, minute), time(hour + 12, minute)) if self._near_a_seating(t)
        ]
        if len(likely) != 1:
            raise CellError("could be morning or evening. Add AM or PM.")
        return likely[0], "", True

    def _near_a_seating(self, moment: time) -> bool:
        gaps = (abs(minute_of(moment) - minute_of(other)) for other in usual_times(self._house))
        return any(min(gap, DAY_MINUTES - gap) <= NEAR_A_SEATING_MINUTES for gap in gaps)


def _split(cell: str) -> tuple[str, str]:
    """A cell's date and time, tidied. One that holds only a date, or only a time, comes first."""
    if len(cell) > LONGEST_CELL:
        return "", ""
    text = " ".join(_WEEKDAY.sub(" ", cell.lower().lstrip("'")).split()).strip(",")
    if serial := _SERIAL.fullmatch(text):
        part = serial[2] or ""
        return serial[1], _of_a_day(part) if part.strip(".,0") else ""
    if _FRACTION.fullmatch(text):
        return _of_a_day(text), ""
    if both := _THEN_A_TIME.fullmatch(text):
        return both[1], both[2]
    return text, ""


def _of_a_day(fraction: str) -> str:
    """A spreadsheet keeps 18:00 as 0.75."""
    minute = round(float(fraction.replace(",", ".")) * DAY_MINUTES)
    return f"{time_at(min(minute, DAY_MINUTES - 1)):%H:%M}"


def _is_24_hour(cell: str) -> bool:
    stamp, clock = _split(cell)
    found = _CLOCK.fullmatch(clock or stamp)
    return bool(found and not found["half"] and 12 < int(found["hour"]) < 24)


def _in_range(day: date) -> date:
    if day.year not in YEARS:
        raise CellError(f"is not between {YEARS[0]} and {YEARS[-1]}. Check the year.")
    return day


def _date(year: str, month: int, day: int) -> date:
    full = int(year)
    if len(year) == 2:
        full = YEARS[(full - YEARS[0]) % 100]
    try:
        return _in_range(date(full, month, day))
    except ValueError:
        raise CellError("is not a day in the calendar. Check the day and the month.") from None
