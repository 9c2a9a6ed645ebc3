"""Reads a house file, and checks that its floor and its hours hang together."""

from collections.abc import Collection, Iterator
from datetime import date, time, timedelta
from functools import lru_cache
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from pennyhost.house.area_words import key_of
from pennyhost.house.calendar import daybreak, minutes_into_day
from pennyhost.house.languages import PLAIN
from pennyhost.house.rules import INSIDE, MOST_SEATS, Booking, House, Service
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
            if part != PLAIN and (isinstance(part, str) or self.section(place[:at]))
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
    checks = _floor_problems, _topic_problems, _area_problems, _hours_problems, _notice_problems
    return _HouseReader().parse(text, path, lambda house: [p for c in checks for p in c(house)])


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
        elif len(areas := sorted({house.area_of(t) for t in tables if t in house.tables})) > 1:
            yield f"{key}: a join stays within one area, and these are in {' and '.join(areas)}."
        joined.add(tables)
    named |= {f"areas[{n}].tables": list(area.tables) for n, area in enumerate(house.areas, 1)}
    for key, names in named.items():
        if unknown := [name for name in names if name not in house.tables]:
            listed = ", ".join(map(shown, unknown[:MOST_SHOWN]))
            yield f"{key}: [tables] has no {listed}{suggestion(unknown[0], house.tables)}"
    most = max([*house.tables.values(), *(join.seats for join in house.joins)])
    if (largest := house.booking.largest_party) > most:
        yield f"booking.largest_party: is {largest}, but no table or join seats more than {most}."


def _topic_problems(house: House) -> Iterator[str]:
    for topic in house.facts:
        if topic.lower() == "hours":
            yield f"facts.{topic}: the hours are worked out from the services. Remove this line."
    known = [*house.facts, *house.links]
    for topic, text in house.topics.items():
        if topic not in known:
            yield f"topics.{topic}: no fact or link has this topic{suggestion(topic, known)}"
        elif PLAIN in text:
            yield f'topics.{topic}: must say its language, like {{ es = "{text.first}" }}.'


def _area_problems(house: House) -> Iterator[str]:
    meanings = {key_of(INSIDE): "the tables that are in no area"}
    homes: dict[str, str] = {}
    for number, area in enumerate(house.areas, 1):
        key = f"areas[{number}]"
        for field, words in (("name", area.called.values()), ("also_called", area.also_called)):
            for word in words:
                # With every table in an area, the owner may say which one is inside.
                free = field != "name" and key_of(word) == key_of(INSIDE)
                if free and not house.has_area(INSIDE):
                    continue
                if (other := meanings.setdefault(key_of(word), key)) != key:
                    yield f"{key}.{field}: {shown(word)} already means {other}."
        for table in area.tables:
            if (other := homes.setdefault(table, key)) != key:
                yield f"{key}.tables: {shown(table)} is already in {other}."


def _notice_problems(house: House) -> Iterator[str]:
    services = {service.name for service in house.services}
    for number, notice in enumerate(house.notices, 1):
        for field, kind, named, known in (
            ("services", "service", notice.services, services),
            ("areas", "area", notice.areas, set(house.area_names)),
        ):
            for name in sorted(named - known):
                kept = [one for one in known if name in house.names.get(one, {}).values()]
                hint = kept and f". Write {shown(min(kept))}, the name that is written first."
                yield (
                    f"notices[{number}].{field}: there is no {kind} named {shown(name)}"
                    f"{hint or suggestion(name, known)}"
                )


def _hours_problems(house: House) -> Iterator[str]:
    most = house.booking.largest_party
    for number, service in enumerate(house.services, 1):
        key, largest = f"services[{number}]", service.largest_party or most
        if largest > most:
            yield (
                f"{key}.largest_party: is above booking.largest_party, which is {most}. "
                "Raise that, and give the other services a lower one of their own."
            )
        elif (covered := max(service.dining_minutes)) < largest:
            yield (
                f"{key}.dining_minutes: stops at parties of {covered}, but "
                f"{key if service.largest_party else 'booking'}.largest_party is {largest}."
            )
        if service.opens_on and service.opens_on > (service.last_date or date.max):
            yield f"{key}.opens_on: is after the service's last date, {service.last_date}."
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
        shared = [WEEKDAYS[day] for day in sorted(_shared_days(one, other))]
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


def _shared_days(one: Service, other: Service) -> frozenset[int]:
    """The weekdays on which both are ever in season together."""
    first = max(one.since or date.min, other.since or date.min)
    days = (min(one.until or date.max, other.until or date.max) - first).days + 1
    return one.days & other.days & {(first + timedelta(n)).weekday() for n in range(min(days, 7))}


def _next_day(key: str, begins: time, ends: time) -> Iterator[str]:
    """Catches "8:30" written for half past eight at night, and a start and end swapped."""
    if time(6) < ends < begins and begins >= time(10):
        yield (
            f"{key}: {ends:%H:%M} is before {begins:%H:%M}, so it would mean the next day. "
            'Write evening times like "20:30" or "8:30 PM".'
        )
