"""A book's backups. Each is one whole, checked SQLite file that only its owner can read."""

import fcntl
import os
import re
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime, timedelta
from itertools import count
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from pennyhost.ledger.engines.files import connect, explained, keep_private, sync, with_journals
from pennyhost.ledger.engines.sqlite import SqliteTransaction
from pennyhost.ledger.migrate import tables, version
from pennyhost.ledger.safekeeping import upkeep
from pennyhost.ledger.transaction import LedgerError

DAILY_KEPT = 14
CopyInto = Callable[[Path], None]  # fills an empty file with a book


class Backup(NamedTuple):
    file: Path
    kind: str
    day: date


class Backups:
    def __init__(self, database: Path | str, folder: Path) -> None:
        self.folder = folder
        self._book = database if isinstance(database, Path) else None
        self._stem = self._book.stem if self._book else _stem_of(str(database))

    def listed(self) -> list[Backup]:
        named = re.compile(
            rf"{re.escape(self._stem)}-(daily|backup|before-upgrade|replaced|rescued)"
            r"-(\d{4}-\d\d-\d\d)(T\d{6}Z)?(-\d+)?\.sqlite3"
        )
        found = []
        with explained(f"{self.folder} can't be read"):
            files = list(self.folder.glob("*.sqlite3"))
        for file in files:
            if match := named.fullmatch(file.name):
                with suppress(ValueError):
                    found.append(Backup(file, match[1], date.fromisoformat(match[2])))
        return found

    def newest_first(self) -> list[Backup]:
        """Those made under a clock that was ahead come last."""
        now, made = time.time(), {backup: backup.file.stat().st_mtime for backup in self.listed()}
        return sorted(made, key=lambda backup: (made[backup] > now, abs(now - made[backup])))

    def refuse_an_empty_book(self) -> None:
        """One would sell every table again, and its backups would push out the real ones."""
        if found := self.newest_first():
            where = f"at {self._book}" if self._book else "in this PostgreSQL database"
            raise LedgerError(
                f"There is no book {where}, but its backups are in {self.folder}. To bring it "
                f"back, run: penny restore {found[0].file}\n"
                "To start an empty book instead, run once: penny serve --new-book"
            )

    def make(self, copy_into: CopyInto, kind: str) -> Path:
        with self.turn():
            return self.write(copy_into, self.fresh_name(kind))

    def daily(self, day: date, *, second: bool = False) -> Path:
        return self.folder / f"{self._stem}-daily-{day}{'-2' if second else ''}.sqlite3"

    def rotate(self, today: date) -> None:
        """Drop the oldest daily backups, unless the clock may be wrong. Take a turn first."""
        past = [b for b in self.listed() if b.kind == "daily" and b.day <= today]
        days = sorted({backup.day for backup in past}, reverse=True)
        if today - timedelta(1) in days:  # a clock that has jumped finds no backup of yesterday
            for backup in past:
                if backup.day in days[DAILY_KEPT:]:
                    backup.file.unlink()

    def fresh_name(self, kind: str) -> Path:
        stem = f"{self._stem}-{kind}-{datetime.now(UTC):%Y-%m-%dT%H%M%SZ}"
        names = (self.folder / f"{stem}{f'-{n}' if n > 1 else ''}.sqlite3" for n in count(1))
        return next(name for name in names if not name.exists())

    @contextmanager
    def turn(self, failure: str = "") -> Iterator[None]:
        """Have the folder to oneself, since every worker keeps the same daily appointment."""
        with explained(failure or f"No backup was made in {self.folder}"):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # A folder that holds other things, such as /tmp, is not Penny's to close.
            if all(".sqlite3" in file.name for file in self.folder.iterdir()):
                keep_private(self.folder)
            descriptor = os.open(self.folder, os.O_RDONLY)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX)
                yield
            finally:
                os.close(descriptor)

    def write(self, copy_into: CopyInto, target: Path, *, as_it_is: bool = False) -> Path:
        """Take a turn first. A book that is about to be replaced is kept `as_it_is`, unchecked."""
        with draft_in(self.folder, "unfinished", copy_into) as draft:
            if not as_it_is:
                with connect(draft) as copy:
                    check(copy)
                    mark_as_backup(copy)
            sync(draft)
            draft.replace(target)
        sync(self.folder)
        return target


def check(connection: sqlite3.Connection) -> None:
    """Refuse anything but a sound book that this Penny can open."""
    if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise LedgerError("This book is damaged: it fails SQLite's integrity check.")
    if not version(SqliteTransaction(connection)):
        raise LedgerError("This file is not a Penny book: it is empty.")


def mark_as_backup(copy: sqlite3.Connection) -> None:
    """So that it is known for one if somebody puts it in the book's place by hand."""
    if "upkeep" in tables(tx := SqliteTransaction(copy)):
        upkeep.take_place(tx, upkeep.IN_A_BACKUP)


@contextmanager
def draft_in(folder: Path, name: str, copy_into: CopyInto) -> Iterator[Path]:
    """A private copy under a working name, removed unless it is renamed. Take a turn first."""
    draft = folder / f".{name}.sqlite3"
    try:
        _remove(draft)  # left by a crash
        draft.touch(mode=0o600)
        copy_into(draft)
        yield draft
    finally:
        _remove(draft)


def _remove(path: Path) -> None:
    for file in with_journals(path):
        file.unlink(missing_ok=True)


def _stem_of(url: str) -> str:
    """The role, database and schema, which tell apart the books on one server."""
    user = re.match(r"\w+://([^:/@]*)[^/]*@", url)
    parts = urlsplit(re.sub(r"://[^/?]*", "://host", url, count=1))  # and so without the password
    schema = re.findall(r"search_path=([^\s&,]+)", unquote(parts.query))
    names = [user[1] if user else "", parts.path[1:], *schema]
    return "-".join(dict.fromkeys(re.sub(r"\W", "_", name) for name in names if name)) or "penny"
