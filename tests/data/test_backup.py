import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from pennyhost.book.upkeep.backups import keep_daily_backup, trouble
from pennyhost.ledger.safekeeping.backup import DAILY_KEPT
from pennyhost.ledger.transaction import LedgerError
from tests.data.books import in_file, leave_message, messages
from tests.restaurant import book_by_phone

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def file(database):
    return Path(database["PENNY_DB_PATH"])


@pytest.fixture
def folder(file):
    return file.parent / "backups"


@pytest.fixture
def backup(run, file, folder):
    """A backup that holds one message, of a closed book that has since had another."""
    with in_file(file) as book:
        leave_message(book, "first")
        assert run("backup").exit_code == 0
        leave_message(book, "second")
    [made] = folder.iterdir()
    return made


def held_in(path):
    with in_file(path) as book:
        return messages(book)


def sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def spoil(path, start, length=4096):
    with path.open("r+b") as spoiled:
        spoiled.seek(start)
        spoiled.write(b"\xff" * length)


def mode(path):
    return path.stat().st_mode & 0o777


def test_a_backup_made_during_writes_holds_all_that_was_acknowledged(run, book, folder):
    stop, written = threading.Event(), [leave_message(book, "0").body]

    def write():
        while not stop.is_set():
            written.append(leave_message(book, str(len(written))).body)

    with ThreadPoolExecutor() as pool:
        writing = pool.submit(write)
        before = list(written)
        done = run("backup")
        stop.set()
        writing.result()
    [made] = folder.iterdir()
    assert str(made) in done.output
    assert held_in(made)[: len(before)] == before


def test_a_backup_goes_where_the_setting_says_and_overwrites_none(run, book, tmp_path):
    elsewhere = tmp_path / "other disk" / "penny?"
    for _ in range(3):
        assert run("backup", PENNY_BACKUP_DIR=str(elsewhere)).exit_code == 0
    assert len(list(elsewhere.iterdir())) == 3


def test_there_is_no_backup_of_a_book_that_is_not_there(run, file):
    assert "There is no book at" in run("backup").output
    assert not file.exists()


