"""A night as staff see it, on the screen and in the terminal."""

from bisect import bisect_right
from collections import Counter
from functools import cached_property
from typing import NamedTuple

from book import misfits
from book.night import Night
from book.staff_rules import stand_night, usable_tables
from house.calendar import Seating, instant
from ledger import stand
from ledger.bookings import Booking

COMING = ("booked", "seated", "finished")


class Line(NamedTuple):
    booking: Booking
    tables: tuple[str, ...]
    minutes_late: int = 0  # for a party that is expected, or past its turn for one that is seated
    no_shows: int = 0
    trouble: str = ""


class Evening:
    def __init__(self, night: Night) -> None:
        self.night = night
        tx, now = night.desk.tx, night.desk.instant
        tonight = stand_night(night.house, night.desk.now)
        self.current = night.day >= tonight
        self.entries = stand.on_day(tx, night.day)
        self.holds = stand.holds_on(tx, night.day, now)
        self.no_shows = stand.earlier_no_shows(tx, night.day)
        here = night.day == tonight
        self.from_other_days = stand.seated_from_other_days(tx, night.day, now) if here else []
        self.blocks = [entry for entry in self.entries if entry.status == "blocked"]
        self.coming = [entry for entry in self.entries if entry.status in COMING]
        self.covers = sum(booking.party_size for booking in self.coming)

    @cached_property
    def lines(self) -> list[Line]:
        """Every booking, by arrival. A party that was seated early keeps its place."""
        night, desk, current = self.night, self.night.desk, self.current
        usable = usable_tables(night) if current else {}
        troubles = misfits.troubles(night, self.entries) if current else {}
        troubles |= self._shared() if current else {}
        lines = []
        for booking in sorted(self.entries, key=lambda b: (self.due(b), b.id)):
            if booking.status == "blocked":
                continue
            since = {"booked": booking.starts, "seated": booking.ends}.get(booking.status)
            late = max(0, desk.instant - since) // 60 if since and current else 0
            tables, trouble = usable.get(booking.id, booking.tables), troubles.get(booking.id, "")
            lines.append(Line(booking, tables, late, self.no_shows.get(booking.phone, 0), trouble))
        return lines

    def _shared(self) -> dict[int, str]:
        """Seated parties that staff have put at one table."""
        seated = [entry for entry in self.entries if entry.status == "seated"]
        at = Counter(name for booking in seated for name in booking.tables)
        return {
            booking.id: f"Shares {name}."
            for booking in seated
            for name in booking.tables
            if at[name] > 1
        }

    @cached_property
    def covers_by_seating(self) -> list[tuple[Seating, int]]:
        """A party that comes between seatings counts with the one before."""
        starts = [seating.starts for seating in self.night.seatings]
        covers: Counter[int] = Counter()
        for booking in self.coming:
            covers[max(0, bisect_right(starts, self.due(booking)) - 1)] += booking.party_size
        return [(seating, covers[index]) for index, seating in enumerate(self.night.seatings)]

    def due(self, booking: Booking) -> int:
        return instant(self.night.house, booking.day, booking.time)
