"""Lays a night out as tables against time. Positions are percentages of the width."""

from datetime import datetime
from typing import NamedTuple

from book.evening import COMING, Evening, Line
from house.values import HOUR
from ledger.bookings import Booking
from speech.saying import say_time


class Bar(NamedTuple):
    booking: Booking
    look: str
    row: int
    left: float
    width: float


class Timeline:
    def __init__(self, evening: Evening) -> None:
        night, house = evening.night, evening.night.house
        now = night.desk.instant
        lines = [line for line in evening.lines if line.booking.status in COMING]
        lines += [Line(block, block.tables, 0, 0, "") for block in evening.blocks]
        spans = [_span(line) for line in lines]
        spans += [night.span(seating.time, 2) for seating in night.seatings]
        self.rows: list[str | None] = [None for line in lines if not self._placed(evening, line)]
        self.rows += house.tables
        self.hours: list[tuple[float, str]] = []
        self.bars: list[Bar] = []
        self.now: float | None = None
        if not spans:
            return
        first = datetime.fromtimestamp(min(starts for starts, _ in spans), house.zone)
        self._since = int(first.replace(minute=0, second=0).timestamp())
        hours = range(self._since, max(ends for _, ends in spans), HOUR)
        self._seconds = len(hours) * HOUR
        for at in hours:
            label = say_time(datetime.fromtimestamp(at, house.zone).time())
            self.hours.append((self._across(at), label))
        if 0 <= self._across(now) <= 100:
            self.now = self._across(now)
        row_of = {name: row for row, name in enumerate(self.rows)}
        spare_rows = iter(range(len(self.rows)))
        # Finished parties are drawn first, under whoever has the table now.
        for line in sorted(lines, key=lambda line: line.booking.status != "finished"):
            left, right = map(self._across, _span(line))
            rows = [row_of[name] for name in self._placed(evening, line)] or [next(spare_rows)]
            width = round(right - left, 2)
            self.bars += [Bar(line.booking, _look(line), row, left, width) for row in rows]

    def _across(self, instant: int) -> float:
        return round(100 * (instant - self._since) / self._seconds, 2)

    @staticmethod
    def _placed(evening: Evening, line: Line) -> list[str]:
        return [name for name in line.tables if name in evening.night.house.tables]


def _span(line: Line) -> tuple[int, int]:
    lingering = line.minutes_late * 60 if line.booking.status == "seated" else 0
    return line.booking.starts, line.booking.ends + lingering


def _look(line: Line) -> str:
    if line.booking.status != "booked":
        return line.booking.status
    return "trouble" if line.trouble else "late" if line.minutes_late else "booked"
