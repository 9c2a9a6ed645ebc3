"""Parties waiting for a table to come free."""

from datetime import date, time
from typing import NamedTuple

from pennyhost.ledger.table import Table
from pennyhost.ledger.transaction import Transaction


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
    area: str = ""
    language: str = "en"
    id: int = 0


WAITLIST = Table("waitlist", Wait)
_JOINED_FROM = """
    call_id = :call_id OR text_to = :number
    OR (SELECT caller FROM calls WHERE calls.id = waitlist.call_id) = :number
"""


def waiting_on(tx: Transaction, day: date) -> list[Wait]:
    """First come, first, except that a party that let an offer lapse goes to the back."""
    return WAITLIST.where(tx, "status <> 'done' AND day = :day ORDER BY lapsed, id", day=day)


def with_offer(tx: Transaction, code: str) -> Wait | None:
    return WAITLIST.first(tx, "offer_code = :code", code=code)


def made_by(tx: Transaction, call_id: str) -> list[Wait]:
    return WAITLIST.where(tx, "call_id = :call_id", call_id=call_id)


def open_from(tx: Transaction, day: date) -> list[Wait]:
    return WAITLIST.where(tx, "status <> 'done' AND day >= :day ORDER BY day, id", day=day)


def removed_from(tx: Transaction, day: date) -> list[Wait]:
    """The latest removal first."""
    return WAITLIST.where(
        tx, "removed_at IS NOT NULL AND day >= :day ORDER BY removed_at DESC", day=day
    )


def waiting_days(tx: Transaction, since: date) -> list[date]:
    rows = tx.rows(
        "SELECT DISTINCT day FROM waitlist WHERE status <> 'done' AND day >= :since",
        since=since.isoformat(),
    )
    return [date.fromisoformat(day) for (day,) in rows]


def joined_from(tx: Transaction, caller: str, call_id: str, since: date) -> list[Wait]:
    theirs = f"status <> 'done' AND day >= :since AND ({_JOINED_FROM})"
    return WAITLIST.where(tx, theirs, since=since, number=caller or None, call_id=call_id)


def like(
    tx: Transaction, day: date, number: str, call_id: str | None, name: str | None
) -> list[Wait]:
    """A day's entries with this number, call or name, among them any that staff took off."""
    same = f"""day = :day AND (
        :number IN (phone, text_to) OR lower(name) = lower(:name) OR {_JOINED_FROM}
    )"""
    values = {"day": day, "number": number or None, "call_id": call_id, "name": name}
    return [
        wait
        for among in ("status <> 'done'", "removed_at IS NOT NULL")  # each has its index
        for wait in WAITLIST.where(tx, f"{among} AND {same}", **values)
    ]
