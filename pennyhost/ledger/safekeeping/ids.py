"""No id is given twice, since a stale screen or a late delivery report may still hold it."""

import time

from pennyhost.ledger.engines.sqlite import SqliteTransaction
from pennyhost.ledger.transaction import Transaction

LEAP = 1_000_000
_SEQUENCES = """
    SELECT table_name::text, pg_get_serial_sequence(quote_ident(table_name), 'id')
    FROM information_schema.columns WHERE table_schema = current_schema() AND is_identity = 'YES'
"""


def last_given(tx: Transaction) -> dict[str, int]:
    """The highest id that each table has given out, though its row may be gone."""
    if isinstance(tx, SqliteTransaction):
        query = """
            SELECT name, (SELECT seq FROM sqlite_sequence WHERE name = m.name)
            FROM sqlite_master AS m WHERE sql LIKE '%AUTOINCREMENT%'
        """
        return {table: last or 0 for table, last in tx.rows(query)}
    return {
        table: tx.rows(f"SELECT CASE WHEN is_called THEN last_value ELSE 0 END FROM {name}")[0][0]
        for table, name in tx.rows(_SEQUENCES)
    }


def go_on_from(tx: Transaction, last: dict[str, int]) -> None:
    for table, key in last.items():
        if isinstance(tx, SqliteTransaction):
            tx.run("DELETE FROM sqlite_sequence WHERE name = :table", table=table)
            tx.run("INSERT INTO sqlite_sequence VALUES (:table, :key)", table=table, key=key)
        elif key:
            tx.run(
                "SELECT setval(pg_get_serial_sequence(:table, 'id'), :key)", table=table, key=key
            )


def leap(tx: Transaction, past: int = 0) -> None:
    """Pass over every id that a lost part of the book's life may have given out.

    The clock parts two restores of one backup. The leap alone serves if the clock is behind.
    """
    last = last_given(tx)
    key = max(max(past, *last.values()) + LEAP, time.time_ns() // 1_000_000)
    go_on_from(tx, dict.fromkeys(last, key))


def stop_reusing(tx: SqliteTransaction) -> None:
    """Give format 1's tables AUTOINCREMENT, which changes none of their rows or indexes.

    The steps are those of sqlite.org/lang_altertable.html#otheralter for such a change.
    """
    [(schema,)] = tx.rows("PRAGMA schema_version")
    tx.run_script(
        f"""
        PRAGMA writable_schema = ON;
        UPDATE sqlite_master
        SET sql = replace(sql, ' id INTEGER PRIMARY KEY', ' id INTEGER PRIMARY KEY AUTOINCREMENT')
        WHERE sql NOT LIKE '%AUTOINCREMENT%';
        PRAGMA schema_version = {schema + 1};
        PRAGMA writable_schema = RESET;
        -- The first table made with AUTOINCREMENT brings sqlite_sequence with it.
        CREATE TABLE counted (id INTEGER PRIMARY KEY AUTOINCREMENT);
        DROP TABLE counted;
        """
    )
    leap(tx)  # nothing says which ids were given out and deleted
