"""The house as its forms hold it: an entry's values, and the house file with one changed."""

import re
import tomllib
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from pennyhost.book.upkeep.house_edits import Rename
from pennyhost.hoststand.house_inputs import Typed
from pennyhost.hoststand.house_sections import SECTIONS, Field, Section
from pennyhost.house.languages import LANGUAGES, STAFF_LANGUAGE, Text
from pennyhost.house.rules import House
from pennyhost.house.spellings import shown
from pennyhost.house.toml_writing import Data, rewritten

Values = dict[str, Typed]
LONGEST_TITLE = 120


class FormError(Exception):
    """What is wrong, by the key of its field. Under "" is what belongs to no one field."""

    def __init__(self, errors: dict[str, str]) -> None:
        self.errors = errors


class Entry(NamedTuple):
    """A service, a table, the booking rules: whatever one form edits."""

    section: Section
    at: int | None  # None for one that is not in the house yet
    values: Values
    name: str = ""  # by which the book and the other entries know it

    @property
    def title(self) -> str:
        if self.section.shape == "one":
            return self.section.title
        said = filter(None, map(self.say, self.section.fields))
        return (self.name or next(said, ""))[:LONGEST_TITLE]

    @property
    def brief(self) -> str:
        said = (f.brief.format(words) for f in self.section.fields if (words := self.say(f)))
        parts = [part for part in said if part and part != self.title]
        return re.sub(r" · (?=to |until )", " ", " · ".join(parts))

    def say(self, field: Field) -> str:
        return field.kind.say(typed) if (typed := self.values[field.key]) else ""


class Changed(NamedTuple):
    text: str
    place: str  # the entry's key, as the house's checks write it
    rename: Rename | None


@lru_cache(maxsize=64)
def entries(house: House, section: Section) -> list[Entry]:
    held: Any = house.model_dump(by_alias=True, include={section.key} if section.key else None)
    held = held[section.key] if section.key else held
    if section.shape == "one":
        held = [] if held is None else [held]
    elif section.shape == "named":
        held = [{"name": n, "value": v, "topics": house.topics.get(n)} for n, v in held.items()]

    def typed(field: Field, value: Any) -> Typed:
        if value is None:
            return []
        return field.kind.show(house.wordings(value) if field.kind.translated else value)

    return [
        Entry(
            section,
            at,
            {field.key: typed(field, one[field.key]) for field in section.fields},
            _first(one.get("name", "")) if section.key else "",
        )
        for at, one in enumerate(held)
    ]


def _first(name: Any) -> str:
    return str(next(iter(name.values())) if isinstance(name, dict) else name)


def titled(house: House, section: Section, title: str, at: int) -> list[Entry]:
    """The entries that have this title, as two dinners may, nearest to `at` first."""
    alike = [one for one in entries(house, section) if one.title == title]
    return sorted(alike, key=lambda one: abs((one.at or 0) - at))


def new_entry(section: Section) -> Entry:
    return Entry(section, None, {f.key: [f.start, ""] if f.start else [] for f in section.fields})


def changed(text: str, house: House, entry: Entry, typed: Values | None) -> Changed:
    """The file's text with an entry as it was typed or, given None, without it."""
    data, section = tomllib.loads(text), entry.section
    old = entry.name
    new = _new_name(entry, typed["name"]) if typed and old else ""
    if old != new:
        _follow_name(data, house, section, old, new)
    place = section.key
    if section.shape == "named":
        data[section.key] = _named(data.get(section.key, {}), house, entry, typed)
        _name_topic(data, entry, typed)
    elif typed is None and section.shape == "one":
        del data[place]
    elif typed is None:
        del data[place][entry.at]
    elif section.shape == "one":
        _fill(data.setdefault(place, {}) if place else data, house, entry, typed)
        _keep_languages(data, house)
    else:
        listed = data.setdefault(place, [])
        if (at := entry.at) is None:
            at = len(listed)
            listed.append({})
        _fill(listed[at], house, entry, typed)
        place += f"[{at + 1}]"
    # A file has no way to head a list of no sections.
    for key in (s.key for s in SECTIONS.values() if s.shape == "list" and data.get(s.key) == []):
        del data[key]
    rename = Rename(section.key, old, new) if new not in ("", old) else None
    return Changed(rewritten(text, data), place, rename)


def differs(field: Field, one: Typed, other: Typed) -> bool:
    """Whether two inputs mean different things. Empty rows and the order of ticks do not count."""
    if field.kind.widget == "ticks":
        return set(one) != set(other)
    try:
        return field.kind.read(one) != field.kind.read(other)
    except ValueError:
        return True


def _fill(record: Data, house: House, entry: Entry, typed: Values) -> None:
    """What was left alone keeps the owner's spelling."""
    errors = {}
    for field in entry.section.fields:
        if entry.at is None or differs(field, typed[field.key], entry.values[field.key]):
            try:
                value = _for_the_file(house.languages[0], entry, field, typed[field.key])
            except ValueError as error:
                errors[field.key] = str(error)
                continue
            if value is None or (value == [] and field.key not in record):
                record.pop(field.key, None)
            else:
                record[field.key] = value
    if errors:
        raise FormError(errors)


