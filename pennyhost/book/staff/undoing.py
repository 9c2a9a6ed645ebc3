"""What an action at the stand changes, other parties' tables included, and how to take it back."""

import json
from typing import Any

from pennyhost.book import history
from pennyhost.book.availability import Night
from pennyhost.book.misfits import review_fit
from pennyhost.book.staff.overrides import Moves, span_held, usable_tables
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.ledger import staff_queries
from pennyhost.ledger.bookings import HISTORY, Booking, Event
from pennyhost.ledger.table import split_names
from pennyhost.seating.floor import Party

WALK_IN = "walk-in"
UNDONE = {"seated": "booked", "finished": "seated", "no_show": "booked", "cancelled": "booked"}


def last_step(uow: UnitOfWork, booking: Booking) -> tuple[Event | None, Booking]:
    """What gave the booking its status, if the history has that, and the booking without it."""
    step, old, moved_since = None, dict[str, Any](), False
    for event in reversed(staff_queries.history(uow.tx, booking.id)):
        changes = history.changes(event)
        undid = event.what.startswith("no longer")
        if not undid and changes.get("status", (None, None))[1] == booking.status:
            step, old = event, {field: values[0] for field, values in changes.items()}
            break
        moved_since |= bool(changes.keys() & {"tables", "pinned"})
    status = old.get("status", UNDONE[booking.status]) or "cancelled"  # a walk-in had none
    if not step and booking.source == WALK_IN and booking.status == "cancelled":
        status = "seated"
    restored = booking._replace(status=status)
    if status != "cancelled" and not moved_since:
        tables = split_names(old["tables"]) if "tables" in old else booking.tables
        restored = restored._replace(tables=tables, pinned=bool(old.get("pinned", booking.pinned)))
    if (booking.status, status) == ("seated", "booked"):
        starts, ends = Night(uow, booking.day).span(booking.time, booking.party_size)
        restored = restored._replace(starts=starts, ends=ends)
    return step, restored


class Before:
    """A night as it stood before an action. Make it before writing anything."""

    def __init__(self, night: Night) -> None:
        self.night = night
        self.parties = {party.key: party for party in night.parties}
        self.last_event = staff_queries.last_event(night.uow.tx)

    def settle(self, subject: Booking | None = None) -> None:
        """Mend the floor, and put each party whose table has changed on the record."""
        uow, day = self.night.uow, self.night.day
        review_fit(uow, day)
        after = Night(uow, day)
        now = {party.key: party for party in after.parties if party.key in self.parties}
        if subject:
            now.pop(subject.id, None)
            self._keep_way_back(subject, now)
            [latest] = staff_queries.with_ids(uow.tx, [subject.id])
            if latest.tables != subject.tables:
                history.record(uow, subject, latest, "table changed")
        # A move that was only pending before is made now, so it goes on the record too.
        had = {
            key: at and self.parties[key].tables for key, at in usable_tables(self.night).items()
        }
        has = usable_tables(after)
        for booking in staff_queries.with_ids(uow.tx, [key for key in now if had[key] != has[key]]):
            if booking.code:
                old, new = (booking._replace(tables=at[booking.id]) for at in (had, has))
                history.record(uow, old, new, "table changed")

    def _keep_way_back(self, subject: Booking, now: dict[int, Party]) -> None:
        moved = [
            (key, self.parties[key].tables, party.tables)
            for key, party in now.items()
            if party.tables != self.parties[key].tables
        ]
        shared = _sharing(self.parties, [subject.id, *(key for key, _, _ in moved)])
        if moved or shared:
            tx = self.night.uow.tx
            floor = json.dumps({"moved": moved, "shared": sorted(shared)})
            step = next(e for e in staff_queries.history(tx, subject.id) if e.id > self.last_event)
            HISTORY.update(tx, step.id, floor=floor)

    def way_back(self, restored: Booking, step: Event) -> Moves | None:
        """The moves that put everyone as they were before `step`. None if the room has been taken.

        Parties that shared a table then, as when one overstays, may do so again.
        """
        floor = json.loads(step.floor or "{}")
        parties = dict(self.parties)
        moves = {
            key: tuple(old)
            for key, old, new in floor.get("moved", ())
            if key in parties and not parties[key].fixed and parties[key].tables == tuple(new)
        }
        parties |= {key: parties[key]._replace(tables=old) for key, old in moves.items()}
        key, span = restored.id, span_held(self.night.uow, restored)
        parties[key] = Party(key, restored.party_size, *span, restored.tables, True, key)
        if restored.status == "cancelled":
            del parties[key]
        allowed = {tuple(pair) for pair in floor.get("shared", ())}
        return moves if _sharing(parties, [key, *moves]) <= allowed else None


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
