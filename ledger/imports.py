"""Bookings in bulk: on their way in, and on their way out."""

import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from ledger.bookings import BOOKINGS, Booking
from ledger.sqlite import SqliteTransaction
from ledger.table import stored
from ledger.transaction import Row, Transaction

ROWS_PER_STATEMENT = 10  # SQLite looks named parameters up one by one, so more is slower
KEYS_PER_QUERY = 100
EXPORT_PAGE = 1000
IMPORT_CACHE_KB, USUAL_CACHE_KB = 128_000, 2000


class Arrival(NamedTuple):
    """A checked booking, with its values as the columns hold them."""

    code: str
    status: str
    day: str
    time: str
    starts: int
    ends: int
    party_size: int
    name: str
    name_key: str
    phone: str
    notes: str
    tables: str
    detail: str  # for its history
    mark: int
    reference: int


class Known(NamedTuple):
    """A booking in the book, as far as an import compares it."""

    id: int
    code: str
    day: str
    time: str
    party_size: int
    name: str
    phone: str
    status: str
    reference: int | None


_OWN_COLUMNS = Arrival._fields[: Arrival._fields.index("detail")]
_KNOWN = """
    SELECT id, code, b.day, time, party_size, name, phone, status,
        (SELECT reference FROM imported WHERE booking_id = b.id)
    FROM bookings AS b WHERE
"""


def with_codes(tx: Transaction, codes: Iterable[str]) -> dict[str, Known]:
    return {row[1]: Known(*row) for row in _among(tx, f"{_KNOWN} code", codes)}


def on_days(tx: Transaction, days: Iterable[str]) -> list[Known]:
    return [Known(*row) for row in _among(tx, f"{_KNOWN} b.day", days) if row[1]]


def marks_on(tx: Transaction, days: Iterable[str]) -> Iterator[Row]:
    """The mark and the booking of each row that was imported for these days."""
    return _among(tx, "SELECT mark, booking_id FROM imported WHERE day", days)


def details(tx: Transaction, booking_id: int) -> list[str]:
    rows = tx.rows("SELECT detail FROM history WHERE booking_id = :id", id=booking_id)
    return [detail for (detail,) in rows]


def latest(tx: Transaction) -> int | None:
    """The last booking that any import made."""
    key: int | None = tx.rows("SELECT max(booking_id) FROM imported")[0][0]
    return key


def packed(batch: list[Arrival]) -> str:
    return json.dumps(batch, ensure_ascii=False, separators=(",", ":"))


def queue(tx: Transaction, batches: list[str]) -> None:
    insert = "INSERT INTO import_batches (bookings) VALUES (:batch)"
    tx.run_many(insert, ({"batch": batch} for batch in batches))


def queued(tx: Transaction) -> int:
    return int(tx.rows("SELECT count(*) FROM import_batches")[0][0])


def set_pace(tx: Transaction, importing: bool) -> None:
    """Set the database up for tables that grow by thousands of rows a second."""
    if isinstance(tx, SqliteTransaction):
        # It takes half the time with its indexes and its statements' undo logs in memory.
        tx.run(f"PRAGMA cache_size = -{IMPORT_CACHE_KB if importing else USUAL_CACHE_KB}")
        tx.run("PRAGMA temp_store = MEMORY")
    else:
        # PostgreSQL would keep a plan that it made while the tables were empty.
        tx.run(f"SET LOCAL enable_seqscan = {'off' if importing else 'on'}")


def take_batch(tx: Transaction) -> list[Arrival]:
    rows = tx.rows(
        "DELETE FROM import_batches WHERE id = (SELECT min(id) FROM import_batches)"
        " RETURNING bookings"
    )
    return [Arrival(*values) for (batch,) in rows for values in json.loads(batch)]


def add(tx: Transaction, arrivals: list[Arrival], source: str, at: int) -> list[int]:
    """Write the bookings with their history and marks, and return their keys."""
    blank = Booking("", date.min, time.min, 0, 0, 0, "", "", source, at)
    usual = {k: v for k, v in stored(blank._asdict()).items() if k not in (*_OWN_COLUMNS, "id")}
    own = [arrival[: len(_OWN_COLUMNS)] for arrival in arrivals]
    keys = dict(_insert(tx, "bookings", _OWN_COLUMNS, own, usual, "RETURNING code, id"))
    events = [(keys[a.code], a.detail) for a in arrivals]
    event = {"at": at, "actor": source, "what": "booked"}
    _insert(tx, "history", ("booking_id", "detail"), events, event)
    marks = [(keys[a.code], a.day, a.mark, a.reference) for a in arrivals]
    _insert(tx, "imported", ("booking_id", "day", "mark", "reference"), marks, {})
    return [keys[arrival.code] for arrival in arrivals]


def every_booking(tx: Transaction) -> Iterator[list[Booking]]:
    """The book in order of time, a page at a time, without holds and blocks."""
    after: dict[str, Any] = {"day": "", "starts": 0, "ends": 0, "id": 0}
    while page := BOOKINGS.where(
        tx,
        "(day, starts, ends, id) > (:day, :starts, :ends, :id)"
        " AND status NOT IN ('held', 'blocked')"
        f" ORDER BY day, starts, ends, id LIMIT {EXPORT_PAGE}",
        **after,
    ):
        yield page
        after = {column: getattr(page[-1], column) for column in after}


def _among(tx: Transaction, select: str, keys: Iterable[str]) -> Iterator[Row]:
    wanted = sorted(keys)
    for start in range(0, len(wanted), KEYS_PER_QUERY):
        some = wanted[start : start + KEYS_PER_QUERY]
        names = _names(len(some))
        values = dict(zip(names, some, strict=True))
        yield from tx.rows(f"{select} IN (:{', :'.join(names)})", **values)


def _insert(
    tx: Transaction,
    table: str,
    columns: tuple[str, ...],
    rows: Sequence[Row],
    shared: dict[str, Any],
    ending: str = "",
) -> list[Any]:
    """Many rows to a statement, since PostgreSQL takes a round trip for each statement."""
    returned = []
    start = f"INSERT INTO {table} ({', '.join((*columns, *shared))}) VALUES"
    for at in range(0, len(rows), ROWS_PER_STATEMENT):
        some = rows[at : at + ROWS_PER_STATEMENT]
        values = dict(zip(_names(len(some) * len(columns)), chain(*some), strict=True))
        sql = f"{start} {_places(len(some), len(columns), tuple(shared))} {ending}"
        returned += tx.rows(sql, **values, **shared)
    return returned


@lru_cache(maxsize=256)
def _names(count: int) -> tuple[str, ...]:
    return tuple(f"v{index}" for index in range(count))


@lru_cache(maxsize=256)
def _places(rows: int, width: int, shared: tuple[str, ...]) -> str:
    names = _names(rows * width)
    each = (names[at : at + width] + shared for at in range(0, len(names), width))
    return ", ".join(f"(:{', :'.join(row)})" for row in each)
