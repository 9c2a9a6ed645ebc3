"""Texts, written in the transaction that causes them and sent afterwards."""

from datetime import date, timedelta
from typing import NamedTuple

from ledger.bookings import BOOKINGS, Booking
from ledger.table import Table
from ledger.transaction import Transaction


class Text(NamedTuple):
    """A row of `outbox`; the second migration explains the columns."""

    kind: str
    number: str
    body: str
    created_at: int
    booking_id: int | None = None
    status: str = "waiting"
    about: str = ""
    wait_id: int | None = None
    due_at: int | None = None
    expires: int = 0
    attempts: int = 0
    tried_at: int | None = None
    secret: str = ""
    inbox_id: int | None = None
    id: int = 0


OUTBOX = Table("outbox", Text)


def about(tx: Transaction, kind: str, booking_id: int) -> list[Text]:
    """Oldest first."""
    return OUTBOX.where(
        tx, "booking_id = :id AND kind = :kind ORDER BY id", id=booking_id, kind=kind
    )


def to_number(tx: Transaction, kind: str, number: str, since: int) -> list[Text]:
    return OUTBOX.where(
        tx,
        "number = :number AND created_at > :since AND kind = :kind",
        number=number,
        since=since,
        kind=kind,
    )


def ready(tx: Transaction, now: int, most: int) -> list[Text]:
    """Texts whose turn has come: each is the oldest unsent one for its number."""
    return OUTBOX.where(
        tx,
        """
        due_at <= :now AND status = 'waiting' AND expires > :now AND NOT EXISTS (
            SELECT 1 FROM outbox AS earlier
            WHERE earlier.due_at IS NOT NULL
              AND earlier.number = outbox.number AND earlier.id < outbox.id
        )
        ORDER BY due_at, id LIMIT :most
        """,
        now=now,
        most=most,
    )


def overdue(tx: Transaction, now: int, most: int) -> list[Text]:
    """Texts that have waited too long, and those whose sender never said what came of them."""
    return OUTBOX.where(
        tx,
        "due_at <= :now AND (status = 'sending' OR expires <= :now) ORDER BY due_at LIMIT :most",
        now=now,
        most=most,
    )


def unreminded(tx: Transaction, today: date, since: int, until: int) -> list[Booking]:
    """Bookings that start between two instants, asked for texts, and have had no reminder."""
    return BOOKINGS.where(
        tx,
        """
        day BETWEEN :first AND :last AND starts BETWEEN :since AND :until
        AND status = 'booked' AND text_to <> '' AND NOT EXISTS (
            SELECT 1 FROM outbox WHERE booking_id = bookings.id AND kind = 'reminder'
        )
        """,
        first=today - timedelta(1),
        last=today + timedelta(2),
        since=since,
        until=until,
    )
