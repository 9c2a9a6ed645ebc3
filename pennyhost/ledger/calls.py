"""Calls: the working state of each while it lasts, and its outcome afterwards."""

from datetime import date, time

from pennyhost.ledger.safekeeping.erasure import FORGOTTEN
from pennyhost.ledger.table import split_names, stored
from pennyhost.ledger.transaction import Transaction


def load(tx: Transaction, call_id: str) -> tuple[str, str, str | None] | None:
    """The caller's number and language, and the call's state, which is None once it has ended."""
    rows = tx.rows("SELECT caller, language, state FROM calls WHERE id = :id", id=call_id)
    return rows[0] if rows else None


def save(
    tx: Transaction,
    call_id: str,
    caller: str,
    state: str,
    now: int,
    *,
    withheld: bool = False,
    language: str = "",
) -> None:
    tx.run(
        """
        INSERT INTO calls (id, caller, withheld, started_at, state, language)
        VALUES (:id, :caller, :withheld, :now, :state, :language)
        ON CONFLICT (id) DO UPDATE
        SET caller = excluded.caller, state = excluded.state, language = excluded.language
        """,
        id=call_id,
        caller=caller,
        withheld=int(withheld),
        state=state,
        language=language,
        now=now,
    )


def end(tx: Transaction, call_id: str, outcome: str, now: int) -> None:
    tx.run(
        "UPDATE calls SET ended_at = :now, state = NULL, outcome = :outcome WHERE id = :id",
        id=call_id,
        outcome=outcome,
        now=now,
    )


def keep_summary(tx: Transaction, call_id: str, summary: str) -> None:
    """A report that arrives late must not bring back a guest who has been forgotten."""
    tx.run(
        "UPDATE calls SET summary = :summary WHERE id = :id AND summary <> :forgotten",
        id=call_id,
        summary=summary,
        forgotten=FORGOTTEN,
    )


def still_open(tx: Transaction, started_before: int, most: int) -> list[str]:
    rows = tx.rows(
        "SELECT id FROM calls WHERE ended_at IS NULL AND started_at < :before LIMIT :most",
        before=started_before,
        most=most,
    )
    return [call_id for (call_id,) in rows]


def add_seen(tx: Transaction, call_id: str, bits: int) -> None:
    tx.run(
        "UPDATE calls SET seen = seen | :bits WHERE id = :id AND (seen | :bits) <> seen",
        id=call_id,
        bits=int(bits),
    )


def latest_seen(tx: Transaction, most: int) -> list[int]:
    rows = tx.rows(
        "SELECT seen FROM calls WHERE seen <> 0 AND ended_at IS NOT NULL"
        " ORDER BY started_at DESC LIMIT :most",
        most=most,
    )
    return [seen for (seen,) in rows]


def was_withheld(tx: Transaction, call_id: str | None) -> bool:
    return bool(tx.rows("SELECT 1 FROM calls WHERE id = :id AND withheld = 1", id=call_id))


def withheld_tables(tx: Transaction, day: date, now: int, but: int) -> int:
    """How many tables withheld callers have booked or hold that day, apart from one booking's."""
    rows = tx.rows(
        """
        SELECT b.tables FROM bookings AS b JOIN calls AS c ON c.id = b.call_id
        WHERE b.day = :day AND c.withheld = 1 AND b.id <> :but AND b.replaces IS NULL
          AND (b.status IN ('booked', 'seated') OR b.expires > :now)
        """,
        day=day.isoformat(),
        now=now,
        but=but,
    )
    return sum(len(split_names(tables)) or 1 for (tables,) in rows)


def add_turnaway(tx: Transaction, call_id: str, day: date, moment: time, party_size: int) -> None:
    tx.run(
        """
        INSERT INTO turnaways (day, time, call_id, party_size)
        VALUES (:day, :time, :call_id, :party_size) ON CONFLICT DO NOTHING
        """,
        **stored({"day": day, "time": moment, "call_id": call_id, "party_size": party_size}),
    )
