"""Reads a house file, and reports each mistake in it by key."""

import tomllib
from collections.abc import Iterable, Iterator
from datetime import time
from itertools import combinations
from pathlib import Path

from charset_normalizer import from_bytes
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from house.calendar import daybreak, minutes_into_day
from house.rules import MOST_SEATS, Booking, House, Join, Rule, Service, StandHours
from house.spellings import WEEKDAYS, shown, suggestion

DEFAULT_HOUSE = Path(__file__).with_name("copper_pot.toml")
LARGE_HOUSE = Path(__file__).with_name("harbor_hall.toml")
MOST_BYTES = 256 * 1024
MOST_SHOWN = 20

_SECTIONS: dict[str, type[Rule]] = {
    "booking": Booking,
    "joins": Join,
    "services": Service,
    "host_stand": StandHours,
}
_PLAIN_WORDS = {
    "missing": "is missing.",
    "int_type": "must be a whole number, not {value}.",
    "int_parsing": "must be a whole number, not {value}.",
    "int_from_float": "must be a whole number, not {value}.",
    "finite_number": "must be a whole number, not {value}.",
    "greater_than_equal": "must be at least {ge}, not {value}.",
    "less_than_equal": "must be at most {le}, not {value}.",
    "string_type": "must be text in quotes.",
    "string_too_short": "must not be empty.",
    "string_too_long": "must be at most {max_length} characters.",
    "too_short": "must not be empty.",
    "too_long": "must have at most {max_length} entries.",
    "frozen_set_type": "must be a list in square brackets.",
    "tuple_type": "must be a list in square brackets.",
    "dict_type": "must be a section, headed in single square brackets.",
    "model_type": "must be a section with keys of its own.",
    "value_error": "{error}",
}


class HouseError(Exception):
    """A house file that cannot be used. `problems` has one line for each mistake."""

    def __init__(self, path: Path, problems: Iterable[str]) -> None:
        self.problems = list(dict.fromkeys(problems))
        lines = self.problems[:MOST_SHOWN]
        if more := len(self.problems) - len(lines):
            lines.append(f"...and {more} more.")
        super().__init__("\n  ".join([f"The house file {path} cannot be used:", *lines]))


def load_house(path: Path | None) -> House:
    """The house in that file, or The Copper Pot."""
    path = path or DEFAULT_HOUSE
    text = _read(path)
    try:
        house = House.model_validate(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise HouseError(path, [_bad_toml(error, text)]) from None
    except ValidationError as error:
        raise HouseError(path, _explained(error.errors())) from None
    except (RecursionError, ValueError):
        raise HouseError(path, ["It has a value that is too long or nested too deeply."]) from None
    if problems := [*_floor_problems(house), *_hours_problems(house)]:
        raise HouseError(path, problems)
    return house


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise HouseError(path, [f"{error.strerror}."]) from None
    if len(raw) > MOST_BYTES:
        raise HouseError(path, [f"It is larger than {MOST_BYTES // 1024} KB."])
    # Only encodings that cannot be mistaken for another: a guess could garble the house's name.
    text = from_bytes(raw, cp_isolation=["utf_8", "utf_16"], threshold=1.0).best()
    if text is None or (text.encoding != "utf_8" and not text.bom):
        raise HouseError(path, ["It is not UTF-8 text. Save it again as UTF-8."])
    return str(text).replace("\r\n", "\n").replace("\r", "\n")


def _bad_toml(error: tomllib.TOMLDecodeError, text: str) -> str:
    problem = f"It is not valid TOML: {error}."
    number = str(error).rpartition("at line ")[2].partition(",")[0]
    if number.isdecimal():
        line = text.split("\n")[int(number) - 1].strip()
        problem += f" The line reads {shown(line)}."
        if set(line) & set("\u201c\u201d\u2018\u2019"):
            problem += " Use straight quotes, not curly ones."
        elif "\xa0" in line:
            problem += " Retype its no-break spaces as plain ones."
        elif "Invalid value" in problem or "Expected newline" in problem:
            problem += ' Words and times go in quotes, like "17:00".'
    return problem


def _explained(errors: list[ErrorDetails]) -> Iterator[str]:
    for error in errors:
        place, kind = error["loc"], error["type"]
        if kind == "too_short" and error["input"]:
            continue  # it is short only of the entries that have errors of their own
        if kind == "extra_forbidden":
            words = _unknown_key(place)
        elif kind == "tuple_type" and len(place) == 1:
            words = f"must be headed [[{place[0]}]], in double square brackets."
        else:
            words = _PLAIN_WORDS.get(kind, "is not understood: {value}.").format(
                value=shown(error["input"]), **error.get("ctx", {})
            )
        yield f"{_key(place)}: {words}"


def _key(place: tuple[int | str, ...]) -> str:
    """Names a key as its writer would look for it, counting sections from 1."""
    if place[-2:] == ("dining_minutes", str(MOST_SEATS)) or place[-1] == MOST_SEATS:
        place = place[:-1]  # a plain dining time is kept as one band
    key = ""
    for depth, part in enumerate(place):
        if isinstance(part, int):
            key += f"[{part + 1}]" if depth == 1 and place[0] in _SECTIONS else ""
        elif part != "[key]":
            key += f".{part if part.isprintable() and len(part) <= 60 else shown(part)}"
    return key.removeprefix(".")


def _unknown_key(place: tuple[int | str, ...]) -> str:
    name = str(place[-1])
    section = _SECTIONS[str(place[0])] if len(place) > 1 else House
    if name in House.model_fields:
        return "belongs at the top of the file, above the first section."
    if name in Booking.model_fields:
        return "belongs under [booking]."
    return f"is not a key that Penny knows{suggestion(name, section.model_fields)}"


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
