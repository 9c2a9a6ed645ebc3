"""`penny import` and `penny export`"""

import gc
import signal
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import BinaryIO

import click
from rich.console import Console
from rich.progress import Progress

from book.desk import Book
from book.exporting import export_csv
from book.importing import WRITING, import_file
from house.settings import load_settings
from ledger.files import require_book
from sheets.limits import MOST_BYTES
from sheets.remarks import SheetError

STOPS = (signal.SIGINT, signal.SIGTERM)


@click.command("import")
@click.argument("file", type=click.File("rb"))
@click.option("--dry-run", is_flag=True, help="Say what would happen, and write nothing.")
@click.option(
    "--day-first/--month-first",
    default=None,
    help="How to read 03/05/2027, if the file's other dates and the house's country mislead.",
)
@click.option("--encoding", help="Such as shift_jis, if the file is not Unicode or Windows-1252.")
def import_(file: BinaryIO, dry_run: bool, day_first: bool | None, encoding: str | None) -> None:
    """Add the bookings in FILE (CSV or .xlsx): all of them, or none.

    It needs columns for the date, time, party size and name. Bookings that the book has already
    are left alone, and calls go on meanwhile.
    """
    gc.disable()  # or it looks through every row, again and again, for nothing
    click.get_current_context().call_on_close(gc.enable)
    data = file.read(MOST_BYTES + 1)
    for number in STOPS:
        restore = partial(signal.signal, number, signal.getsignal(number))
        click.get_current_context().call_on_close(restore)
    console = Console(stderr=True)
    bar = Progress(console=console, transient=True, disable=not console.is_terminal)
    task = bar.add_task("Reading", total=None)

    def progress(stage: str, done: int, total: int) -> None:
        if stage == WRITING:  # too late to stop: the import would be saved, but not all shown
            for number in STOPS:
                signal.signal(number, signal.SIG_IGN)
        bar.update(task, description=stage, completed=done, total=total)

    try:
        with closing(Book(load_settings())) as book, bar:
            report = import_file(
                book,
                data,
                dry_run=dry_run,
                day_first=day_first,
                encoding=encoding,
                progress=progress,
            )
    except SheetError as error:
        lines = [f"Nothing was imported. {error}", *error.problems]
        raise click.ClickException("\n  ".join(lines)) from None
    click.echo("\n  ".join([report.summary, *report.remarks]))


@click.command()
def export() -> None:
    """Write every booking to standard output, as CSV in UTF-8."""
    settings = load_settings()
    if isinstance(settings.database, Path):
        require_book(settings.database)
    with closing(Book(settings)) as book, closing(export_csv(book)) as pieces:
        for piece in pieces:
            click.echo(piece.encode(), nl=False)
