"""A night as staff see it, on the screen and in the terminal."""

from bisect import bisect_right
from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

from pennyhost.book import misfits, waitlist
from pennyhost.book.availability import Night
from pennyhost.book.staff.areas import left_in
from pennyhost.book.staff.likely import Matcher, Request, about_night
from pennyhost.book.staff.overrides import stand_night, usable_tables
from pennyhost.house.calendar import Seating, instant
from pennyhost.ledger import inbox, staff_queries
from pennyhost.ledger.bookings import Booking
from pennyhost.ledger.waitlist import waiting_on

COMING = ("booked", "seated", "finished")


class Line(NamedTuple):
    booking: Booking
    tables: tuple[str, ...]
    minutes_late: int = 0  # for a party that is expected, or past its turn for one that is seated
    no_shows: int = 0
    trouble: str = ""
    requests: tuple[Request, ...] = ()  # unproved, and likely to be about this booking
    texts: tuple[str, ...] = ()  # from its guest, and not yet marked done


class NightSheet:
    def __init__(self, night: Night) -> None:
        self.night = night
        tx, now = night.uow.tx, night.uow.instant
        tonight = stand_night(night.house, night.uow.now)
        self.current = night.day >= tonight
        self.entries = staff_queries.on_day(tx, night.day)
        self.holds = staff_queries.holds_on(tx, night.day, now)
        self.no_shows = staff_queries.earlier_no_shows(tx, night.day)
        here = night.day == tonight
        self.from_other_days = (
            staff_queries.seated_from_other_days(tx, night.day, now) if here else []
        )
        self.unproved = about_night(night.uow, night.day) if self.current else []
        self.texts = inbox.open_texts_on(tx, night.day) if self.current else []
        self.waiting = [w for w in waiting_on(tx, night.day) if waitlist.is_live(night.uow, w)]
        self.blocks = [entry for entry in self.entries if entry.status == "blocked"]
        self.coming = [entry for entry in self.entries if entry.status in COMING]
        self.covers = sum(booking.party_size for booking in self.coming)

    @cached_property
    def lines(self) -> list[Line]:
        """Every booking, by arrival. A party that was seated early keeps its place."""
        night, uow, current = self.night, self.night.uow, self.current
        usable = usable_tables(night) if current else {}
        troubles = misfits.troubles(night, self.entries) | self._shared() if current else {}
        requests: dict[int, tuple[Request, ...]] = defaultdict(tuple)
        for request in map(Matcher(uow).request, self.unproved):
            for party in request.likeliest:
                requests[party.id] += (request,)
        texts: dict[int | None, tuple[str, ...]] = defaultdict(tuple)
        for item in self.texts:
            texts[item.booking_id] += (item.body,)
        lines = []
        for booking in sorted(self.entries, key=lambda b: (self.due(b), b.id)):
            if booking.status == "blocked":
                continue
            since = {"booked": booking.starts, "seated": booking.ends}.get(booking.status)
            late = max(0, uow.instant - since) // 60 if since and current else 0
            tables, trouble = usable.get(booking.id, booking.tables), troubles.get(booking.id, "")
            no_shows = self.no_shows.get(booking.phone, 0)
            said = requests[booking.id], texts[booking.id]
            lines.append(Line(booking, tables, late, no_shows, trouble, *said))
        return lines

    @property
    def closed_areas(self) -> dict[str, list[Booking]]:
        """Each area that staff have closed, with the parties that are still down for it."""
        closed = sorted(self.night.areas_closed_by_staff)
        return {area: left_in(self.night.house, self.entries, area) for area in closed}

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
