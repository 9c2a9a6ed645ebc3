"""The book in one SQLite file."""

import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from pennyhost.ledger.engines.files import copy_out, explained
from pennyhost.ledger.engines.watch import LostError, Watch, in_use
from pennyhost.ledger.transaction import BusyError, LedgerError, Row, Transaction, Values

LOCK_WAIT_SECONDS = 0.2
IDLE_READERS = 4
PAGE_SIZE = 2048  # a commit writes a page for each index that it touches


class SqliteTransaction:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def rows(self, sql: str, /, **values: Any) -> list[Row]:
        try:
            return self._connection.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise _failure(error) from error

    def many_rows(self, sql: str, width: int, /, **values: Any) -> list[list[Any]]:
        """As one row, since the driver gives way to other threads at each that it reads."""
        names = ", ".join(f"c{number}" for number in range(width))
        packed = f"WITH found({names}) AS ({sql}) SELECT json_group_array(json_array({names}))"
        return msgspec.json.decode(self.rows(f"{packed} FROM found", **values)[0][0], type=list)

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

    def run_script(self, script: str, /) -> None:
        statement = ""  # `executescript` would commit
        for piece in script.replace("{serial}", "INTEGER PRIMARY KEY AUTOINCREMENT").split(";"):
            if sqlite3.complete_statement(statement := f"{statement}{piece};"):
                self.run(statement)
                statement = ""
        self.run(statement)

    def take_time(self) -> None:
        """SQLite never takes a lock away."""

    def refuse_older_servers(self) -> None:
        """A file is migrated before it is opened for use, with every other process kept out."""

    def place(self) -> str:
        return "file"


def _failure(error: sqlite3.Error) -> LedgerError:
    busy = getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")
    return (BusyError if busy else LedgerError)(f"SQLite: {error}")


class Sqlite:
    def __init__(self, path: Path, rescue: Callable[[sqlite3.Connection], None]) -> None:
        """`rescue` is given the last connection to a book whose files have gone."""
        self.path = path
        self._writers: list[sqlite3.Connection] = []
        self._readers: list[sqlite3.Connection] = []
        self._closed = False
        self._watch: Watch | None = None
        self._rescue = rescue
        self._rescuing: threading.Thread | None = None
        self._lock = threading.Lock()
        with explained(f"The book can't be kept at {path}"), ExitStack() as held:
            held.enter_context(in_use(path))
            if not path.exists():
                # SQLite gives the file's permissions to its WAL too.
                path.touch(mode=0o600)
            self._held = held.pop_all()

    def writing(self) -> AbstractContextManager[Transaction]:
        return self._transaction(self._writers, "BEGIN IMMEDIATE")

    def reading(self) -> AbstractContextManager[Transaction]:
        return self._transaction(self._readers, "BEGIN")

    def copy_into(self, file: Path) -> None:
        self._check()
        with closing(self._connect()) as connection:
            copy_out(connection, file)
        self._check()

    def close(self) -> None:
        if self._watch:
            with suppress(LedgerError):
                self._check()  # the last chance of a rescue
        if self._rescuing:
            self._rescuing.join()
        with self._lock:
            self._closed = True
            for idle in (self._readers, self._writers):
                while idle:
                    idle.pop().close()
        self._held.close()
        self._watch = None

    @contextmanager
    def _transaction(self, idle: list[sqlite3.Connection], begin: str) -> Iterator[Transaction]:
        connection = None
        try:
            self._check()
            connection = self._borrow(idle)
            with connection:
                connection.execute(begin)
                yield SqliteTransaction(connection)
            if idle is self._writers:
                self._check()  # nobody hears of a commit to a file that has just gone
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
                self._give_back(idle, connection)

    def _check(self) -> None:
        try:
            (self._watch or self._start_watching()).check()
            if self._rescuing and not self._rescuing.is_alive():
                self._rescuing = None  # the files are back, and may go again
        except OSError as error:
            raise LedgerError(
                f"The book at {self.path} can't be reached: {error.strerror}"
            ) from None
        except LostError:
            with self._lock:
                if not self._rescuing:
                    self._rescuing = threading.Thread(target=self._rescue, args=[self._first])
                    self._rescuing.start()
            raise

    def _start_watching(self) -> Watch:
        with self._lock, ExitStack() as held:
            if self._closed:
                raise LedgerError("The book is closed.")
            if not self._watch:
                # While it is open, SQLite keeps the same files, and a deleted book can be read.
                self._first = held.enter_context(closing(self._connect()))
                self._first.execute("SELECT count(*) FROM sqlite_master").fetchall()
                self._watch = Watch(self.path)
                self._held.push(held.pop_all())
            return self._watch

    def _borrow(self, idle: list[sqlite3.Connection]) -> sqlite3.Connection:
        try:
            return idle.pop()
        except IndexError:
            return self._connect()

    def _give_back(self, idle: list[sqlite3.Connection], connection: sqlite3.Connection) -> None:
        with self._lock:
            if self._closed or len(idle) >= IDLE_READERS:
                connection.close()  # merely dropped, it would keep its lock until collected
            else:
                idle.append(connection)

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            f"{self.path.absolute().as_uri()}?mode=rw",
            uri=True,
            timeout=LOCK_WAIT_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )
        connection.executescript(
            f"""
            PRAGMA page_size = {PAGE_SIZE};
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = FULL;  -- a commit is on the disk before a caller hears of it
            PRAGMA foreign_keys = ON;
            PRAGMA journal_size_limit = 8388608;
            """
        )
        return connection
