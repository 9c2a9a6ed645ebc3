"""Which column gives what."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from pennyhost.house.spellings import shown
from pennyhost.imports.cells import NOTHING, folded
from pennyhost.imports.choices import Choices
from pennyhost.imports.dates import weekday_of, written_date
from pennyhost.imports.headers import (
    EXPORT_HEADER,
    LONGEST_HEADER,
    PLAIN_NOTES,
    is_about_the_guest,
    is_bookkeeping,
    meaning,
    words_of,
)
from pennyhost.imports.limits import MOST_COLUMNS
from pennyhost.imports.remarks import SheetError
from pennyhost.imports.times import written_time

NONE = ""
FIELDS = {
    "weekday": "Day of the week",
    "date": "Date",
    "time": "Time",
    "party_size": "Party size",
    "children": "Children to add",
    "name": "Name",
    "first_name": "First name",
    "last_name": "Last name",
    "phone": "Phone",
    "status": "Status",
    "cancelled": "Cancelled, if filled in",
    "tables": "Table",
    "area": "Area",
    "language": "Language",
    "code": "Confirmation number",
}
# These are when the booking was made, when the meal ends, or the old system's own id.
_IDLE_IF_SECOND = {"date", "time", "weekday", "code"}
_ASKED_IF_TWO = ("date", "time", "party_size", "name", "status")
# What a cell of the field looks like, for telling apart the meanings of a header such as "Day".
_LOOKS: dict[str, Callable[[str], object]] = {
    "weekday": lambda cell: weekday_of(cell) is not None,
    "date": lambda cell: not re.fullmatch(r"[\d.]{,4}|\d+\.\d\d", cell) and written_date(cell),
    "time": lambda cell: not cell.isdigit() and written_time(cell),
    "party_size": lambda cell: re.match(r"\W*\d", cell),
    "name": lambda cell: re.search(r"[^\W\d]", cell),
}


@dataclass(frozen=True)
class Columns:
    headers: list[str]  # as they are written
    names: list[str]  # no two alike, and none empty
    places: dict[str, int]  # of each field that has a column
    phones: list[int]
    areas: list[int]  # best first; these are among the notes too
    notes: dict[int, str]  # what goes before each such column's text
    is_export: bool  # whether the header is Penny's own


def choose_columns(
    headers: list[str], sample: list[list[str]], choices: Choices, scope: str
) -> Columns:
    """`scope` names a worksheet whose header is not the first one's."""
    width = len(headers) or max(map(len, sample), default=0)
    if width > MOST_COLUMNS:
        raise SheetError(f"There are over {MOST_COLUMNS} columns. Delete the spare ones.")
    headers = headers or [""] * width
    chooser = _Chooser(headers, sample, choices, scope)
    places = chooser.fields()
    phones = [places["phone"]] if "phone" in places else []
    areas = [places["area"]] if "area" in places else []
    notes = {}
    for place in range(width):
        if place in places.values() and place not in areas:
            continue
        header = " ".join(headers[place][:LONGEST_HEADER].split())
        idle = is_bookkeeping(header) or meaning(header).keys() & _IDLE_IF_SECOND
        if place not in areas:
            if not chooser.keeps(place, not idle):
                continue
            if areas and "area" in meaning(header):
                areas.append(place)
        if phones and "phone" in meaning(header):
            phones.append(place)
        else:
            plain = not header or PLAIN_NOTES.fullmatch(words_of(header))
            notes[place] = "" if plain else f"{header.rstrip(':')}: "
    is_export = ",".join(headers).startswith(EXPORT_HEADER)
    return Columns(headers, chooser.names, places, phones, areas, notes, is_export)


