import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest

from pennyhost.ledger import migrate
from pennyhost.ledger.transaction import LedgerError
from tests.data.books import everything, leave_message, messages

pytestmark = pytest.mark.both_engines
NEW_TABLE = "CREATE TABLE menus (id {serial}); UPDATE pulse SET beats = beats + 100;"


@pytest.fixture
def add_migration(tmp_path, monkeypatch):
    def add(script):
        (tmp_path / "next.sql").write_text(script)
        monkeypatch.setattr(migrate, "MIGRATIONS", [*migrate.MIGRATIONS, tmp_path / "next.sql"])

    return add


def test_migrations_are_numbered_without_a_gap():
    numbers = [int(file.name[:3]) for file in migrate.MIGRATIONS]
    assert numbers == list(range(1, len(numbers) + 1))


def test_a_released_migration_is_never_edited():
    """A book that has had it would not get the edit. Add the next number instead."""
    words = re.sub(r"--.*", "", migrate.MIGRATIONS[0].read_text()).split()
    assert sha256(" ".join(words).encode()).hexdigest()[:12] == "28d12dc0f69c"


def test_a_migration_is_read_as_sql_and_not_cut_at_its_marks(open_book, add_migration):
    add_migration(
        """
        CREATE TABLE menus (id {serial}, dish TEXT);  -- one; two
        INSERT INTO menus (dish) VALUES ('soup; bread -- TEXT'), (CAST(7 AS TEXT))
        """
    )
    assert everything(open_book())["menus"] == [(1, "soup; bread -- TEXT"), (2, "7")]


@pytest.mark.parametrize("begun", [False, True])
def test_servers_that_start_together_migrate_once(open_book, add_migration, begun):
    if begun:
        open_book().close()
    add_migration(NEW_TABLE)
    with ThreadPoolExecutor(3) as pool:
        books = list(pool.map(lambda _: open_book(), range(3)))
    assert everything(books[0])["pulse"] == [(100,)]


def test_a_migration_that_fails_changes_nothing(book, open_book, add_migration):
    leave_message(book, "kept")
    before = everything(book)
    book.close()
    add_migration(f"{NEW_TABLE} DELETE FROM inbox; DELETE FROM no_such_table")
    with pytest.raises(LedgerError, match="no_such_table"):
        open_book()
    migrate.MIGRATIONS.pop()
    assert everything(open_book()) == before


def test_no_book_is_migrated_under_an_older_penny(book, open_book, add_migration):
    add_migration(NEW_TABLE)
    with pytest.raises(LedgerError, match="An older Penny"):
        open_book()
    assert "menus" not in everything(book)
    book.close()
    assert "menus" in everything(open_book())


def test_a_migration_is_preceded_by_a_backup(book, open_book, add_migration):
    leave_message(book, "kept")
    assert not book.settings.backup_dir.exists()
    book.close()
    add_migration(f"{NEW_TABLE} DELETE FROM inbox")
    assert messages(open_book()) == []
    [backup] = book.settings.backup_dir.glob("*-before-upgrade-*")
    with closing(sqlite3.connect(backup)) as old:
        assert old.execute("SELECT body FROM inbox").fetchall() == [("kept",)]


def test_no_backup_means_no_migration(book, open_book, add_migration):
    book.settings.backup_dir.write_text("a file where the folder should be")
    book.close()
    add_migration(NEW_TABLE)
    with pytest.raises(LedgerError, match="No backup was made"):
        open_book()
    migrate.MIGRATIONS.pop()
    assert "menus" not in everything(open_book())


def test_a_book_from_a_newer_penny_is_refused(book, open_book):
    book.write("test", lambda uow: uow.tx.run("INSERT INTO migrations VALUES (999)"))
    with pytest.raises(LedgerError, match="newer Penny"):
        open_book()


def test_another_programs_database_is_refused(book, open_book):
    book.write("test", lambda uow: uow.tx.run("ALTER TABLE bookings RENAME TO invoices"))
    before = everything(book)
    with pytest.raises(LedgerError, match="not a Penny book"):
        open_book()
    assert everything(book) == before


@pytest.mark.sqlite_only
def test_a_file_that_is_no_database_is_refused(database, open_book):
    file = Path(database["PENNY_DB_PATH"])
    file.write_text("date,time,name\n" * 20)
    with pytest.raises(LedgerError, match="not a database"):
        open_book()
    assert file.read_text() == "date,time,name\n" * 20
