"""Lays a night out as tables against time. Positions are percentages of the width."""

from datetime import datetime
from typing import NamedTuple

from pennyhost.book.staff.night_sheet import COMING, Line, NightSheet
from pennyhost.hoststand.wording import tables_by_area
from pennyhost.house.values import HOUR
from pennyhost.ledger.bookings import Booking
from pennyhost.speech.saying import say_time


class Bar(NamedTuple):
    booking: Booking
    look: str
    row: int
    left: float
    width: float


class Timeline:
    def __init__(self, evening: NightSheet) -> None:
        night, house = evening.night, evening.night.house
        self._evening, now = evening, night.uow.instant
        lines = [line for line in evening.lines if line.booking.status in COMING]
        lines += [Line(other, other.tables) for other in (*evening.blocks, *evening.holds)]
        spans = [self._span(line) for line in lines]
        spans += [night.span(seating.time, 2) for seating in night.seatings]
        self.rows: list[str | None] = []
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
        by_area = [name for names in tables_by_area(house).values() for name in names]
        at_table: dict[str | None, list[Line]] = {name: [] for name in (None, *by_area)}
        for line in lines:
            for name in [name for name in line.tables if name in house.tables] or (None,):
                at_table[name].append(line)
        for name, there in at_table.items():
            if name or there:
                self._draw(name, there)

    def _draw(self, table: str | None, lines: list[Line]) -> None:
        """A table has as many rows as it takes for no party to hide another."""
        top, free_from = len(self.rows), [0]
        # Finished parties are drawn first, under whoever has the table now.
        for line in sorted(
            lines, key=lambda line: (line.booking.status != "finished", self._span(line))
        ):
            (starts, ends), row = self._span(line), 0
            if line.booking.status != "finished":
                row = next(row for row, free in enumerate([*free_from, 0]) if free <= starts)
                free_from[row : row + 1] = [ends]
            left, right = self._across(starts), self._across(ends)
            width = round(right - left, 2)
            self.bars.append(Bar(line.booking, _look(line), top + row, left, width))
        self.rows += [table] * len(free_from)

    def _across(self, instant: int) -> float:
        return round(100 * (instant - self._since) / self._seconds, 2)

    def _span(self, line: Line) -> tuple[int, int]:
        booking, evening = line.booking, self._evening
        if booking.party_size and (booking.status == "finished" or not evening.current):
            # What is over keeps its instants through a change of zone, so go by the wall clock.
            return evening.night.span(booking.time, booking.party_size)
        lingering = line.minutes_late * 60 if booking.status == "seated" else 0
        return booking.starts, booking.ends + lingering


def _look(line: Line) -> str:
    if line.booking.status != "booked":
        return line.booking.status
    return "trouble" if line.trouble else "late" if line.minutes_late else "booked"
