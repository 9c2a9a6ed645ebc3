"""Numbered migrations, which only go forward."""

import re
from pathlib import Path

from ledger.transaction import LedgerError, Transaction

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))


def migrate(tx: Transaction, serial: str) -> None:
    """Bring the book up to date. It all happens in the caller's transaction, or not at all."""
    tx.run("CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)")
    [(version,)] = tx.rows("SELECT count(*) FROM migrations")
    if version > len(MIGRATIONS):
        raise LedgerError(
            f"This book was written by a newer Penny (format {version}; "
            f"this one reads up to {len(MIGRATIONS)}). Upgrade Penny to open it."
        )
    for number, file in enumerate(MIGRATIONS[version:], start=version + 1):
        script = re.sub(r"--.*", "", file.read_text(encoding="utf-8")).replace("{serial}", serial)
        for statement in filter(str.strip, script.split(";")):
            tx.run(statement)
        tx.run("INSERT INTO migrations (version) VALUES (:number)", number=number)
