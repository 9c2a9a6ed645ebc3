"""Parties waiting for a table to come free."""

from datetime import date, time
from typing import NamedTuple

from ledger.table import Table
from ledger.transaction import Transaction


class Wait(NamedTuple):
    day: date
    earliest: time
    latest: time
    party_size: int
    name: str
    phone: str
    text_to: str
    call_id: str
    created_at: int
    status: str = "waiting"
    room_at: time | None = None
    offer_code: str | None = None
    offer_at: time | None = None
    lapsed: bool = False
    booking_id: int | None = None
    id: int = 0


WAITLIST = Table("waitlist", Wait)


def waiting_on(tx: Transaction, day: date) -> list[Wait]:
    """First come, first, except that a party that let an offer lapse goes to the back."""
    return WAITLIST.where(tx, "status <> 'done' AND day = :day ORDER BY lapsed, id", day=day)


def with_offer(tx: Transaction, code: str) -> Wait | None:
    return WAITLIST.first(tx, "offer_code = :code", code=code)


def offered_to(tx: Transaction, number: str) -> list[Wait]:
    # The first term is what lets the index of open entries be used.
    return WAITLIST.where(
        tx, "status <> 'done' AND status = 'offered' AND text_to = :number", number=number
    )


def waiting_days(tx: Transaction) -> list[date]:
    rows = tx.rows("SELECT DISTINCT day FROM waitlist WHERE status <> 'done'")
    return [date.fromisoformat(day) for (day,) in rows]


def waiting_for(tx: Transaction, phone: str, call_id: str, since: date) -> list[Wait]:
    return WAITLIST.where(
        tx,
        "status <> 'done' AND day >= :since AND (phone = :phone OR call_id = :call_id)",
        since=since,
        phone=phone,
        call_id=call_id,
    )


def hold_until(tx: Transaction, holder: str, expires: int) -> None:
    tx.run(
        "UPDATE bookings SET expires = :expires WHERE call_id = :holder AND status = 'held'",
        expires=expires,
        holder=holder,
    )
