"""A guest's language is kept wherever the book goes, until the guest is forgotten."""

from datetime import time

import pytest

from pennyhost.book.staff import actions
from pennyhost.book.texts import news
from pennyhost.ledger.database import open_engine
from pennyhost.ledger.inbox import INBOX
from pennyhost.ledger.migrate import migrate
from pennyhost.ledger.safekeeping.backup import Backups
from pennyhost.ledger.safekeeping.restore import restore
from pennyhost.ledger.waitlist import WAITLIST, Wait
from pennyhost.settings.model import load_settings
from tests.data.books import opened
from tests.restaurant import CALLER, FRIDAY, NOW, booked, rows
from tests.stand.visits import add, ask, do

pytestmark = pytest.mark.both_engines
AT = int(NOW.timestamp())
BOOKING = f"""
    INSERT INTO bookings (code, status, day, time, starts, ends, party_size, name, name_key, phone,
        phone_called, text_to, notes, tables, pinned, source, version, created_at)
    VALUES (:code, 'booked', '{FRIDAY}', '11:00', {AT + 153900}, {AT + 159300}, 2, 'Al', 'al', '',
        0, '', '', :code, 0, 'stand', 1, 0) RETURNING id
"""
EVENT = """
    INSERT INTO history (booking_id, at, actor, what, detail, changes)
    VALUES (:id, 0, 'stand', 'booked', :detail, :changes)
"""


def languages(book):
    return [row.language for table in (WAITLIST, INBOX) for row in rows(book, table)] + [
        booking.language for booking in booked(book)
    ]


def fill(book):
    wait = Wait(FRIDAY, time(19), time(20), 2, "Eva Ruiz", CALLER, "", "a", 0, language="es")
    do(book, lambda uow: WAITLIST.add(uow.tx, wait))
    ask(book, "message", name="Peña", words="Hola.", language="es")
    return add(book, "Ana Peña", phone=CALLER, language="es")


def test_a_format_2_book_is_in_english_and_keeps_the_hours_that_staff_agreed(database, open_book):
    settings, agreed = load_settings(database), "overrode: Seating times, Pacing"
    engine = open_engine(settings.database, Backups(settings.database, settings.backup_dir))
    with engine.writing() as tx:
        migrate(tx, up_to=2)
        for code, detail, changes in (
            ("T1", agreed, '{"time": [null, "11:00"]}'),
            ("T2", agreed, ""),  # as format 1 recorded it
            ("T3", agreed, '{"time": ["11:00", "12:00"]}'),
            ("T4", "overrode: Pacing", ""),
        ):
            [(key,)] = tx.rows(BOOKING, code=code)
            tx.run(EVENT, id=key, detail=detail, changes=changes)
    engine.close()
    book = open_book()
    assert languages(book) == ["en"] * 4
    assert [do(book, news.is_closed, one) for one in booked(book)] == [False, False, True, True]


def test_a_restore_keeps_the_language_that_a_guest_last_had(database, open_book, run):
    book = open_book()
    fill(book)
    bo = add(book, "Bo Diaz")
    run("backup", **database)
    [backup] = book.ledger.backups.listed()
    do(book, actions.set_language, bo.id, bo.version, "es")
    book.close()
    restore(backup.file, book.settings.database, book.settings.backup_dir, AT)
    assert languages(open_book()) == ["es"] * 4


@pytest.mark.sqlite_only
def test_it_is_copied_to_postgresql(database, open_book, run, postgres):
    fill(book := open_book())
    book.close()
    run("copy-to", url := postgres.fresh_url())
    with opened({"PENNY_DATABASE_URL": url}) as copy:
        assert languages(copy) == ["es"] * 3


def test_it_is_forgotten_with_its_guest(database, book, run):
    fill(book)
    run("forget", CALLER, "--yes", **database)
    assert languages(book) == ["", ""]
