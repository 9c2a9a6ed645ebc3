"""Puts a backup in the book's place, and keeps what was there."""

import shutil
import sqlite3
from pathlib import Path

from ledger.backup import check, copy_of, fresh_name, turn_in
from ledger.files import alone_with, connect, explained, keep_private, sync, with_journals
from ledger.transaction import LedgerError

# A text that was waiting when the backup was made has most likely been sent since.
_CALL_OFF_TEXTS = "UPDATE outbox SET status = 'dropped', due_at = NULL WHERE due_at IS NOT NULL"


def restore(backup: Path, book: Path, folder: Path) -> Path | None:
    """Return where in `folder` the replaced book is kept, if there was one."""
    if book.exists() and book.samefile(backup):
        raise LedgerError(f"{backup} is the book itself, not a backup of it.")
    with explained(f"{backup} is not a usable backup"), connect(backup, "mode=ro") as source:
        check(source)
    with explained("Nothing was restored"), connect(backup, "mode=ro") as source, turn_in(folder):
        file, kept = book.resolve(), fresh_name(book, folder, "replaced")
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with copy_of(source, file.parent, f"{file.stem}-restoring") as draft:
            with connect(draft) as restored:
                restored.execute(_CALL_OFF_TEXTS)
                done = file.exists() and _overwrite(file, restored, kept)
            if not done:
                _swap_files(file, draft, kept)
    keep_private(*with_journals(book))
    return kept if kept.exists() else None


def _overwrite(book: Path, source: sqlite3.Connection, kept: Path) -> bool:
    """Replace the book in one transaction. False means that it is too damaged to open."""
    try:
        with alone_with(book) as live:
            with copy_of(live, kept.parent) as draft:
                draft.replace(kept)
            sync(kept.parent)
            source.backup(live)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            return False
        raise
    return True


def _swap_files(book: Path, draft: Path, kept: Path) -> None:
    for file, copy in zip(with_journals(book), with_journals(kept), strict=True):
        if file.exists():
            copy.touch(mode=0o600)
            sync(shutil.copyfile(file, copy))
    sync(kept.parent)
    # The old book's journal would be replayed over the new one.
    for journal in with_journals(book)[1:]:
        journal.unlink(missing_ok=True)
    draft.replace(book)
    sync(book.parent)
