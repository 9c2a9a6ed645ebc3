"""Availability: what one service day can still seat. Nothing else works that out."""

from collections.abc import Iterator
from datetime import date, time, timedelta
from functools import cached_property, partial
from itertools import count

from pennyhost.book import history, spans
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.calendar import (
    ONE_DAY,
    Seating,
    daybreak,
    dining_seconds,
    instant,
    minutes_into_day,
    out_of_season,
    seatings,
)
from pennyhost.house.rules import Service, time_at
from pennyhost.house.values import HOUR, Window
from pennyhost.ledger import bookings, closures
from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.seating.floor import BRIEF_EFFORT, USUAL_EFFORT, Floor, Party, Plan, is_large, places

NEARBY_DAYS = (7, 1, -1, 2, -2)  # a guest who wants a Saturday may well take the next
SEATINGS_TRIED_NEARBY = 3


class Night:
    """The floor as it stood when first asked. After writing to the book, make a new one."""

    def __init__(
        self, uow: UnitOfWork, day: date, *, brief: bool = False, number: str = ""
    ) -> None:
        """With a guest's `number`, a table that is held for an offer to it counts as theirs."""
        self._number, self._spare_keys = number, count(-1, -1)
        self.effort = BRIEF_EFFORT if brief else USUAL_EFFORT
        self.uow = uow
        self.house = uow.house
        self.day = day
        self.seatings = seatings(self.house, day)

    @cached_property
    def _closed_by_staff(self) -> set[str]:
        return closures.on(self.uow.tx, self.day)

    @cached_property
    def closures(self) -> set[str]:
        """The services that staff have stopped, and `WHOLE_DAY` if they have closed the date."""
        return {closure for closure in self._closed_by_staff if not closure.startswith(" ")}

    @property
    def stopped_online(self) -> set[str]:
        """The services that staff have stopped on the booking page alone."""
        names = {seating.service.name for seating in self.seatings}
        return {name for name in names if closures.ONLINE + name in self._closed_by_staff}

    @cached_property
    def areas_closed_by_staff(self) -> frozenset[str]:
        names = self.house.area_names
        return frozenset(name for name in names if closures.of_area(name) in self._closed_by_staff)

    @cached_property
    def closed_areas(self) -> frozenset[str]:
        return self.areas_closed_by_staff | out_of_season(self.house, self.day)

    @cached_property
    def parties(self) -> list[Party]:
        noon = instant(self.house, self.day, time(12))
        since, until = noon - 10 * HOUR, noon + 22 * HOUR
        if spans.may_be_stale(self.uow, self.day):
            found = spans.parties(self.uow, self.day, since, until)
        else:
            found = bookings.parties(self.uow.tx, self.day, since, until, self.uow.instant)
        if not self.house.areas:
            return found
        # Other areas may be closed on the nights either side, so their parties stay where they are.
        dawn = time_at(daybreak(self.house) or 0)
        own = range(*(instant(self.house, day, dawn) for day in (self.day, self.day + ONE_DAY)))
        return [party if party.starts in own else party._replace(fixed=True) for party in found]

    @cached_property
    def floor(self) -> Floor:
        return Floor(self.house, self.parties, self.closed_areas, effort=self.effort)

    @cached_property
    def _offer(self) -> Booking | None:
        uow, number = self.uow, self._number
        return bookings.offered_to(uow.tx, number, self.day, uow.instant) if number else None

    def own_offer(self, moment: time, party_size: int) -> int | None:
        """Only for that very time and size, since booking those is what ends the offer."""
        held = self._offer
        return held.id if held and (held.time, held.party_size) == (moment, party_size) else None

    @property
    def closed(self) -> bool:
        return not self.seatings or closures.WHOLE_DAY in self.closures

    @property
    def too_far(self) -> bool:
        """Past `days_ahead`, with no service that goes by its own `opens_on` instead."""
        return self.day > last_day(self.uow) and not any(
            _has_own_opening(seating.service) for seating in self.seatings
        )

    def has_opened(self, service: Service) -> bool:
        """Whether guests can book this night's service yet."""
        if service.opens_on and self.uow.now.date() < service.opens_on:
            return False
        return _has_own_opening(service) or self.day <= last_day(self.uow)

    def span(self, moment: time, party_size: int) -> tuple[int, int]:
        starts = instant(self.house, self.day, moment)
        return starts, starts + dining_seconds(self.house, self.day, moment, party_size)

    def open_seatings(self, *, notice: bool = True, own: Booking | None = None) -> list[Seating]:
        """Those that the phone may book, whether or not a table is left.

        A party that is changing its booking needs no notice for the seating that it already has.
        """
        if self.closed:
            return []
        stopped = self.closures
        opened = set(filter(self.has_opened, {seating.service for seating in self.seatings}))
        soonest = self.uow.instant + (self.house.booking.notice_minutes * 60 if notice else 0)
        return [
            seating
            for seating in self.seatings
            if (seating.starts >= soonest or (own and seating.starts == own.starts))
            and seating.service.name not in stopped
            and seating.service in opened
        ]

    def fit(
        self,
        seating: Seating,
        party_size: int,
        owner: int | None = None,
        *,
        area: str = "",
        paced: bool = True,
    ) -> Plan | None:
        if not seating.service.takes(party_size):
            return None
        owner = owner or self.own_offer(seating.time, party_size)
        if paced and self.floor.crowded(party_size, seating, owner=owner):
            return None
        span = self.span(seating.time, party_size)
        return self.floor.seat(party_size, *span, owner=owner, area=area)

    def nearest(self, window: Window, own: Booking | None = None) -> list[tuple[int, Seating]]:
        """Open seatings, best first, each with its distance in minutes from the window."""
        return self.ranked(window, self.open_seatings(own=own))

    def within(self, window: Window) -> list[Seating]:
        asked = [s for s in self.open_seatings() if not window.exact or s.time == window.aim]
        return [seating for distance, seating in self.ranked(window, asked) if not distance]

    def ranked(self, window: Window, among: list[Seating]) -> list[tuple[int, Seating]]:
        # By the clock on the wall, which is what a caller means even on the night that it jumps.
        minute = partial(minutes_into_day, self.house)
        earliest, latest, aim = minute(window.earliest), minute(window.latest), minute(window.aim)
        ranked = sorted(
            (max(earliest - (at := minute(s.time)), at - latest, 0), abs(at - aim), at, s)
            for s in among
        )
        return [(distance, seating) for distance, _, _, seating in ranked]

    def room_within(
        self, window: Window, party_size: int, owner: int | None = None, area: str = ""
    ) -> tuple[Seating, Plan] | None:
        for seating in self.within(window):
            if plan := self.fit(seating, party_size, owner, area=area):
                return seating, plan
        return None

    def other_areas(
        self, window: Window, party_size: int, owner: int | None = None, area: str = ""
    ) -> Iterator[tuple[str, Seating]]:
        """Areas that the wish leaves out, and that have room in the window, to put to the guest."""
        on_request = [one.name for one in self.house.areas if one.by_request]
        for name in self.house.area_names if area else on_request:
            if name != area and (room := self.room_within(window, party_size, owner, name)):
                yield name, room[0]

    def nearby_days(
        self, window: Window, party_size: int, owner: int | None, area: str = ""
    ) -> Iterator[date]:
        """Other days with room in the window, nearest first."""
        for offset in NEARBY_DAYS:
            other = Night(self.uow, self.day + timedelta(offset), brief=True)
            if other.has_room(window, party_size, owner, area):
                yield other.day

    def has_room(self, window: Window, party_size: int, owner: int | None, area: str = "") -> bool:
        if not is_large(self.house):
            return self.room_within(window, party_size, owner, area) is not None
        # A brief search of a large floor moves nobody, so a table must be standing free. That is
        # far quicker to rule out than a night is to read. Just after a house edit, it may go by the
        # old dining times and so pass over a day, but `fit` never lets it name a full one.
        suitable, uow = places(self.house, party_size, area), self.uow
        for seating in self.within(window)[:SEATINGS_TRIED_NEARBY]:
            span = self.span(seating.time, party_size)
            taken = bookings.tables_taken(uow.tx, self.day, *span, uow.instant, owner)
            if any(map(taken.isdisjoint, suitable)) and self.fit(
                seating, party_size, owner, area=area
            ):
                return True
        return False

    def pencil_in(self, seating: Seating, party_size: int, plan: Plan, area: str) -> None:
        """Count a party against this Night's floor alone, without writing it in the book."""
        key, span = next(self._spare_keys), self.span(seating.time, party_size)
        party = Party(key, party_size, *span, plan.tables, False, key, area)
        self.floor.pencil_in(party, plan.moves)


def _has_own_opening(service: Service) -> bool:
    """One that never ends still goes by `days_ahead`, or it could be booked for any year."""
    return bool(service.opens_on and service.last_date)


def last_day(uow: UnitOfWork) -> date:
    return uow.now.date() + timedelta(uow.house.booking.days_ahead)


def reshuffle(uow: UnitOfWork, moves: dict[int, tuple[str, ...]]) -> None:
    """Move provisional tables. That is no change to a booking, so its version stays."""
    history.record_moves(uow, moves)
    for key, tables in moves.items():
        BOOKINGS.update(uow.tx, key, tables=tables)
