"""A row of a file as the booking that it makes, or as what it makes of one in the book."""

import re
from datetime import date, time
from typing import Any, NamedTuple

from book import history, inbox, recognising, waitlist
from book.codes import random_code
from book.desk import Desk
from book.misfits import review_fit
from book.terms import Terms
from house.calendar import dining_seconds, instant
from ledger import bookings, imports
from ledger.bookings import BOOKINGS, HISTORY, Booking, Event
from ledger.imports import ORIGINS, REPLACED, Origin, Replaced
from speech.names import name_key

SOURCE = "import"
_LABEL = re.compile(r"^[^:]{1,100}: ")


class Arrival(NamedTuple):
    """A checked row. Whatever is empty leaves a booking that it updates as it is."""

    day: date
    time: time
    party_size: int
    name: str
    phone: str = ""
    status: str = ""
    tables: tuple[str, ...] = ()
    notes: str = ""
    number: str = ""  # the file's confirmation number
    code: str = ""  # the code to give it, if that is free
    mark: int = 0
    reference: int = 0
    updates: int = 0  # the booking, if it is no new one
    version: int = 0  # of that booking, when the file was checked


def as_booking(desk: Desk, arrival: Arrival, code: str = "") -> Booking:
    notes = arrival.notes
    if arrival.number and arrival.number.upper() != code:
        notes = with_lines(notes, f"Old code: {arrival.number}")
    columns = _timed(desk, arrival)
    status = arrival.status or _usual_status(desk, columns["ends"])
    columns |= {"phone": arrival.phone, "notes": notes, "tables": arrival.tables, "code": code}
    return Booking(status, source=SOURCE, created_at=desk.instant, **columns)


def revised(desk: Desk, booking: Booking, arrival: Arrival) -> Booking:
    """Notes are only ever added to. A table alone is no news, since Penny moves parties."""
    if recognising.folded(arrival.name) == recognising.folded(booking.name):
        arrival = arrival._replace(name=booking.name)
    new = booking._replace(phone=arrival.phone or booking.phone)
    if arrival[:4] != (booking.day, booking.time, booking.party_size, booking.name):
        new = new._replace(**_timed(desk, arrival))
    if new.starts != booking.starts and booking.status in ("booked", "finished"):
        new = new._replace(status=_usual_status(desk, new.ends))
    new = new._replace(
        status=arrival.status or new.status, notes=with_lines(new.notes, arrival.notes)
    )
    return new if new == booking else new._replace(tables=arrival.tables or booking.tables)


def with_lines(notes: str, more: str) -> str:
    """Each line once, with its column's header or without."""
    had = set(notes.split("\n"))
    new = [
        line for line in more.split("\n") if line and had.isdisjoint((line, _LABEL.sub("", line)))
    ]
    return "\n".join(filter(None, (notes, *new)))


def is_ahead(desk: Desk, booking: Booking) -> bool:
    return booking.status in ("booked", "seated") and booking.ends > desk.instant


def enter(desk: Desk, import_id: int, batch: list[Arrival]) -> None:
    """Write some rows in the book. No guest is texted."""
    changed = [pair for a in batch if a.updates and (pair := _update(desk, import_id, a))]
    added = _add(desk, import_id, [arrival for arrival in batch if not arrival.updates])
    imports.count_in(desk.tx, import_id, len(added), len(changed))
    review_nights(desk, added + [booking for pair in changed for booking in pair])


def rewrite(desk: Desk, booking: Booking, new: Booking, what: str) -> Booking:
    """Unlike `entries.amend`, this offers freed room to nobody: the next row may need it."""
    new = new._replace(version=booking.version + 1)
    changes = {k: v for k, v in new._asdict().items() if v != getattr(booking, k)}
    BOOKINGS.update(desk.tx, booking.id, **changes)
    bookings.release_changes_to(desk.tx, booking.id)
    history.record(desk, booking, new, what)
    imports.left_at(desk.tx, new)
    return new


def restored(desk: Desk, booking: Booking, was: Replaced) -> Booking:
    timed = _timed(desk, Arrival(was.day, was.time, was.party_size, was.name))
    return booking._replace(
        **timed, phone=was.phone, status=was.status, tables=was.tables, notes=was.notes
    )


def review_nights(desk: Desk, touched: list[Booking]) -> None:
    for day in {booking.day for booking in touched if is_ahead(desk, booking)}:
        review_fit(desk, day)


def _add(desk: Desk, import_id: int, batch: list[Arrival]) -> list[Booking]:
    codes = [arrival.code or random_code() for arrival in batch]
    while taken := imports.ids_of(desk.tx, codes).keys() | _repeated(codes):
        # A code that two rows want stays with the first.
        codes = [
            random_code()
            if code in taken and (code in codes[:n] or codes.count(code) == 1)
            else code
            for n, code in enumerate(codes)
        ]
    made = [as_booking(desk, arrival, code) for arrival, code in zip(batch, codes, strict=True)]
    BOOKINGS.add_many(desk.tx, made)
    keys = imports.ids_of(desk.tx, codes)
    made = [booking._replace(id=keys[code]) for booking, code in zip(made, codes, strict=True)]
    HISTORY.add_many(
        desk.tx, (Event(b.id, desk.instant, desk.actor, "booked", str(Terms.of(b))) for b in made)
    )
    ORIGINS.add_many(
        desk.tx,
        (
            Origin(b.id, b.day, a.mark, a.reference, import_id, b.version, _confirmation(a.number))
            for a, b in zip(batch, made, strict=True)
        ),
    )
    for booking in made:
        if is_ahead(desk, booking):
            _expect(desk, booking)
    return made


def _update(desk: Desk, import_id: int, arrival: Arrival) -> tuple[Booking, Booking] | None:
    old = BOOKINGS.get(desk.tx, arrival.updates)
    if not old or old.version != arrival.version or old.text_to:
        return None  # Penny has changed it since the check
    new = revised(desk, old, arrival)
    what = "cancelled" if new.status == "cancelled" != old.status else "changed"
    new = rewrite(desk, old, new, what)
    was = Replaced(import_id, old.id, *(getattr(old, field) for field in Replaced._fields[2:-2]))
    if is_ahead(desk, new):
        waits = imports.waits_ended_by(desk.tx, old.id)
        _expect(desk, new, old)
        was = was._replace(
            wait_id=min(imports.waits_ended_by(desk.tx, old.id) - waits, default=None)
        )
    REPLACED.add(desk.tx, was)
    return old, new


def _expect(desk: Desk, booking: Booking, before: Booking | None = None) -> None:
    if not before or (before.day, before.status) != (booking.day, booking.status):
        inbox.flag_duplicate(desk, booking)
    # A party that was waiting brings its requests with it.
    if (noted := waitlist.booked(desk, booking, before)).version != booking.version:
        imports.left_at(desk.tx, noted)


def _timed(desk: Desk, arrival: Arrival) -> dict[str, Any]:
    day, moment, size, name = arrival[:4]
    starts = instant(desk.house, day, moment)
    ends = starts + dining_seconds(desk.house, day, moment, size)
    terms = {"day": day, "time": moment, "party_size": size, "name": name}
    return terms | {"starts": starts, "ends": ends, "name_key": name_key(name)}


def _usual_status(desk: Desk, ends: int) -> str:
    return "finished" if ends <= desk.instant else "booked"


def _repeated(codes: list[str]) -> set[str]:
    return {code for code in codes if codes.count(code) > 1}


def _confirmation(number: str) -> str | None:
    return re.sub("[^A-Z0-9]", "", number.upper()) or None
