"""`penny demo`: the host stand on a full Saturday, from a scratch book."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from pennyhost.book.unit_of_work import wall_clock
from pennyhost.cli.sample_night import fill
from pennyhost.house.calendar import seatings
from pennyhost.house.file import DEFAULT_HOUSE, LARGE_HOUSE, load_house
from pennyhost.house.rules import House
from pennyhost.rehearsal.scenarios.scratch import Line, scratch_line

SATURDAY = 5
PATIO = b'\n[[areas]]\nname = "patio"\ntables = ["T3", "T6"]\nby_request = true\n'


@click.command()
@click.option("--large", is_flag=True, help="Use the 60-table sample house.")
@click.option(
    "--house", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Use your own."
)
def demo(large: bool, house: Path | None) -> None:
    """Serve the stand and the booking page on a full Saturday, from a book that is thrown away."""
    with demo_line(house or (LARGE_HOUSE if large else DEFAULT_HOUSE)) as line:
        click.echo(f"The booking page: {line.settings.origin}/book")
        click.echo(f"The host stand: {line.settings.origin}/stand")
        click.echo(f"Password: {line.settings.staff_password}")
        click.echo("The guests are made up, and your own book is untouched. Ctrl-C stops it.")
        with suppress(KeyboardInterrupt):
            threading.Event().wait()


@contextmanager
def demo_line(house_file: Path) -> Iterator[Line]:
    """A server whose clock is running in the middle of the next Saturday's last service."""
    shift = _mid_service(house := load_house(house_file)) - wall_clock()
    with TemporaryDirectory() as folder:
        # A copy, since the House page writes to the file. The small sample gains things to show.
        copy = Path(folder, "house.toml")
        text = house_file.read_bytes()
        if house_file == DEFAULT_HOUSE:
            text = text.replace(b"# languages = ", b"languages = ") + PATIO
        copy.write_bytes(text + b"\n[web]\n" * (not house.web))
        given = {"PENNY_HOUSE": str(copy), "PENNY_STAFF_PASSWORD": secrets.token_hex(4)}
        with scratch_line(given, lambda: wall_clock() + shift) as line:
            fill(line.book)
            yield line


def _mid_service(house: House) -> datetime:
    today = wall_clock().astimezone(house.zone).date()
    days: list[date] = [today + timedelta(ahead) for ahead in range(366)]
    for day in sorted(days, key=lambda day: day.weekday() != SATURDAY):
        if times := seatings(house, day):
            last = [seating for seating in times if seating.service is times[-1].service]
            middle = last[min(len(last) // 2, 120 // last[0].service.every_minutes)]
            return datetime.fromtimestamp(middle.starts + 10 * 60, house.zone)
    raise click.ClickException("That house has no service in the year ahead.")
