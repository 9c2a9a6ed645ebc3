"""Puts a backup in the book's place, and keeps what was there."""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pennyhost.ledger.database import open_postgres
from pennyhost.ledger.engines.files import (
    alone_with,
    connect,
    copy_out,
    explained,
    keep_private,
    sync,
    with_journals,
)
from pennyhost.ledger.engines.sqlite import SqliteTransaction
from pennyhost.ledger.engines.watch import starting_over, was_replaced
from pennyhost.ledger.migrate import migrate, version
from pennyhost.ledger.safekeeping import upkeep
from pennyhost.ledger.safekeeping.backup import Backups, check, draft_in, mark_as_backup
from pennyhost.ledger.safekeeping.catching_up import Since, catch_up
from pennyhost.ledger.safekeeping.dumping import dump
from pennyhost.ledger.transaction import LedgerError

# Given the replaced book, if it can be trusted, this makes the file that is to take its place.
Prepare = Callable[[Path | None], AbstractContextManager[tuple[Path, Since]]]


class Restored(NamedTuple):
    kept: Path | None  # the book that was replaced, if there was one
    since: Since


def restore(backup: Path, database: Path | str, folder: Path, now: int) -> Restored:
    if isinstance(database, Path) and database.exists() and database.samefile(backup):
        raise LedgerError(f"{backup} is the book itself, not a backup of it.")
    with explained(f"{backup} is not a usable backup"), connect(backup, "mode=ro") as source:
        check(source)
    backups = Backups(database, folder)
    with backups.turn("Nothing was restored"):
        kept = backups.fresh_name("replaced")
        if isinstance(database, Path):
            file = database.resolve()
            prepare = partial(_prepared, backup, file.parent, backups, now)
            since = _into_file(file, prepare, backups, kept)
        else:
            prepare = partial(_prepared, backup, folder, backups, now)
            since = _into_postgres(database, prepare, backups, kept)
        if since.source == kept:
            with connect(kept) as copy:
                mark_as_backup(copy)
    return Restored(kept if kept.exists() else None, since)


@contextmanager
def _prepared(
    backup: Path, folder: Path, backups: Backups, now: int, replaced: Path | None
) -> Iterator[tuple[Path, Since]]:
    with (
        connect(backup, "mode=ro") as source,
        draft_in(folder, f"{backup.stem}-restoring", partial(copy_out, source)) as draft,
    ):
        with connect(draft) as connection:
            with connection:
                connection.execute("BEGIN")
                migrate(tx := SqliteTransaction(connection))
                since = catch_up(tx, backups, now, replaced)
                upkeep.take_place(tx, tx.place())
            if since.forgotten:
                connection.execute("VACUUM")
        yield draft, since


def _into_postgres(url: str, prepare: Prepare, backups: Backups, kept: Path) -> Since:
    with closing(open_postgres(url)) as engine, engine.writing() as tx:
        from pennyhost.ledger.safekeeping.copying import overwrite  # needs the postgres extra

        tx.keep_servers_out()
        replaced = backups.write(partial(dump, tx), kept, as_it_is=True) if version(tx) else None
        migrate(tx)
        with prepare(replaced) as (draft, since), connect(draft) as source:
            overwrite(source, tx)
    return since


def _into_file(book: Path, prepare: Prepare, backups: Backups, kept: Path) -> Since:
    with starting_over(book), ExitStack() as held:
        live = None
        try:
            if book.exists() and not was_replaced(book):
                opened = held.enter_context(alone_with(book))
                backups.write(partial(copy_out, opened), kept, as_it_is=True)
                live = opened
        except sqlite3.DatabaseError as error:
            if not error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                raise
            held.close()
        with prepare(kept if live else None) as (draft, since):
            if live:
                with connect(draft) as source:
                    source.backup(live)  # in one transaction
            else:
                _swap_files(book, draft, kept)
    keep_private(*with_journals(book))
    return since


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
