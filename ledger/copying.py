"""Moves a SQLite book to PostgreSQL: every row, or none."""

import sqlite3
from graphlib import TopologicalSorter
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

import psycopg

from ledger.files import alone_with, explained
from ledger.migrate import migrate, tables
from ledger.postgres import Postgres, PostgresTransaction, failure
from ledger.postgres_sql import storable
from ledger.sqlite import SqliteTransaction
from ledger.transaction import LedgerError

_FILLED_BY_MIGRATIONS = ("migrations", "pulse")


class _Layout(NamedTuple):
    table: str
    columns: list[str]
    select: str  # every row, in an order that both engines agree on


def copy_book(book: Path, target: Postgres) -> dict[str, int]:
    """Copy an up-to-date book that nobody has open, and count each table's rows."""
    with explained(f"{book} can't be read"), alone_with(book) as source, target.writing() as tx:
        tx.run("SET LOCAL idle_in_transaction_session_timeout = 0")  # SQLite may be slow to sort
        migrate(tx, target.serial)
        for table in tables(tx):
            if table not in _FILLED_BY_MIGRATIONS and tx.rows(f'SELECT 1 FROM "{table}" LIMIT 1'):
                raise LedgerError(f"The target is not empty: it already has rows in {table}.")
        counts = {}
        for layout in _layouts(source):
            try:
                _fill(source, tx, layout)
                counts[layout.table] = _compare(source, tx, layout)
            except (psycopg.Error, LedgerError) as error:
                cause = failure(error) if isinstance(error, psycopg.Error) else error
                raise LedgerError(f"Nothing was copied. In {layout.table}: {cause}") from None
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
    tx.run(f"DELETE FROM {table}")
    with tx.cursor.copy(f"COPY {table} ({_listed(layout.columns)}) FROM STDIN") as copy:
        for row in source.execute(layout.select):
            copy.write_row([storable(value) for value in row])
    for column in layout.columns:
        [(sequence,)] = tx.rows("SELECT pg_get_serial_sequence(:t, :c)", t=table, c=column)
        if sequence:
            tx.run(f'SELECT setval(:name::regclass, max("{column}")) FROM {table}', name=sequence)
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
