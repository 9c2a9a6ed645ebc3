"""`penny forget`"""

from contextlib import closing

import click

from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import Book
from pennyhost.book.upkeep import forgetting
from pennyhost.house.phones import e164
from pennyhost.ledger.bookings import with_code
from pennyhost.ledger.engines.files import require_book
from pennyhost.ledger.inbound import has_opted_out
from pennyhost.ledger.safekeeping.erasure import FORGOTTEN
from pennyhost.ledger.safekeeping.traces import Traces
from pennyhost.settings.model import load_settings

WAITING = "The details are erased. Waiting for calls to end, to clear their bytes from the file."


@click.command()
@click.argument("number", nargs=-1)
@click.option("--booking", metavar="CODE", help="In place of NUMBER, one of the guest's bookings.")
@click.option("--yes", is_flag=True, help="Don't ask first.")
def forget(number: tuple[str, ...], booking: str | None, yes: bool) -> None:
    """Erase the personal details of the guest whose phone number is NUMBER."""
    settings = load_settings()
    if booking and number:
        raise click.UsageError("Give NUMBER or --booking, not both.")
    copies = f"Backups in {settings.backup_dir} keep what they held until they are deleted."
    require_book(settings.database)
    if settings.database_url:
        copies += " PostgreSQL's free space and WAL keep old rows for a time: docs/server/data.md."
    with closing(Book(settings)) as book:
        phone, booking_id = _guest_of(book, booking) if booking else (None, None)
        if not booking and not (phone := e164(" ".join(number), settings.house.country)):
            raise click.UsageError("NUMBER must be a whole phone number, such as +15555550101.")
        traces = forgetting.traces_of(book, phone, booking_id)
        held = _describe(book, traces)
        if held and not yes:
            click.confirm("Erase these details? This can't be undone.", abort=True)
            traces = forgetting.traces_of(book, phone, booking_id)  # the book has gone on meanwhile
        # Even with nothing found, this finishes a run that was cut short.
        forgetting.forget(book, traces, lambda: click.echo(WAITING))
        if held:
            click.echo(f"Erased. {copies}")
        with book.read() as uow:
            if phone and has_opted_out(uow.tx, phone):
                click.echo("The number sent STOP. It stays on that list, so it is never texted.")


def _guest_of(book: Book, code: str) -> tuple[str | None, int]:
    with book.read() as uow:
        if not (booking := with_code(uow.tx, code.strip().upper())):
            raise click.ClickException(f"No booking has the code {code}.")
    return e164(booking.phone or booking.text_to, uow.house.country), booking.id


def _describe(book: Book, traces: Traces) -> bool:
    """Say what would go, and return whether there is anything."""
    found = {
        "bookings": traces.bookings,
        "calls": traces.calls,
        "inbox items": traces.items,
        "waitlist entries": traces.waits,
        "texts": [*traces.texts, *(key for at, key in traces.numbered if at == "inbound.number")],
        "mentions": [
            *traces.events,
            *(key for at, key in traces.mentions if key not in traces.calls),
            *(
                {key for at, key in traces.numbered if at == "bookings.text_to"}
                - {*traces.bookings}
            ),
        ],
    }
    counts = ", ".join(f"{what}: {len(rows)}" for what, rows in found.items() if rows)
    click.echo(f"Found for {traces.number or 'that guest'}: {counts or 'nothing'}.")
    for booking in traces.bookings.values():
        if booking.status in ("booked", "seated") and booking.ends > book.now().timestamp():
            click.echo(
                f"Still to come: {booking.code}, {Terms.of(booking)}. It keeps its table, as "
                f"{FORGOTTEN} and with no notes, unless you cancel it at the host stand."
            )
    return bool(counts)
