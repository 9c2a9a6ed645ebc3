"""`penny import` and `penny export`"""

import gc
import io
import signal
import sys
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import click
from rich.console import Console
from rich.progress import Progress

from pennyhost.book.importing.commit import WRITING, import_file
from pennyhost.book.importing.exporting import export_csv
from pennyhost.book.importing.plan import Report, Shown
from pennyhost.book.importing.taking_back import take_back
from pennyhost.book.staff.overrides import StaffError
from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import Book
from pennyhost.book.upkeep.house_file import take_up
from pennyhost.cli.import_choices import OPTIONS, answers_from, how_it_was_read, questions
from pennyhost.house.languages import LANGUAGES, STAFF_LANGUAGE
from pennyhost.imports.choices import Choices
from pennyhost.imports.limits import MOST_BYTES
from pennyhost.imports.remarks import SheetError
from pennyhost.ledger import imports
from pennyhost.ledger.bookings import Booking
from pennyhost.ledger.engines.files import require_book
from pennyhost.settings.env_file import ENV_FILE
from pennyhost.settings.model import load_settings

STOPS = (signal.SIGINT, signal.SIGTERM)
IMPORTS_LISTED = 100


@click.command("import", params=list(OPTIONS))
@click.argument("file", type=click.File("rb"), required=False)
@click.option("--dry-run", is_flag=True, help="Show what would happen, and write nothing.")
@click.option("--list", "listing", is_flag=True, help="List earlier imports, with their numbers.")
@click.option(
    "--take-back",
    "number",
    type=click.IntRange(1, 2**53),
    metavar="NUMBER",
    help="Take an import back, but for bookings that have changed since.",
)
def import_(
    file: BinaryIO | None, dry_run: bool, listing: bool, number: int | None, **given: Any
) -> None:
    """Bring in the bookings in FILE (CSV or .xlsx): all of them, or none.

    Nothing is added twice, and calls go on meanwhile. Try --dry-run first: it shows the bookings as
    they would go in, and how the file was read. The other options correct that.
    """
    if [bool(file), listing, bool(number)].count(True) != 1:
        raise click.UsageError("Give a FILE, or --list, or --take-back NUMBER.")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal may have no way to show an accent
    choices = Choices(answers_from(**given), typed=True)
    # After `penny init` there is a .env, but no book until something is written in it.
    with closing(_open_book(may_start=bool(file) and ENV_FILE.is_file())) as book:
        if file:
            take_up(book)  # the house file may have been edited while Penny was stopped
            _bring_in(book, file, choices, dry_run)
        elif number:
            _take_back(book, number, dry_run)
        else:
            _list(book)


@click.command()
@click.option("--year", type=click.IntRange(1, 9999), metavar="YEAR", help="Only this year's.")
def export(year: int | None) -> None:
    """Write every booking to standard output, as CSV in UTF-8."""
    with closing(_open_book()) as book, closing(export_csv(book, year)) as pieces:
        for piece in pieces:
            click.echo(piece.encode(), nl=False)


def _open_book(may_start: bool = False) -> Book:
    settings = load_settings()
    if isinstance(settings.database, Path) and not may_start:
        require_book(settings.database)
    return Book(settings)


def _bring_in(book: Book, file: BinaryIO, choices: Choices, dry_run: bool) -> None:
    data = file.read(MOST_BYTES + 1)
    name = click.format_filename(getattr(file, "name", "-"), shorten=True)
    gc.disable()  # or it looks through every row, again and again, while it has the book's lock
    click.get_current_context().call_on_close(gc.enable)
    for stop in STOPS:
        restore = partial(signal.signal, stop, signal.getsignal(stop))
        click.get_current_context().call_on_close(restore)
    console = Console(stderr=True)
    bar = Progress(console=console, transient=True, disable=not console.is_terminal)
    task = bar.add_task("Reading", total=None)

    def progress(stage: str, done: int, total: int) -> None:
        if stage == WRITING:  # too late to stop: the import would be saved, but not all shown
            for stop in STOPS:
                signal.signal(stop, signal.SIG_IGN)
        bar.update(task, description=stage, completed=done, total=total or None)

    try:
        with bar:
            report = import_file(book, data, choices, name=name, dry_run=dry_run, progress=progress)
    except SheetError as error:
        said = _section(f"Nothing was imported. {error}", [*questions(choices), *error.problems])
        read = how_it_was_read(choices)
        raise click.ClickException(
            f"{said}\n\n{_section('How it was read:', read)}" if read else said
        ) from None
    click.echo("\n\n".join(_sections(report, choices)))


def _sections(report: Report, choices: Choices) -> Iterator[str]:
    first, last = (f"{day:%a} {day}" for day in (report.first, report.last))
    yield _section(report.summary, [f"{report.house}, from {first} to {last}.", *report.remarks])
    for heading, some, total in (
        ("New bookings", report.new, report.added),
        ("Updates", report.changes, report.updated),
        ("Left as they are", report.differing, report.left),
    ):
        if some:
            share = f" ({len(some)} of them)" if len(some) < total else ""
            yield _section(f"{heading}{share}:", list(map(_before_and_after, some)))
    yield _section("How it was read:", how_it_was_read(choices))
    if report.number:
        yield f"To undo this: penny import --take-back {report.number}"


def _before_and_after(one: Shown) -> str:
    after = f"\n    the file has {_line(one.now)}" if one.now != one.was else ""
    return f"{one.place}: {_line(one.was)}{after}"


def _line(b: Booking) -> str:
    language = LANGUAGES.get(b.language) if b.language != STAFF_LANGUAGE else ""
    parts = (f"{b.day:%a} {Terms.of(b)}", b.phone, language, b.status, "+".join(b.tables), b.notes)
    return " ".join(", ".join(filter(None, parts)).replace("\n", " / ").split())


def _section(heading: str, lines: list[str]) -> str:
    return "\n  ".join([heading, *lines])


def _take_back(book: Book, number: int, dry_run: bool) -> None:
    try:
        taken = take_back(book, number, dry_run=dry_run)
    except StaffError as error:
        raise click.ClickException(f"{error} `penny import --list` gives the numbers.") from None
    kept = [f"{booking.code}: {Terms.of(booking)}" for booking in taken.some_kept]
    more = [f"and {taken.kept - len(kept):,} more"] * (taken.kept > len(kept))
    click.echo(_section(taken.summary, kept + more))


def _list(book: Book) -> None:
    with book.read() as uow:
        earlier, zone = imports.recent(uow.tx, IMPORTS_LISTED), uow.house.zone
    for one in earlier:
        taken = f"; taken back, {one.kept:,} kept" if one.taken_back_at else ""
        click.echo(
            f"{one.id}  {datetime.fromtimestamp(one.at, zone):%Y-%m-%d %H:%M}  {one.name}: "
            f"{one.added:,} added, {one.updated:,} updated{taken}"
        )
    if not earlier:
        click.echo("There is no import to take back.")
