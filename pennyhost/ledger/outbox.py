"""Texts, written in the transaction that causes them and sent afterwards."""

from datetime import date, timedelta
from typing import NamedTuple

from pennyhost.house.values import HOUR
from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.ledger.inbox import INBOX, Item
from pennyhost.ledger.table import Table
from pennyhost.ledger.transaction import Transaction


class Text(NamedTuple):
    """A row of `outbox`; the migrations explain the columns."""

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
    news: str = ""
    gathered: int = 1
    language: str = ""
    id: int = 0


OUTBOX = Table("outbox", Text)
_TRIED = "status NOT IN ('waiting', 'dropped')"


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


def last_told(tx: Transaction, booking_id: int, number: str) -> Text | None:
    return OUTBOX.first(
        tx,
        f"booking_id = :id AND number = :number AND {_TRIED} AND status <> 'failed'"
        " ORDER BY id DESC",
        id=booking_id,
        number=number,
    )


def last_language(tx: Transaction, number: str) -> str:
    last = OUTBOX.first(
        tx, "number = :number AND language <> '' ORDER BY created_at DESC, id DESC", number=number
    )
    return last.language if last else ""


def last_for_wait(tx: Transaction, wait_id: int, number: str) -> Text | None:
    return OUTBOX.first(
        tx,
        "number = :number AND wait_id = :id AND status NOT IN ('dropped', 'failed')"
        " ORDER BY id DESC",
        id=wait_id,
        number=number,
    )


def told_closed(tx: Transaction, now: int) -> list[tuple[Booking, str]]:
    """Bookings ahead, each with a number whose last text about it said that the house is closed."""
    rows = tx.rows(
        """
        SELECT booking_id, number FROM outbox AS told JOIN bookings ON bookings.id = booking_id
        WHERE news = 'closed' AND told.status NOT IN ('waiting', 'dropped', 'failed')
        AND bookings.status = 'booked' AND starts > :now AND NOT EXISTS (
            SELECT 1 FROM outbox AS later
            WHERE later.booking_id = told.booking_id AND later.number = told.number
              AND later.id > told.id AND later.news <> 'closed'
        )
        """,
        now=now,
    )
    return [(booking, number) for key, number in rows if (booking := BOOKINGS.get(tx, key))]


def missed_by(tx: Transaction, number: str, now: int) -> list[Booking]:
    """Bookings ahead about which a text to this number was dropped."""
    dropped = "SELECT booking_id FROM outbox WHERE number = :number AND status = 'dropped'"
    return BOOKINGS.where(tx, f"id IN ({dropped}) AND starts > :now", number=number, now=now)


def count_sent(tx: Transaction, since: int, until: int, number: str | None) -> int:
    """Texts and replies that went, or may have: to one number, or to any."""
    to = "" if number is None else "AND number = :number"
    [(count,)] = tx.rows(
        f"""
        SELECT count(*) + (
            SELECT count(*) FROM inbound WHERE reply <> '' AND at > :since AND at <= :until {to}
        ) FROM outbox WHERE {_TRIED} AND tried_at > :since AND tried_at <= :until {to}
        """,
        number=number,
        since=since,
        until=until,
    )
    return int(count)


def limit_warning(tx: Transaction) -> Item | None:
    return INBOX.first(tx, "kind = 'text_limit'")


def ready(tx: Transaction, now: int, most: int) -> list[Text]:
    """Texts whose turn has come: none has an earlier one for its number under way.

    Nothing is put off for over an hour, so a text due far ahead was timed by a wrong clock.
    """
    return OUTBOX.where(
        tx,
        """
        due_at IS NOT NULL AND (due_at <= :now OR due_at > :far)
        AND status = 'waiting' AND expires > :now AND NOT EXISTS (
            SELECT 1 FROM outbox AS earlier
            WHERE earlier.due_at IS NOT NULL
              AND earlier.number = outbox.number AND earlier.id < outbox.id
              AND (earlier.attempts > 0 OR earlier.due_at <= :now)
        )
        ORDER BY due_at, id LIMIT :most
        """,
        now=now,
        far=now + 2 * HOUR,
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
    """Bookings that start between two instants, asked for texts, and had no reminder of it."""
    return BOOKINGS.where(
        tx,
        """
        day BETWEEN :first AND :last AND starts BETWEEN :since AND :until
        AND status = 'booked' AND text_to <> '' AND NOT EXISTS (
            SELECT 1 FROM outbox WHERE booking_id = bookings.id AND kind = 'reminder'
                AND number = bookings.text_to AND substr(news, 1, 10) = bookings.day
        )
        """,
        first=today - timedelta(1),
        last=today + timedelta(2),
        since=since,
        until=until,
    )
