"""The house rules as they bind staff: each one can be overridden, by name."""

from collections.abc import Collection
from dataclasses import replace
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
OFF_HOURS = "Seating times"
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
    holders = {"waitlist": "a waitlist offer", "web": "a guest online"}
    return holders.get(hold.source, "a call in progress")


class Check:
    """Gathers every rule that one action would break, so that staff are warned once."""

    def __init__(self, night: Night, owner: int | None = None) -> None:
        self.night = night
        self.owner = owner
        self.broken: dict[str, str] = {}
        self.area: str | None = None  # the party's from now on, if staff put it outside its own

    def agreed(self, terms: Terms) -> Terms:
        """Otherwise the floor would put the party back where it had asked to be."""
        return terms if self.area is None else replace(terms, area=self.area)

    def day_is_open(self) -> None:
        if self.night.closed:
            self.broken["Closed"] = f"The house is closed on {say_day(self.night.day)}."

    def terms(self, terms: Terms, old: Terms | None = None) -> None:
        """Notice, and a stop on phone bookings, bind only the phone."""
        night, rules = self.night, self.night.house.booking
        seating = next((s for s in night.seatings if s.time == terms.time), None)
        when = terms.day, terms.time
        if not old or (old.day, old.time) != when:
            self.day_is_open()
            if night.seatings and not seating:
                self.broken[OFF_HOURS] = f"{say_time(terms.time)} is not a seating."
            starts = night.span(terms.time, terms.party_size)[0]
            if starts + rules.late_minutes * 60 < night.uow.instant:
                self.broken["In the past"] = "That time has already passed."
            opens_on = seating.service.opens_on if seating else None
            if opens_on and night.uow.now.date() < opens_on:
                self.broken["Days ahead"] = f"Bookings for it open on {say_day(opens_on)}."
            elif night.too_far or (seating and not night.has_opened(seating.service)):
                self.broken["Days ahead"] = f"The book is open to {say_day(last_day(night.uow))}."
        largest = (seating and seating.service.largest_party) or rules.largest_party
        # A party that was let in over the house's limit may keep its size, but not at any service.
        kept = old and (largest == rules.largest_party or (old.day, old.time) == when)
        if terms.party_size > max(largest, old.party_size if old and kept else 0):
            self.broken["Largest party"] = f"The house books parties up to {largest}."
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
            why = self._in_the_way(tables, span) + self._holds(span)
            self.broken["Table taken"] = f"Penny can't clear {named} for that turn.{why}"
        return Plan(tables, moves or {})

    def in_area(self, tables: tuple[str, ...], wish: str, *, willing: bool = False) -> None:
        """A party that is `willing` needs no asking before it sits in a by-request area."""
        house, named = self.night.house, " + ".join(tables)
        areas = {house.area_of(table) for table in tables}
        for name in areas & self.night.closed_areas:
            self.broken["Area closed"] = f"{named} is in the {name} area, which is closed."
        only_asked = [a.name for a in house.areas if a.by_request and {a.name} == areas]
        if wish and areas - {wish}:
            why = "is closed" if wish in self.night.closed_areas else f"does not have {named}"
            self.broken["Area"] = f"They asked for the {wish} area, which {why}."
            self.area = only_asked[0] if only_asked else ""
        elif only_asked and not (wish or willing):
            self.area = only_asked[0]
            self.broken["Area"] = f"{named} is in the {self.area} area, which they must agree to."

    def any_table(
        self, size: int, span: Span, area: str, *, prefer: tuple[str, ...] = (), here: bool = False
    ) -> Plan:
        """The table that breaks the fewest rules. A party that is `here` may have a walk-in's."""
        house, own = self.night.house, usable_tables(self.night).get(self.owner or 0, ())
        on_request = [other.name for other in house.areas if other.by_request]
        if not area and any(house.area_of(table) in on_request for table in own):
            own = ()  # they no longer ask for it, so staying there needs their agreement
        if plan := (
            self._keep(prefer, size, span, area)
            or self._find(size, span, area, here=here)
            or self._keep(own, size, span, area)
        ):
            return plan
        for other in ("", *on_request):
            if other != area and (plan := self._find(size, span, other, here=here)):
                self.in_area(plan.tables, area)
                return plan
        why = f"No table for {size} is free for that whole turn."
        self.broken["No table"] = why + self._holds(span)
        return Plan((), {})

    def _keep(self, tables: tuple[str, ...], size: int, span: Span, area: str) -> Plan | None:
        house = self.night.house
        areas = {house.area_of(table) for table in tables}
        if areas & self.night.closed_areas or (area and areas != {area}):
            return None
        moves = self._clear(tables, span) if seats_at(house, tables) >= size else None
        return None if moves is None else Plan(tables, moves)

    def _find(self, size: int, span: Span, area: str, *, here: bool) -> Plan | None:
        floor, house = self.night.floor, self.night.house
        if not here and (plan := floor.seat(size, *span, owner=self.owner, area=area)):
            return plan
        sizes = (*house.tables.values(), *(join.seats for join in house.joins))
        for as_if in sorted({size, *(seats for seats in sizes if seats > size)}):
            if plan := floor.seat(as_if, *span, owner=self.owner, area=area, staff=True):
                named = " + ".join(plan.tables)
                if (seats := seats_at(house, plan.tables)) > size + house.booking.spare_seats:
                    self.broken["Spare seats"] = f"The smallest free table, {named}, seats {seats}."
                if house.booking.walk_in_only & set(plan.tables) and not here:
                    self.broken["Walk-in tables"] = f"{named} is kept for walk-ins."
                return plan
        return None

    def place_for(self, booking: Booking, *, fixed: bool) -> Plan:
        """Its own tables if they can be had, or else others, unless it is `fixed` to them."""
        night, span = self.night, span_held(self.night.uow, booking)
        tables = night.floor.repairs().get(booking.id, booking.tables)
        if fixed and tables and all(name in night.house.tables for name in tables):
            self.in_area(tables, booking.area, willing=True)
            return self.these_tables(tables, 0, span)  # its size was settled when it was put there
        here = booking.status == "seated"
        return self.any_table(booking.party_size, span, booking.area, prefer=tables, here=here)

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

    def _in_the_way(self, tables: tuple[str, ...], span: Span) -> str:
        """Staff should know whose table it is before they take it."""
        night, at = self.night, usable_tables(self.night)
        theirs = {
            party.key: " + ".join(shared)
            for party in night.parties
            if party.owner != self.owner and party.starts < span[1] and span[0] < party.ends
            if (shared := [name for name in at[party.key] if name in tables])
        }
        return "".join(
            f" {theirs[other.id]} has {other.name} at {say_time(other.time)}."
            if other.code
            else f" {theirs[other.id]} is blocked."
            for other in staff_queries.with_ids(night.uow.tx, theirs)
            if other.status != "held"
        )

    def _holds(self, span: Span) -> str:
        """A hold may be gone in minutes, so staff are told of any that is in the way."""
        uow = self.night.uow
        return "".join(
            f" {' + '.join(hold.tables)} is held by {holder(hold)}"
            f" until {say_time(locate(uow.house, hold.expires or 0)[1])}."
            for hold in staff_queries.holds_on(uow.tx, self.night.day, uow.instant)
            if hold.starts < span[1] and span[0] < hold.ends
        )
