"""Finding a party its tables under the phone's rules, which bind a text too, and taking them."""

from enum import StrEnum
from typing import Any

from book.desk import Desk
from book.night import Night, reshuffle
from book.terms import Terms
from house.floor import Plan
from ledger import bookings
from ledger.bookings import BOOKINGS, Booking


class NoRoom(StrEnum):
    NOT_OPEN = "That time can no longer be booked."
    TAKEN = "That time was just taken."


def plan_for(desk: Desk, terms: Terms, old: Booking | None = None, *, held: bool) -> Plan | NoRoom:
    """A plan is good until the next write. A live hold has already met notice and pacing."""
    night = Night(desk, terms.day)
    offered = night.open_seatings(notice=not held, own=old)
    if not (seating := next((s for s in offered if s.time == terms.time), None)):
        return NoRoom.NOT_OPEN
    plan = night.fit(seating, terms.party_size, old.id if old else None, paced=not held)
    return plan or NoRoom.TAKEN


def at_cap(desk: Desk, phone: str, call_id: str) -> bool:
    """Whether this phone, or this call, has as many tables ahead as the house allows."""
    ahead = bookings.count_upcoming(desk.tx, phone, call_id, desk.instant)
    return ahead >= desk.house.booking.bookings_per_number


def place(desk: Desk, terms: Terms, plan: Plan, **columns: Any) -> Booking:
    """Put something on the floor: a booking, a hold or a block."""
    reshuffle(desk, plan.moves)
    row = Booking(created_at=desk.instant, tables=plan.tables, **terms.columns(desk) | columns)
    return BOOKINGS.add(desk.tx, row)
