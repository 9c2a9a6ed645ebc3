"""Finds what the book holds about one phone number, and erases it."""

import re
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from ledger.bookings import BOOKINGS, Booking
from ledger.files import connect, explained
from ledger.inbox import INBOX, Item
from ledger.transaction import BusyError, Row, Transaction

FORGOTTEN = "***"  # no letters, so that no last name can open the booking
# Where anyone might have written the number down, in a record that is not the guest's own.
_FREE_TEXT = {"bookings": "notes", "history": "detail", "inbox": "body", "outbox": "body"}
_SCRUB_TRIES = 10


@dataclass
class Traces:
    number: str
    digits: str  # the number without its country code
    bookings: dict[int, Booking] = field(default_factory=dict)
    items: dict[int, Item] = field(default_factory=dict)
    calls: set[str] = field(default_factory=set)
    summaries: set[str] = field(default_factory=set)  # of other calls, which speak of the guest
    waits: set[int] = field(default_factory=set)
    texts: set[int] = field(default_factory=set)
    received: set[int] = field(default_factory=set)
    copied: set[int] = field(default_factory=set)  # others' bookings whose texts go to the number
    mentions: set[tuple[str, int]] = field(default_factory=set)

    @property
    def written(self) -> re.Pattern[str]:
        """The number in any spelling."""
        gap, country = r"[\W_]{0,3}", self.number[1 : -len(self.digits)]
        return re.compile(rf"(\+?{country}{gap})?\(?0?{gap.join(self.digits)}")


def find(tx: Transaction, traces: Traces) -> None:
    """Add to `traces`. This reads whole tables, so it is for a snapshot and not for the writer."""

    def keys(query: str) -> set[int]:
        return {key for (key,) in tx.rows(query, number=traces.number)}

    rang = "call_id IN (SELECT id FROM calls WHERE caller = :number)"
    theirs = f"phone = :number OR (phone = '' AND text_to = :number) OR {rang}"
    find_bookings(tx, traces, theirs)
    booked = f"booking_id IN ({_listed(traces.bookings)})"
    left = INBOX.where(tx, f"phone = :number OR {rang} OR {booked}", number=traces.number)
    traces.items |= {item.id: item for item in left}
    traces.waits |= keys(
        f"SELECT id FROM waitlist WHERE phone = :number OR text_to = :number OR {rang} OR {booked}"
    )
    waited = _listed(traces.waits)
    traces.texts |= keys(
        "SELECT id FROM outbox"
        f" WHERE number = :number OR about = :number OR {booked} OR wait_id IN ({waited})"
    )
    traces.texts |= _alerts_quoting(tx, list(traces.items.values()))
    # Word that a text failed quotes the text.
    failures = f"id IN (SELECT inbox_id FROM outbox WHERE id IN ({_listed(traces.texts)}))"
    traces.items |= {item.id: item for item in INBOX.where(tx, failures)}
    traces.received |= keys("SELECT id FROM inbound WHERE number = :number")
    traces.copied |= keys("SELECT id FROM bookings WHERE text_to = :number")
    calls = tx.rows(
        f"""
        SELECT id FROM calls WHERE caller = :number
        UNION SELECT call_id FROM bookings WHERE id IN ({_listed(traces.bookings)})
        UNION SELECT call_id FROM inbox WHERE id IN ({_listed(traces.items)})
        UNION SELECT call_id FROM waitlist WHERE id IN ({waited})
        UNION SELECT substr(actor, 6) FROM history WHERE {booked} AND actor LIKE 'call %'
        """,
        number=traces.number,
    )
    traces.calls |= {call_id for (call_id,) in calls if call_id}
    for table, column in _FREE_TEXT.items():
        traces.mentions |= {(table, key) for key, _ in _with_number(tx, traces, table, column)}
    traces.summaries |= {key for key, _ in _with_number(tx, traces, "calls", "summary")}
    traces.summaries |= _summaries_naming(tx, traces)


def find_bookings(tx: Transaction, traces: Traces, condition: str = "phone = :number") -> None:
    """Holds are left out: each goes when its call or its place on the waitlist is ended."""
    found = BOOKINGS.where(tx, f"code IS NOT NULL AND ({condition})", number=traces.number)
    traces.bookings |= {booking.id: booking for booking in found}


