"""The book in one PostgreSQL schema, which any number of servers share."""

import logging
import re
import selectors
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import psycopg
from psycopg import Connection, RawCursor, pq
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import ConnectionPool, PoolTimeout

from pennyhost.ledger import migrate
from pennyhost.ledger.engines.postgres_sql import ADAPTERS, translate, translate_script
from pennyhost.ledger.safekeeping.dumping import dump
from pennyhost.ledger.transaction import BusyError, LedgerError, Row, Values

READERS = 4
REACH_SECONDS = 1.5
HURRIED_REACH_SECONDS = 0.3
LOCK_WAIT_SECONDS = 0.2
FROZEN_SECONDS = 5
_WRITING, _SERVING = int.from_bytes(b"Penn"), int.from_bytes(b"Pens")  # advisory locks
_SCHEMA = "(SELECT oid::int FROM pg_namespace WHERE nspname = current_schema())"
# A table that is dropped and made again, as by pg_restore, gets another number.
_PLACE = "SELECT to_regclass('migrations')::oid"

# A connection is named "penny FORMAT SCHEMA". The first release's are just "penny".
_OTHER_RELEASES = f"""
    SELECT 1 FROM pg_stat_activity
    WHERE datname = current_database() AND application_name <> current_setting('application_name')
        AND (application_name LIKE 'penny % ' || {_SCHEMA}
            OR (application_name = 'penny' AND usename = session_user))
"""

# One round trip. READ COMMITTED, so that what is read after the lock includes the last holder's
# commit. The lock is the schema's own, so restaurants that share a database never wait on another.
_BEGIN_WRITING = f"""
    BEGIN ISOLATION LEVEL READ COMMITTED;
    SET LOCAL synchronous_commit = on;
    SET LOCAL idle_in_transaction_session_timeout = '{FROZEN_SECONDS}s';
    SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s';
    SELECT pg_advisory_xact_lock({_WRITING}, {_SCHEMA});
    SET LOCAL lock_timeout = '{FROZEN_SECONDS}s';
    {_PLACE}
"""
_BEGIN_READING = f"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; {_PLACE}"
# The URL may override these. They notice a machine that has vanished without closing its socket.
_DEFAULTS = {
    "connect_timeout": 2,
    "keepalives_idle": 2,
    "keepalives_interval": 1,
    "tcp_user_timeout": FROZEN_SECONDS * 1000,
}

# The pool warns of every failed attempt. Penny reports the failure once, where it matters.
logging.getLogger("psycopg.pool").setLevel(logging.ERROR)


class PostgresTransaction:
    def __init__(self, connection: Connection[Row]) -> None:
        self.cursor = RawCursor(connection)

    def rows(self, sql: str, /, **values: Any) -> list[Row]:
        self.run(sql, **values)
        return self.cursor.fetchall() if self.cursor.rownumber is not None else []

    def many_rows(self, sql: str, width: int, /, **values: Any) -> list[Row]:
        return self.rows(sql, **values)

    def run(self, sql: str, /, **values: Any) -> int:
        return self._execute(*translate(sql, values))

    def run_many(self, sql: str, each: Iterable[Values], /) -> None:
        # Not a pipeline: PostgreSQL never times out a client that freezes halfway through one.
        for values in each:
            self.run(sql, **values)

    def run_script(self, script: str, /) -> None:
        self._execute(translate_script(script))

    def place(self) -> str:
        return str(self.rows(_PLACE)[0][0])

    def keep_servers_out(self) -> None:
        """Have the book to oneself for as long as it takes. It is refused while one is serving."""
        if self.rows(f"SELECT pg_try_advisory_xact_lock({_SERVING}, {_SCHEMA})") != [(True,)]:
            raise BusyError("The book is in use. Stop every Penny server first, then try again.")
        self.refuse_older_servers()
        self.take_time()

    def refuse_older_servers(self) -> None:
        if self.rows(_OTHER_RELEASES):
            raise LedgerError(
                "An older Penny is connected to this database. Stop every one, then try again."
            )

    def take_time(self) -> None:
        self.run("SET LOCAL idle_in_transaction_session_timeout = 0")

    def _execute(self, sql: str, values: list[Any] | None = None) -> int:
        try:
            return self.cursor.execute(sql, values).rowcount
        except psycopg.Error as error:
            raise failure(error) from None


