"""`penny backup` and `penny restore`"""

from pathlib import Path

import click

from house.settings import Settings, load_settings
from ledger.backup import back_up
from ledger.restore import restore as put_back


@click.command()
def backup() -> None:
    """Copy the book into the backup folder. It is safe while Penny is serving."""
    settings = load_settings()
    file = back_up(_book_file(settings), settings.backup_dir, "backup")
    click.echo(f"Backed up and checked: {file}")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Put the backup FILE in the book's place, keeping what it replaces. Stop Penny first."""
    settings = load_settings()
    book = _book_file(settings)
    kept = put_back(file, book, settings.backup_dir)
    click.echo(f"Restored {book} from {file}.")
    if kept:
        click.echo(f"The book that it replaced is kept as {kept}.")


def _book_file(settings: Settings) -> Path:
    if not isinstance(settings.database, Path):
        raise click.ClickException(
            "This book is in PostgreSQL, so Penny does not back it up or restore it. Use pg_dump "
            "and pg_restore, or your provider's backups; docs/postgresql.md gives the commands."
        )
    return settings.database
