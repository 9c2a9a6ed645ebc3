"""The book in one SQLite file."""

import sqlite3
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from ledger.transaction import BusyError, LedgerError, Row, Transaction, Values

LOCK_WAIT_SECONDS = 0.2
IDLE_READERS = 4


class SqliteTransaction:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def rows(self, sql: str, /, **values: Any) -> list[Row]:
        try:
            return self._connection.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise _failure(error) from error

    def run(self, sql: str, /, **values: Any) -> int:
        try:
            return self._connection.execute(sql, values).rowcount
        except sqlite3.Error as error:
            raise _failure(error) from error

    def run_many(self, sql: str, each: Iterable[Values], /) -> None:
        try:
            self._connection.executemany(sql, each)
        except sqlite3.Error as error:
            raise _failure(error) from error


def _failure(error: sqlite3.Error) -> LedgerError:
    busy = getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")
    return (BusyError if busy else LedgerError)(f"SQLite: {error}")


class Sqlite:
    serial = "INTEGER PRIMARY KEY"

    def __init__(self, path: Path) -> None:
        self.path = path
        self._writers: deque[sqlite3.Connection] = deque()
        self._readers: deque[sqlite3.Connection] = deque(maxlen=IDLE_READERS)
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not path.exists():
                # SQLite gives the file's permissions to its WAL too.
                path.touch(mode=0o600)
        except OSError as error:
            raise LedgerError(f"The book can't be kept at {path}: {error.strerror}") from None

    def writing(self) -> AbstractContextManager[Transaction]:
        return self._transaction(self._writers, "BEGIN IMMEDIATE")

    def reading(self) -> AbstractContextManager[Transaction]:
        return self._transaction(self._readers, "BEGIN")

    def close(self) -> None:
        for idle in (self._readers, self._writers):
            while idle:
                idle.pop().close()

    @contextmanager
    def _transaction(self, idle: deque[sqlite3.Connection], begin: str) -> Iterator[Transaction]:
        connection = None
        try:
            connection = self._borrow(idle)
            with connection:
                connection.execute(begin)
                yield SqliteTransaction(connection)
        except (sqlite3.Error, LedgerError) as error:
            # A fresh connection is how Penny recovers once a disk or a permission is mended.
            if connection:
                connection.close()
                connection = None
            if isinstance(error, LedgerError):
                raise
            raise _failure(error) from error
        finally:
            if connection:
                idle.append(connection)

    def _borrow(self, idle: deque[sqlite3.Connection]) -> sqlite3.Connection:
        try:
            return idle.pop()
        except IndexError:
            connection = sqlite3.connect(
                f"{self.path.absolute().as_uri()}?mode=rw",
                uri=True,
                timeout=LOCK_WAIT_SECONDS,
                isolation_level=None,
                check_same_thread=False,
            )
        connection.executescript(
            """
            PRAGMA page_size = 2048;  -- a commit writes a page for each index that it touches
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = FULL;  -- a commit is on the disk before a caller hears of it
            PRAGMA foreign_keys = ON;
            PRAGMA journal_size_limit = 8388608;
            """
        )
        return connection
