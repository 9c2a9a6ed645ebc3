"""Bookings, holds and blocks, and the history of each booking."""

import datetime as dt
from datetime import date, time
from operator import itemgetter
from typing import Any, NamedTuple

from pennyhost.house.calendar import ONE_DAY
from pennyhost.house.values import HOUR
from pennyhost.ledger.table import Table, split_names, stored
from pennyhost.ledger.transaction import Transaction
from pennyhost.seating.floor import Party


class Booking(NamedTuple):
    """A row of `bookings`; the migrations explain the columns."""

    status: str
    day: date
    time: time
    starts: int
    ends: int
    party_size: int
    name: str
    name_key: str
    source: str
    created_at: int
    code: str | None = None
    phone: str = ""
    phone_called: bool = False
    text_to: str = ""
    notes: str = ""
    tables: tuple[str, ...] = ()
    pinned: bool = False
    late_minutes: int | None = None
    call_id: str | None = None
    revision: int | None = None
    expires: int | None = None
    replaces: int | None = None
    version: int = 1
    area: str = ""
    language: str = "en"
    agreed_time: dt.time | None = None
    id: int = 0

    @property
    def is_unproved(self) -> bool:
        """Made online, with a number that anyone could have typed."""
        return self.source == "web" and not self.phone_called


class Event(NamedTuple):
    booking_id: int
    at: int
    actor: str
    what: str
    detail: str = ""
    changes: str = ""
    floor: str = ""
    id: int = 0


BOOKINGS = Table("bookings", Booking)
HISTORY = Table("history", Event)
# How long past its turn a party that was never finished keeps its table, once its night is over.
LINGER_SECONDS = 2 * HOUR


def with_code(tx: Transaction, code: str) -> Booking | None:
    return BOOKINGS.first(tx, "code = :code", code=code)


def is_empty(tx: Transaction) -> bool:
    return not tx.rows("SELECT 1 FROM bookings LIMIT 1")


_ON_THE_FLOOR = """
    day IN (:before, :day, :after) AND starts < :until AND ends > :since
    AND (status IN ('booked', 'seated', 'blocked') OR expires > :now)
"""


def _on_the_floor(day: date, since: int, until: int, now: int) -> dict[str, Any]:
    days = {"before": day - ONE_DAY, "day": day, "after": day + ONE_DAY}
    return stored(days) | {"since": since, "until": until, "now": now}


def tables_taken(
    tx: Transaction, day: date, since: int, until: int, now: int, but: int | None
) -> set[str]:
    """Where parties stand between two instants, apart from one booking and its changes."""
    rows = tx.rows(
        "SELECT DISTINCT tables FROM bookings"
        f" WHERE {_ON_THE_FLOOR} AND coalesce(replaces, id) <> :but",
        **_on_the_floor(day, since, until, now),
        but=but or 0,
    )
    return {name for (tables,) in rows for name in split_names(tables)}


_BY_TIME = itemgetter(2, 3, 0)


def parties(tx: Transaction, day: date, since: int, until: int, now: int) -> list[Party]:
    """Whatever takes a table between two instants around `day`.

    A party that reaches past either instant is fixed, since what it would meet there is not known.
    """
    # A party that lingers has its table until staff finish it. One that they seated at no table
    # is pinned to none, and wants none.
    rows = tx.many_rows(
        f"""
        SELECT id, party_size, starts,
            CASE WHEN status = 'seated' AND ends <= :now
                AND (day >= :day OR ends + {LINGER_SECONDS} > :now) THEN :now + 1 ELSE ends END,
            tables,
            pinned = 1 OR status = 'seated' OR starts < :since OR ends > :until,
            coalesce(replaces, id), area
        FROM bookings
        WHERE {_ON_THE_FLOOR} AND NOT (status = 'seated' AND pinned = 1 AND tables = '')
        """,
        len(Party._fields),
        **_on_the_floor(day, since, until, now),
    )
    return [
        Party._make((key, size, starts, ends, split_names(tables), fixed, owner, area))
        for key, size, starts, ends, tables, fixed, owner, area in sorted(rows, key=_BY_TIME)
    ]


def has_hold(tx: Transaction, call_id: str, now: int) -> bool:
    found = "SELECT 1 FROM bookings WHERE call_id = :call_id AND expires > :now"
    return bool(tx.rows(found, call_id=call_id, now=now))


def hold_of(tx: Transaction, call_id: str) -> Booking | None:
    """Even one that has lapsed."""
    return BOOKINGS.first(tx, "call_id = :call_id AND status = 'held'", call_id=call_id)


def offered_to(tx: Transaction, phone: str, day: date, now: int) -> Booking | None:
    """The table that is held that day for a waitlist offer to this number."""
    held = "expires > :now AND phone = :phone AND day = :day AND source = 'waitlist'"
    return BOOKINGS.first(tx, held, phone=phone, day=day, now=now)


def release_hold(tx: Transaction, call_id: str) -> None:
    tx.run("DELETE FROM bookings WHERE call_id = :call_id AND status = 'held'", call_id=call_id)


def release_changes_to(tx: Transaction, booking_id: int) -> None:
    tx.run("DELETE FROM bookings WHERE expires IS NOT NULL AND replaces = :id", id=booking_id)


def rename_area(tx: Transaction, old: str, new: str, since: date) -> int:
    """On the waitlist too. Gives the number of parties expected there."""
    values = {"old": old, "new": new, "since": since.isoformat()}
    rename = "SET area = :new WHERE day >= :since AND area = :old"
    tx.run(f"UPDATE waitlist {rename}", **values)
    return tx.rows(f"UPDATE bookings {rename} RETURNING status", **values).count(("booked",))


def count_upcoming(tx: Transaction, phone: str, call_id: str, now: int) -> int:
    """Tables ahead for this phone or this call, other calls' live holds included.

    A contact number that some guest merely gave counts against nobody.
    """
    live = "starts > :now AND (status = 'booked' OR (expires > :now AND replaces IS NULL))"
    return len(
        tx.rows(
            f"""
            SELECT id FROM bookings WHERE call_id = :call_id AND {live}
            UNION
            SELECT id FROM bookings
            WHERE phone = :phone AND (phone_called = 1 OR source NOT IN ('phone', 'web'))
                AND {live}
            """,
            phone=phone or None,
            call_id=call_id,
            now=now,
        )
    )


def alike(one: str) -> str:
    """When a row of `bookings` may be a double of `one`, whose columns have that prefix."""
    return f"""
        day = {one}day AND id <> {one}id AND status = 'booked' AND (
            (phone = {one}phone AND phone <> '')
            OR (name_key = {one}name_key AND name_key <> '' AND (
                phone = '' OR {one}phone = '' OR (starts < {one}ends AND ends > {one}starts)
            ))
        )
    """


def lookalike(tx: Transaction, booking: Booking) -> Booking | None:
    """Another booking that day with the same phone, or the same name and nothing against it."""
    compared = ("id", "day", "phone", "name_key", "starts", "ends")
    return BOOKINGS.first(tx, alike(":"), **{name: getattr(booking, name) for name in compared})
