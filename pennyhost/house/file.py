"""Reads a house file, and checks that its floor and its hours hang together."""

from collections.abc import Collection, Iterator
from datetime import time
from functools import lru_cache
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from pennyhost.house.calendar import daybreak, minutes_into_day
from pennyhost.house.rules import MOST_SEATS, Booking, House
from pennyhost.house.spellings import WEEKDAYS, shown, suggestion
from pennyhost.house.text_files import MOST_SHOWN
from pennyhost.house.toml_file import FileError, Place, Reader

DEFAULT_HOUSE = Path(__file__).with_name("copper_pot.toml")
LARGE_HOUSE = Path(__file__).with_name("harbor_hall.toml")


class HouseError(FileError):
    heading = "The house file {path} cannot be used:"


class _HouseReader(Reader[House]):
    model, error = House, HouseError

    def unknown_key(self, name: str, known: Collection[str]) -> str:
        if name in Booking.model_fields:
            return "belongs under [booking]."
        return f"is not a key that Penny knows{suggestion(name, known)}"

    def as_written(self, place: Place) -> Place:
        if place[-2:] == ("dining_minutes", str(MOST_SEATS)):
            place = place[:-1]  # a plain dining time is kept as one band
        # Only sections are numbered: any other entry is known by the value that is quoted.
        return tuple(
            part
            for at, part in enumerate(place)
            if isinstance(part, str) or self.section(place[:at])
        )


class HouseFile(NamedTuple):
    house: House
    text: str
    saved_at: int  # in nanoseconds


def load_house(path: Path | None) -> House:
    return read_house(path).house


def read_house(path: Path | None) -> HouseFile:
    """The house in that file, or The Copper Pot."""
    path = path or DEFAULT_HOUSE
    try:
        # Not the time of writing, which an old copy keeps when it is moved back into place.
        saved_at = path.stat().st_ctime_ns
    except OSError as error:
        fix = "Correct the name, or run `penny init` to write a house.toml."
        raise HouseError(path.absolute(), [f"{error.strerror}. {fix}"]) from None
    text = _HouseReader().read(path)
    return HouseFile(parse_house(text, path), text, saved_at)


@lru_cache(maxsize=8)
def parse_house(text: str, path: Path) -> House:
    """`path` is only for the error's heading."""
    return _HouseReader().parse(
        text, path, lambda house: [*_floor_problems(house), *_hours_problems(house)]
    )


def _floor_problems(house: House) -> Iterator[str]:
    named = {"booking.walk_in_only": sorted(house.booking.walk_in_only)}
    joined: set[frozenset[str]] = set()
    for number, join in enumerate(house.joins, 1):
        key, tables = f"joins[{number}].tables", frozenset(join.tables)
        named[key] = list(join.tables)
        if len(tables) < max(len(join.tables), 2):
            yield f"{key}: must name two or more different tables."
        elif tables in joined:
            yield f"{key}: these tables are already joined above."
        joined.add(tables)
    for key, names in named.items():
        if unknown := [name for name in names if name not in house.tables]:
            listed = ", ".join(map(shown, unknown[:MOST_SHOWN]))
            yield f"{key}: [tables] has no {listed}{suggestion(unknown[0], house.tables)}"
    most = max([*house.tables.values(), *(join.seats for join in house.joins)])
    if (largest := house.booking.largest_party) > most:
        yield f"booking.largest_party: is {largest}, but no table or join seats more than {most}."
    for topic in house.facts:
        if topic.lower() == "hours":
            yield f"facts.{topic}: the hours are worked out from the services. Remove this line."


def _hours_problems(house: House) -> Iterator[str]:
    largest = house.booking.largest_party
    for number, service in enumerate(house.services, 1):
        key = f"services[{number}]"
        if (covered := max(service.dining_minutes)) < largest:
            yield (
                f"{key}.dining_minutes: stops at parties of {covered}, "
                f"but booking.largest_party is {largest}."
            )
        yield from _next_day(f"{key}.last_seating", service.first_seating, service.last_seating)
    for number, hours in enumerate(house.host_stand, 1):
        key = f"host_stand[{number}].closes"
        if hours.opens == hours.closes != time(0):
            yield f'{key}: is the same as opens. For all day, write "00:00" and "24:00".'
        else:
            yield from _next_day(key, hours.opens, hours.closes)
    if daybreak(house) is None:
        yield "services: they leave no moment between midnight and noon for a new day to begin."
        return
    for (first, one), (second, other) in combinations(enumerate(house.services, 1), 2):
        shared = [WEEKDAYS[day] for day in sorted(one.days & other.days)]
        shared += map(str, sorted(one.dates & other.dates))
        early, late = sorted((one, other), key=lambda s: minutes_into_day(house, s.first_seating))
        gap = minutes_into_day(house, late.first_seating)
        gap -= minutes_into_day(house, early.first_seating)
        if shared and gap <= early.minutes[-1] - early.minutes[0]:
            yield (
                f"services[{second}]: {shown(other.name)} overlaps {shown(one.name)} "
                f"(services[{first}]) on {shared[0]}. One must start after the other's "
                "last seating."
            )


def _next_day(key: str, begins: time, ends: time) -> Iterator[str]:
    """Catches "8:30" written for half past eight at night, and a start and end swapped."""
    if time(6) < ends < begins and begins >= time(10):
        yield (
            f"{key}: {ends:%H:%M} is before {begins:%H:%M}, so it would mean the next day. "
            'Write evening times like "20:30" or "8:30 PM".'
        )
