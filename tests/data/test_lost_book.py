"""A book that is deleted or swapped, whether Penny is serving or not."""

import shutil
from pathlib import Path

import httpx
import pytest

from pennyhost.book.upkeep.backups import keep_daily_backup
from pennyhost.ledger.inbound import opt_out
from pennyhost.ledger.transaction import LedgerError
from pennyhost.rehearsal.scenarios.scratch import scratch_line
from tests.data.books import everything, in_file, leave_message, messages, opened, wipe
from tests.fake_signalwire import eventually
from tests.restaurant import CALLER, OKAFOR, book_by_phone, booked


def ready(line):
    return httpx.get(f"{line.settings.origin}/ready", trust_env=False).status_code


def delete_all(file, backup):
    for part in file.parent.glob(f"{file.name}*"):
        part.unlink()


HARMS = {
    "all deleted": delete_all,
    "book deleted": lambda file, backup: file.unlink(),
    "journal deleted": lambda file, backup: Path(f"{file}-wal").unlink(),
    "moved over": lambda file, backup: shutil.copy(backup, file.with_name("x")).replace(file),
    "copied over": lambda file, backup: shutil.copy(backup, file),
}


@pytest.mark.sqlite_only
@pytest.mark.parametrize("harm", HARMS)
def test_nothing_is_acknowledged_and_what_was_is_rescued(run, database, clock, harm):
    file, folder = Path(database["PENNY_DB_PATH"]), Path(database["PENNY_BACKUP_DIR"])
    with scratch_line(database, clock) as line:
        [daily] = eventually(lambda: list(folder.glob("*daily*")))
        _, code = book_by_phone(line)
        call = line.platform.dial()
        revision = call.use("start_booking", **OKAFOR | {"name": "Bo Chen"}).event["revision"]
        HARMS[harm](file, daily)
        assert not call.use("confirm_booking", revision=revision).event
        assert ready(line) == 503
        assert "Stop Penny first" in run("restore", daily).output
    [rescued] = folder.glob("*rescued*")
    if harm != "journal deleted":  # which closing the book makes good
        with pytest.raises(LedgerError, match="penny restore"):
            opened(database)
    assert run("restore", rescued).exit_code == 0
    with opened(database) as book:
        assert [booking.code for booking in booked(book)] == [code]


@pytest.mark.sqlite_only
def test_a_book_deleted_during_a_write_does_not_acknowledge_it(book):
    with pytest.raises(LedgerError, match="has gone"):
        book.write("test", lambda uow: book.settings.database.unlink())


@pytest.mark.sqlite_only
def test_a_book_that_is_moved_back_is_used_again(book, tmp_path):
    file = book.settings.database
    away = file.replace(tmp_path / "away")
    with pytest.raises(LedgerError):
        leave_message(book, "refused")
    away.replace(file)
    leave_message(book, "taken")
    assert messages(book) == ["taken"]
    eventually(lambda: messages(book) and not book.ledger.engine._rescuing)
    file.unlink()
    book.close()
    assert b"taken" in book.ledger.backups.newest_first()[0].file.read_bytes()


@pytest.mark.sqlite_only
def test_growth_checkpoints_and_rewrites_are_not_taken_for_a_swap(run, open_book):
    books = [open_book(), open_book()]
    for turn in range(12):
        leave_message(books[turn % 2], "x" * 500_000)
        if turn % 4 == 3:
            books[0].write("test", lambda uow: uow.tx.run("DELETE FROM inbox"))
            assert run("forget", CALLER, "--yes").exit_code == 0
    assert messages(books[0]) == messages(books[1]) == []


@pytest.mark.postgresql_only
def test_a_book_dropped_and_made_again_under_a_server_is_refused(line, database, tmp_path):
    book_by_phone(line)
    wipe(database)
    assert ready(line) == 503
    with opened(database | {"PENNY_BACKUP_DIR": str(tmp_path / "another server")}) as other:
        assert not line.platform.dial().use("start_booking", **OKAFOR).event
        assert (ready(line), everything(other)["bookings"]) == (503, [])


@pytest.fixture
def lost(database):
    """The last message of a book of which only a backup is left."""
    with opened(database) as book:
        book.write("test", lambda uow: opt_out(uow.tx, CALLER))
        keep_daily_backup(book)
        last = leave_message(book, "after the backup")
    wipe(database)
    return last


@pytest.mark.both_engines
def test_no_empty_book_is_started_beside_its_backups_unasked(lost, run, database, monkeypatch):
    for _ in range(2):
        with pytest.raises(LedgerError, match=r"penny restore .*-daily-"):
            opened(database)
    monkeypatch.setattr("pennyhost.server.running.serve", lambda *_: None)
    assert run("serve", "--new-book").exit_code == 0
    with opened(database) as book:
        assert everything(book)["opt_outs"] == [(CALLER,)]
        assert leave_message(book, "new").id > lost.id
    run("serve", "--new-book")
    with opened(database) as book:
        assert messages(book) == ["new"]


@pytest.mark.sqlite_only
def test_an_emptied_file_is_no_book(lost, database):
    Path(database["PENNY_DB_PATH"]).touch()
    with pytest.raises(LedgerError, match="--new-book"):
        opened(database)


@pytest.mark.sqlite_only
def test_another_books_backups_stop_nothing(lost, tmp_path):
    with in_file(tmp_path / "book-two.sqlite3") as other:
        assert leave_message(other, "theirs").id == 1


@pytest.mark.sqlite_only
def test_a_backup_put_in_place_by_hand_is_taken_as_a_restore(run, database, open_book):
    with opened(database) as book:
        older = keep_daily_backup(book)
        book.write("test", lambda uow: opt_out(uow.tx, CALLER))
        last = leave_message(book, "later")
        run("backup")
    shutil.copy(older, database["PENNY_DB_PATH"])
    assert everything(open_book())["opt_outs"] == [(CALLER,)]
    assert leave_message(open_book(), "new").id > last.id


@pytest.mark.sqlite_only
def test_a_plain_copy_that_is_older_than_the_newest_backup_is_too(database, open_book):
    file = Path(database["PENNY_DB_PATH"])
    with opened(database) as book:
        leave_message(book, "first")
    older = file.read_bytes()
    with opened(database) as book:
        book.write("test", lambda uow: opt_out(uow.tx, CALLER))
        last = leave_message(book, "later")
        keep_daily_backup(book)
    file.write_bytes(older)
    assert everything(open_book())["opt_outs"] == [(CALLER,)]
    given = leave_message(open_book(), "new").id
    assert last.id < given == leave_message(open_book(), "and only once").id - 1


@pytest.mark.postgresql_only
def test_an_empty_database_gives_no_backup(run):
    assert "There is no book" in run("backup").output
