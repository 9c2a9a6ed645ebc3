"""What the released Penny stored opens whole. format_1/README.md says how it was made."""

import gzip
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from pennyhost.book.importing import commit as importing
from pennyhost.ledger.database import open_engine
from pennyhost.ledger.inbox import INBOX
from pennyhost.ledger.migrate import tables, version
from pennyhost.ledger.safekeeping.backup import Backups
from pennyhost.ledger.safekeeping.restore import restore
from pennyhost.ledger.transaction import LedgerError
from pennyhost.settings.model import load_settings, read_environment
from pennyhost.texting.webhooks import remind
from tests.data.books import everything, leave_message, opened
from tests.fake_signalwire import FakeSignalWire
from tests.restaurant import NOW, book_by_phone, booked, ring_and_verify

pytestmark = pytest.mark.both_engines
STORED = Path(__file__).parent / "format_1"


def unpacked(name):
    return gzip.decompress((STORED / f"{name}.gz").read_bytes())


def as_stored(database, columns=None):
    """Each table's columns and rows, read without migrating."""
    settings = load_settings(database)
    with (
        closing(
            open_engine(settings.database, Backups(settings.database, settings.backup_dir))
        ) as e,
        e.reading() as tx,
    ):
        query = "SELECT name FROM pragma_table_info(:table)"
        if "PENNY_DATABASE_URL" in database:
            query = "SELECT attname::text FROM pg_attribute WHERE attrelid = :table::regclass"
            query += " AND attnum > 0 ORDER BY attnum"
        columns = columns or {
            table: ", ".join(name for (name,) in tx.rows(query, table=table))
            for table in tables(tx)
        }
        return columns, {t: set(tx.rows(f"SELECT {c} FROM {t}")) for t, c in columns.items()}


@pytest.fixture
def old(database, request):
    """The settings of a book that no later Penny has opened."""
    if url := database.get("PENNY_DATABASE_URL"):
        dump = re.sub(
            r"(?m)^(\\|SELECT pg_catalog.set_config).*", "", unpacked("book.sql").decode()
        )
        schema = url.rpartition("%3D")[2]
        request.getfixturevalue("postgres").sql(dump.replace("public.", f"{schema}."))
    else:
        Path(database["PENNY_DB_PATH"]).write_bytes(unpacked("book.sqlite3"))
    return database | {"PENNY_HOUSE": str(STORED / "house.toml")}


def test_every_row_is_still_there_and_in_the_backup_made_first(old):
    columns, before = as_stored(old)
    assert [table for table, rows in before.items() if not rows] == []
    with opened(old) as book:
        [backup] = book.ledger.backups.listed()
    _, after = as_stored(old, columns)
    assert as_stored({"PENNY_DB_PATH": str(backup.file)}) == (columns, before)
    for rows in (before, after):  # a call's working state takes a new shape, and goes on below
        rows["calls"] = {row[:4] + row[5:] for row in rows["calls"]}
    assert after | {"migrations": {(1,)}} == before
    if file := old.get("PENNY_DB_PATH"):
        with closing(sqlite3.connect(file)) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_the_evening_goes_on(old, open_line, cleanup):
    fake = cleanup.enter_context(FakeSignalWire())
    line = open_line(**old | fake.settings)
    with line.book.read() as uow:
        [(call_id,)] = uow.tx.rows("SELECT id FROM calls WHERE ended_at IS NULL")
    assert line.platform.dial("+12025550166", call_id).force("confirm_booking", revision=1).event
    importing.finish_import(line.book)
    names = {booking.name: booking.code for booking in booked(line.book)}
    assert {*names} == {"Ada Okafor", "Zoë Xanthippe", "José Núñez", "Wei Li", "Maeve O'Brien"}
    ring_and_verify(line, names["Zoë Xanthippe"], "Xanthippe")
    book_by_phone(line, name="Ivo Horvat")
    remind(line.book)
    assert sum("reminder" in row for row in everything(line.book)["outbox"]) == 1


@pytest.mark.postgresql_only
def test_it_is_not_upgraded_while_the_released_penny_is_connected(old):
    psycopg = pytest.importorskip("psycopg")
    with (
        psycopg.connect(old["PENNY_DATABASE_URL"], application_name="penny"),
        pytest.raises(LedgerError, match="An older Penny"),
    ):
        opened(old)
    assert "houses" not in as_stored(old)[0]


def test_its_ids_are_not_given_again(old):
    with opened(old) as book:
        book.write("test", lambda uow: uow.tx.run("DELETE FROM inbox"))
        first = leave_message(book, "first")
        book.write("test", lambda uow: INBOX.remove(uow.tx, first.id))
        assert 1 < first.id < leave_message(book, "second").id


def test_its_guests_can_be_forgotten(old, run):
    run("forget", "+12025550143", "--yes", **old)
    with opened(old) as book:
        held = repr(everything(book)).lower()
    assert [word for word in ("xanthippe", "coeliac", "5550143") if word in held] == []
    assert "checked mr chen's table" in held


def test_its_backup_is_restored_over_it(old, tmp_path):
    (backup := tmp_path / "old.sqlite3").write_bytes(unpacked("backup.sqlite3"))
    settings = load_settings(old)
    restore(backup, settings.database, settings.backup_dir, int(NOW.timestamp()))
    with opened(old) as book, book.read() as uow:
        assert version(uow.tx) > 1
        assert "Bo Chen" in [booking.name for booking in booked(book)]
        assert everything(book)["opt_outs"] == [("+12025550188",)]


@pytest.mark.sqlite_only
def test_its_settings_and_house_file_are_read(run, tmp_path):
    shutil.copy(STORED / "env", ".env")
    shutil.copy(STORED / "house.toml", tmp_path)
    settings = load_settings(read_environment())
    settings.check_for_serving()
    assert (settings.user, settings.house.name) == ("penny", "The Copper Pot")
    assert f"PENNY_STAFF_PASSWORD={settings.staff_password}\n" in (STORED / "env").read_text()
    assert run("check").exit_code == 0
