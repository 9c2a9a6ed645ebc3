"""Erases a guest's traces."""

import json
import re
import time
from pathlib import Path

from pennyhost.ledger import imports
from pennyhost.ledger.engines.files import connect, explained
from pennyhost.ledger.safekeeping.traces import Traces, listed
from pennyhost.ledger.transaction import BusyError, Row, Transaction

FORGOTTEN = "***"  # no letters, so that no last name can open the booking
_SCRUB_TRIES = 10
# Where a queued row has its name, phone, notes, and name key (format 1) or old code.
_IN_QUEUED_ROWS = ((7, 9, 10, 8), (4, 5, 8, 9))


def erase(tx: Transaction, traces: Traces) -> None:
    """Rows that count toward the night's figures or a limit are blanked, and the rest deleted."""
    bookings, waits = listed(traces.bookings), listed(traces.waits)
    tx.run(f"DELETE FROM bookings WHERE expires IS NOT NULL AND replaces IN ({bookings})")
    tx.run(
        f"""
        UPDATE bookings SET name = :name, name_key = '', phone = '', phone_called = 0,
            text_to = '', notes = '', language = '', version = version + 1
        WHERE id IN ({bookings})
        """,
        name=FORGOTTEN,
    )
    for events in (f"booking_id IN ({bookings})", f"id IN ({listed(traces.events)})"):
        tx.run(f"UPDATE history SET detail = '', changes = '' WHERE {events}")
    tx.run(f"DELETE FROM inbox WHERE id IN ({listed(traces.items)})")
    tx.run(f"DELETE FROM inbox WHERE booking_id IN ({bookings})")  # posted since the search
    tx.run(
        f"""
        UPDATE waitlist SET name = :name, phone = '', text_to = '', notes = '', status = 'done',
            removed_at = NULL, language = ''
        WHERE id IN ({waits})
        """,
        name=FORGOTTEN,
    )
    tx.run(
        f"""
        UPDATE outbox SET number = '', about = '', body = '', secret = '', inbox_id = NULL,
            language = '',
            status = CASE WHEN due_at IS NULL THEN status ELSE 'dropped' END, due_at = NULL
        WHERE id IN (
            SELECT id FROM outbox WHERE id IN ({listed(traces.texts)})
            UNION SELECT id FROM outbox WHERE number = :number
            UNION SELECT id FROM outbox WHERE due_at IS NOT NULL AND wait_id IN ({waits})
        )
        """,
        number=traces.number,  # some may have been queued since the search
    )
    tx.run("UPDATE inbound SET number = '', reply = '' WHERE number = :n", n=traces.number)
    tx.run_many(
        "UPDATE calls SET caller = '', language = '' WHERE id = :id",
        ({"id": call_id} for call_id in traces.callers),
    )
    tx.run_many(
        "UPDATE calls SET summary = :mark WHERE id = :id",
        ({"id": call_id, "mark": FORGOTTEN} for call_id in traces.calls),
    )
    tx.run_many("DELETE FROM questions WHERE call_id = :id", ({"id": c} for c in traces.calls))
    visits = f"SELECT call_id FROM bookings WHERE id IN ({bookings})"
    tx.run(f"DELETE FROM web_acts WHERE visit IN ({visits})")
    imports.forget(tx, traces.bookings, traces.number or FORGOTTEN)
    _blank_number(tx, traces)
    _mask_mentions(tx, traces)


def forgotten_since(tx: Transaction, later: Transaction) -> set[str]:
    """The numbers, as this book still has them, of guests whom a later copy has forgotten."""
    query = "SELECT place, row_id, remainder FROM forgotten"
    numbers = set()
    for place, key, remainder in set(later.rows(query)) - set(tx.rows(query)):
        table, column = place.split(".")
        row_id = key if table == "calls" else int(key)
        for (number,) in tx.rows(f"SELECT {column} FROM {table} WHERE id = :id", id=row_id):
            if re.fullmatch(r"\+\d+", number) and _remainder(number) == remainder:
                numbers.add(number)
        _note(tx, place, key, remainder)
    return numbers


