"""One action at the stand: what it does to other parties' tables, and the way back from that."""

import json
from datetime import date

from pennyhost.book import history, waitlist
from pennyhost.book.availability import Night
from pennyhost.book.misfits import review_fit
from pennyhost.book.staff.overrides import (
    OFF_HOURS,
    Check,
    Names,
    RulesError,
    span_held,
    usable_tables,
)
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.ledger import staff_queries
from pennyhost.ledger.bookings import HISTORY, Booking, Event
from pennyhost.ledger.inbox import INBOX, open_about
from pennyhost.seating.floor import Party, Plan


class Step(Check):
    """It keeps the night as it stood, so make it before writing anything."""

    def __init__(
        self, uow: UnitOfWork, day: date, overrides: Names = (), owner: int | None = None
    ) -> None:
        super().__init__(Night(uow, day), owner)
        self.uow, self.day, self.overrides = uow, day, overrides
        self.parties = {party.key: party for party in self.night.parties}
        self.last_event = staff_queries.last_event(uow.tx)

    def allow(self) -> str:
        """Refuse unless each broken rule is overridden. Return the words for the record."""
        if any(name not in self.overrides for name in self.broken):
            raise RulesError(self.broken)
        return f"overrode: {', '.join(self.broken)}" if self.broken else ""

    def share_out(self) -> None:
        """Room has come or gone. A party that is booked comes before one that is waiting."""
        review_fit(self.uow, self.day)
        waitlist.review(self.uow, self.day)
        self.mend()

    def mend(self) -> Night:
        """Mend the floor, and put on the record any change of table that is not there yet."""
        uow = self.uow
        review_fit(uow, self.day)
        had, has = usable_tables(self.night), usable_tables(after := Night(uow, self.day))
        events = staff_queries.events_after(uow.tx, self.last_event)
        swapped = {event.booking_id for event in events if "tables" in history.changes(event)}
        changed = [
            key
            for key in had.keys() & has.keys() - {self.owner}
            if had[key] != has[key] and not (has[key] and key in swapped)
        ]
        for booking in staff_queries.with_ids(uow.tx, changed):
            if booking.code:
                old, new = (booking._replace(tables=at[booking.id]) for at in (had, has))
                history.record(uow, old, new, history.MOVED)
        return after

    def settle(self, subject: Booking) -> Booking:
        """Finish a step that has written `subject`, and give that booking as it now is."""
        tx, after = self.uow.tx, self.mend()
        moved = [
            (key, self.parties[key].tables, party.tables)
            for party in after.parties
            if (key := party.key) in self.parties and key != subject.id
            if party.tables != self.parties[key].tables
        ]
        shared = _sharing(self.parties, [subject.id, *(key for key, _, _ in moved)])
        if moved or shared:
            own = [e for e in staff_queries.history(tx, subject.id) if e.id > self.last_event]
            floor = json.dumps({"moved": moved, "shared": sorted(shared)})
            HISTORY.update(tx, next(e.id for e in own if e.what != history.MOVED), floor=floor)
        # Staff need no warning of a date or time that they have just insisted on.
        if self.broken.keys() & {"Closed", OFF_HOURS, "Area closed"}:
            item = open_about(tx, "misfit", subject.id)
            if item and subject.id not in after.floor.misfits():
                INBOX.update(tx, item.id, done_at=self.uow.instant)
        return staff_queries.with_ids(tx, [subject.id])[0]

    def way_back(self, restored: Booking, event: Event | None) -> Plan:
        """Put everyone as they were before `event` or, if the room has been taken, find other room.

        Parties that shared a table then, as when one overstays, may do so again.
        """
        floor = json.loads((event and event.floor) or "{}")
        parties = dict(self.parties)
        moves = {
            key: tuple(old)
            for key, old, new in floor.get("moved", ())
            if key in parties and not parties[key].fixed and parties[key].tables == tuple(new)
        }
        parties |= {key: parties[key]._replace(tables=old) for key, old in moves.items()}
        key, span = restored.id, span_held(self.uow, restored)
        parties[key] = Party(key, restored.party_size, *span, restored.tables, True, key)
        if restored.status == "cancelled":
            del parties[key]
        allowed = {tuple(pair) for pair in floor.get("shared", ())}
        if event and _sharing(parties, [key, *moves]) <= allowed:
            return Plan(restored.tables, moves)
        if restored.status == "cancelled":
            return Plan(restored.tables, {})
        return self.place_for(restored, fixed=restored.pinned or restored.status == "seated")


def _sharing(parties: dict[int, Party], keys: list[int]) -> set[tuple[int, int]]:
    """Each pair at one table at one time that has one of `keys` in it."""
    return {
        (min(one.key, other.key), max(one.key, other.key))
        for one in (parties[key] for key in keys if key in parties)
        for other in parties.values()
        if one.owner != other.owner
        and one.starts < other.ends
        and other.starts < one.ends
        and set(one.tables) & set(other.tables)
    }
