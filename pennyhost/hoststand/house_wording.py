"""The house in an owner's words: its week, what a version changed, and what is wrong with it."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import groupby, islice
from typing import NamedTuple

from pennyhost.hoststand.house_entries import Entry, differs, entries
from pennyhost.hoststand.house_sections import SECTIONS, Field, Section
from pennyhost.hoststand.wording import clock, date_in, dates_in_words
from pennyhost.house.calendar import minutes_into_day, services_on
from pennyhost.house.rules import House, Service
from pennyhost.house.spellings import WEEKDAYS

MOST_DATES_SHOWN = 12
_KEY = re.compile(r"(\w+)(?:\[(\d+)\])?(?:\.(.+))?")
# The house's checks speak to someone who has the file open.
_FOR_A_FORM = {
    r"^(is missing|must not be empty)\.": "Fill this in.",
    r"^needs days, like.*": "Tick the days of the week, or give a date.",
    r"^has both days and dates.*": "Give days of the week or dates, and not both.",
    r" (Write evening times|For the afternoon|For all day).*": " Check AM and PM.",
    r" Write it like \S.* = \{.*": " Fill in its empty box.",
    r" Remove this line\.": " Choose another topic.",
    r", or delete the line": "",
    r"^must name two": "Tick two",
    r" \(\w+\[\d+\]\)| above(?=\.)": "",
    r"is no \[\[host_stand\]\]": "are none",
    r"by_request": "by request",
    r"areas\[\d+\]": "another area",
    r"outside its from and until": "outside its season",
    r"^is above booking\.largest_party": "is above the largest party in the booking rules",
    r"(?:booking|services\[\d+\])\.(\w+)": lambda found: f"“{_label(SECTIONS['rules'], found[1])}”",
    r"^(?=(must|is|has|needs|stops|turns) )": "This ",
}
# The field to which a complaint about a whole entry belongs.
_ABOUT = {"overlaps": "first_seating", "season ends": "until", "among": "dates", "days": "days"}


class Change(NamedTuple):
    what: str
    was: str = ""
    now: str = ""


def week(house: House, tonight: date) -> dict[str, list[tuple[str, str]]]:
    """Each weekday's services, and then those of the next dates that are unlike their weekday."""

    def seatings(service: Service) -> tuple[str, str]:
        times = " to ".join(map(clock, dict.fromkeys((service.times[0], service.times[-1]))))
        for word, day in (("from", service.since), ("until", service.until)):
            times += f" {word} {date_in(day, tonight)}" if day else ""
        return service.name, times

    to_come = (service for service in house.services if (service.until or tonight) >= tonight)
    by_time = sorted(to_come, key=lambda s: minutes_into_day(house, s.first_seating))
    days = {
        weekday[:3]: [seatings(service) for service in by_time if number in service.days]
        for number, weekday in enumerate(WEEKDAYS)
    }
    dated = house.closed.union(*(service.dates for service in house.services))
    runs = groupby(
        enumerate(sorted(day for day in dated if day >= tonight)),
        lambda pair: (pair[1].toordinal() - pair[0], services_on(house, pair[1])),
    )
    for (_, services), run in islice(runs, MOST_DATES_SHOWN):
        names = [date_in(day, tonight).partition(", ")[2] for _, day in run]
        days[" to ".join(dict.fromkeys((names[0], names[-1])))] = list(map(seatings, services))
    return days


def changes(old: House, new: House) -> Iterator[Change]:
    for was, now in paired(old, new):
        if was and now:
            yield from _edited(was, now)
        elif was:
            yield Change(f"Removed {_called(was)}", was=was.brief)
        elif now:
            yield Change(f"Added {_called(now)}", now=now.brief)


def paired(old: House, new: House) -> Iterator[tuple[Entry | None, Entry | None]]:
    """Each entry that differs, as it was and as it is."""
    for section in SECTIONS.values():
        before, after = entries(old, section), entries(new, section)
        gone = [one for one in before if all(one.values != other.values for other in after)]
        come = [one for one in after if all(one.values != other.values for other in before)]
        for was in gone:
            alike = [one for one in come if one.title == was.title]
            if len(before) == len(after):
                alike += [one for one in come if one.at == was.at]
            if alike:
                come.remove(alike[0])
            yield was, next(iter(alike), None)
        yield from ((None, one) for one in come)


def _edited(was: Entry, now: Entry) -> Iterator[Change]:
    where = was.title if was.section.shape == "one" else _called(was)
    for field in was.section.fields:
        if differs(field, was.values[field.key], now.values[field.key]):
            what = f"{where[0].upper()}{where[1:]}: {field.label.lower().replace('penny', 'Penny')}"
            yield Change(what, was.say(field), now.say(field) or "none")


def _called(entry: Entry) -> str:
    noun = entry.section.noun
    return noun if entry.section.shape == "one" else f"{noun} “{entry.title}”"


def beside_fields(problems: Iterable[str], section: Section | None, place: str) -> dict[str, str]:
    """Each of the house's complaints under its field, or under "" if this form has none for it."""
    errors: dict[str, str] = {}
    for problem in problems:
        key, _, words = problem.partition(": ")
        field = _field_at(section, place, key, words) if section else None
        at, said = (field.key, _for_a_form(words)) if field else ("", explained(problem))
        if said not in errors.get(at, ""):
            errors[at] = f"{errors.get(at, '')} {said}".strip()
    return errors


def _field_at(section: Section, place: str, key: str, words: str) -> Field | None:
    if place and not f"{key}.".startswith(f"{place}."):
        return None
    name = key.removeprefix(place).lstrip(".").partition(".")[0]
    if section.shape == "named" and name:
        name = "name" if re.search("cannot name|worked out", words) else "value"
    elif not name:
        name = next((key for word, key in _ABOUT.items() if word in words), "")
    return next((field for field in section.fields if field.key == name), None)


def explained(problem: str, house: House | None = None) -> str:
    """A complaint about any part of the house, with the way to that part."""
    key, _, words = problem.partition(": ")
    if found := _KEY.fullmatch(key):
        top, number, inner = found.groups("")
        for section in SECTIONS.values():
            if section.key == top or (not section.key and _label(section, key) != key):
                if words in ("is missing.", "must not be empty.") and key == section.key:
                    return f"The house needs at least one {section.noun}."
                entry = entries(house, section)[int(number) - 1].title if house and number else ""
                way = section.title, entry, _label(section, inner if section.key else key)
                return f"{' / '.join(filter(None, way))}: {_for_a_form(words)}"
    return problem


def _for_a_form(words: str) -> str:
    for pattern, plain in _FOR_A_FORM.items():
        words = re.sub(pattern, plain, words)  # type: ignore[call-overload]
    return dates_in_words(words[:1].upper() + words[1:])


def _label(section: Section, key: str) -> str:
    return next((field.label for field in section.fields if field.key == key), key)
