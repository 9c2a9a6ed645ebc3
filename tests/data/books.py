"""Short ways to fill a book and to see all that it holds."""

from contextlib import closing
from pathlib import Path

from pennyhost.book.unit_of_work import Book
from pennyhost.ledger.inbox import INBOX, Item
from pennyhost.ledger.migrate import tables
from pennyhost.settings.model import load_settings
from tests.restaurant import rows


def opened(database):
    return closing(Book(load_settings(database)))


def in_file(path):
    return opened({"PENNY_DB_PATH": str(path)})


def wipe(database):
    """Lose the book, and leave its backups."""
    if url := database.get("PENNY_DATABASE_URL"):
        import psycopg

        schema = url.rpartition("%3D")[2]
        with psycopg.connect(url) as connection:
            connection.execute(f"DROP SCHEMA {schema} CASCADE; CREATE SCHEMA {schema}")
    else:
        Path(database["PENNY_DB_PATH"]).unlink()


def leave_message(book, body):
    return book.write("test", lambda uow: INBOX.add(uow.tx, Item("message", 1, body=body)))


def messages(book):
    return [item.body for item in rows(book, INBOX)]


def everything(book):
    with book.read() as uow:
        return {
            table: sorted(uow.tx.rows(f"SELECT * FROM {table}"), key=repr)
            for table in tables(uow.tx)
            if table != "upkeep"
        }
