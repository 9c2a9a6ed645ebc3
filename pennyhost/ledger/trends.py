"""What the phone has brought in: the calls one by one, and totals by day."""

from datetime import date, time
from typing import NamedTuple

from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.ledger.table import Table
from pennyhost.ledger.transaction import Transaction


class PastCall(NamedTuple):
    id: str
    caller: str
    started_at: int
    ended_at: int | None
    outcome: str
    summary: str
    language: str


class Turnaway(NamedTuple):
    day: date
    time: time
    party_size: int
    call_id: str
    caller: str
    language: str


CALLS = Table("calls", PastCall)
TURNAWAYS = Table("calls AS c JOIN turnaways AS t ON t.call_id = c.id", Turnaway)
_BETWEEN = "started_at >= :since AND started_at < :until"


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


def touched_by(tx: Transaction, call_id: str) -> list[Booking]:
    """The bookings that a call made, changed or cancelled."""
    # The LIKE is what lets the index be used.
    touched = "SELECT booking_id FROM history WHERE actor LIKE 'call %' AND actor = :actor"
    return BOOKINGS.where(tx, f"id IN ({touched}) ORDER BY id", actor=f"call {call_id}")


def outcomes(tx: Transaction, since: int, until: int) -> dict[str, int]:
    """How many calls had each outcome, which is empty for a call in progress."""
    counted = f"SELECT outcome, count(*) FROM calls WHERE {_BETWEEN} GROUP BY outcome"
    return dict(tx.rows(counted, since=since, until=until))


def bookings_and_covers(tx: Transaction, since: int, until: int) -> tuple[int, int]:
    """What the calls of that time booked, for any date, less what has since been cancelled."""
    summed = f"""
        SELECT count(*), coalesce(sum(party_size), 0) FROM calls JOIN bookings ON call_id = calls.id
        WHERE {_BETWEEN} AND status NOT IN ('held', 'cancelled')
    """
    [(count, covers)] = tx.rows(summed, since=since, until=until)
    return count, int(covers)


def asked_in_vain(tx: Transaction, call_id: str) -> list[Turnaway]:
    return TURNAWAYS.where(tx, "call_id = :id ORDER BY day, time", id=call_id)


def turned_away(tx: Transaction, since: int) -> list[Turnaway]:
    """Each full time asked for by a caller who then got no table, the latest call first."""
    return TURNAWAYS.where(
        tx,
        """
        c.started_at >= :since AND c.ended_at IS NOT NULL
            AND c.outcome NOT LIKE '%booked%' AND c.outcome NOT LIKE '%changed%'
            AND (c.caller = '' OR NOT EXISTS (
                SELECT 1 FROM bookings AS b
                WHERE b.phone = c.caller AND b.starts > c.started_at AND b.day || '' = t.day
                    AND b.created_at >= c.started_at AND b.status <> 'held'
            ))
        ORDER BY c.started_at DESC, t.day, t.time
        """,
        since=since,
    )
