"""Bookings in bulk: on their way in, on their way back, and on their way out."""

from collections.abc import Iterable, Iterator
from datetime import date, time
from hashlib import blake2b
from itertools import combinations, pairwise
from typing import Any, NamedTuple

from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.ledger.engines.sqlite import SqliteTransaction
from pennyhost.ledger.table import Record, Table
from pennyhost.ledger.transaction import Transaction

KEYS_PER_QUERY = 100
EXPORT_PAGE = 1000
MOST_WITH_ONE_NUMBER = 3  # as when a booking is cancelled and made again
SHORTEST_CONFIRMATION = 6  # a shorter one is too easy to guess
LONGEST_PUNCTUATED = 16
BOOK_WARNINGS = "('misfit', 'duplicate')"  # inbox items that no person wrote


class Import(NamedTuple):
    name: str
    digest: str
    at: int
    saved: bool = False
    added: int = 0
    updated: int = 0
    taken_back_at: int | None = None
    kept: int = 0
    id: int = 0


class Batch(NamedTuple):
    import_id: int
    bookings: str  # JSON
    id: int = 0


class Origin(NamedTuple):
    """A row of `imported`: what a booking was in its file."""

    booking_id: int
    day: date
    mark: int
    reference: int
    import_id: int
    version: int
    confirmation: str | None


class Replaced(NamedTuple):
    """A booking as it was before an import updated it."""

    import_id: int
    booking_id: int
    day: date
    time: time
    party_size: int
    name: str
    phone: str
    status: str
    tables: tuple[str, ...]
    notes: str
    area: str
    language: str
    wait_id: int | None = None
    id: int = 0


IMPORTS = Table("imports", Import)
BATCHES = Table("import_batches", Batch)
ORIGINS = Table("imported", Origin)
REPLACED = Table("import_updates", Replaced)


def hashed(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)


def reference(code: str) -> int:
    return hashed(code.upper()) if code else 0


# What the book has already


def with_confirmation(tx: Transaction, letters_and_digits: str) -> list[Booking]:
    """The bookings, of any status or date, that came in with this number from an old system.

    A code that many share, such as ONLINE, proves nothing, and so finds none.
    """
    number, most = letters_and_digits.upper(), MOST_WITH_ONE_NUMBER
    if len(number) < SHORTEST_CONFIRMATION:
        return []
    found = ORIGINS.where(tx, f"confirmation = :number LIMIT {most + 1}", number=number)
    if ORIGINS.first(tx, "import_id = 0"):
        hashes = map(reference, _punctuated(number))
        of_format_1 = f"AND reference <> 0 AND confirmation IS NULL LIMIT {most + 1}"
        found += having(tx, ORIGINS, "reference", hashes, of_format_1)
    keys = [origin.booking_id for origin in found]
    remembered = "AND name_key <> '' ORDER BY id"  # a hash outlasts a forgotten guest
    return having(tx, BOOKINGS, "id", keys, remembered) if len(keys) <= most else []


def _punctuated(number: str) -> Iterator[str]:
    """Format 1 kept only a hash of the number as it was written, so the usual ways are tried."""
    yield from (number, f"#{number}")
    gaps = range(1, len(number)) if len(number) <= LONGEST_PUNCTUATED else ()
    for cuts in (*combinations(gaps, 1), *combinations(gaps, 2)):
        parts = [number[start:end] for start, end in pairwise((0, *cuts, len(number)))]
        yield from (mark.join(parts) for mark in "- ./_")


def having(
    tx: Transaction, table: Table[Record], column: str, keys: Iterable[str | int], also: str = ""
) -> list[Record]:
    """The rows whose `column` is any of `keys`."""
    return [
        row
        for among, values in _among(keys)
        for row in table.where(tx, f"{column} {among} {also}", **values)
    ]


def on_day(tx: Transaction, day: date) -> list[Booking]:
    return BOOKINGS.where(tx, "day = :day AND code IS NOT NULL ORDER BY id", day=day)


