"""The house rules as they bind staff: each one can be overridden, by name."""

from collections.abc import Collection
from datetime import date, datetime

from pennyhost.book.availability import Night, last_day
from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.calendar import locate, service_day
from pennyhost.house.rules import House
from pennyhost.ledger import staff_queries
from pennyhost.ledger.bookings import Booking
from pennyhost.seating.floor import Plan, seats_at
from pennyhost.speech.saying import say_day, say_list, say_time

Names = Collection[str]
Span = tuple[int, int]
Moves = dict[int, tuple[str, ...]]
NO_ROOM = {"No table", "Table taken"}


class StaffError(Exception):
    """Nothing was done, and the message tells staff why."""


class StaleError(StaffError):
    """The booking is no longer as the screen showed it."""


class RulesError(StaffError):
    """`broken` explains each rule by its name. Those names, given as overrides, go ahead."""

    def __init__(self, broken: dict[str, str]) -> None:
        super().__init__(" ".join(f"{name}: {why}" for name, why in broken.items()))
        self.broken = broken


def stand_night(house: House, now: datetime) -> date:
    """The night that staff are working, which runs on to daybreak."""
    return min(service_day(house, now), locate(house, int(now.timestamp()))[0])


def span_held(uow: UnitOfWork, booking: Booking) -> Span:
    """A seated party has its table until it is finished."""
    lingers = booking.status == "seated"
    return booking.starts, max(booking.ends, uow.instant + 1) if lingers else booking.ends


def usable_tables(night: Night) -> Moves:
    """Each party's tables once the floor is mended, or none where they have gone to another."""
    lost, mended = night.floor.misfits(), night.floor.repairs()
    return {
        party.key: ()
        if party.key in lost and not party.fixed
        else mended.get(party.key, party.tables)
        for party in night.parties
    }


def holder(hold: Booking) -> str:
    return "a waitlist offer" if hold.source == "waitlist" else "a call in progress"


class Check:
    """Gathers every rule that one action would break, so that staff are warned once."""

    def __init__(self, night: Night, owner: int | None = None) -> None:
        self.night = night
        self.owner = owner
        self.broken: dict[str, str] = {}

    def day_is_open(self) -> None:
        if self.night.closed:
            self.broken["Closed"] = f"The house is closed on {say_day(self.night.day)}."

    def terms(self, terms: Terms, old: Terms | None = None) -> None:
        """Notice, and a stop on phone bookings, bind only the phone."""
        night, rules = self.night, self.night.house.booking
        seating = next((s for s in night.seatings if s.time == terms.time), None)
        if not old or (old.day, old.time) != (terms.day, terms.time):
            self.day_is_open()
            if night.seatings and not seating:
                self.broken["Seating times"] = f"{say_time(terms.time)} is not a seating."
            starts = night.span(terms.time, terms.party_size)[0]
            if starts + rules.late_minutes * 60 < night.uow.instant:
                self.broken["In the past"] = "That time has already passed."
            if night.too_far:
                self.broken["Days ahead"] = f"The book is open to {say_day(last_day(night.uow))}."
        if terms.party_size > max(rules.largest_party, old.party_size if old else 0):
            self.broken["Largest party"] = f"The house books parties up to {rules.largest_party}."
        if seating and night.floor.crowded(terms.party_size, seating, owner=self.owner):
            most = seating.service.guests_per_seating
            self.broken["Pacing"] = f"Over {most} guests would arrive at {say_time(terms.time)}."

    def these_tables(self, tables: tuple[str, ...], size: int, span: Span) -> Plan:
        house = self.night.house
        if not tables:
            raise StaffError("Choose a table.")
        if unknown := [name for name in tables if name not in house.tables]:
            raise StaffError(f"The house has no table {say_list(unknown, 'or')}.")
        named = " + ".join(tables)
        if (seats := seats_at(house, tables)) < size:
            self.broken["Table size"] = f"{named} seats {seats}, and the party is {size}."
        moves = self._clear(tables, span)
        if moves is None:
            why = f"{named} is blocked, or has a party that can't be moved."
            self.broken["Table taken"] = why + self._holds(span)
        return Plan(tables, moves or {})

    def any_table(
        self, size: int, span: Span, *, prefer: tuple[str, ...] = (), here: bool = False
    ) -> Plan:
        """The table that breaks the fewest rules. A party that is `here` may have a walk-in's."""
        floor, house = self.night.floor, self.night.house
        if seats_at(house, prefer) >= size:
            moves = self._clear(prefer, span)
            if moves is not None:
                return Plan(prefer, moves)
        if not here and (plan := floor.seat(size, *span, owner=self.owner)):
            return plan
        sizes = (*house.tables.values(), *(join.seats for join in house.joins))
        for as_if in sorted({size, *(seats for seats in sizes if seats > size)}):
            if plan := floor.seat(as_if, *span, owner=self.owner, staff=True):
                named = " + ".join(plan.tables)
                if (seats := seats_at(house, plan.tables)) > size + house.booking.spare_seats:
                    self.broken["Spare seats"] = f"The smallest free table, {named}, seats {seats}."
                if house.booking.walk_in_only & set(plan.tables) and not here:
                    self.broken["Walk-in tables"] = f"{named} is kept for walk-ins."
                return plan
        own = usable_tables(self.night).get(self.owner or 0, ())
        if seats_at(house, own) >= size and (moves := self._clear(own, span)) is not None:
            return Plan(own, moves)
        why = f"No table for {size} is free for that whole turn."
        self.broken["No table"] = why + self._holds(span)
        return Plan((), {})

    def place_for(self, booking: Booking, *, fixed: bool) -> Plan:
        """Its own tables if they can be had, or else others, unless it is `fixed` to them."""
        night, span = self.night, span_held(self.night.uow, booking)
        tables = night.floor.repairs().get(booking.id, booking.tables)
        if fixed and tables and all(name in night.house.tables for name in tables):
            return self.these_tables(tables, 0, span)  # its size was settled when it was put there
        here = booking.status == "seated"
        return self.any_table(booking.party_size, span, prefer=tables, here=here)

    def _clear(self, tables: tuple[str, ...], span: Span) -> Moves | None:
        """A party may stay where it is, even while one that has no table would like that one."""
        night = self.night
        at = usable_tables(night)
        if at.get(self.owner or 0) == tables and not any(
            party.owner != self.owner and set(at[party.key]) & set(tables)
            for party in night.parties
            if party.starts < span[1] and span[0] < party.ends
        ):
            return {key: to for key, to in night.floor.repairs().items() if key != self.owner}
        return night.floor.clear(tables, *span, owner=self.owner)

    def _holds(self, span: Span) -> str:
        """A hold may be gone in minutes, so staff are told of any that is in the way."""
        uow = self.night.uow
        return "".join(
            f" {' + '.join(hold.tables)} is held by {holder(hold)}"
            f" until {say_time(locate(uow.house, hold.expires or 0)[1])}."
            for hold in staff_queries.holds_on(uow.tx, self.night.day, uow.instant)
            if hold.starts < span[1] and span[0] < hold.ends
        )
