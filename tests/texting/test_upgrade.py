"""Texts that the first release recorded mean the same afterwards."""

import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from pennyhost.book.texts import news, reminders
from pennyhost.ledger.engines.sqlite import SqliteTransaction
from pennyhost.ledger.migrate import MIGRATIONS
from tests.restaurant import NOW, booked
from tests.stand.visits import do

OLD, NEW = "+15555550111", "+15555550112"
AT = int(NOW.timestamp())
BOOKING = f"""
    INSERT INTO bookings (code, status, day, time, starts, ends, party_size, name, name_key, phone,
        phone_called, text_to, notes, tables, pinned, source, version, created_at)
    VALUES (:code, 'booked', '2027-03-03', '19:00', {AT + 9900}, {AT + 15300}, 2, 'Al', 'al',
        '{NEW}', 1, :text_to, '', :table, 0, :source, 1, 0)
"""
TEXT = """
    INSERT INTO outbox (kind, status, number, body, booking_id, created_at)
    VALUES (:kind, 'delivered', :number, '', :booking, :at)
"""


@pytest.mark.sqlite_only
def test_old_texts(open_book, fake, tmp_path):
    with closing(sqlite3.connect(tmp_path / "book.sqlite3")) as old, old:
        old.executescript(MIGRATIONS[0].read_text().replace("{serial}", "INTEGER PRIMARY KEY"))
        old.executescript("CREATE TABLE migrations AS SELECT 1 AS version")
        tx = SqliteTransaction(old)
        for n, source in enumerate(("phone", "phone", "waitlist"), 1):
            text_to = NEW if source == "phone" else ""
            tx.run(BOOKING, code=f"AAAAA{n}", table=f"T{n}", source=source, text_to=text_to)
        tx.run(TEXT, kind="confirmation", number=OLD, booking=1, at=0)
        tx.run("INSERT INTO history VALUES (1, 1, 5, 'stand', 'edited', 'phone and notes')")
        for booking, days in ((1, 0), (2, 14)):
            at = AT - timedelta(days).total_seconds()
            tx.run(TEXT, kind="reminder", number=NEW, booking=booking, at=at)
    book = open_book(**fake.settings)
    assert [do(book, news.followers, booking) for booking in booked(book)] == [{NEW}] * 3
    assert [booking.id for booking in do(book, reminders.due)] == [2, 3]
