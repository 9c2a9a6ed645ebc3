"""Things for staff to read and act on."""

import datetime as dt
from typing import NamedTuple

from pennyhost.ledger.bookings import alike
from pennyhost.ledger.table import Table
from pennyhost.ledger.transaction import Transaction


class Item(NamedTuple):
    kind: str
    created_at: int
    name: str = ""
    phone: str = ""
    body: str = ""
    party_size: int | None = None
    day: dt.date | None = None
    time: dt.time | None = None
    booking_id: int | None = None
    call_id: str | None = None
    done_at: int | None = None
    asked: str = ""
    language: str = ""
    id: int = 0


INBOX = Table("inbox", Item)

# A warning is true only while its booking is expected, and its double with it, or its day is ahead.
_BOOKING = "SELECT 1 FROM bookings AS b WHERE b.id = inbox.booking_id AND b.ends > :now"
_TRUE = f"""
    CASE kind
        WHEN 'misfit' THEN EXISTS ({_BOOKING} AND b.status = 'booked' AND b.day = inbox.day)
        WHEN 'lost_table' THEN EXISTS ({_BOOKING} AND b.status IN ('booked', 'seated'))
        WHEN 'duplicate' THEN EXISTS (
            {_BOOKING} AND b.status = 'booked'
                AND EXISTS (SELECT 1 FROM bookings WHERE {alike("b.")})
        )
        ELSE kind NOT IN ('lost_block', 'withheld_cap', 'unproved_late')
            OR day IS NULL OR day >= :tonight
    END
"""


def open_about(tx: Transaction, kind: str, booking_id: int) -> Item | None:
    return next((item for item in about(tx, kind, booking_id) if item.done_at is None), None)


def about(tx: Transaction, kind: str, booking_id: int) -> list[Item]:
    # With `kind` as a parameter, SQLite would plan the query again each time.
    return [
        item for item in INBOX.where(tx, "booking_id = :id", id=booking_id) if item.kind == kind
    ]


def unproved_from(tx: Transaction, call_id: str) -> list[Item]:
    return INBOX.where(tx, "asked <> '' AND call_id = :id ORDER BY id", id=call_id)


def lateness_on(tx: Transaction, day: dt.date) -> list[Item]:
    return INBOX.where(tx, "kind = 'unproved_late' AND day = :day ORDER BY id", day=day)


def open_of(tx: Transaction, *kinds: str) -> list[Item]:
    named = {f"kind{n}": kind for n, kind in enumerate(kinds)}
    return INBOX.where(
        tx, f"done_at IS NULL AND kind IN (:{', :'.join(named)}) ORDER BY id", **named
    )


def last_short_texts(tx: Transaction, number: str) -> list[Item]:
    """Of those still open. They are few and short, since they are read while callers wait."""
    theirs = "done_at IS NULL AND kind = 'text' AND phone = :number AND length(body) < 160"
    return INBOX.where(tx, f"{theirs} ORDER BY id DESC LIMIT 10", number=number)


def open_texts_on(tx: Transaction, day: dt.date) -> list[Item]:
    """Those from the guests of that day's bookings."""
    theirs = "SELECT 1 FROM bookings AS b WHERE b.id = inbox.booking_id AND b.day = :day"
    unread = f"done_at IS NULL AND kind = 'text' AND EXISTS ({theirs}) ORDER BY id"
    return INBOX.where(tx, unread, day=day)


def open_items(tx: Transaction, now: int, tonight: dt.date) -> list[Item]:
    return INBOX.where(tx, f"done_at IS NULL AND {_TRUE}", now=now, tonight=tonight)


def count_open(tx: Transaction, now: int, tonight: dt.date) -> int:
    counted = f"SELECT count(*) FROM inbox WHERE done_at IS NULL AND {_TRUE}"
    return int(tx.rows(counted, now=now, tonight=tonight.isoformat())[0][0])


def done_since(tx: Transaction, since: int, now: int, tonight: dt.date) -> list[Item]:
    return INBOX.where(tx, f"done_at >= :since AND {_TRUE}", since=since, now=now, tonight=tonight)


def if_true(tx: Transaction, key: int, now: int, tonight: dt.date) -> Item | None:
    return INBOX.first(tx, f"id = :id AND {_TRUE}", id=key, now=now, tonight=tonight)
