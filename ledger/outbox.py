"""Texts, written in the transaction that causes them and sent afterwards."""

from typing import NamedTuple

from ledger.table import Table
from ledger.transaction import Transaction


class Text(NamedTuple):
    kind: str
    number: str
    body: str
    created_at: int
    booking_id: int | None = None
    status: str = "waiting"
    id: int = 0


OUTBOX = Table("outbox", Text)


def about(tx: Transaction, kind: str, booking_id: int) -> list[Text]:
    return OUTBOX.where(tx, "booking_id = :id AND kind = :kind", id=booking_id, kind=kind)


def to_number(tx: Transaction, kind: str, number: str, since: int) -> list[Text]:
    return OUTBOX.where(
        tx,
        "number = :number AND created_at > :since AND kind = :kind",
        number=number,
        since=since,
        kind=kind,
    )
