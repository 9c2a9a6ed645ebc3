"""Times, as files spell them. One with no AM or PM is read by the house's seatings."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple

from pennyhost.house.calendar import instant, is_small_hours, locate
from pennyhost.house.figures import clock_minute
from pennyhost.house.rules import DAY_MINUTES, House, in_force, minute_of, time_at
from pennyhost.imports.choices import Choices, UnansweredError
from pennyhost.imports.dates import in_range, tidy
from pennyhost.imports.remarks import CellError, Place, Remarks

HALF_DAY = 12 * 60
NEAR_A_SEATING_MINUTES = 60
LONGEST_SITTING_MINUTES = 4 * 60
_CLOCK = re.compile(
    r"(?P<hour>\d\d?)(?:[:.h]?(?P<minute>\d\d)(?P<seconds>:\d\d(?:[.,]\d+)?)?|(?P<half_past>\.3))?"
    r" ?(?:h|hrs?|uhr|ish|o'?clock)? ?(?:(?P<half>[ap])\.? ?(?:m\.?)?)?"
)
_FRACTION = re.compile(r"0?[.,](?!(?:00|15|30|45)$)\d+")
_ZONE = re.compile(r"(.+?) ?(z|utc|gmt|(?:utc|gmt)?[+-]\d\d(?::?\d\d)?)")
_RANGE = re.compile(r"(.+?) ?(?:-+|to|until|till) ?(.+)")
_NAMED = {"noon": "12:00 pm", "12 noon": "12:00 pm", "midnight": "0:00", "24:00": "0:00"}


class Clock(NamedTuple):
    """A time cell, taken apart."""

    minute: int  # of the day, as it is written
    half: str = ""  # "a" or "p", if it says so
    two_digits: bool = False  # in its hour, as a 24-hour clock has
    zone: str = ""

    @property
    def is_24_hour(self) -> bool:
        return not self.half and self.minute >= HALF_DAY + 60


@lru_cache(maxsize=8192)
def written_time(cell: str, *, after_a_date: bool = False) -> Clock | None:
    """The time, or the start of a range."""
    text = tidy(cell)
    text = _NAMED.get(text, text)
    if _FRACTION.fullmatch(text):  # a spreadsheet keeps 18:00 as 0.75
        return Clock(min(round(float(text.replace(",", ".")) * DAY_MINUTES), DAY_MINUTES - 1))
    stamped = after_a_date and text.startswith("t")  # as in 2027-03-05T19:30
    if clock := _clock(text := text[stamped:]):
        return clock
    ends = _RANGE.fullmatch(text)
    start, end = (_clock(_NAMED.get(ends[n], ends[n])) if ends else None for n in (1, 2))
    if (zoned := _ZONE.fullmatch(text)) and (clock := _clock(zoned[1])):
        # After a date, 16:30-08:00 has an offset from UTC, but 19:00-21:00 is a range.
        lasts = (end.minute - clock.minute) % DAY_MINUTES if end else DAY_MINUTES
        offset = not end or (after_a_date and clock.two_digits and end.minute <= HALF_DAY)
        if offset and (stamped or zoned[1].count(":") > 1 or lasts > LONGEST_SITTING_MINUTES):
            return clock._replace(zone=zoned[2].strip("zutcgm") or "Z")
    if not (start and end):
        return None
    if end.half and not start.half and 60 <= start.minute < HALF_DAY + 60:  # as in 7-9 PM
        minute = (end.minute - ((end.minute - start.minute) % HALF_DAY)) % DAY_MINUTES
        return Clock(minute, "a" if minute < HALF_DAY else "p")
    return start


def _clock(text: str) -> Clock | None:
    if not (found := _CLOCK.fullmatch(text)):
        return None
    minute, half = 30 if found["half_past"] else int(found["minute"] or 0), found["half"] or ""
    at = clock_minute(int(found["hour"]), minute, half)
    return None if at is None else Clock(at, half, len(found["hour"]) == 2)


class Times:
    """Reads one file's times."""

    def __init__(
        self, house: House, seen: Iterable[Clock], choices: Choices, remarks: Remarks
    ) -> None:
        self._house, self._choices, self._remarks = house, choices, remarks
        self._24_hours = any(clock.is_24_hour for clock in seen)
        self._wall_time = lru_cache(maxsize=8192)(self._by_the_seatings)

    def moment(
        self, place: Place, day: date, clock: Clock, *, stamp: bool, exact: bool
    ) -> tuple[date, time]:
        """The service day and the wall time.

        A date by itself is the service day. In a `stamp`, one cell with both, it is the calendar's.
        """
        house, moment = self._house, time_at(clock.minute)
        if exact:
            return day, moment
        if clock.zone:
            try:
                at = datetime.fromisoformat(f"{day}T{moment}{clock.zone}")
            except ValueError:
                raise CellError("has no real time zone. Give the time at the restaurant.") from None
            day, moment = locate(house, int(at.timestamp()))
            return in_range(day), moment
        if clock.half != "p" and 60 <= clock.minute < HALF_DAY + 60:
            moment = self._wall_time(day, clock)
            if minute_of(moment) != clock.minute and not clock.half:
                self._remarks.add("Times with no AM or PM were read by the house's seatings", place)
        if is_small_hours(house, moment):
            if not stamp:
                self._remarks.add("A time after midnight counts as the end of its night", place)
            elif moment == time(0) and not self._is_near(day - timedelta(1), 0):
                raise CellError("has no time but midnight. Give one, like 19:30.")
            else:
                day = in_range(day - timedelta(1))
        if moment.hour < 4 and locate(house, instant(house, day, moment))[1] != moment:
            raise CellError("is a time that the clocks skip that night. Give another.")
        return day, moment

    def _by_the_seatings(self, day: date, clock: Clock) -> time:
        options = {"seatings": "by the house's seatings", "24": "as a 24-hour clock"}
        label = "A time with no AM or PM"
        if not clock.half and self._choices.choose("clock", label, options, "seatings") == "24":
            return time_at(clock.minute)
        written, other = clock.minute, (clock.minute + HALF_DAY) % DAY_MINUTES
        near = [minute for minute in (written, other) if self._is_near(day, minute)]
        # A spreadsheet adds AM to a typed 7:30, so even that is doubted if only 7:30 PM is likely.
        says_so = bool(clock.half) or (self._24_hours and clock.two_digits)
        if (says_so or written >= HALF_DAY) and near != [other]:
            return time_at(written)
        if len(near) == 1 and not says_so:
            return time_at(near[0])
        hour = written // 60
        label = f"Are times such as {hour}:{written % 60:02}{' AM' * bool(clock.half)} AM or PM?"
        if not (half := self._choices.choose(f"hour:{hour}", label, {"am": "AM", "pm": "PM"})):
            raise UnansweredError
        return time_at(written % HALF_DAY + HALF_DAY * (half == "pm"))

    def _is_near(self, day: date, minute: int) -> bool:
        """To a service of that day or, if it has none, of any."""
        return any(
            (minute - service.minutes[0] + NEAR_A_SEATING_MINUTES) % DAY_MINUTES
            <= service.minutes[-1] - service.minutes[0] + 2 * NEAR_A_SEATING_MINUTES
            for service in in_force(self._house.services, day) or self._house.services
        )