class _Chooser:
    def __init__(
        self, headers: list[str], sample: list[list[str]], choices: Choices, scope: str
    ) -> None:
        self._headers, self._choices, self._scope = headers, choices, scope
        self._values = [
            [
                cell
                for row in sample
                if (cell := "".join(row[at : at + 1]).strip()).lower() not in NOTHING
            ]
            for at in range(len(headers))
        ]
        self._sample, self.names = sample, _names(headers)
        self._folded = [name.casefold() for name in self.names]

    def fields(self) -> dict[str, int]:
        given = {f: at for f in FIELDS if (at := self._answered(f)) is not None}
        found = {field: self._candidates(field) for field in FIELDS}
        if found["name"] and found["last_name"] and not found["first_name"] and "name" not in given:
            found["first_name"], found["name"] = found["name"], []  # "Name" beside "Surname"
        if len(self._sample) >= 3 and not any(self._values[at] for at in found["name"]):
            found["name"] = []  # or every party would be a walk-in
        # A column of times may hold dates too, and then may know better than the one of dates.
        stamps = [at for at in found["time"] if self._holds(at, "date")]
        if not found["date"] or self._disagree(found["date"][0], stamps):
            found["date"] += stamps
        places: dict[str, int] = {}
        for field, label in FIELDS.items():
            taken = {*places.values(), *given.values()}
            likely = (
                [given[field]] if field in given else [at for at in found[field] if at not in taken]
            )
            if field == "children" and field not in given:
                size = self._headers[places["party_size"]] if "party_size" in places else ""
                likely = likely if "adult" in size.lower() else []
            needed = {
                "date": any(self._holds(at, "date") for at in self._unexplained()),
                "time": "date" not in places or not self._has_times(places["date"]),
                "party_size": True,
                "name": not any(found[f] or f in given for f in ("first_name", "last_name")),
            }.get(field, False)
            reading: str | None = self.names[likely[0]] if likely else NONE
            if likely[1:] and field in _ASKED_IF_TWO:
                either = " or ".join(shown(self.names[at]) for at in likely)
                reading, label = None, f"Which column has the booking's {label.lower()}: {either}?"
            elif needed and not likely:
                reading, label = None, f"Which column has the {label.lower()}?"
            options = {name: self._with_a_value(at) for at, name in enumerate(self.names)}
            if field not in ("party_size", "time") or not needed:
                options[NONE] = "No column"
            label = f"{self._scope}: {label}" if self._scope else label
            if name := self._choices.choose(self._key(field), label, options, reading):
                if (at := self.names.index(name)) in places.values():
                    raise SheetError(f"The column {shown(name)} is chosen twice. Choose another.")
                places[field] = at
        return places

    def keeps(self, place: int, usually: bool) -> bool:
        if not (self._headers[place] or self._values[place]):
            return True  # nothing to choose, unless far below
        key, label = f"keep:{self.names[place]}", self._with_a_value(place)
        options = {"yes": "Keep in the notes", "no": "Leave out"}
        return self._choices.choose(key, label, options, "yes" if usually else "no") == "yes"

    def _key(self, field: str) -> str:
        return f"column:{self._scope}/{field}" if self._scope else f"column:{field}"

    def _answered(self, field: str) -> int | None:
        """An answer for the first header holds for any other that has such a column."""
        own = self._choices.answer(self._key(field))
        name = self._choices.answer(f"column:{field}") if own is None else own
        wanted = folded(name or "")
        return self._folded.index(wanted) if wanted in self._folded else None

    def _candidates(self, field: str) -> list[int]:
        """The columns that may be the field's, best first."""
        ranks = {
            at: meaning(header)[field]
            for at, header in enumerate(self._headers)
            if field in meaning(header) and not self._choices.answer(f"keep:{self.names[at]}")
        }
        found = [at for at in sorted(ranks, key=ranks.__getitem__) if not ranks[at][0]]
        doubtful = [at for at in ranks if ranks[at][0] and self._may_hold(at, field)]
        if field not in ("date", "time"):
            return found or doubtful
        if any(words_of(self._headers[at]) != field for at in found):
            return found
        # Plain "Date" and "Booking Date" can each be the day on which the booking was made.
        unknown = [at for at in self._unexplained() if self._holds(at, field)]
        return found + doubtful + (unknown if found or doubtful else [])

    def _disagree(self, dates: int, stamps: list[int]) -> bool:
        """Programs that keep a time by itself pad it with a date in 2000 or before."""
        pairs = (
            (written_date(row[dates].strip()), written_date(row[at].strip()))
            for at in stamps
            for row in self._sample
            if len(row) > max(dates, at)
        )
        return any(a and b and (b.year or 0) > 2000 and {*a[:2]} != {*b[:2]} for a, b in pairs)

    def _unexplained(self) -> list[int]:
        return [
            at
            for at, header in enumerate(self._headers)
            if not (meaning(header) or is_bookkeeping(header) or is_about_the_guest(header))
        ]

    def _may_hold(self, at: int, field: str) -> bool:
        looks = _LOOKS[field] if field != "time" else written_time
        values = self._values[at]
        return any(map(looks, values)) or (not values and field in ("party_size", "name"))

    def _holds(self, at: int, field: str) -> bool:
        values = self._values[at]
        return 2 * sum(bool(_LOOKS[field](cell)) for cell in values) > len(values)

    def _has_times(self, at: int) -> bool:
        dates = map(written_date, self._values[at])
        return any(written and written.time for written in dates) or not self._values[at]

    def _with_a_value(self, at: int) -> str:
        glimpse = " ".join("".join(self._values[at][:1]).split())
        more = "…" * (len(glimpse) > 24)
        return f"{self.names[at]} ({glimpse[:24]}{more})" if glimpse else self.names[at]


def _names(headers: list[str]) -> list[str]:
    """A column with no header of its own is known by its letter."""
    plain = [
        " ".join(re.sub(r"[\0-\x1f\x7f-\x9f]", " ", h[:LONGEST_HEADER]).split()) for h in headers
    ]
    uses = Counter(map(folded, plain))
    names = []
    for at, name in enumerate(plain):
        letter = (chr(64 + at // 26) if at >= 26 else "") + chr(65 + at % 26)
        alone = name and uses[folded(name)] == 1
        names.append(name if alone else f"{name or 'Column'} {letter}")
    return names
