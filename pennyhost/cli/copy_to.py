"""`penny copy-to`"""

from contextlib import closing
from pathlib import Path

import click

from pennyhost.ledger.database import Ledger, open_postgres
from pennyhost.ledger.engines.files import require_book
from pennyhost.settings.kinds import POSTGRES_SCHEMES
from pennyhost.settings.model import load_settings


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
