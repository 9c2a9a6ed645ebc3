"""Opens the book's database, and is the only way in."""

import time
from pathlib import Path
from typing import TYPE_CHECKING

from ledger.backup import back_up
from ledger.files import keep_private, with_journals
from ledger.migrate import is_current, migrate, version
from ledger.sqlite import Sqlite
from ledger.transaction import BusyError, Engine, LedgerError, Transaction
from ledger.writer import Writer

if TYPE_CHECKING:
    from ledger.postgres import Postgres

START_UP_PATIENCE_SECONDS = 30


class Ledger:
    def __init__(self, database: Path | str, backup_dir: Path) -> None:
        """Open a SQLite file or a PostgreSQL URL. Only a book that is behind needs the lock."""
        self._file = database if isinstance(database, Path) else None
        self._backup_dir = backup_dir
        self.engine: Engine = Sqlite(self._file) if self._file else open_postgres(str(database))
        self.writer = Writer(self.engine)
        try:
            current = self._is_current()
            if self._file:
                keep_private(*with_journals(self._file))
            if not current:
                self.writer.submit(self._upgrade, START_UP_PATIENCE_SECONDS).result()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.writer.close()
        self.engine.close()

    def _is_current(self) -> bool:
        # Even a read waits while another process is setting up, or recovering, a SQLite file.
        deadline = time.monotonic() + START_UP_PATIENCE_SECONDS
        while True:
            try:
                with self.engine.reading() as tx:
                    return is_current(tx)
            except BusyError:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _upgrade(self, tx: Transaction) -> None:
        if is_current(tx):  # another server had the lock first
            return
        if self._file and version(tx):
            back_up(self._file, self._backup_dir, "before-upgrade")
        migrate(tx, self.engine.serial)


def open_postgres(url: str) -> "Postgres":
    try:
        from ledger.postgres import Postgres
    except ImportError:
        raise LedgerError(
            "PostgreSQL needs Penny's postgres extra. In Penny's folder, run: "
            "pip install '.[postgres]'"
        ) from None
    return Postgres(url)


def take_pulse(tx: Transaction) -> None:
    """A real write, because a locked, full or read-only database still answers reads."""
    tx.run("UPDATE pulse SET beats = beats + 1")