def test_several_workers_make_one_daily_backup(open_book, folder):
    books = [open_book() for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        made = list(filter(None, pool.map(keep_daily_backup, books)))
    assert made == list(folder.iterdir()) == [folder / "book-daily-2027-03-03.sqlite3"]


def test_rotation_deletes_only_the_oldest_daily_backups(book, clock, folder):
    folder.mkdir()
    others = {
        folder / "book-backup-2020-01-01T000000Z.sqlite3",
        folder / "book-daily-2020-01-01 keep.sqlite3",
        folder / "other-book-daily-2020-01-01.sqlite3",
    }
    for other in others:
        other.touch()
    made = []
    for _ in range(DAILY_KEPT + 2):
        made.append(keep_daily_backup(book))
        clock.advance(days=1)
    assert set(folder.iterdir()) == others | set(made[2:])


@pytest.fixture
def fortnight(book, clock):
    made = set()
    for _ in range(DAILY_KEPT):
        clock.advance(days=1)
        made.add(keep_daily_backup(book))
    return made


def test_a_wrong_clock_deletes_and_overwrites_no_backup(book, clock, fortnight):
    before = {backup: backup.read_bytes() for backup in fortnight}
    leave_message(book, "later")
    for days in (3, 400, -3, -20_000, *range(30, 90, 3)):
        clock.advance(days=days)
        keep_daily_backup(book)
        clock.advance(days=-days)
        keep_daily_backup(book)
    assert {backup: backup.read_bytes() for backup in fortnight} == before


def test_backups_dated_ahead_neither_push_out_nor_stand_in_for_real_ones(book, clock, fortnight):
    for days in (2, *range(100, 140, 2)):
        clock.advance(days=days)
        keep_daily_backup(book)
        clock.advance(days=-days)
    leave_message(book, "later")
    for _ in range(2):
        clock.advance(days=1)
        made = keep_daily_backup(book)
    assert keep_daily_backup(book) is None
    assert held_in(made) == ["later"]
    assert sum(backup.exists() for backup in fortnight) == DAILY_KEPT - 2


def trouble_with(book):
    with book.read() as uow:
        return trouble(uow)


def test_a_backup_that_fails_is_told_of_until_one_succeeds(book, open_book, folder):
    assert trouble_with(book) is None
    folder.write_text("a file where the folder should be")
    with pytest.raises(LedgerError):
        keep_daily_backup(book)
    assert f"Backups are failing. No backup was made in {folder}" in trouble_with(open_book())
    folder.unlink()
    keep_daily_backup(book)
    assert trouble_with(book) is None


def test_a_stale_backup_is_told_of_whatever_is_dated_ahead(book, clock):
    keep_daily_backup(book)
    clock.advance(days=900)
    keep_daily_backup(book)
    clock.advance(days=-898)
    assert trouble_with(book) is None
    clock.advance(days=58)
    assert "60 days old" in trouble_with(book)


def test_a_book_in_use_with_no_backup_is_told_of(line, clock, folder):
    book_by_phone(line)
    keep_daily_backup(line.book)
    shutil.rmtree(folder)
    clock.advance(days=3)
    assert "There is no backup" in trouble_with(line.book)


def test_a_typo_in_the_house_file_stops_no_backup_or_restore(run, backup, house_file):
    typo = house_file(("timezone", "timzone"))
    assert run("backup", **typo).exit_code == run("restore", backup, **typo).exit_code == 0


def test_a_damaged_book_leaves_no_backup_to_be_trusted(backup, file, folder, open_book):
    spoil(file, 4096)
    with pytest.raises(LedgerError, match=r"damaged|malformed"):
        keep_daily_backup(open_book())
    assert list(folder.iterdir()) == [backup]


def test_only_the_owner_can_read_the_book_and_its_backups(book, open_book, file, folder):
    files = list(file.parent.glob("book.sqlite3*"))
    folder.mkdir()
    folder.chmod(0o755)
    for loose in files:
        loose.chmod(0o666)
    made = keep_daily_backup(open_book())
    assert [mode(path) for path in (*files, made, folder)] == [0o600] * 4 + [0o700]


def test_restoring_keeps_what_it_replaces(run, backup, file, folder):
    done = run("restore", backup)
    [kept] = folder.glob("*replaced*")
    assert str(kept) in done.output
    assert (held_in(file), held_in(kept)) == (["first"], ["first", "second"])
    assert mode(file) == mode(kept) == 0o600


@pytest.mark.parametrize("start", [0, 200, 4096])
def test_a_damaged_book_is_kept_too(run, backup, file, folder, start):
    spoil(file, start, 3000)
    assert run("restore", backup).exit_code == 0
    assert held_in(file) == ["first"]
    assert b"second" in next(folder.glob("*replaced*.sqlite3")).read_bytes()


def test_restoring_on_a_new_machine(run, backup, tmp_path):
    new = tmp_path / "new" / "penny.sqlite3"
    assert "replaced" not in run("restore", backup, PENNY_DB_PATH=str(new)).output
    assert mode(new) == 0o600
    assert held_in(new) == ["first"]


def test_a_lost_books_journal_is_not_replayed_over_the_backup(run, backup, file, tmp_path):
    with in_file(file) as book:
        leave_message(book, "third")
        shutil.copy(f"{file}-wal", tmp_path / "journal")
    file.unlink()
    shutil.copy(tmp_path / "journal", f"{file}-wal")
    assert run("restore", backup).exit_code == 0
    assert held_in(file) == ["first"]


@pytest.mark.parametrize(
    ("ruin", "reason"),
    [
        (lambda path: path.write_text("date,time\n" * 99), "not a database"),
        (lambda path: path.write_bytes(b""), "it is empty"),
        (lambda path: path.write_bytes(path.read_bytes()[:20000]), "malformed"),
        (lambda path: spoil(path, 8192), "malformed|damaged"),
        (lambda path: sql(path, "DROP TABLE pulse"), "not a Penny book"),
        (lambda path: sql(path, "INSERT INTO migrations VALUES (999)"), "newer Penny"),
    ],
)
def test_a_bad_backup_is_refused_and_nothing_is_touched(run, backup, file, folder, ruin, reason):
    ruin(backup)
    done = run("restore", backup)
    assert done.exit_code == 1
    assert any(words in done.output for words in reason.split("|"))
    assert held_in(file) == ["first", "second"]
    assert list(folder.iterdir()) == [backup]


def test_restoring_is_refused_while_penny_is_serving(run, backup, line):
    assert "Stop Penny first" in run("restore", backup).output
    leave_message(line.book, "third")
    assert messages(line.book) == ["first", "second", "third"]


def test_a_text_that_was_waiting_in_the_backup_is_not_sent_again(run, backup, file):
    sql(
        backup,
        "INSERT INTO outbox (kind, status, number, body, created_at, due_at)"
        " VALUES ('update', 'waiting', '+15555550101', 'Changed', 1, 1)",
    )
    assert run("restore", backup).exit_code == 0
    with in_file(file) as book, book.read() as uow:
        assert uow.tx.rows("SELECT status, due_at FROM outbox") == [("dropped", None)]
