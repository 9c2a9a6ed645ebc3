"""`penny book`: a night in the terminal."""

from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import click
from pydantic import TypeAdapter
from rich import box
from rich.console import Console, JustifyMethod
from rich.table import Table

from pennyhost.book import languages
from pennyhost.book.availability import Night
from pennyhost.book.staff.night_sheet import Line, NightSheet
from pennyhost.book.unit_of_work import Book, UnitOfWork
from pennyhost.hoststand.wording import claim, clock, status
from pennyhost.house.calendar import locate
from pennyhost.house.phones import national
from pennyhost.house.rules import House
from pennyhost.house.spellings import counted
from pennyhost.house.values import printable
from pennyhost.ledger.engines.files import require_book
from pennyhost.server.form_values import Day
from pennyhost.settings.model import load_settings
from pennyhost.speech.hearing import Unclear, hear_date
from pennyhost.speech.saying import say_day, say_list


@click.command()
@click.argument("words", metavar="[DATE]", nargs=-1)
def book(words: tuple[str, ...]) -> None:
    """Print a night's bookings.

    DATE is a date such as 2027-03-05, or words such as "tomorrow" or "Friday". It is tonight if
    left out.
    """
    settings = load_settings()
    if isinstance(settings.database, Path):
        require_book(settings.database)
    # With markup and emoji off, a guest's words are printed as they were given.
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = 400  # a line to a booking, for grep
    with closing(Book(settings)) as opened, opened.read() as uow:
        _print(console, NightSheet(Night(uow, _day(uow, " ".join(words)))))


def _day(uow: UnitOfWork, words: str) -> date:
    if words.lower() in ("", "yesterday"):
        return uow.tonight - timedelta(bool(words))
    try:
        return TypeAdapter(Day).validate_python(words)
    except ValueError:
        pass
    try:
        return hear_date(words, uow.now, day_first=uow.house.day_first)
    except Unclear as unclear:
        why = f"{unclear.question} A date such as 2027-03-05 always works."
        raise click.BadParameter(why, param_hint="DATE") from None


def _print(console: Console, evening: NightSheet) -> None:
    night, house = evening.night, evening.night.house
    console.print(f"{house.name}: {say_day(night.day)}, {night.day.year}", style="bold")
    parties = counted(len(evening.coming), "party", "parties")
    console.print(f"{counted(evening.covers, 'cover')}, {parties}")
    if night.closed:
        console.print("Closed.", style="red")
    elif night.closures:
        channels = "Phone and online" if house.web else "Phone"
        console.print(f"{channels} bookings are stopped for {say_list(sorted(night.closures))}.")
    for area in evening.closed_areas:
        console.print(f"The {area} area is closed.")
    for block in evening.blocks:
        hours = f"{clock(block.time)} to {clock(locate(house, block.ends)[1])}"
        console.print(f"Blocked: {', '.join(block.tables)}, {hours} ({printable(block.name)})")
    if not evening.lines:
        return
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True, show_edge=False)
    for heading in ("Time", "Size", "Name", "Table", "Status", "Code", "Phone", "Notes"):
        wraps = heading in ("Name", "Table", "Notes")
        justify: JustifyMethod = "right" if heading in ("Time", "Size") else "left"
        table.add_column(heading, justify=justify, no_wrap=not wraps, overflow="fold")
    for line in evening.lines:
        booking = line.booking
        table.add_row(
            clock(booking.time),
            str(booking.party_size),
            printable(booking.name),
            "+".join(line.tables) or "none",
            status(booking.status),
            printable(booking.code or ""),
            national(booking.phone, house.country),
            _remarks(house, line),
            style=None if booking.status in ("booked", "seated") else "dim",
        )
    console.print(table)


def _remarks(house: House, line: Line) -> str:
    language = languages.for_staff(house, line.booking.language)
    rang = line.booking.status == "booked" and line.booking.late_minutes is not None
    remarks = (
        f"speaks {language}" if language else "",
        f"asked for {line.booking.area}" if line.booking.area else "",
        line.trouble,
        *(f"unproved: {claim(request)}" for request in line.requests),
        "rang to say they are late" if rang else "",
        counted(line.no_shows, "earlier no-show") if line.no_shows else "",
        " ".join(printable(line.booking.notes).split()),
    )
    return "; ".join(filter(None, remarks))
