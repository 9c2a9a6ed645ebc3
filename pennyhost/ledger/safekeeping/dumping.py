"""Writes a PostgreSQL book out as a SQLite file, so that a backup is the same on both."""

from pathlib import Path

from pennyhost.ledger.engines.files import connect
from pennyhost.ledger.engines.sqlite import PAGE_SIZE, SqliteTransaction
from pennyhost.ledger.migrate import migrate, tables, version
from pennyhost.ledger.safekeeping import ids
from pennyhost.ledger.transaction import LedgerError, Transaction

ROWS_AT_ONCE = 500  # few enough that no other thread waits long for the interpreter


def dump(source: Transaction, file: Path) -> None:
    """The file gets the book's own format, which may be an older one."""
    if not (form := version(source)):
        raise LedgerError("There is no book in this PostgreSQL database. Check PENNY_DATABASE_URL.")
    with connect(file) as connection, connection:
        connection.executescript(f"PRAGMA page_size = {PAGE_SIZE}; BEGIN")
        copy = SqliteTransaction(connection)
        migrate(copy, up_to=form)
        for table in tables(copy):
            found = copy.rows("SELECT name FROM pragma_table_info(:table)", table=table)
            columns = ", ".join(f'"{name}"' for (name,) in found)
            insert = f'INSERT INTO "{table}" ({columns}) VALUES ({", ".join("?" * len(found))})'
            copy.run(f'DELETE FROM "{table}"')
            source.run(f'DECLARE "{table}" CURSOR FOR SELECT {columns} FROM "{table}"')
            while rows := source.rows(f'FETCH {ROWS_AT_ONCE} FROM "{table}"'):
                connection.executemany(insert, rows)
            source.run(f'CLOSE "{table}"')
        ids.go_on_from(copy, ids.last_given(source))