def _new_name(entry: Entry, typed: Typed) -> str:
    """A translation never changes the name that the book keeps. Only typing over that name does."""
    in_its_box = typed[entry.values["name"].index(entry.name) :][:1] if entry.name else []
    return entry.name if entry.name in typed else next(filter(None, in_its_box + typed), "")


def _for_the_file(first: str, entry: Entry, field: Field, typed: Typed) -> object:
    value: Any = field.kind.read(typed)
    if not (value and field.kind.translated):
        return value
    name = _new_name(entry, typed) if field.key == "name" and entry.name else value.get(first)
    return _written(dict(sorted(value.items(), key=lambda pair: pair[1] != name)), first)


def _written(wordings: dict[str, str], first: str) -> str | Text:
    return wordings[first] if list(wordings) == [first] else Text(wordings)


def _keep_languages(data: Data, house: House) -> None:
    """Plain words are in the first language. When that changes, they must say which they are in."""
    chosen, was = data.get("languages"), house.languages[0]
    first = chosen[0] if isinstance(chosen, list) and chosen[0] in LANGUAGES else was
    if first == was:
        return
    for key, field, texts in (
        ("services", "name", [one.called for one in house.services]),
        ("areas", "name", [one.called for one in house.areas]),
        ("notices", "say", [one.say for one in house.notices]),
    ):
        for record, text in zip(data.get(key, ()), texts, strict=True):
            record[field] = _written(house.wordings(text), first)
    for key, named in (("facts", house.facts), ("links", house.links)):
        for topic in data.get(key, ()):
            data[key][topic] = _written(house.wordings(named[topic.strip()]), first)
    if was != STAFF_LANGUAGE:  # which a topic is otherwise taken to be in
        for topic in data.get("topics", ()):
            data["topics"][topic] = {was: topic.strip(), **house.topics[topic.strip()]}


def _name_topic(data: Data, entry: Entry, typed: Values | None) -> None:
    """A fact and a link may share a topic, and so its names."""
    topics = data.get("topics", {})
    if typed and "topics" in typed:
        field, topic = entry.section.fields[-1], "".join(typed["name"])
        if names := field.kind.read(typed["topics"]):
            topics[topic] = names
        elif topic == entry.name:
            topics.pop(topic, None)
    used = {topic.strip() for key in ("facts", "links") for topic in data.get(key, ())}
    if topics or "topics" in data:
        data["topics"] = {topic: names for topic, names in topics.items() if topic.strip() in used}


def _named(held: Data, house: House, entry: Entry, typed: Values | None) -> Data:
    items = list(held.items())
    at = len(items) if entry.at is None else entry.at
    before, after, own = items[:at], items[at + 1 :], []
    if typed is not None:
        name = "".join(typed["name"])
        value = _for_the_file(house.languages[0], entry, entry.section.fields[1], typed["value"])
        several = entry.at is None and entry.section.key == "tables"
        names = list(_table_names(name)) if several else [name]
        if empty := [
            key for key, given in (("name", name), ("value", value)) if given in ("", None)
        ]:
            raise FormError(dict.fromkeys(empty, "Fill this in."))
        taken = {other.strip().casefold() for other, _ in before + after}
        for one in names:
            if one.casefold() in taken:
                raise FormError({"name": f"{shown(one)} is in use. Choose another name."})
            taken.add(one.casefold())
            own.append((one, value))
    return dict(before + own + after)


def _table_names(typed: str) -> Iterator[str]:
    """Those in `B1, B2` or in `P1-P4`."""
    for name in map(str.strip, typed.strip(" ,").split(",")):
        run = re.fullmatch(
            r"(\D*)([0-9]{1,3}) ?(?:-|\u2013|to) ?\1([0-9]{1,3})", name, re.IGNORECASE
        )
        if run and (numbers := range(int(run[2]), int(run[3]) + 1)):
            yield from (f"{run[1]}{number:0{len(run[2])}}" for number in numbers)
        else:
            yield name


def _follow_name(data: Data, house: House, named: Section, old: str, new: str) -> None:
    """Whatever names a table, an area or a service follows its new name, or lets go of it."""
    stays = [old] if titled(house, named, old, 0)[1:] else []
    for entry, field in _naming(house, named):
        names, section = entry.values[field.key], entry.section
        if old.casefold() not in map(str.casefold, names):
            continue
        put = [*stays, new] if new else stays
        now = [
            one for name in names for one in (put if name.casefold() == old.casefold() else [name])
        ]
        record: Any = data[section.key] if section.shape == "one" else data[section.key][entry.at]
        if section.key == "joins" and not new:
            record.clear()
        elif now or section.shape == "one":
            record[field.key] = list(dict.fromkeys(now))
        else:  # an empty list would mean all of them
            raise FormError(
                {"": f"The {section.noun} {shown(entry.title)} has no other {named.noun}. "
                 "Change or remove that first."}
            )  # fmt: skip
    if "joins" in data:
        data["joins"] = [join for join in data["joins"] if join]


def _naming(house: House, named: Section) -> Iterator[tuple[Entry, Field]]:
    for section in SECTIONS.values():
        for field in section.fields:
            if field.kind.names == named.key:
                yield from ((entry, field) for entry in entries(house, section))
