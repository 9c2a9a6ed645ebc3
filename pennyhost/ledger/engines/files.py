"""A SQLite book as files on a disk: who may read them, and having them to oneself."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from pennyhost.ledger.transaction import BusyError, LedgerError


def with_journals(path: Path) -> list[Path]:
    return [Path(f"{path.resolve()}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]


def keep_private(*paths: Path) -> None:
    """Take away everyone's access but the owner's, where this user and this disk allow it."""
    for path in paths:
        with suppress(OSError):
            if (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)


def require_book(path: Path | str) -> None:
    """A command run in the wrong folder must not start an empty book and report success."""
    if isinstance(path, Path) and not path.is_file():
        raise LedgerError(f"There is no book at {path}. Check the folder and PENNY_DB_PATH.")


def connect(path: Path, options: str = "mode=rw") -> closing[sqlite3.Connection]:
    uri = f"{path.absolute().as_uri()}?{options}"
    return closing(sqlite3.connect(uri, uri=True, isolation_level=None, timeout=1))


def copy_out(source: sqlite3.Connection, file: Path) -> None:
    with connect(file) as copy:
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # one file, readable on a read-only disk


@contextmanager
def alone_with(path: Path) -> Iterator[sqlite3.Connection]:
    """Keep everyone else out of the book. It is refused while any process has the book open."""
    with connect(path) as connection:
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        try:
            connection.executescript("BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise BusyError(f"{path} is in use. Stop Penny first, then try again.") from None
            raise
        yield connection


@contextmanager
def explained(failure: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise LedgerError(f"{failure}: {getattr(error, 'strerror', None) or error}.") from None


def sync(path: Path) -> None:
    """Put a file, or a folder's list of names, on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
