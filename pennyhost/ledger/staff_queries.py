"""What staff read of a night and of a booking, and the forms that they have sent."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from pennyhost.house.values import DAY
from pennyhost.ledger.bookings import BOOKINGS, HISTORY, LINGER_SECONDS, Booking, Event
from pennyhost.ledger.inbox import INBOX, Item
from pennyhost.ledger.table import Table
from pennyhost.ledger.transaction import Transaction
from pennyhost.ledger.waitlist import WAITLIST, Wait

FORMS_KEPT_SECONDS = 14 * DAY


class Bulletin(NamedTuple):
    day: date
    notice: str = ""
    wait_minutes: int | None = None
    wait_at: int = 0
    wordings: str = ""  # the notice by language, as JSON, in a house that has more than one
    id: int = 0


BULLETINS = Table("bulletins", Bulletin)


def bulletin(tx: Transaction) -> Bulletin | None:
    return BULLETINS.first(tx, "1 = 1")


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


def changes_on(tx: Transaction, day: date) -> list[Event]:
    """Each change of terms to that day's bookings, the oldest first."""
    booked = "booking_id IN (SELECT id FROM bookings WHERE day = :day)"
    return HISTORY.where(tx, f"what = 'changed' AND {booked} ORDER BY id", day=day)


def misfits_on(tx: Transaction, day: date) -> list[Item]:
    return INBOX.where(tx, "kind = 'misfit' AND day = :day", day=day)


def holds_on(tx: Transaction, day: date, now: int) -> list[Booking]:
    return BOOKINGS.where(tx, "day = :day AND expires > :now ORDER BY id", day=day, now=now)


def seated_from_other_days(tx: Transaction, day: date, now: int) -> list[Booking]:
    """Those that have a table now."""
    return BOOKINGS.where(
        tx,
        "day IN (:before, :after) AND status = 'seated' AND ends > :since ORDER BY starts, id",
        before=day - timedelta(1),
        after=day + timedelta(1),
        since=now - LINGER_SECONDS,
    )


def with_ids(tx: Transaction, keys: Iterable[int]) -> list[Booking]:
    listed = ", ".join(str(int(key)) for key in keys)
    return BOOKINGS.where(tx, f"id IN ({listed}) ORDER BY starts, id") if listed else []


def waits_ended_by(tx: Transaction, booking_id: int) -> list[Wait]:
    return WAITLIST.where(tx, "booking_id = :id", id=booking_id)


def last_event(tx: Transaction) -> int:
    return int(tx.rows("SELECT coalesce(max(id), 0) FROM history")[0][0])


def events_after(tx: Transaction, event_id: int) -> list[Event]:
    return HISTORY.where(tx, "id > :id ORDER BY id", id=event_id)


def made_by_form(tx: Transaction, token: str) -> list[int]:
    rows = tx.rows("SELECT booking_id FROM sent_forms WHERE token = :token", token=token)
    return [key for (key,) in rows]


def keep_form(tx: Transaction, token: str, booking_id: int, now: int) -> None:
    tx.run("DELETE FROM sent_forms WHERE at < :old", old=now - FORMS_KEPT_SECONDS)
    insert = "INSERT INTO sent_forms (token, booking_id, at) VALUES (:token, :id, :now)"
    tx.run(insert, token=token, id=booking_id, now=now)
