"""Opens the book's database, and is the only way in."""

import logging
import sqlite3
import time
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pennyhost.ledger.engines.files import copy_out, keep_private, with_journals
from pennyhost.ledger.engines.sqlite import Sqlite
from pennyhost.ledger.engines.writer import Writer
from pennyhost.ledger.migrate import is_current, migrate, version
from pennyhost.ledger.safekeeping import catching_up, upkeep
from pennyhost.ledger.safekeeping.backup import Backups
from pennyhost.ledger.safekeeping.upgrading import upgrade
from pennyhost.ledger.transaction import BusyError, Engine, LedgerError, Transaction

if TYPE_CHECKING:
    from pennyhost.ledger.engines.postgres import Postgres

START_UP_PATIENCE_SECONDS = 30
log = logging.getLogger("penny")


class Ledger:
    def __init__(self, database: Path | str, backup_dir: Path, *, new: bool = False) -> None:
        """Open a SQLite file or a PostgreSQL URL. Only a book that is behind needs the lock.

        Where there is no book, one is started, but beside an earlier one's backups only if `new`.
        """
        self.backups, self._new = Backups(database, backup_dir), new
        if isinstance(database, Path) and database.exists():
            upgrade(database, self.backups)
        elif isinstance(database, Path) and not new:
            self.backups.refuse_an_empty_book()
        self._backed_up = catching_up.ids_backed_up(self.backups)
        self.engine = open_engine(database, self.backups)
        self.writer = Writer(self.engine)
        try:
            ready = self._is_ready()
            if isinstance(database, Path):
                keep_private(*with_journals(database))
            if not ready:
                self.writer.submit(self._make_ready, START_UP_PATIENCE_SECONDS).result()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.writer.close()
        self.engine.close()

    def _is_ready(self) -> bool:
        # Even a read waits while another process is setting up, or recovering, a SQLite file.
        deadline = time.monotonic() + START_UP_PATIENCE_SECONDS
        while True:
            try:
                with self.engine.reading() as tx:
                    settled = is_current(tx) and upkeep.place(tx)
                    return bool(settled) and not catching_up.has_gone_back(tx, self._backed_up)
            except BusyError:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _make_ready(self, tx: Transaction) -> None:
        """Another server may have had the lock first, and done all of this."""
        tx.take_time()
        if not (was_there := version(tx)) and not self._new:
            self.backups.refuse_an_empty_book()
        if not is_current(tx):
            if was_there:
                tx.refuse_older_servers()
                self.backups.make(self.engine.copy_into, "before-upgrade")
            migrate(tx)
        if not was_there and self.backups.listed():
            catching_up.start_afresh(tx, self.backups)
        elif catching_up.has_gone_back(tx, self._backed_up):  # and not by `penny restore`
            with self.backups.turn("This book is a restored copy, and was not opened"):
                catching_up.catch_up(tx, self.backups, int(time.time()))
            log.warning("The book has gone back to an earlier copy, and is treated as restored.")
        upkeep.take_place(tx, tx.place())


def open_engine(database: Path | str, backups: Backups) -> Engine:
    """The database as it is, whatever its format."""
    if isinstance(database, Path):
        return Sqlite(database, partial(_rescue, backups))
    return open_postgres(database)


def _rescue(backups: Backups, last: sqlite3.Connection) -> None:
    try:
        kept = backups.make(partial(copy_out, last), "rescued")
        log.error("The book's files are gone or replaced. What they held is kept as %s", kept)
    except LedgerError as error:
        log.error("The book's files are gone or replaced, and could not be rescued. %s", error)


def open_postgres(url: str) -> "Postgres":
    try:
        from pennyhost.ledger.engines.postgres import Postgres
    except ImportError:
        raise LedgerError(
            "PostgreSQL needs Penny's postgres extra. In Penny's folder, run: "
            "pip install '.[postgres]'"
        ) from None
    return Postgres(url)


def take_pulse(tx: Transaction) -> None:
    """A real write, because a locked, full or read-only database still answers reads."""
    tx.run("UPDATE pulse SET beats = beats + 1")
