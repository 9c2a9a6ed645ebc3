"""Dates, as files spell them. What one cell leaves open, the rest of the file settles."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii

from pennyhost.house.figures import Figures, date_figures, full_year
from pennyhost.house.rules import House
from pennyhost.house.spellings import WEEKDAYS
from pennyhost.imports.choices import Choices
from pennyhost.imports.limits import LONGEST_CELL
from pennyhost.imports.remarks import CellError, Place, SheetError

YEARS = range(1971, 2200)  # as at the host stand
SPREADSHEET_EPOCH = date(1899, 12, 30)
# Dates with no year that all fall this near today can hardly mean another year.
DAYS_BEHIND, DAYS_AHEAD = 90, 180
_MONTHS = (
    "january february march april may june july august september october november december",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre",
    "januar februar marz april mai juni juli august september oktober november dezember",
)
_WEEKDAYS = (
    "mon|monday|lun|lunes|lundi|^mo|montag",
    r"tues?|tuesday|^mar(?=\W+\d+[/.]\d+[/.])|martes|mardi|^di|dienstag",  # or else it is March
    "weds?|wednesday|mie|miercoles|mer|mercredi|^mi|mittwoch",
    "thu|thurs?|thursday|jue|jueves|jeu|jeudi|^do|donnerstag",
    "fri|friday|vie|viernes|ven|vendredi|^fr|freitag",
    "sat|saturday|sab|sabado|sam|samedi|^sa|samstag",
    "sun|sunday|dom|domingo|dim|dimanche|^so|sonntag",
)
_WEEKDAY = re.compile(rf"\(?\b(?:({')|('.join(_WEEKDAYS)}))\b[.,)]*")
_THEN_A_TIME = re.compile(
    r"(.{3,}?)(?:,? (?:at |@ |- )?|(?<=\d)(?=t))"
    r"(t?\d\d?(?:[:h]\d\d.*|\.\d\d(?: ?[ap].*)?|(?: ?- ?\d\d?)? ?[ap]\.?m\b.*))"
)
_SERIAL = re.compile(r"(\d{5})([.,]\d+)?")
_NOT_A_DATE = "is not a date. Write it like 2027-03-05."


class Written(NamedTuple):
    """A date cell, taken apart."""

    first: int
    second: int
    year: int | None
    in_figures: bool  # then it may have the day first; otherwise `first` is the month
    weekday: int | None
    time: str  # whatever follows the date


def tidy(cell: str) -> str:
    return " ".join(anyascii(cell[: LONGEST_CELL + 1]).lower().lstrip("'").split())


def weekday_of(cell: str) -> int | None:
    """The day of the week, if that is all that the cell holds."""
    found = _WEEKDAY.fullmatch(tidy(cell))
    return found.lastindex - 1 if found and found.lastindex else None


@lru_cache(maxsize=8192)
def written_date(cell: str, month: str = "") -> Written | None:
    """A day by itself, such as "Fri 5th", is in the `month` that its worksheet is headed with."""
    text = tidy(cell)
    named = _WEEKDAY.search(text)
    weekday = named.lastindex - 1 if named and named.lastindex else None
    text, clock = " ".join(_WEEKDAY.sub(" ", text, 1).split()).strip(",- "), ""
    if month and re.fullmatch(r"\d\d?(st|nd|rd|th|\.)?", text):
        text = f"{text} {month}"
    if serial := _SERIAL.fullmatch(text):
        day, part = SPREADSHEET_EPOCH + timedelta(int(serial[1])), serial[2] or ""
        clock = f"0{part}0000" if part.strip(".,0") else ""
        return Written(day.month, day.day, day.year, False, weekday, clock)
    if not (parts := _parts(text)) and (both := _THEN_A_TIME.fullmatch(text)):
        parts, clock = _parts(both[1]), both[2]
    return parts and Written(*parts, weekday, clock)


def _parts(text: str) -> Figures | None:
    if figures := date_figures(text):
        return figures
    words = re.findall(
        r"\d+|[a-z]+|:", re.sub(r"(?<=\d)(st|nd|rd|th|er)\b|\b(of|de|the)\b", " ", text)
    )
    numbers = [word for word in words if word.isdigit()]
    if len(words) != len(numbers) + 1 or len(numbers) not in (1, 2):
        return None
    [word] = (word for word in words if not word.isdigit())
    months = {
        number
        for names in _MONTHS
        for number, name in enumerate(names.split(), start=1)
        if len(word) >= 3 and name.startswith(word)
    }
    of_month, *rest = numbers[::-1] if len(numbers[0]) == 4 else numbers
    if len(months) != 1 or len(of_month) > 2 or (rest and len(rest[0]) not in (2, 4)):
        return None
    return Figures(months.pop(), int(of_month), full_year(rest[0] if rest else None))


def in_range(day: date) -> date:
    if day.year not in YEARS:
        raise CellError(f"is not between {YEARS[0]} and {YEARS[-1]}. Check the year.")
    return day


class Dates:
    """Reads one file's dates."""

    def __init__(
        self, house: House, today: date, seen: Mapping[Written, Place], choices: Choices
    ) -> None:
        """`seen` has each of the file's dates, and where it first stands."""
        self._today, self._year = today, ""
        self._day_first = self._order(house, seen, choices)
        if yearless := [written for written in seen if written.year is None]:
            years = {str(year): str(year) for year in range(today.year + 1, today.year - 11, -1)}
            if (named := choices.answer("year") or "").isdecimal() and len(named) == 4:
                years[named] = named
            options = {"nearest": "whichever is nearest today"} | years
            reading = "nearest" if self._are_near(yearless) else None
            label = "The year of a date that has none"
            self._year = choices.choose("year", label, options, reading) or ""

    def read(self, written: Written | None) -> date:
        if not written:
            raise CellError(_NOT_A_DATE)
        day = in_range(self._date(written, self._day_first))
        if written.weekday not in (None, day.weekday()):
            raise CellError(
                f"is {day}, a {WEEKDAYS[day.weekday()]}, but the row says "
                f"{WEEKDAYS[written.weekday or 0]}. Correct one of them."
            )
        return day

    def _date(self, written: Written, day_first: bool) -> date:
        month, day = written[:2][:: -1 if day_first and written.in_figures else 1]
        years: Iterable[int] = range(self._today.year - 1, self._today.year + 2)
        if written.year is not None or self._year.isdecimal():
            years = [int(self._year) if written.year is None else written.year]
        real = []
        for year in years:
            with suppress(ValueError):
                real.append(date(year, month, day))
        if not real:
            raise CellError("is not a day in the calendar. Check the day and the month.")
        return min(real, key=lambda one: abs(one - self._today))

    def _are_near(self, yearless: list[Written]) -> bool:
        for written in yearless:
            with suppress(CellError):
                ahead = (self._date(written, self._day_first) - self._today).days
                if not -DAYS_BEHIND <= ahead <= DAYS_AHEAD:
                    return False
        return True

    def _order(self, house: House, seen: Mapping[Written, Place], choices: Choices) -> bool:
        """By a date that is real only one way, or else by weekdays, or else by the country."""
        by_calendar: dict[bool, Place] = {}
        by_weekday: dict[bool, Place] = {}
        figures = [written for written in seen if written.in_figures]
        for written in figures:
            real = {}
            for day_first in (False, True):
                with suppress(CellError):
                    real[day_first] = self._date(written, day_first)
            agreeing = [way for way, day in real.items() if day.weekday() == written.weekday]
            for proofs, ways in ((by_calendar, list(real)), (by_weekday, agreeing)):
                if len(ways) == 1:
                    proofs.setdefault(ways[0], seen[written])
        if len(by_calendar) > 1 and not choices.answer("order"):
            raise SheetError(
                f"The dates are in two orders. {by_calendar[True]} has the day first. "
                f"{by_calendar[False]} has the month first. Write them all like 2027-03-05."
            )
        proofs = by_calendar or by_weekday
        day_first = next(iter(proofs)) if len(proofs) == 1 else house.day_first
        if not figures:
            return day_first
        one = next((w for w in figures if w.first != w.second and max(w[:2]) <= 12), figures[0])
        label = f"A date like {one.first}/{one.second}"
        options = {"month": "month first", "day": "day first"}
        return choices.choose("order", label, options, "day" if day_first else "month") == "day"
