"""Texts received, and the numbers that want none sent."""

from datetime import date
from typing import NamedTuple

from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.ledger.table import Table
from pennyhost.ledger.transaction import Transaction
from pennyhost.ledger.waitlist import WAITLIST, Wait


class Received(NamedTuple):
    message_id: str
    number: str
    at: int
    kind: str
    reply: str
    id: int = 0


INBOUND = Table("inbound", Received)


def with_id(tx: Transaction, message_id: str) -> Received | None:
    return INBOUND.first(tx, "message_id = :message_id", message_id=message_id)


def kinds_from(tx: Transaction, number: str, since: int) -> dict[str, int]:
    """How many texts of each kind a number has sent."""
    rows = tx.rows(
        "SELECT kind, count(*) FROM inbound WHERE number = :number AND at > :since GROUP BY kind",
        number=number,
        since=since,
    )
    return dict(rows)


def bookings_of(tx: Transaction, number: str, since: date) -> list[Booking]:
    """Those that this number could cancel, soonest first."""
    return BOOKINGS.where(
        tx,
        "day >= :since AND status = 'booked' AND :number IN (phone, text_to) ORDER BY starts",
        number=number,
        since=since,
    )


def offers_to(tx: Transaction, number: str, since: date) -> list[Wait]:
    """Waiting parties that were offered a table at this number, whether or not it is still held."""
    offered = "offer_at IS NOT NULL AND status <> 'done' ORDER BY lapsed, id"
    return WAITLIST.where(
        tx, f"day >= :since AND text_to = :number AND {offered}", number=number, since=since
    )


def last_said_stop(tx: Transaction, number: str) -> bool:
    """Whether the number has sent a STOP, and no START since."""
    last = INBOUND.first(
        tx, "number = :number AND kind IN ('stop', 'start') ORDER BY id DESC", number=number
    )
    return bool(last and last.kind == "stop")


def has_opted_out(tx: Transaction, number: str) -> bool:
    return bool(tx.rows("SELECT 1 FROM opt_outs WHERE number = :number", number=number))


def opt_out(tx: Transaction, number: str) -> None:
    tx.run("INSERT INTO opt_outs (number) VALUES (:number) ON CONFLICT DO NOTHING", number=number)


def opt_in(tx: Transaction, number: str) -> None:
    tx.run("DELETE FROM opt_outs WHERE number = :number", number=number)
