"""`penny backup`, `penny restore` and `penny copy-to`"""

import time
from contextlib import closing
from pathlib import Path

import click

from pennyhost.ledger.database import Ledger, open_engine, open_postgres
from pennyhost.ledger.engines.files import require_book
from pennyhost.ledger.safekeeping.backup import Backups
from pennyhost.ledger.safekeeping.restore import restore as put_back
from pennyhost.settings.kinds import POSTGRES_SCHEMES
from pennyhost.settings.model import load_settings


@click.command()
def backup() -> None:
    """Copy the book into the backup folder. It is safe while Penny is serving."""
    settings = load_settings()
    backups = Backups(settings.database, settings.backup_dir)
    require_book(settings.database)
    with closing(open_engine(settings.database, backups)) as engine:
        click.echo(f"Backed up and checked: {backups.make(engine.copy_into, 'backup')}")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Put the backup FILE in the book's place, keeping what it replaces. Stop Penny first."""
    settings = load_settings()
    book, now = settings.database, int(time.time())
    kept, since = put_back(file, book, settings.backup_dir, now)
    click.echo(f"Restored {book if isinstance(book, Path) else 'the book'} from {file}.")
    if kept:
        click.echo(f"The book that it replaced is kept as {kept}.")
    if since.forgotten:
        click.echo("Guests forgotten since that backup have been forgotten again.")
    if since.flagged:
        click.echo(
            f"Bookings and dates still to come that have changed since: {since.flagged}. "
            "Each is in the host stand's inbox, for staff to put right."
        )
    if not since.whole:
        click.echo(
            f"Nothing is known of what happened after {(since.source or file).name}: its bookings, "
            "STOPs or forgotten guests. So that none goes twice, no reminder is sent for the next "
            "24 hours' bookings, and parties already waiting are left for staff to ring."
        )


@click.command("copy-to")
@click.argument("url")
def copy_to(url: str) -> None:
    """Copy the SQLite book into the empty PostgreSQL database at URL. Stop Penny first."""
    if not url.startswith(POSTGRES_SCHEMES):
        raise click.UsageError("URL must start with postgresql://")
    settings = load_settings()
    if not isinstance(book := settings.database, Path):
        raise click.ClickException(
            "PENNY_DATABASE_URL is set, so the book is taken to be in PostgreSQL already. "
            "Unset it to copy the SQLite book. Between PostgreSQL servers, use pg_dump."
        )
    require_book(book)
    with closing(open_postgres(url)) as target:
        from pennyhost.ledger.safekeeping.copying import copy_book  # needs the postgres extra

        Ledger(book, settings.backup_dir).close()  # brings an older book up to date
        counts = copy_book(book, target)
    click.echo(
        f"Copied {sum(counts.values()):,} rows in {len(counts)} tables, and checked every one.\n"
        "Set PENNY_DATABASE_URL to that URL before you start Penny again. "
        f"Then delete {book} and its backups when you no longer need them."
    )
