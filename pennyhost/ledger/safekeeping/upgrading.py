"""Migrates a SQLite book, but never under an older Penny, who would go on in the old format."""

from functools import partial
from pathlib import Path

from pennyhost.ledger.engines.files import alone_with, connect, copy_out, explained
from pennyhost.ledger.engines.sqlite import SqliteTransaction
from pennyhost.ledger.engines.watch import in_use
from pennyhost.ledger.migrate import is_current, migrate, version
from pennyhost.ledger.safekeeping.backup import Backups
from pennyhost.ledger.transaction import BusyError


def upgrade(book: Path, backups: Backups) -> None:
    with explained(f"The book at {book} can't be opened"), in_use(book):
        if not _is_behind(book, if_busy=True):
            return
        with backups.turn():  # new servers that start together wait here, with the book shut
            if _is_behind(book, if_busy=False):
                _migrate_alone(book, backups)


def _is_behind(book: Path, *, if_busy: bool) -> bool:
    try:
        with connect(book) as connection:
            tx = SqliteTransaction(connection)
            return bool(version(tx)) and not is_current(tx)
    except BusyError:
        return if_busy


def _migrate_alone(book: Path, backups: Backups) -> None:
    try:
        with alone_with(book) as connection, connection:
            backups.write(partial(copy_out, connection), backups.fresh_name("before-upgrade"))
            connection.execute("BEGIN")
            migrate(SqliteTransaction(connection))
    except BusyError:
        raise BusyError(
            f"An older Penny has {book} open. Stop her, and this one will upgrade the book."
        ) from None
