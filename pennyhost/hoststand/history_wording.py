"""A booking's history, and a tap's effect on the tables, in the stand's words."""

from datetime import date, time
from typing import Any

from pennyhost.book import history
from pennyhost.book.notices import not_among
from pennyhost.book.staff.granting import GRANTED
from pennyhost.book.staff.undoing import WITHDRAWN
from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.hoststand.wording import clock, date_in, dates_in_words
from pennyhost.house.languages import LANGUAGES
from pennyhost.house.phones import national
from pennyhost.ledger import staff_queries
from pennyhost.ledger.bookings import Booking, Event
from pennyhost.ledger.table import split_names

FIELDS = {
    "name": "Name",
    "day": "Date",
    "time": "Time",
    "party_size": "Guests",
    "area": "Area",
    "tables": "Table",
    "phone": "Phone",
    "notes": "Notes",
    "language": "Language",
}
REMARKS = {
    "proved by number": "The caller gave no code: only its last name and day, from its number.",
    GRANTED: "The caller had not proved that the booking is theirs.",
}
MOST_MOVES_NAMED = 6


def told(uow: UnitOfWork, event: Event) -> list[str]:
    """A line for each value that changed, and then any remark."""
    changes, lines = history.changes(event), [REMARKS[event.what]] if event.what in REMARKS else []
    if changes.get("language") == (None, uow.house.languages[0]):
        del changes["language"]
    for field, label in FIELDS.items():
        if field in changes:
            old, new = (_value(uow, field, value) for value in changes[field])
            was = "" if changes[field][0] is None else f" (was {old})"
            lines.append(f"{label}: {new}{was}")
    if "pinned" in changes and event.what != "unpinned":
        lines.append("Pinned" if changes["pinned"][1] else "No longer pinned")
    if event.what == "booked" and lines:
        lines = [" · ".join(lines)]
    if not any(event.detail in line for line in lines) and event.detail:
        detail = event.detail if event.what == history.AGREED else dates_in_words(event.detail)
        lines.append(detail[0].upper() + detail[1:])
    return lines


def notices_told(uow: UnitOfWork, booking: Booking, events: list[Event]) -> list[tuple[str, str]]:
    """What the guest last said yes to, and then what applies now that was not part of it."""
    agreed, label = "", ""
    for event in events:
        if event.what == history.AGREED:
            agreed, label = event.detail, "Agreed to"
        elif history.changes(event).keys() & {"day", "time", "party_size", "area"}:
            label = "Agreed to, before the booking changed"
    others = not_among(agreed, uow, Terms.of(booking), booking.language)
    return [(label, agreed)] * bool(agreed) + [("No yes on record to", one) for one in others]


def table_news(uow: UnitOfWork, events: list[Event]) -> list[str]:
    """A sentence for each party that these events moved or unpinned."""
    names = {b.id: b.name for b in staff_queries.with_ids(uow.tx, {e.booking_id for e in events})}
    tables: dict[int, tuple[str, str]] = {}
    news = []
    for event in events:
        changes, key = history.changes(event), event.booking_id
        old, new = changes.get("tables", (None, None))
        if old is not None:
            tables[key] = tables.get(key, (old,))[0], new
        if changes.get("pinned") == (1, 0) and old != "":
            news.append(f"{names[key]} is no longer pinned.")
        if event.what == WITHDRAWN:
            news.append("An offer of that table to the waitlist is withdrawn.")
    news[:0] = [f"{names[key]} {_move(*at)}." for key, at in tables.items() if at[0] != at[1]]
    return news


def few(news: list[str]) -> list[str]:
    more = len(news[MOST_MOVES_NAMED:])
    return news[:MOST_MOVES_NAMED] + [f"{more} more moved: see each one's history."] * bool(more)


def _move(old: str, new: str) -> str:
    had, has = (" + ".join(split_names(tables)) for tables in (old, new))
    if not has:
        return f"has lost {had}, and has no table"
    return f"moved from {had} to {has}" if had else f"now has {has}"


def _value(uow: UnitOfWork, field: str, value: Any) -> str:
    if not value:
        return "any" if field == "area" else "none"
    match field:
        case "day":
            return date_in(date.fromisoformat(value), uow.tonight)
        case "time":
            return clock(time.fromisoformat(value))
        case "tables":
            return " + ".join(split_names(value))
        case "phone":
            return national(value, uow.house.country)
        case "language":
            return LANGUAGES[value]
        case "notes":
            return f"“{value}”"
    return str(value)
