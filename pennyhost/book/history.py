"""Each booking's record: who did what, with the old and the new value of whatever changed."""

import json
from dataclasses import replace
from typing import Any

from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.ledger import staff_queries
from pennyhost.ledger.bookings import HISTORY, Booking, Event
from pennyhost.ledger.table import stored

_TERMS = ("day", "time", "party_size", "name", "area")
_RECORDED = (*_TERMS, "phone", "notes", "tables", "pinned", "status", "language")
MOVED = "table changed"
AGREED = "notice agreed"


def record(
    uow: UnitOfWork, before: Booking | None, after: Booking, what: str, detail: str = ""
) -> Event:
    """A new booking has no `before`, and so None for each old value."""
    old, new = (stored({f: getattr(b, f, None) for f in _RECORDED}) for b in (before, after))
    changed = {f: (old[f], new[f]) for f in _RECORDED if old[f] != new[f] and (before or new[f])}
    changes = json.dumps(changed, ensure_ascii=False) if changed else ""
    return HISTORY.add(uow.tx, Event(after.id, uow.instant, uow.actor, what, detail, changes))


def record_moves(uow: UnitOfWork, moves: dict[int, tuple[str, ...]]) -> None:
    """Swaps that are about to be made. They are Penny's doing, whoever it was that needed room."""
    for booking in staff_queries.with_ids(uow.tx, moves):
        if booking.code and booking.tables != (tables := moves[booking.id]):
            record(replace(uow, actor="penny"), booking, booking._replace(tables=tables), MOVED)


def agreed(uow: UnitOfWork, booking: Booking, notices: tuple[str, ...]) -> None:
    """The house may change, and staff need the words that the guest said yes to."""
    if notices:
        record(uow, booking, booking, AGREED, " ".join(notices))


def proved_by_number(uow: UnitOfWork, booking: Booking) -> None:
    record(uow, booking, booking, "proved by number")


def changes(event: Event) -> dict[str, tuple[Any, Any]]:
    """Old and new values, as the columns hold them. Older rows have only `detail`."""
    return {field: (old, new) for field, (old, new) in json.loads(event.changes or "{}").items()}