def mask_queued_rows(tx: Transaction, later: Transaction) -> None:
    """A backup may catch an import halfway. Its rows take what is left of them in a later copy."""
    if not (batches := tx.rows("SELECT id, bookings, import_id FROM import_batches")):
        return
    masked = """
        SELECT mark, name, phone, notes FROM imported JOIN bookings ON id = booking_id
        WHERE name || notes LIKE :like
    """
    left = {mark: rest for mark, *rest in later.rows(masked, like=f"%{FORGOTTEN}%")}
    for key, batch, import_id in batches:
        name, phone, notes, other = _IN_QUEUED_ROWS[bool(import_id)]
        for queued in (rows := json.loads(batch)):
            row, mark = queued[:2] if import_id else (queued, queued[-2])
            if mark in left:
                row[name], row[phone], row[notes], row[other] = *left[mark], ""
        update = "UPDATE import_batches SET bookings = :rows WHERE id = :id"
        tx.run(update, id=key, rows=json.dumps(rows, ensure_ascii=False))


def live_calls(tx: Transaction) -> list[Row]:
    return tx.rows("SELECT id, state FROM calls WHERE ended_at IS NULL")


def anyone_calling(tx: Transaction, since: int) -> bool:
    query = "SELECT 1 FROM calls WHERE ended_at IS NULL AND started_at > :since LIMIT 1"
    return bool(tx.rows(query, since=since))


def scrub(file: Path) -> None:
    """Rewrite a SQLite book and empty its WAL. Both keep the bytes of rows that are gone."""
    unfinished = "The details are erased, but their bytes may remain. Run the command again"
    with explained(unfinished), connect(file) as connection:
        connection.execute("PRAGMA busy_timeout = 10000")
        connection.execute("VACUUM")
        connection.execute("PRAGMA busy_timeout = 50")  # callers wait while a checkpoint does
        for _ in range(_SCRUB_TRIES):
            if not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                return
            time.sleep(0.5)
    raise BusyError(f"{unfinished}: something is still reading the book.")


def _blank_number(tx: Transaction, traces: Traces) -> None:
    """It may also stand in others' rows, such as a booking whose texts the guest asked for."""
    for place, key in traces.numbered:
        table, column = place.split(".")
        blank = f"UPDATE {table} SET {column} = '' WHERE id = :id AND {column} = :number"
        tx.run(blank, id=key, number=traces.number)
        _note(tx, place, str(key), _remainder(str(traces.number)))


def _mask_mentions(tx: Transaction, traces: Traces) -> None:
    mention = traces.mention
    for place, key in traces.mentions:
        table, column = place.split(".")
        for (text,) in tx.rows(f"SELECT {column} FROM {table} WHERE id = :id", id=key):
            masked = (
                _mask_changes(mention, text)
                if column == "changes"
                else mention.sub(FORGOTTEN, text)
            )
            tx.run(f"UPDATE {table} SET {column} = :text WHERE id = :id", id=key, text=masked)
            if table == "bookings":  # so that a form that is still open can't write it back
                tx.run("UPDATE bookings SET version = version + 1 WHERE id = :id", id=key)
            if place == "bookings.name":
                [(folded,)] = tx.rows("SELECT name_key FROM bookings WHERE id = :id", id=key)
                rest = " ".join(word for word in folded.split() if word in masked.lower())
                tx.run("UPDATE bookings SET name_key = :rest WHERE id = :id", id=key, rest=rest)


def _mask_changes(mention: re.Pattern[str], text: str) -> str:
    changes = json.loads(text or "{}")
    for field, values in changes.items():
        mark = "" if field == "phone" else FORGOTTEN
        values[:] = [mention.sub(mark, v) if isinstance(v, str) else v for v in values]
    return json.dumps(changes, ensure_ascii=False) if changes else ""


def _note(tx: Transaction, place: str, key: str, remainder: int) -> None:
    tx.run(
        "INSERT INTO forgotten (place, row_id, remainder) VALUES (:place, :key, :remainder)"
        " ON CONFLICT (place, row_id) DO UPDATE SET remainder = excluded.remainder",
        place=place,
        key=key,
        remainder=remainder,
    )


def _remainder(number: str) -> int:
    """Enough to tell a number from a mistyping of it, and too little to tell whose it is."""
    return int(number) % 97
