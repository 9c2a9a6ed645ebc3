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
    notes: str = ""
    removed_at: int | None = None
    id: int = 0


WAITLIST = Table("waitlist", Wait)


def waiting_on(tx: Transaction, day: date) -> list[Wait]:
    """First come, first, except that a party that let an offer lapse goes to the back."""
    return WAITLIST.where(tx, "status <> 'done' AND day = :day ORDER BY lapsed, id", day=day)


def with_offer(tx: Transaction, code: str) -> Wait | None:
    return WAITLIST.first(tx, "offer_code = :code", code=code)


def offered_to(tx: Transaction, number: str) -> list[Wait]:
    return WAITLIST.where(tx, "status = 'offered' AND text_to = :number", number=number)


def made_by(tx: Transaction, call_id: str) -> list[Wait]:
    return WAITLIST.where(tx, "call_id = :call_id", call_id=call_id)


def open_from(tx: Transaction, day: date) -> list[Wait]:
    return WAITLIST.where(tx, "status <> 'done' AND day >= :day ORDER BY day, id", day=day)


def removed_since(tx: Transaction, since: int) -> list[Wait]:
    """The latest first."""
    return WAITLIST.where(tx, "removed_at > :since ORDER BY removed_at DESC", since=since)


def waiting_days(tx: Transaction, since: date = date.min) -> list[date]:
    rows = tx.rows(
        "SELECT DISTINCT day FROM waitlist WHERE status <> 'done' AND day >= :since",
        since=since.isoformat(),
    )
    return [date.fromisoformat(day) for (day,) in rows]


def joined_from(tx: Transaction, caller: str, call_id: str | None, since: date) -> list[Wait]:
    """Open entries made by this call, or by any call from this number."""
    return WAITLIST.where(
        tx,
        """
        status <> 'done' AND day >= :since AND (
            call_id = :call_id
            OR (SELECT caller FROM calls WHERE calls.id = waitlist.call_id) = :caller
        )
        """,
        since=since,
        caller=caller or None,
        call_id=call_id,
    )


def hold_until(tx: Transaction, holder: str, expires: int) -> None:
    tx.run(
        "UPDATE bookings SET expires = :expires WHERE call_id = :holder AND status = 'held'",
        expires=expires,
        holder=holder,
    )


def hold_expires(tx: Transaction, holder: str) -> int:
    """0 if there is no such hold."""
    rows = tx.rows(
        "SELECT expires FROM bookings WHERE call_id = :holder AND status = 'held'", holder=holder
    )
    return int(rows[0][0]) if rows else 0
