"""Notices that a SQLite book's files are no longer the ones that were opened.

SQLite does not: it goes on committing to a file that has been deleted or written over.
"""

import fcntl
import os
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pennyhost.ledger.engines.files import with_journals
from pennyhost.ledger.transaction import BusyError, LedgerError

_WHAT_TO_DO = "Stop Penny, then run `penny restore` with the newest file in the backup folder."


class LostError(LedgerError):
    """The book's files have gone, or others have taken their place."""


class _Header:
    """Shared within a process, since closing any descriptor drops all of SQLite's locks."""

    def __init__(self, book: Path) -> None:
        self._descriptor = os.open(book, os.O_RDONLY)
        weakref.finalize(self, os.close, self._descriptor)

    def read(self) -> bytes:
        return os.pread(self._descriptor, 28, 0)


_HEADERS: weakref.WeakValueDictionary[tuple[int, int], _Header] = weakref.WeakValueDictionary()


class Watch:
    """Start it while a connection has the book open, and keep that connection as long."""

    def __init__(self, book: Path) -> None:
        self._book, self._lock = book, _lock_file(book)
        self._files = {str(file): _identity(file) for file in with_journals(book)[:3]}
        self._header = _HEADERS.get(key := _identity(book)) or _Header(book)
        _HEADERS[key] = self._header
        self._seen = self._header.read()
        self._replaced = False

    def check(self) -> None:
        if self._replaced:
            raise _replaced(self._book)
        try:
            same = all(_identity(file) == was for file, was in self._files.items())
        except FileNotFoundError:
            raise LostError(f"The book at {self._book} has gone. {_WHAT_TO_DO}") from None
        if not same or self._written_over():
            self._replaced = True
            # The old book's journal may be mixed into the new file, so the next start must know.
            with suppress(OSError):
                self._lock.write_text("replaced while in use\n")
            raise _replaced(self._book)

    def _written_over(self) -> bool:
        """Its kind, page size and WAL mode stay, and its count of changes never goes back."""
        before, now = self._seen, self._header.read()
        self._seen = now
        return now[:18] != before[:18] or now[19:20] != before[19:20] or now[24:] < before[24:]


@contextmanager
def in_use(book: Path) -> Iterator[None]:
    """Keep a restore away, even once the book's own files have been deleted."""
    with _locked(book, fcntl.LOCK_SH):
        if was_replaced(book):
            raise _replaced(book)
        yield


@contextmanager
def starting_over(book: Path) -> Iterator[None]:
    """Have the book's place to oneself, to put a sound book there."""
    with _locked(book, fcntl.LOCK_EX | fcntl.LOCK_NB):
        yield
        if was_replaced(book):
            _lock_file(book).write_text("")


def note_ring(book: Path, when: float) -> None:
    """Tell other processes of a call that has not yet come to the book."""
    os.utime(_lock_file(book), (when, when))


def last_ring(book: Path) -> float:
    return _lock_file(book).stat().st_mtime


def was_replaced(book: Path) -> bool:
    return book.exists() and _lock_file(book).stat().st_size > 0


@contextmanager
def _locked(book: Path, how: int) -> Iterator[None]:
    book.resolve().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor = os.open(_lock_file(book), os.O_RDONLY | os.O_CREAT, 0o644)
    try:
        try:
            fcntl.flock(descriptor, how)
        except BlockingIOError:
            raise BusyError(f"{book} is in use. Stop Penny first, then try again.") from None
        if not book.exists() and os.fstat(descriptor).st_size:
            _lock_file(book).write_text("")  # the file that it warned of has gone
        yield
    finally:
        os.close(descriptor)


def _lock_file(book: Path) -> Path:
    return book.resolve().with_name(f".{book.resolve().name}-lock")


def _identity(file: Path | str) -> tuple[int, int]:
    found = os.stat(file)  # noqa: PTH116 (each transaction pays for this)
    return found.st_dev, found.st_ino


def _replaced(book: Path) -> LostError:
    return LostError(f"The book at {book} was replaced while in use. {_WHAT_TO_DO}")
