"""Short ways to fill a book and to see all that it holds."""

from contextlib import closing

from book.desk import Book
from house.settings import load_settings
from ledger.inbox import INBOX, Item
from ledger.migrate import tables
from tests.restaurant import rows


def opened(database):
    return closing(Book(load_settings(database)))


def in_file(path):
    return opened({"PENNY_DB_PATH": str(path)})


def leave_message(book, body):
    return book.write("test", lambda desk: INBOX.add(desk.tx, Item("message", 1, body=body)))


def messages(book):
    return [item.body for item in rows(book, INBOX)]


def everything(book):
    with book.read() as desk:
        return {
            table: sorted(desk.tx.rows(f"SELECT * FROM {table}"), key=repr)
            for table in tables(desk.tx)
            if table != "upkeep"
        }
