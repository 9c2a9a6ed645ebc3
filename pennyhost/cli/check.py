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

from pennyhost.book.house_doubts import doubts
from pennyhost.house.calendar import minutes_into_day, services_on
from pennyhost.house.file import HouseError, load_house
from pennyhost.house.languages import LANGUAGES, PLAIN, Text
from pennyhost.house.likely_mistakes import likely_mistakes
from pennyhost.house.phones import national
from pennyhost.house.rules import House, Notice, Seasonal, Service, StandHours, in_force
from pennyhost.house.spellings import WEEKDAYS
from pennyhost.settings.model import SettingsError, read_environment
from pennyhost.speech.hours import say_hours
from pennyhost.speech.house_names import called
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
    console.print(f"Penny speaks {', then '.join(LANGUAGES[code] for code in house.languages)}.")
    console.print(_week(house))
    console.print(_rules(house))
    if house.areas:
        console.print(_pairs([(name, _area(house, name)) for name in house.area_names], "Areas"))
    if house.notices:
        notices = [(_conditions(notice), _each(house, notice.say)) for notice in house.notices]
        console.print(_pairs(notices, "Notices"))
    today = datetime.now(house.zone).date()
    hours = Text({code: say_hours(house, today, code) for code in house.languages})
    facts = [
        (topic, _each(house, fact)) for topic, fact in ({"hours": hours} | house.facts).items()
    ]
    console.print(_pairs(facts, "What callers can be told"))
    if house.links:
        links = [
            (topic, link.get(PLAIN) or _each(house, link)) for topic, link in house.links.items()
        ]
        console.print(_pairs(links, "Links to text"))
    names = [*(service.name for service in house.services), *house.area_names, *house.links]
    heard = {name: [called(house, name, code) for code in house.languages] for name in names}
    if others := [(name, " / ".join(said)) for name, said in heard.items() if {*said} != {name}]:
        console.print(_pairs(others, "Names as guests hear them"))
    for warning in doubts(house, today):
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
    staffed = (
        "\n".join(
            line
            for h in stand
            for line in (f"{say_time(h.opens)}-{say_time(h.closes)}", *_season(h))
        )
        or "nobody"
    )
    if not services:
        week.add_row(day, "closed", "", staffed)
    for service in services:
        first, last = service.times[0], service.times[-1]
        seatings = f"{service.name}: {say_time(first)}"
        if last != first:
            seatings += f" to {say_time(last)}\nevery {service.every_minutes} min"
        if service.guests_per_seating:
            seatings += f"\n{service.guests_per_seating} guests a seating"
        if service.largest_party:
            seatings += f"\nparties up to {service.largest_party}"
        if service.opens_on:
            seatings += f"\nbookable from {service.opens_on}"
        seatings = "\n".join([seatings, *_season(service)])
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
        "Proof": "a booking's code, or its number and day" if rules.proof == "number" else "",
        "Booking page": "/book" if house.web else "",
        "Shown inside": ", ".join(house.web.embed_in if house.web else ()),
        "Own numbers": ", ".join(national(n, house.country) for n in sorted(house.own_numbers)),
    }
    return _pairs(rows.items(), "The floor")


def _area(house: House, name: str) -> str:
    lines = [", ".join(table for table in house.tables if house.area_of(table) == name)]
    if area := house.area(name):
        lines += [f"also called {say_list(area.also_called, 'or')}"] if area.also_called else []
        lines += ["only by request" if area.by_request else "for any party", *_season(area)]
    return "\n".join(lines)


def _each(house: House, text: Text) -> str:
    """One language to a line, where there is more than the house's only one."""
    wordings = house.wordings(text)
    if len({*wordings, *house.languages}) == 1:
        return text.first
    return "\n".join(
        f"{code}{'' if code in house.languages else ' (off)'}: {words}"
        for code, words in wordings.items()
    )


def _season(section: Seasonal) -> list[str]:
    ends = {"from": section.since, "until": section.until}
    return [f"{word} {day}" for word, day in ends.items() if day]


def _conditions(notice: Notice) -> str:
    lists = [sorted(map(str, one)) for one in (notice.dates, notice.services, notice.areas)]
    lines = [say_list(names, "or") for names in lists if names]
    lines += [f"parties of {notice.party_from} or more"] if notice.party_from else []
    return "\n".join(lines) or "every booking"


def _pairs(rows: Iterable[tuple[str, str]], heading: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    table.add_column(heading, overflow="fold")
    table.add_column(overflow="fold")
    for name, value in rows:
        if value:
            table.add_row(name, value)
    return table
