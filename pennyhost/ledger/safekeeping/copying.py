"""Moves a SQLite book to PostgreSQL: every row, or none."""

import sqlite3
from graphlib import TopologicalSorter
from itertools import zip_longest
from pathlib import Path

import psycopg

from pennyhost.ledger.engines.files import alone_with, explained
from pennyhost.ledger.engines.postgres import Postgres, PostgresTransaction, failure
from pennyhost.ledger.engines.postgres_sql import storable
from pennyhost.ledger.engines.sqlite import SqliteTransaction
from pennyhost.ledger.migrate import migrate, tables
from pennyhost.ledger.safekeeping import ids, upkeep
from pennyhost.ledger.transaction import LedgerError

_FILLED_ON_OPENING = ("houses", "migrations", "pulse", "upkeep")


def copy_book(book: Path, target: Postgres) -> dict[str, int]:
    """Copy an up-to-date book that nobody has open, and count each table's rows."""
    with explained(f"{book} can't be read"), alone_with(book) as source, target.writing() as tx:
        tx.take_time()
        migrate(tx)
        for table in tables(tx):
            if table not in _FILLED_ON_OPENING and tx.rows(f'SELECT 1 FROM "{table}" LIMIT 1'):
                raise LedgerError(f"The target is not empty: it already has rows in {table}.")
        return overwrite(source, tx)


def overwrite(source: sqlite3.Connection, tx: PostgresTransaction) -> dict[str, int]:
    """Both books must be up to date."""
    counts, book = {}, SqliteTransaction(source)
    parents = 'SELECT "table" FROM pragma_foreign_key_list(:name) WHERE "table" <> :name'
    graph = {name: [row[0] for row in book.rows(parents, name=name)] for name in tables(book)}
    tx.run(f"TRUNCATE {_listed(list(graph))}")
    for table in TopologicalSorter(graph).static_order():
        try:
            counts[table] = _copy_table(source, tx, table)
        except (psycopg.Error, LedgerError) as error:
            cause = failure(error) if isinstance(error, psycopg.Error) else error
            raise LedgerError(f"Nothing was copied. In {table}: {cause}") from None
    ids.go_on_from(tx, ids.last_given(book))
    upkeep.take_place(tx, tx.place())
    return counts


def _copy_table(source: sqlite3.Connection, tx: PostgresTransaction, table: str) -> int:
    """Copy its rows, then read them back in an order that both engines agree on, and count them."""
    found = list(source.execute("SELECT name, pk FROM pragma_table_info(?) ORDER BY pk", [table]))
    columns = _listed([column for column, _ in found])
    key = _listed([column for column, in_key in found if in_key])
    order = key or ", ".join(f'"{column}" NULLS FIRST' for column, _ in found)
    select = f'SELECT {columns} FROM "{table}" ORDER BY {order}'
    with tx.cursor.copy(f'COPY "{table}" ({columns}) FROM STDIN') as copy:
        for row in source.execute(select):
            copy.write_row([storable(value) for value in row])
    tx.run(f'ANALYZE "{table}"')
    count = 0
    with tx.cursor.connection.cursor("copied") as copied:
        copied.itersize = 2000
        pairs = zip_longest(source.execute(select), copied.execute(select))
        for count, (ours, theirs) in enumerate(pairs, start=1):
            if ours != theirs and tuple(map(storable, ours or ())) != theirs:
                raise LedgerError(f"row {count} of the copy differs from the book.")
    return count


def _listed(columns: list[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)
