"""What the phone has brought in: the calls one by one, and totals by day."""

from datetime import date, time
from typing import NamedTuple

from ledger.bookings import BOOKINGS, Booking
from ledger.table import Table
from ledger.transaction import Transaction


class PastCall(NamedTuple):
    id: str
    caller: str
    started_at: int
    ended_at: int | None
    outcome: str
    summary: str


CALLS = Table("calls", PastCall)


def calls_before(tx: Transaction, at: int, call_id: str, most: int) -> list[PastCall]:
    """The latest calls that come before this one."""
    return CALLS.where(
        tx,
        "started_at <= :at AND (started_at < :at OR id < :id)"
        " ORDER BY started_at DESC, id DESC LIMIT :most",
        at=at,
        id=call_id,
        most=most,
    )


def booked_on(tx: Transaction, call_id: str) -> list[Booking]:
    return BOOKINGS.where(tx, "call_id = :id AND code IS NOT NULL ORDER BY revision", id=call_id)


def count_calls(tx: Transaction, since: int, until: int) -> int:
    counted = "SELECT count(*) FROM calls WHERE started_at >= :since AND started_at < :until"
    return int(tx.rows(counted, since=since, until=until)[0][0])


def bookings_and_covers(tx: Transaction, first: date, last: date) -> dict[date, tuple[int, int]]:
    """By the day of the visit, without cancellations and no-shows."""
    rows = tx.rows(
        """
        SELECT day, count(*), sum(party_size) FROM bookings
        WHERE day BETWEEN :first AND :last AND status IN ('booked', 'seated', 'finished')
        GROUP BY day
        """,
        first=first.isoformat(),
        last=last.isoformat(),
    )
    return {date.fromisoformat(day): (count, int(covers)) for day, count, covers in rows}


def full_times(tx: Transaction, since: date) -> list[tuple[date, time, int]]:
    """How many callers asked for each seating and found it full."""
    rows = tx.rows(
        "SELECT day, time, count(*) FROM turnaways WHERE day >= :since GROUP BY day, time",
        since=since.isoformat(),
    )
    return [(date.fromisoformat(day), time.fromisoformat(at), count) for day, at, count in rows]
