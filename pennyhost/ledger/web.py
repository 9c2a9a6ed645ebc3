"""What visitors to the booking page have done, and the tables that they have."""

from datetime import date
from typing import NamedTuple

from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.ledger.table import Table, split_names
from pennyhost.ledger.transaction import Transaction


class Act(NamedTuple):
    kind: str
    visit: str
    address: str
    mark: str
    at: int
    id: int = 0


ACTS = Table("web_acts", Act)
_FROM_ADDRESS = "call_id IN (SELECT visit FROM web_acts WHERE address = :address AND kind = :kind)"
_STALE = """
    at < :before AND NOT EXISTS (
        SELECT 1 FROM bookings
        WHERE call_id = web_acts.visit AND web_acts.kind = 'booking' AND starts > :before
    )
"""


def count(tx: Transaction, kind: str, since: int, until: int, address: str | None = None) -> int:
    """From one address, or from any."""
    whose = "" if address is None else "AND address = :address"
    query = f"SELECT count(*) FROM web_acts WHERE kind = :kind AND at > :a AND at <= :b {whose}"
    return int(tx.rows(query, kind=kind, a=since, b=until, address=address)[0][0])


def of_visit(tx: Transaction, visit: str, kind: str) -> list[Act]:
    return ACTS.where(tx, "visit = :visit AND kind = :kind ORDER BY id", visit=visit, kind=kind)


def made_by(tx: Transaction, visit: str) -> Booking | None:
    return BOOKINGS.first(tx, "call_id = :id AND source = 'web' AND code IS NOT NULL", id=visit)


def holds_from(tx: Transaction, address: str, now: int) -> list[Booking]:
    """The newest first."""
    held = f"{_FROM_ADDRESS} AND expires > :now ORDER BY id DESC"
    return BOOKINGS.where(tx, held, address=address, kind="hold", now=now)


def booked_from(tx: Transaction, address: str, now: int) -> list[Booking]:
    ahead = f"{_FROM_ADDRESS} AND status = 'booked' AND starts > :now"
    return BOOKINGS.where(tx, ahead, address=address, kind="booking", now=now)


def booked_by(tx: Transaction, number: str, now: int) -> list[Booking]:
    ahead = "phone = :number AND phone_called = 1 AND status = 'booked' AND starts > :now"
    return BOOKINGS.where(tx, ahead, number=number, now=now)


def booked_since(tx: Transaction, since: int) -> list[tuple[Booking, str]]:
    """Bookings that still stand, the newest first, each with the address that made it."""
    recent = "FROM web_acts WHERE kind = 'booking' AND at > :since"
    addresses: dict[str | None, str]
    addresses = dict(tx.rows(f"SELECT visit, address {recent}", since=since))
    standing = f"call_id IN (SELECT visit {recent}) AND status = 'booked' ORDER BY id DESC"
    return [(b, addresses[b.call_id]) for b in BOOKINGS.where(tx, standing, since=since)]


def unproved_tables(tx: Transaction, day: date, now: int, but: int) -> int:
    """How many tables are booked or held that day with no proved number, but one booking's."""
    rows = tx.rows(
        """
        SELECT tables FROM bookings
        WHERE day = :day AND source = 'web' AND phone_called = 0 AND id <> :but
          AND (status IN ('booked', 'seated') OR expires > :now)
        """,
        day=day.isoformat(),
        now=now,
        but=but,
    )
    return sum(len(split_names(tables)) or 1 for (tables,) in rows)


def stale(tx: Transaction, before: int) -> list[Act]:
    """Old acts, a few at a time. That of a booking stays until the booking is as old."""
    return ACTS.where(tx, f"{_STALE} LIMIT 500", before=before)


def lapsed_holds(tx: Transaction, now: int) -> list[Booking]:
    return BOOKINGS.where(tx, "expires <= :now AND source = 'web' LIMIT 500", now=now)