def erase(tx: Transaction, traces: Traces) -> None:
    """A row that work in flight may come back to is blanked, since a deleted id is used again."""
    bookings, waits = _listed(traces.bookings), _listed(traces.waits)
    tx.run(f"DELETE FROM bookings WHERE expires IS NOT NULL AND replaces IN ({bookings})")
    tx.run(
        f"""
        UPDATE bookings SET name = :name, name_key = '', phone = '', phone_called = 0,
            text_to = '', notes = '', version = version + 1
        WHERE id IN ({bookings})
        """,
        name=FORGOTTEN,
    )
    tx.run(f"UPDATE bookings SET text_to = '' WHERE id IN ({_listed(traces.copied)})")
    tx.run(f"UPDATE history SET detail = '' WHERE booking_id IN ({bookings})")
    tx.run_many(
        "DELETE FROM inbox WHERE id = :id AND created_at = :at AND body = :body",
        ({"id": i.id, "at": i.created_at, "body": i.body} for i in traces.items.values()),
    )
    tx.run(
        f"UPDATE waitlist SET name = :name, phone = '', text_to = '' WHERE id IN ({waits})",
        name=FORGOTTEN,
    )
    tx.run(
        f"""
        UPDATE outbox SET number = '', about = '', body = '', secret = '', inbox_id = NULL,
            status = CASE WHEN due_at IS NULL THEN status ELSE 'dropped' END, due_at = NULL
        WHERE id IN (
            SELECT id FROM outbox WHERE id IN ({_listed(traces.texts)})
            UNION SELECT id FROM outbox WHERE number = :number
            UNION SELECT id FROM outbox WHERE due_at IS NOT NULL AND wait_id IN ({waits})
        )
        """,
        number=traces.number,  # some may have been queued since the search
    )
    tx.run(f"UPDATE inbound SET number = '', reply = '' WHERE id IN ({_listed(traces.received)})")
    tx.run_many("UPDATE calls SET caller = '' WHERE id = :id", ({"id": c} for c in traces.calls))
    tx.run_many(
        "UPDATE calls SET summary = :mark WHERE id = :id",
        ({"id": call_id, "mark": FORGOTTEN} for call_id in traces.calls | traces.summaries),
    )
    for table, key in traces.mentions:
        column = _FREE_TEXT[table]
        for (text,) in tx.rows(f"SELECT {column} FROM {table} WHERE id = :id", id=key):
            without = traces.written.sub(FORGOTTEN, text)
            tx.run(f"UPDATE {table} SET {column} = :text WHERE id = :id", id=key, text=without)


def live_calls(tx: Transaction) -> list[Row]:
    return tx.rows("SELECT id, state FROM calls WHERE ended_at IS NULL")


def has_opted_out(tx: Transaction, number: str) -> bool:
    return bool(tx.rows("SELECT 1 FROM opt_outs WHERE number = :number", number=number))


def scrub(file: Path) -> None:
    """Rewrite a SQLite book and empty its WAL. Both keep the bytes of rows that are gone."""
    unfinished = "The details are erased, but their bytes may remain. Run the command again"
    with explained(unfinished), connect(file) as connection:
        connection.execute("PRAGMA busy_timeout = 10000")
        connection.execute("VACUUM")
        connection.execute("PRAGMA busy_timeout = 500")  # callers wait while a checkpoint does
        for _ in range(_SCRUB_TRIES):
            if not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                return
            time.sleep(0.2)
    raise BusyError(f"{unfinished}: something is still reading the book.")


def _alerts_quoting(tx: Transaction, items: list[Item]) -> set[int]:
    """An alert is written with its inbox item, whose callback number may be another one."""
    moments = _listed(item.created_at for item in items)
    alerts = tx.rows(
        "SELECT id, created_at, about, body FROM outbox"
        f" WHERE kind = 'staff' AND created_at IN ({moments})"
    )
    return {
        key
        for key, at, about, body in alerts
        for item in items
        if at == item.created_at
        and (about == item.phone != "" or (item.body and item.body in body))
    }


def _with_number(tx: Transaction, traces: Traces, table: str, column: str) -> list[Row]:
    roughly, written = f"%{'%'.join(traces.digits)}%", traces.written
    rows = tx.rows(f"SELECT id, {column} FROM {table} WHERE {column} LIKE :like", like=roughly)
    return [row for row in rows if written.search(row[1])]


def _summaries_naming(tx: Transaction, traces: Traces) -> set[str]:
    """A call that only looked a booking up is tied to it by nothing but the model's words."""
    bookings = traces.bookings.values()
    words = {b.name for b in bookings} | {b.code or "" for b in bookings}
    words |= {item.name for item in traces.items.values()}
    words -= {"", FORGOTTEN}
    if not words:
        return set()
    named = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, words))})(?!\w)", re.IGNORECASE)
    found: set[str] = set()
    page: list[Row] = [("", "")]
    while page := tx.rows(
        "SELECT id, summary FROM calls WHERE id > :after ORDER BY id LIMIT 5000", after=page[-1][0]
    ):
        found |= {key for key, summary in page if named.search(summary)}
    return found


def _listed(keys: Iterable[int]) -> str:
    return ", ".join(str(int(key)) for key in keys) or "NULL"
