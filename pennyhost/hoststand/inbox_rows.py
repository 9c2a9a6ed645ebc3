"""The inbox and the waitlist as one list, with what is due soonest first."""

import re
from collections.abc import Callable
from typing import NamedTuple

from pennyhost.book import waitlist
from pennyhost.book.availability import Night
from pennyhost.book.inbox import Due, Kind, kind_of
from pennyhost.book.staff.likely import Matcher, Request
from pennyhost.book.texts import closings
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.calendar import instant, locate, usual_times
from pennyhost.house.phones import e164
from pennyhost.house.rules import House
from pennyhost.house.values import DAY
from pennyhost.ledger import bookings, inbox, staff_queries
from pennyhost.ledger.bookings import Booking
from pennyhost.ledger.inbox import Item
from pennyhost.ledger.waitlist import Wait
from pennyhost.speech.names import name_key

DAYS_DONE_SHOWN = 90
WARNINGS = ("misfit", "duplicate", "lost_table")
WAITS = {
    "room": Kind("Waitlist: a table is free, ring them"),
    "offered": Kind("Waitlist: held and offered by text", Due.ON_THE_DAY),
    "waiting": Kind("Waitlist", Due.ON_THE_DAY),
    "done": Kind("Taken off the waitlist", Due.ON_THE_DAY),
}


class Row(NamedTuple):
    item: Item  # for a waiting party too, so that both are sorted and searched alike
    kind: Kind
    booking: Booking | None = None
    wait: Wait | None = None
    double: Booking | None = None
    closed: bool = False
    told: bool = False  # of a closed date, by text
    request: Request | None = None


def listed(uow: UnitOfWork, asked: str = "", *, done: bool = False) -> list[Row]:
    """What is still to do or, the latest first, what has been done."""
    tx, moment = uow.tx, (uow.instant, uow.tonight)
    since = uow.instant - DAYS_DONE_SHOWN * DAY
    items = inbox.done_since(tx, since, *moment) if done else inbox.open_items(tx, *moment)
    about = {
        b.id: b for b in staff_queries.with_ids(tx, {i.booking_id for i in items if i.booking_id})
    }
    rows = [_row(item, about.get(item.booking_id or 0)) for item in items]
    rows += map(_waiting, waitlist.removed(uow) if done else waitlist.live(uow))
    if asked:
        rows = list(filter(_matcher(asked, uow.house), rows))
    if done:
        return sorted(rows, key=lambda row: (row.item.done_at, row.item.id), reverse=True)
    return sorted(rows, key=lambda row: (_due(uow, row), row.item.created_at, row.item.id))


def shown(uow: UnitOfWork, rows: list[Row]) -> list[Row]:
    """Add what is worth looking up only for the rows on one page."""
    matcher = Matcher(uow)
    closed = {day: Night(uow, day).closed for day in {row.wait.day for row in rows if row.wait}}
    return [
        row._replace(
            closed=bool(row.wait and closed[row.wait.day]),
            request=matcher.request(row.item) if row.item.asked else None,
            told=bool(row.booking and closings.told(uow, row.booking)),
            double=bookings.lookalike(uow.tx, row.booking)
            if row.booking and row.item.kind == "duplicate"
            else None,
        )
        for row in rows
    ]


def last_digits(asked: str, house: House) -> str:
    """How a number must end, if what was asked is one."""
    digits = re.sub(r"\D", "", e164(asked, house.country) or asked)
    return digits if len(digits) >= 4 and re.fullmatch(r"[-+().\s0-9]+", asked) else ""


def _row(item: Item, booking: Booking | None) -> Row:
    if booking and item.kind in WARNINGS:
        # A warning is about the booking as it is now, whatever it was when the warning was made.
        fields = ("name", "phone", "party_size", "day", "time", "language")
        item = item._replace(**{field: getattr(booking, field) for field in fields})
    return Row(item, kind_of(item.kind), booking)


def _waiting(wait: Wait) -> Row:
    asked = (wait.name, wait.phone, wait.notes, wait.party_size, wait.day, wait.earliest)
    item = Item("wait", wait.created_at, *asked, done_at=wait.removed_at, id=wait.id)
    return Row(item._replace(language=wait.language), WAITS[wait.status], wait=wait)


def _due(uow: UnitOfWork, row: Row) -> int:
    if row.kind.due == Due.NOW:
        return 0
    house, item = uow.house, row.item
    times = [row.booking.starts] if row.booking else []
    if item.day:
        times += [instant(house, item.day, item.time or usual_times(house)[0])]
    times = [at for at in times if locate(house, at)[0] >= uow.tonight]  # the past can wait
    if row.kind.due == Due.TODAY or not times:
        times += [instant(house, uow.tonight, usual_times(house)[-1]) + 1]  # after tonight's own
    return min(times)


def _matcher(asked: str, house: House) -> Callable[[Row], bool]:
    digits, words = last_digits(asked, house), name_key(asked).split()

    def matches(row: Row) -> bool:
        item, booking = row.item, row.booking
        if digits and item.phone.endswith(digits):
            return True
        about = f"{booking.name} {booking.code}" if booking else ""
        text = name_key(f"{item.name.replace('.', '')} {row.kind.label} {item.body} {about}")
        return bool(words) and all(word in text for word in words)

    return matches
