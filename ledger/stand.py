"""What staff read: a night's bookings, and the inbox."""

from datetime import date

from ledger.bookings import BOOKINGS, HISTORY, Booking, Event
from ledger.inbox import INBOX, Item
from ledger.transaction import Transaction
from ledger.waitlist import WAITLIST, Wait

# A warning about a booking lapses once that booking is no longer expected.
_OPEN = """
    done_at IS NULL AND (kind NOT IN ('misfit', 'duplicate') OR EXISTS (
        SELECT 1 FROM bookings AS b
        WHERE b.id = inbox.booking_id AND b.status = 'booked' AND b.ends > :now
          AND b.day = inbox.day
    ))
"""


def on_day(tx: Transaction, day: date) -> list[Booking]:
    """Bookings and blocks, but no holds."""
    return BOOKINGS.where(tx, "day = :day AND status <> 'held' ORDER BY starts, ends, id", day=day)


def days_booked(tx: Transaction, since: date) -> list[date]:
    """Days with anything on the floor, or with a warning about a booking that was."""
    rows = tx.rows(
        """
        SELECT day FROM bookings WHERE day >= :day
        UNION SELECT day FROM inbox WHERE kind = 'misfit' AND day >= :day
        """,
        day=since.isoformat(),
    )
    return [date.fromisoformat(day) for (day,) in rows]


def earlier_no_shows(tx: Transaction, day: date) -> dict[str, int]:
    """For each number booked that day, how often it has failed to come before."""
    rows = tx.rows(
        """
        SELECT phone, count(*) FROM bookings
        WHERE status = 'no_show' AND day < :day
          AND phone IN (SELECT phone FROM bookings WHERE day = :day AND phone <> '')
        GROUP BY phone
        """,
        day=day.isoformat(),
    )
    return dict(rows)


def history(tx: Transaction, booking_id: int) -> list[Event]:
    return HISTORY.where(tx, "booking_id = :id ORDER BY id", id=booking_id)


def misfits_on(tx: Transaction, day: date) -> list[Item]:
    return INBOX.where(tx, "kind = 'misfit' AND day = :day", day=day)


def open_items(tx: Transaction, now: int, most: int) -> list[Item]:
    """What guests have said comes before the book's own warnings, and the newest first."""
    order = "ORDER BY kind IN ('misfit', 'duplicate'), created_at DESC, id DESC LIMIT :most"
    return INBOX.where(tx, f"{_OPEN} {order}", now=now, most=most)


def done_items(tx: Transaction, most: int) -> list[Item]:
    return INBOX.where(tx, "done_at IS NOT NULL ORDER BY done_at DESC LIMIT :most", most=most)


def open_waits(tx: Transaction, since: date) -> list[Wait]:
    return WAITLIST.where(tx, "status <> 'done' AND day >= :day ORDER BY day, id", day=since)


def unread(tx: Transaction, now: int, tonight: date) -> int:
    """Everything that the inbox shows as not yet done."""
    [(count,)] = tx.rows(
        f"""
        SELECT (SELECT count(*) FROM inbox WHERE {_OPEN})
             + (SELECT count(*) FROM waitlist WHERE status <> 'done' AND day >= :day)
        """,
        now=now,
        day=tonight.isoformat(),
    )
    return int(count)