class Postgres:
    def __init__(self, url: str) -> None:
        options = {
            **_DEFAULTS,
            **_read_url(url),
            "client_encoding": "UTF8",
            "autocommit": True,
            "context": ADAPTERS,
        }
        schema = _check_server(options)
        options.setdefault("application_name", f"penny {len(migrate.MIGRATIONS)} {schema}")
        # Two pools, so that slow pages can't keep a caller from the book.
        # Giving up at once means that the next request tries again, with no growing back-off.
        pool = partial(ConnectionPool, kwargs=options, min_size=0, num_workers=1, open=True)
        self._writers = pool(max_size=1, reconnect_timeout=0.1, configure=_mark_as_serving)
        self._readers = pool(max_size=READERS, reconnect_timeout=0.1)
        self._unwritten_since: float | None = None
        self._place: bytes | None = None

    @contextmanager
    def writing(self) -> Iterator[PostgresTransaction]:
        since = self._unwritten_since = self._unwritten_since or time.monotonic()
        try:
            with self._transaction(self._writers, _BEGIN_WRITING, LOCK_WAIT_SECONDS) as tx:
                yield tx
        finally:
            self._unwritten_since = since if isinstance(sys.exception(), LedgerError) else None

    def reading(self) -> AbstractContextManager[PostgresTransaction]:
        return self._transaction(self._readers, _BEGIN_READING, 0)

    def copy_into(self, file: Path) -> None:
        with self.reading() as tx:
            dump(tx, file)

    def close(self) -> None:
        for pool in (self._readers, self._writers):
            pool.close(HURRIED_REACH_SECONDS)

    @contextmanager
    def _transaction(
        self, pool: ConnectionPool, begin: str, lock_wait: float
    ) -> Iterator[PostgresTransaction]:
        known = self._place
        connection, place = self._begin(pool, begin, lock_wait)
        try:
            if known and place != known:
                raise LedgerError("PostgreSQL: the book was dropped or replaced. Restart Penny.")
            self._place = place or self._place
            yield PostgresTransaction(connection)
            # PostgreSQL answers the COMMIT of a failed transaction with a quiet rollback.
            if connection.info.transaction_status != pq.TransactionStatus.INTRANS:
                raise LedgerError("PostgreSQL: the transaction failed, and nothing was done.")
            connection.commit()
        except (psycopg.Error, LedgerError) as error:
            # A fresh connection is how Penny finds the new primary after a failover.
            connection.close()
            raise (failure(error) if isinstance(error, psycopg.Error) else error) from None
        finally:
            pool.putconn(connection)  # which rolls back whatever is unfinished

    def _begin(
        self, pool: ConnectionPool, begin: str, lock_wait: float
    ) -> tuple[Connection[Row], bytes | None]:
        """Start a transaction, passing over connections that a restart has left dead."""
        now = time.monotonic()
        # A caller who has waited for a write in vain has little time left for a read.
        stalled = now - (self._unwritten_since or now) > REACH_SECONDS
        deadline = now + (HURRIED_REACH_SECONDS if stalled else REACH_SECONDS)
        while (left := deadline - time.monotonic()) > 0:
            try:
                connection = pool.getconn(left)
            except PoolTimeout:
                break
            except psycopg.Error as error:
                raise failure(error) from None
            try:
                state, place = _exchange(connection.pgconn, begin, deadline + lock_wait)
            except psycopg.OperationalError:
                state, place = "lost", None
            if not state:
                return connection, place
            if state != psycopg.errors.LockNotAvailable.sqlstate:
                connection.close()
            pool.putconn(connection)
            if state == psycopg.errors.LockNotAvailable.sqlstate:
                raise BusyError("PostgreSQL: another writer has the book locked.")
        # Nothing was done, so a write may wait out a restart as it would a lock.
        raise BusyError("PostgreSQL can't be reached, or has no connection to spare.")


def _exchange(connection: pq.abc.PGconn, sql: str, deadline: float) -> tuple[str, bytes | None]:
    """Run `sql`, for any error's SQLSTATE and the last value. `execute` could wait for ever."""
    state, value = "", None
    connection.send_query(sql.encode())
    with selectors.DefaultSelector() as selector:
        selector.register(connection.socket, selectors.EVENT_READ)
        while True:
            while connection.is_busy():
                if not selector.select(deadline - time.monotonic()):
                    raise psycopg.OperationalError("no answer")
                connection.consume_input()
            if (result := connection.get_result()) is None:
                return state, value
            if result.ntuples:
                value = result.get_value(0, 0)
            if result.status == pq.ExecStatus.FATAL_ERROR:
                state = (result.error_field(pq.DiagnosticField.SQLSTATE) or b"lost").decode()


def _mark_as_serving(connection: Connection[Any]) -> None:
    connection.execute(f"SELECT pg_advisory_lock_shared({_SERVING}, {_SCHEMA})")


def _read_url(url: str) -> dict[str, Any]:
    """libpq quotes what it can't parse, and takes the rest of a password with an @ for a host."""
    try:
        parts = conninfo_to_dict(url)
        place = f"{parts.get('host')}{parts.get('dbname')}"
        if "@" not in place and re.fullmatch(r"[\d,]*", str(parts.get("port", ""))):
            return parts
    except (psycopg.Error, UnicodeError):
        pass
    raise LedgerError(
        "The PostgreSQL URL can't be read. Write it as postgresql://user:password@host:5432/name, "
        "with any @ / % or space in the password percent-encoded."
    )


def _check_server(options: dict[str, Any]) -> int:
    """Connect once without the pool, which would hide why it can't. Gives the schema's number."""
    try:
        with psycopg.connect(**options) as connection:
            [(schema, encoding)] = connection.execute(
                f"SELECT {_SCHEMA}, current_setting('server_encoding')"
            )
    except psycopg.Error as error:
        raise failure(error) from None
    if schema is None:
        raise LedgerError("PostgreSQL: the schema in search_path does not exist. Create it first.")
    if encoding != "UTF8":
        raise LedgerError(f"PostgreSQL: guests' names need a UTF8 database, not {encoding}.")
    return int(schema)


def failure(error: psycopg.Error) -> LedgerError:
    """An error's detail quotes the row, and a data error's first line quotes the value."""
    if isinstance(error, psycopg.DataError):
        return LedgerError(f"PostgreSQL refused a value ({type(error).__name__}).")
    reason = error.diag.message_primary or str(error).partition("\n")[0]
    return LedgerError(f"PostgreSQL: {reason}")
