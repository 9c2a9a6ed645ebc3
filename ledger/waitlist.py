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
    id: int = 0


WAITLIST = Table("waitlist", Wait)


def waiting_on(tx: Transaction, day: date) -> list[Wait]:
    """First come, first."""
    return WAITLIST.where(tx, "status <> 'done' AND day = :day ORDER BY id", day=day)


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