def origins_on(tx: Transaction, day: date) -> list[Origin]:
    """Of the rows that were imported for that day, wherever their bookings are now."""
    return ORIGINS.where(tx, "day = :day ORDER BY booking_id", day=day)


def with_references(tx: Transaction, references: Iterable[int]) -> list[Origin]:
    return having(tx, ORIGINS, "reference", references, "AND reference <> 0 ORDER BY booking_id")


def updated_since(tx: Transaction, digest: str) -> set[int]:
    """If this very file has been imported before, the bookings that later files have updated."""
    rows = tx.rows(
        """
        SELECT booking_id FROM import_updates WHERE import_id > (
            SELECT max(id) FROM imports
            WHERE saved = 1 AND digest = :digest AND taken_back_at IS NULL
        )
        """,
        digest=digest,
    )
    return {key for (key,) in rows}


def latest(tx: Transaction) -> int:
    """The last import that was saved. Those of format 1 are all 0."""
    return int(tx.rows("SELECT max(id) FROM imports WHERE saved = 1")[0][0] or 0)


def recent(tx: Transaction, most: int) -> list[Import]:
    return IMPORTS.where(tx, f"saved = 1 ORDER BY id DESC LIMIT {most}")


# The queue. An import is saved only while the queue is empty, so the queue is the latest one's.


def queued(tx: Transaction, import_id: int | None = None) -> int:
    count = "SELECT count(*) FROM import_batches WHERE import_id = :id"
    return int(tx.rows(count, id=import_id or latest(tx))[0][0])


def any_underway(tx: Transaction) -> bool:
    sources = ("uploads", "import_batches", "imports WHERE saved = 0")
    return any(tx.rows(f"SELECT 1 FROM {source} LIMIT 1") for source in sources)


def next_batch(tx: Transaction) -> Batch | None:
    return BATCHES.first(tx, "import_id = :id ORDER BY id", id=latest(tx))


def discard_a_piece(tx: Transaction, before: int = 0, number: int = 0) -> bool:
    """Of the unsaved imports that began before then or have that number, if any piece is left."""
    stale = "FROM imports WHERE saved = 0 AND (at < :before OR id = :id)"
    piece = f"SELECT id FROM import_batches WHERE import_id IN (SELECT id {stale}) LIMIT 1"
    deletions = (f"DELETE FROM import_batches WHERE id = ({piece})", f"DELETE {stale}")
    return any(tx.run(delete, before=before, id=number) for delete in deletions)


# Writing


def expect_growth(tx: Transaction) -> None:
    """PostgreSQL would keep a plan that it made while the tables were empty."""
    if not isinstance(tx, SqliteTransaction):
        tx.run("SET LOCAL enable_seqscan = off")


def ids_of(tx: Transaction, codes: Iterable[str]) -> dict[str, int]:
    return {
        code: key
        for among, values in _among(codes)
        for code, key in tx.rows(f"SELECT code, id FROM bookings WHERE code {among}", **values)
    }


def count_in(tx: Transaction, import_id: int, added: int, updated: int) -> None:
    update = "UPDATE imports SET added = added + :added, updated = updated + :updated"
    tx.run(f"{update} WHERE id = :id", id=import_id, added=added, updated=updated)


def left_at(tx: Transaction, booking: Booking) -> None:
    """Whatever has changed the booking so far was an import."""
    update = "UPDATE imported SET version = :version WHERE booking_id = :id"
    tx.run(update, id=booking.id, version=booking.version)


def waits_ended_by(tx: Transaction, booking_id: int) -> set[int]:
    return {
        key for (key,) in tx.rows("SELECT id FROM waitlist WHERE booking_id = :id", id=booking_id)
    }


# Taking back

