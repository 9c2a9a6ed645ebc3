"""The versions of the house that the book was kept under, and the rows that a new one moves."""

from collections.abc import Iterable
from datetime import date, time
from typing import NamedTuple

from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.ledger.inbox import INBOX, Item
from pennyhost.ledger.table import Table
from pennyhost.ledger.transaction import Row, Transaction


class Version(NamedTuple):
    """A row of `houses`; its migration explains the columns."""

    digest: str
    source: str
    saved_at: int
    created_at: int
    first_night: date
    next_night: date | None
    text: str
    id: int = 0


class Span(NamedTuple):
    """The few columns of `bookings` that say when a party has its table."""

    status: str
    day: date
    time: time
    party_size: int
    starts: int
    ends: int
    id: int


HOUSES = Table("houses", Version)
_SPANS = Table("bookings", Span)
_NEWEST = "id = (SELECT max(id) FROM houses)"


def newest(tx: Transaction) -> Version | None:
    return HOUSES.first(tx, _NEWEST)


def stamp(tx: Transaction) -> list[Row]:
    """Changes whenever the newest version does. Every transaction asks, so it leaves the text."""
    return tx.rows(f"SELECT id, digest, first_night, next_night FROM houses WHERE {_NEWEST}")


def last_saved(tx: Transaction, digest: str) -> int | None:
    """The latest save of this text that the book has taken, if it has taken any."""
    found = "SELECT max(saved_at) FROM houses WHERE digest = :digest"
    saved_at: int | None = tx.rows(found, digest=digest)[0][0]
    return saved_at


def night_from(tx: Transaction, since: date) -> date | None:
    [(day,)] = tx.rows("SELECT min(day) FROM bookings WHERE day >= :day", day=since.isoformat())
    return date.fromisoformat(day) if day else None


def spans_on(tx: Transaction, first: date, last: date) -> list[Span]:
    """Of bookings of any standing, and of holds."""
    within = "day BETWEEN :first AND :last AND status <> 'blocked'"
    return _SPANS.many(tx, within, first=first, last=last)


def move_spans(tx: Transaction, spans: Iterable[tuple[int, int, int]]) -> None:
    tx.run_many(
        "UPDATE bookings SET starts = :starts, ends = :ends WHERE id = :id",
        ({"id": key, "starts": starts, "ends": ends} for key, starts, ends in spans),
    )


def blocks(tx: Transaction) -> list[Booking]:
    return BOOKINGS.where(tx, "status = 'blocked'")


def placed_by_staff(tx: Transaction, since: date) -> list[Booking]:
    return BOOKINGS.where(
        tx, "day >= :day AND (status = 'seated' OR (status = 'booked' AND pinned = 1))", day=since
    )


def timed_between(tx: Transaction, since: date, first: time, before: time) -> list[Booking]:
    within = "day >= :day AND time >= :first AND time < :before"
    return BOOKINGS.where(tx, within, day=since, first=first, before=before)


def file_warnings(tx: Transaction) -> list[Item]:
    return INBOX.where(tx, "kind = 'house_file'")


def days_with_misfits(tx: Transaction, since: date) -> list[date]:
    rows = tx.rows(
        "SELECT DISTINCT day FROM inbox WHERE done_at IS NULL AND kind = 'misfit' AND day >= :day",
        day=since.isoformat(),
    )
    return [date.fromisoformat(day) for (day,) in rows]


def block_warnings(tx: Transaction, day: date) -> list[Item]:
    return INBOX.where(tx, "kind = 'lost_block' AND day = :day", day=day)
