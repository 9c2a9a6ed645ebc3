"""Which column holds what, by the headers that booking systems and people use."""

import re
from dataclasses import dataclass

from anyascii import anyascii

from house.spellings import shown
from sheets.remarks import SheetError

LONGEST_HEADER = 100
# Where a file has two of a kind, the earlier spelling wins. Notes and phones are all kept.
HEADERS = {
    "date": "visit date, reservation date, res date, arrival date, dining date, service date,"
    " shift date, date of visit, date, visit date time, reservation date time, date time,"
    " date and time, booking date time, starts at, start date, scheduled time, when, day,"
    " booking date",
    "time": "visit time, reservation time, res time, arrival time, time, start time,"
    " seating time, time slot, slot, start, booking time",
    "party_size": "party size, size, covers, guests, number of guests, no of guests, of guests,"
    " guest count, cover count, pax, people, number of people, no of people, of people, persons,"
    " diners, group size, party, seats",
    "name": "guest name, name, full name, guest full name, customer name, client name, diner name,"
    " reservation name, booking name, party name, contact name, guest, customer, client, diner",
    "first_name": "first name, guest first name, customer first name, given name, forename, first",
    "last_name": "last name, guest last name, customer last name, surname, family name, last",
    "phone": "phone number, phone, guest phone, guest phone number, customer phone, phone no,"
    " mobile, mobile number, mobile phone, cell, cell phone, telephone, telephone number, tel,"
    " contact number, contact phone, home phone, work phone",
    "status": "status, reservation status, booking status, visit status",
    "tables": "tables, table, table s, table number, table numbers, table no, table name",
    "notes": "notes, note, guest requests, guest request, special requests, special request,"
    " requests, visit notes, reservation notes, booking notes, guest notes, comments, comment,"
    " remarks, allergies, dietary restrictions, occasion, special occasion",
    "code": "code, confirmation code, confirmation number, confirmation no, confirmation, conf,"
    " booking code, reservation code, booking reference, booking ref, reference, ref,"
    " reservation number, booking number, reservation id, booking id, id",
}
_ALL_KEPT = ("notes", "phone")
_KNOWN = {
    header.replace(" ", ""): (field, rank)
    for field, headers in HEADERS.items()
    for rank, header in enumerate(headers.split(","))
}


@dataclass(frozen=True)
class Columns:
    headers: list[str]
    places: dict[str, list[int]]

    @classmethod
    def of(cls, cells: list[str]) -> "Columns":
        ranked: dict[str, list[tuple[int, int]]] = {}
        for place, cell in enumerate(cells):
            if known := _KNOWN.get(_folded(cell)):
                ranked.setdefault(known[0], []).append((known[1], place))
        places = {field: [place for _, place in sorted(found)] for field, found in ranked.items()}
        if "notes" in places:
            places["notes"].sort()
        if "date" not in places and "time" in places:  # then it must hold both
            places["date"] = places.pop("time")
        if "name" in places and "last_name" in places and "first_name" not in places:
            places["first_name"] = places.pop("name")  # "Name" beside "Surname"
        return cls([cell.strip() for cell in cells], places)

    @property
    def missing(self) -> list[str]:
        lacking = [field for field in ("date", "party_size") if field not in self.places]
        if not self.places.keys() & {"name", "first_name", "last_name"}:
            lacking.append("name")
        return [field.replace("_", " ") for field in lacking]

    @property
    def unused(self) -> list[int]:
        used = {
            place
            for field, places in self.places.items()
            for place in (places if field in _ALL_KEPT else places[:1])
        }
        return [place for place in range(len(self.headers)) if place not in used]

    def check(self, line: int) -> None:
        if self.missing:
            raise SheetError(
                f"The header on line {line} has no column for the {' or '.join(self.missing)}. "
                f"It has {', '.join(map(shown, self.headers[:20]))}. "
                "Name the columns Date, Time, Party Size and Name."
            )
        for field, places in self.places.items():
            first, *others = (_folded(self.headers[place]) for place in places)
            if field not in _ALL_KEPT and first in others:
                raise SheetError(
                    f"The header on line {line} has {shown(self.headers[places[0]])} twice. "
                    "Rename or delete the one that should not be read."
                )


def _folded(header: str) -> str:
    """Letters and digits only, less a hint in brackets such as "(local)"."""
    if len(header) > LONGEST_HEADER:
        return ""
    return re.sub(
        r"\((?:local|optional|required|[dmyh/:. -]+)\)|[^a-z0-9]", "", anyascii(header).lower()
    )
