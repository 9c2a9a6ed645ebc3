"""Backups of a SQLite book. Each is one whole, checked file that only its owner can read."""

import fcntl
import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime
from itertools import count
from pathlib import Path

from ledger.files import connect, explained, keep_private, require_book, sync, with_journals
from ledger.migrate import version
from ledger.sqlite import SqliteTransaction
from ledger.transaction import LedgerError

DAILY_KEPT = 14


def back_up(book: Path, folder: Path, why: str) -> Path:
    """Copy the book as of its last commit. Writers are not held up."""
    require_book(book)
    with explained(f"No backup was made in {folder}"), turn_in(folder):
        return _write(book, fresh_name(book, folder, why))


def back_up_daily(book: Path, folder: Path, day: date) -> Path | None:
    """Make the day's backup unless it is there already, and then drop the oldest daily ones."""
    target = folder / f"{book.stem}-daily-{day}.sqlite3"
    with explained(f"No backup was made in {folder}"), turn_in(folder):
        if target.exists():
            return None
        _write(book, target)
        daily = re.compile(rf"{re.escape(book.stem)}-daily-\d{{4}}-\d\d-\d\d\.sqlite3")
        others = [f for f in folder.iterdir() if daily.fullmatch(f.name) and f != target]
        for old in sorted(others, reverse=True)[DAILY_KEPT - 1 :]:
            old.unlink()
    return target


def check(connection: sqlite3.Connection) -> None:
    """Refuse anything but a sound book that this Penny can open."""
    if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise LedgerError("This book is damaged: it fails SQLite's integrity check.")
    if not version(SqliteTransaction(connection)):
        raise LedgerError("This file is not a Penny book: it is empty.")


def fresh_name(book: Path, folder: Path, why: str) -> Path:
    stem = f"{book.stem}-{why}-{datetime.now(UTC):%Y-%m-%dT%H%M%SZ}"
    names = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.sqlite3" for n in count(1))
    return next(name for name in names if not name.exists())


@contextmanager
def turn_in(folder: Path) -> Iterator[None]:
    """Have the backup folder to oneself, since every worker keeps the same daily appointment."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A folder that holds other things, such as /tmp, is not Penny's to close.
    if all(".sqlite3" in file.name for file in folder.iterdir()):
        keep_private(folder)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


@contextmanager
def copy_of(source: sqlite3.Connection, folder: Path, name: str = "unfinished") -> Iterator[Path]:
    """A private copy under a working name, removed unless it is renamed. Take a turn first."""
    draft = folder / f".{name}.sqlite3"
    try:
        _remove(draft)  # left by a crash
        draft.touch(mode=0o600)
        with connect(draft) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # one file, readable on a read-only disk
        sync(draft)
        yield draft
    finally:
        _remove(draft)


def _write(book: Path, target: Path) -> Path:
    with connect(book) as source, copy_of(source, target.parent) as draft:
        with connect(draft) as copy:
            check(copy)
        draft.replace(target)
    sync(target.parent)
    return target


def _remove(path: Path) -> None:
    for file in with_journals(path):
        file.unlink(missing_ok=True)