# As the import left it, and no later file has updated it.
_AS_LEFT = """
    b.version = i.version AND b.text_to = '' AND NOT EXISTS (
        SELECT 1 FROM import_updates WHERE booking_id = b.id AND import_id > :id
    )
"""
_ADDED = f"""
    SELECT b.id, CASE WHEN {_AS_LEFT}
        AND NOT EXISTS (SELECT 1 FROM outbox WHERE booking_id = b.id)
        AND NOT EXISTS (SELECT 1 FROM inbox WHERE booking_id = b.id AND kind NOT IN {BOOK_WARNINGS})
        THEN 1 ELSE 0 END
    FROM imported AS i JOIN bookings AS b ON b.id = i.booking_id
    WHERE i.import_id = :id AND i.booking_id > :after ORDER BY i.booking_id LIMIT :most
"""
_UPDATED = f"""
    SELECT b.id, CASE WHEN {_AS_LEFT} THEN 1 ELSE 0 END
    FROM import_updates AS u
    JOIN imported AS i ON i.booking_id = u.booking_id JOIN bookings AS b ON b.id = u.booking_id
    WHERE u.import_id = :id AND u.booking_id > :after ORDER BY u.booking_id LIMIT :most
"""


def written_by(
    tx: Transaction, import_id: int, after: int, most: int, *, updated: bool
) -> dict[int, bool]:
    """The next bookings that an import added, or updated, each with whether it is unchanged."""
    rows = tx.rows(_UPDATED if updated else _ADDED, id=import_id, after=after, most=most)
    return {key: bool(unchanged) for key, unchanged in rows}


def replaced(tx: Transaction, import_id: int, booking_id: int) -> Replaced:
    condition = "import_id = :number AND booking_id = :id"
    [was] = REPLACED.where(tx, condition, number=import_id, id=booking_id)
    return was


def remove(tx: Transaction, keys: list[int]) -> None:
    """Delete bookings as if they had never been."""
    for among, values in _among(keys):
        tx.run(f"DELETE FROM bookings WHERE expires IS NOT NULL AND replaces {among}", **values)
        for table in ("inbox", "history"):
            tx.run(f"DELETE FROM {table} WHERE booking_id {among}", **values)
        tx.run(f"DELETE FROM bookings WHERE id {among}", **values)


def forget(tx: Transaction, keys: Iterable[int], number: str) -> None:
    """Erase what imports hold of a guest's bookings and number. Only hashes stay."""
    for among, values in _among(keys):
        tx.run(f"UPDATE imported SET confirmation = NULL WHERE booking_id {among}", **values)
        tx.run(f"DELETE FROM import_updates WHERE booking_id {among}", **values)
    tx.run("DELETE FROM import_updates WHERE phone = :number", number=number)
    # Files that are on their way in can't be searched, and can be sent again.
    tx.run("DELETE FROM uploads")
    tx.run("DELETE FROM import_batches WHERE import_id IN (SELECT id FROM imports WHERE saved = 0)")
    tx.run("DELETE FROM imports WHERE saved = 0")


def every_booking(tx: Transaction, first: date, last: date) -> Iterator[list[Booking]]:
    """The book in order of time, a page at a time, without holds and blocks."""
    after: dict[str, Any] = {"day": first, "starts": -(2**62), "ends": 0, "id": 0}
    while page := BOOKINGS.where(
        tx,
        "(day, starts, ends, id) > (:day, :starts, :ends, :id) AND day <= :last"
        " AND status NOT IN ('held', 'blocked')"
        f" ORDER BY day, starts, ends, id LIMIT {EXPORT_PAGE}",
        last=last,
        **after,
    ):
        yield page
        after = {column: getattr(page[-1], column) for column in after}


def _among(keys: Iterable[str | int]) -> Iterator[tuple[str, dict[str, Any]]]:
    wanted = sorted(set(keys))
    for start in range(0, len(wanted), KEYS_PER_QUERY):
        values = {f"v{n}": key for n, key in enumerate(wanted[start : start + KEYS_PER_QUERY])}
        yield f"IN (:{', :'.join(values)})", values
