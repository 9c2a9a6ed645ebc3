"""A row of a file as the booking that it makes, or as what it makes of one in the book."""

import re
from datetime import date
from typing import Any, NamedTuple

from pennyhost.book import history, inbox, waitlist
from pennyhost.book.codes import decent_code
from pennyhost.book.importing import matching
from pennyhost.book.misfits import review_fit
from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.calendar import dining_seconds, instant
from pennyhost.imports.cells import folded
from pennyhost.imports.rows import Row
from pennyhost.ledger import bookings, imports
from pennyhost.ledger.bookings import BOOKINGS, HISTORY, Booking, Event
from pennyhost.ledger.imports import ORIGINS, REPLACED, Origin, Replaced
from pennyhost.speech.names import name_key

SOURCE = "import"
_LABEL = re.compile(r"^[^:]{1,100}: ")


class Arrival(NamedTuple):
    """A checked row, on its way into the book."""

    row: Row
    mark: int = 0
    reference: int = 0
    updates: int = 0  # the booking, if it is no new one
    version: int = 0  # of that booking, when the file was checked
    was_on: date | None = None  # that booking's night, if it was still expected


def as_booking(uow: UnitOfWork, row: Row, code: str) -> Booking:
    notes = row.notes
    if row.code and row.code.upper() != code:
        notes = with_lines(notes, f"Old code: {row.code}")
    columns = timed(uow, row)
    status = row.status or _usual_status(uow, columns["ends"])
    columns |= {"phone": row.phone, "notes": notes, "tables": row.tables, "code": code}
    columns |= {"area": row.area, "language": row.language or uow.house.languages[0]}
    return Booking(status, source=SOURCE, created_at=uow.instant, **columns)


def revised(uow: UnitOfWork, booking: Booking, row: Row) -> Booking:
    """An empty cell erases nothing. A table alone is no news, since Penny moves parties."""
    if folded(row.name) == folded(booking.name):
        row = row._replace(name=booking.name)
    new = booking._replace(phone=row.phone or booking.phone, area=row.area or booking.area)
    new = new._replace(language=row.language or booking.language)
    if row[1:5] != (booking.day, booking.time, booking.party_size, booking.name):
        new = new._replace(**timed(uow, row))
    if new.starts != booking.starts and booking.status in ("booked", "finished"):
        new = new._replace(status=_usual_status(uow, new.ends))
    new = new._replace(status=row.status or new.status, notes=with_lines(new.notes, row.notes))
    return new if new == booking else new._replace(tables=row.tables or booking.tables)


def with_lines(notes: str, more: str) -> str:
    """Each line once, with its column's header or without."""
    had = set(notes.split("\n"))
    new = [
        line for line in more.split("\n") if line and had.isdisjoint((line, _LABEL.sub("", line)))
    ]
    return "\n".join(filter(None, (notes, *new)))


def is_ahead(uow: UnitOfWork, booking: Booking) -> bool:
    return booking.status in ("booked", "seated") and booking.ends > uow.instant


def enter(uow: UnitOfWork, import_id: int, batch: list[Arrival]) -> None:
    """Write some rows in the book. No guest is texted."""
    changed = [pair for a in batch if a.updates and (pair := _update(uow, import_id, a))]
    added = _add(uow, import_id, [arrival for arrival in batch if not arrival.updates])
    imports.count_in(uow.tx, import_id, len(added), len(changed))
    review_nights(uow, added + [booking for pair in changed for booking in pair])


def rewrite(uow: UnitOfWork, booking: Booking, new: Booking, what: str) -> Booking:
    """Unlike `entries.amend`, this offers freed room to nobody: the next row may need it."""
    new = new._replace(version=booking.version + 1)
    changes = {k: v for k, v in new._asdict().items() if v != getattr(booking, k)}
    BOOKINGS.update(uow.tx, booking.id, **changes)
    bookings.release_changes_to(uow.tx, booking.id)
    history.record(uow, booking, new, what)
    imports.left_at(uow.tx, new)
    return new


def review_nights(uow: UnitOfWork, touched: list[Booking]) -> None:
    for day in {booking.day for booking in touched if is_ahead(uow, booking)}:
        review_fit(uow, day)


def _add(uow: UnitOfWork, import_id: int, batch: list[Arrival]) -> list[Booking]:
    codes = [matching.penny_code(arrival.row.code) or decent_code() for arrival in batch]
    while (taken := imports.ids_of(uow.tx, codes)) or len(set(codes)) < len(codes):
        # A code that two rows want stays with the first.
        codes = [decent_code() if c in taken or c in codes[:n] else c for n, c in enumerate(codes)]
    made = [as_booking(uow, a.row, code) for a, code in zip(batch, codes, strict=True)]
    BOOKINGS.add_many(uow.tx, made)
    keys = imports.ids_of(uow.tx, codes)
    made = [booking._replace(id=keys[code]) for booking, code in zip(made, codes, strict=True)]
    events = (Event(b.id, uow.instant, uow.actor, "booked", str(Terms.of(b))) for b in made)
    HISTORY.add_many(uow.tx, events)
    origins = (
        Origin(b.id, b.day, a.mark, a.reference, import_id, b.version, _confirmation(a.row.code))
        for a, b in zip(batch, made, strict=True)
    )
    ORIGINS.add_many(uow.tx, origins)
    for booking in made:
        if is_ahead(uow, booking):
            _expect(uow, booking)
    return made


def _update(uow: UnitOfWork, import_id: int, arrival: Arrival) -> tuple[Booking, Booking] | None:
    old = BOOKINGS.get(uow.tx, arrival.updates)
    if not old or old.version != arrival.version or old.text_to:
        return None  # Penny has changed it since the check
    new = revised(uow, old, arrival.row)
    what = "cancelled" if new.status == "cancelled" != old.status else "changed"
    new = rewrite(uow, old, new, what)
    was = Replaced(import_id, old.id, *(getattr(old, field) for field in Replaced._fields[2:-2]))
    if is_ahead(uow, new):
        waits = imports.waits_ended_by(uow.tx, old.id)
        _expect(uow, new, old)
        ended = imports.waits_ended_by(uow.tx, old.id) - waits
        was = was._replace(wait_id=min(ended, default=None))
    REPLACED.add(uow.tx, was)
    return old, new


def _expect(uow: UnitOfWork, booking: Booking, before: Booking | None = None) -> None:
    if not before or (before.day, before.status) != (booking.day, booking.status):
        inbox.flag_duplicate(uow, booking)
    # A party that was waiting brings its requests with it.
    if (noted := waitlist.booked(uow, booking, before)).version != booking.version:
        imports.left_at(uow.tx, noted)


def timed(uow: UnitOfWork, row: Row | Replaced) -> dict[str, Any]:
    day, moment, size, name = row.day, row.time, row.party_size, row.name
    starts = instant(uow.house, day, moment)
    ends = starts + dining_seconds(uow.house, day, moment, size)
    terms = {"day": day, "time": moment, "party_size": size, "name": name}
    return terms | {"starts": starts, "ends": ends, "name_key": name_key(name)}


def _usual_status(uow: UnitOfWork, ends: int) -> str:
    return "finished" if ends <= uow.instant else "booked"


def _confirmation(number: str) -> str | None:
    return re.sub("[^A-Z0-9]", "", number.upper()) or None
