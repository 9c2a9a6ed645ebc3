"""`penny check`: the house file as Penny understands it."""

import io
import sys
from collections.abc import Iterable
from datetime import date, datetime
from pathlib import Path

import click
from rich import box
from rich.console import Console
from rich.table import Table

from pennyhost.house.calendar import minutes_into_day, services_on
from pennyhost.house.file import HouseError, load_house
from pennyhost.house.likely_mistakes import likely_mistakes
from pennyhost.house.phones import national
from pennyhost.house.rules import House, Service, StandHours, in_force
from pennyhost.house.spellings import WEEKDAYS
from pennyhost.seating.floor import places
from pennyhost.settings.model import SettingsError, read_environment
from pennyhost.speech.hours import say_hours
from pennyhost.speech.saying import say_list, say_time


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
def check(file: Path | None) -> None:
    """Check a house file, and print the week as Penny understands it.

    Without FILE, check PENNY_HOUSE, or else the built-in house. The exit status is 1 if the file
    can't be used, or says something that can hardly be meant.
    """
    try:
        if file is None and (named := read_environment().get("PENNY_HOUSE", "").strip()):
            file = Path(named).expanduser()
        house = load_house(file)
    except (HouseError, SettingsError) as error:
        raise click.ClickException(str(error)) from None
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal may have no way to show an accent
    # With markup and emoji off, the owner's words are printed as they were written.
    console = Console(markup=False, emoji=False, highlight=False)
    source = file.absolute() if file else "the built-in sample. `penny init` writes your own house"
    console.print(f"Read {source}", soft_wrap=True)
    console.print(f"{house.name} ({house.timezone}, {house.country})", style="bold")
    console.print(_week(house))
    console.print(_rules(house))
    hours = say_hours(house, datetime.now(house.zone).date())
    console.print(_pairs({"hours": hours} | house.facts, "What callers can be told"))
    for warning in _warnings(house):
        console.print(f"Warning: {warning}", style="yellow", soft_wrap=True)
    if mistakes := list(likely_mistakes(house)):
        raise click.ClickException("\n  ".join([f"{file} has what look like mistakes:", *mistakes]))


def _week(house: House) -> Table:
    week = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for heading in ("Day", "Seatings", "Minutes at table", "Host stand"):
        week.add_column(heading, overflow="fold")
    for number, weekday in enumerate(WEEKDAYS):
        services = [service for service in house.services if number in service.days]
        services.sort(key=lambda service: minutes_into_day(house, service.first_seating))
        _add_day(week, weekday, services, [h for h in house.host_stand if number in h.days])
    week.add_section()
    dated: set[date] = set(house.closed).union(
        *(section.dates for section in (*house.services, *house.host_stand))
    )
    for day in sorted(dated):
        stand = [] if day in house.closed else in_force(house.host_stand, day)
        _add_day(week, str(day), services_on(house, day), stand)
    return week


def _add_day(week: Table, day: str, services: list[Service], stand: list[StandHours]) -> None:
    staffed = "\n".join(f"{say_time(h.opens)}-{say_time(h.closes)}" for h in stand) or "nobody"
    if not services:
        week.add_row(day, "closed", "", staffed)
    for service in services:
        first, last = service.times[0], service.times[-1]
        seatings = f"{service.name}: {say_time(first)}"
        if last != first:
            seatings += f" to {say_time(last)}\nevery {service.every_minutes} min"
        if service.guests_per_seating:
            seatings += f"\n{service.guests_per_seating} guests a seating"
        bands = sorted(service.dining_minutes.items())
        dining = "\n".join(f"{minutes} for up to {size}" for size, minutes in bands)
        week.add_row(day, seatings, dining if len(bands) > 1 else str(bands[0][1]), staffed)
        day = staffed = ""


def _rules(house: House) -> Table:
    rules = house.booking
    rows = {
        f"Tables for {seats}": ", ".join(
            name for name in house.tables if house.tables[name] == seats
        )
        for seats in sorted(set(house.tables.values()))
    } | {
        "Joins": ", ".join(f"{'+'.join(join.tables)} for {join.seats}" for join in house.joins),
        "Walk-in only": ", ".join(name for name in house.tables if name in rules.walk_in_only),
        "Parties": f"up to {rules.largest_party}, leaving at most {rules.spare_seats} seats empty",
        "Booking": f"from {rules.notice_minutes} minutes to {rules.days_ahead} days ahead, "
        f"at most {rules.bookings_per_number} from one phone",
        "Holds last": f"{rules.hold_minutes} minutes",
        "Late tables wait": f"{rules.late_minutes} minutes",
        "Own numbers": ", ".join(national(n, house.country) for n in sorted(house.own_numbers)),
    }
    return _pairs(rows, "The floor")


def _pairs(rows: dict[str, str], heading: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    table.add_column(heading, overflow="fold")
    table.add_column(overflow="fold")
    for name, value in rows.items():
        if value:
            table.add_row(name, value)
    return table


def _warnings(house: House) -> Iterable[str]:
    """What is allowed, but seldom meant."""
    sizes = range(1, house.booking.largest_party + 1)
    if unseated := [str(size) for size in sizes if not places(house, size)]:
        yield (
            f"the phone can never book a party of {say_list(unseated, 'or')}. "
            "See booking.spare_seats and booking.walk_in_only."
        )
    for number, service in enumerate(house.services, 1):
        if (last := service.times[-1]) != service.last_seating:
            yield (
                f"services[{number}].last_seating is not on the {service.every_minutes}-minute "
                f"step, so the last seating is at {say_time(last)}."
            )
        if (most := service.guests_per_seating) and most < sizes[-1]:
            yield f"services[{number}].guests_per_seating turns away every party above {most}."
    if not house.host_stand:
        yield "there is no [[host_stand]], so Penny never transfers a call."
