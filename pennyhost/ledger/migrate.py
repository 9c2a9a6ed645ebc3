"""Numbered migrations, which only go forward."""

from pathlib import Path

from pennyhost.ledger import call_upgrade
from pennyhost.ledger.engines.sqlite import SqliteTransaction
from pennyhost.ledger.safekeeping import ids
from pennyhost.ledger.transaction import LedgerError, Transaction

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
_IN_EVERY_BOOK = {"migrations", "bookings", "pulse"}


def tables(tx: Transaction) -> list[str]:
    if isinstance(tx, SqliteTransaction):
        query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
    else:
        query = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
    return sorted(name for (name,) in tx.rows(query))


def version(tx: Transaction) -> int:
    """How many migrations the book has had. What this Penny must not touch is refused."""
    if not (found := tables(tx)):
        return 0
    if not _IN_EVERY_BOOK.issubset(found):
        raise LedgerError(
            f"This database is not a Penny book: it holds other tables, such as {found[0]}."
        )
    [(count,)] = tx.rows("SELECT count(*) FROM migrations")
    if count > len(MIGRATIONS):
        raise LedgerError(
            f"This book was written by a newer Penny (format {count}; "
            f"this one reads up to {len(MIGRATIONS)}). Upgrade Penny to open it."
        )
    return int(count)


def is_current(tx: Transaction) -> bool:
    return version(tx) == len(MIGRATIONS)


def migrate(tx: Transaction, up_to: int | None = None) -> None:
    """Bring the book up to date. It all happens in the caller's transaction, or not at all."""
    if not (done := version(tx)):
        tx.run("CREATE TABLE migrations (version INTEGER PRIMARY KEY)")
    if done == 1 and isinstance(tx, SqliteTransaction):
        ids.stop_reusing(tx)
    if done == 1:
        call_upgrade.upgrade(tx)
    for number, file in enumerate(MIGRATIONS[done:up_to], start=done + 1):
        tx.run_script(file.read_text(encoding="utf-8"))
        tx.run("INSERT INTO migrations (version) VALUES (:number)", number=number)
