"""Moves a SQLite book to PostgreSQL: every row, or none."""

import sqlite3
from graphlib import TopologicalSorter
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

import psycopg

from pennyhost.ledger.engines.files import alone_with, explained
from pennyhost.ledger.engines.postgres import Postgres, PostgresTransaction, failure
from pennyhost.ledger.engines.postgres_sql import storable
from pennyhost.ledger.engines.sqlite import SqliteTransaction
from pennyhost.ledger.migrate import migrate, tables
from pennyhost.ledger.safekeeping import ids, upkeep
from pennyhost.ledger.transaction import LedgerError

_FILLED_ON_OPENING = ("houses", "migrations", "pulse", "upkeep")


class _Layout(NamedTuple):
    table: str
    columns: list[str]
    select: str  # every row, in an order that both engines agree on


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
    counts, layouts = {}, _layouts(source)
    tx.run(f"TRUNCATE {_listed([layout.table for layout in layouts])}")
    for layout in layouts:
        try:
            _fill(source, tx, layout)
            counts[layout.table] = _compare(source, tx, layout)
        except (psycopg.Error, LedgerError) as error:
            cause = failure(error) if isinstance(error, psycopg.Error) else error
            raise LedgerError(f"Nothing was copied. In {layout.table}: {cause}") from None
    ids.go_on_from(tx, ids.last_given(SqliteTransaction(source)))
    upkeep.take_place(tx, tx.place())
    return counts


def _layouts(source: sqlite3.Connection) -> list[_Layout]:
    """Every table, each after those that it refers to."""
    tx = SqliteTransaction(source)
    parents = 'SELECT "table" FROM pragma_foreign_key_list(:name) WHERE "table" <> :name'
    graph = {name: [row[0] for row in tx.rows(parents, name=name)] for name in tables(tx)}
    layouts = []
    for name in TopologicalSorter(graph).static_order():
        found = tx.rows("SELECT name, pk FROM pragma_table_info(:name) ORDER BY pk", name=name)
        columns = [column for column, _ in found]
        key = [f'"{column}"' for column, in_key in found if in_key]
        order = ", ".join(key or (f'"{column}" NULLS FIRST' for column in columns))
        select = f'SELECT {_listed(columns)} FROM "{name}" ORDER BY {order}'
        layouts.append(_Layout(name, columns, select))
    return layouts


def _fill(source: sqlite3.Connection, tx: PostgresTransaction, layout: _Layout) -> None:
    table = f'"{layout.table}"'
    with tx.cursor.copy(f"COPY {table} ({_listed(layout.columns)}) FROM STDIN") as copy:
        for row in source.execute(layout.select):
            copy.write_row([storable(value) for value in row])
    tx.run(f"ANALYZE {table}")


def _compare(source: sqlite3.Connection, tx: PostgresTransaction, layout: _Layout) -> int:
    count = 0
    with tx.cursor.connection.cursor("copied") as copied:
        copied.itersize = 2000
        pairs = zip_longest(source.execute(layout.select), copied.execute(layout.select))
        for count, (ours, theirs) in enumerate(pairs, start=1):
            if ours != theirs and tuple(map(storable, ours or ())) != theirs:
                raise LedgerError(f"row {count} of the copy differs from the book.")
    return count


def _listed(columns: list[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)
