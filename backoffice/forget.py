"""`penny forget`"""

from contextlib import closing
from pathlib import Path

import click

from book import forgetting
from book.desk import Book
from book.terms import Terms
from house.phones import e164
from house.settings import load_settings
from ledger.erasure import FORGOTTEN, Traces, has_opted_out
from ledger.files import require_book


@click.command()
@click.argument("number", nargs=-1, required=True)
@click.option("--yes", is_flag=True, help="Don't ask first.")
def forget(number: tuple[str, ...], yes: bool) -> None:
    """Erase the personal details of the guest whose phone number is NUMBER."""
    settings = load_settings()
    phone = e164(" ".join(number), settings.house.country)
    if phone is None:
        raise click.UsageError("NUMBER must be a whole phone number, such as +15555550101.")
    if isinstance(settings.database, Path):
        require_book(settings.database)
        copies = f"Backups in {settings.backup_dir} keep what they held until they are deleted."
    else:
        copies = "PostgreSQL's free space, WAL and backups keep old rows for a time: docs/data.md."
    with closing(Book(settings)) as book:
        traces = forgetting.traces_of(book, phone)
        held = _describe(book, traces)
        if held and not yes:
            click.confirm("Erase these details? This can't be undone.", abort=True)
            traces = forgetting.traces_of(book, phone)  # the book has gone on meanwhile
        # Even with nothing found, this finishes a run that was cut short.
        forgetting.forget(book, traces)
        if held:
            click.echo(f"Erased. {copies}")
        with book.read() as desk:
            if has_opted_out(desk.tx, phone):
                click.echo("The number sent STOP. It stays on that list, so it is never texted.")


def _describe(book: Book, traces: Traces) -> bool:
    """Say what would go, and return whether there is anything."""
    found = {
        "bookings": traces.bookings,
        "calls": traces.calls | traces.summaries,
        "inbox items": traces.items,
        "waitlist entries": traces.waits,
        "texts": [*traces.texts, *traces.received],
        "mentions": [*traces.mentions, *(traces.copied - traces.bookings.keys())],
    }
    counts = ", ".join(f"{what}: {len(rows)}" for what, rows in found.items() if rows)
    click.echo(f"Found for {traces.number}: {counts or 'nothing'}.")
    for booking in traces.bookings.values():
        if booking.status in ("booked", "seated") and booking.ends > book.now().timestamp():
            click.echo(
                f"Still to come: {booking.code}, {Terms.of(booking)}. It keeps its table, as "
                f"{FORGOTTEN} and with no notes, unless you cancel it at the host stand."
            )
    return bool(counts)
