"""Things for staff to read and act on."""

import datetime as dt
from typing import NamedTuple

from ledger.table import Table
from ledger.transaction import Transaction


class Item(NamedTuple):
    kind: str
    created_at: int
    name: str = ""
    phone: str = ""
    body: str = ""
    party_size: int | None = None
    day: dt.date | None = None
    time: dt.time | None = None
    booking_id: int | None = None
    call_id: str | None = None
    done_at: int | None = None
    id: int = 0


INBOX = Table("inbox", Item)


def open_about(tx: Transaction, kind: str, booking_id: int) -> Item | None:
    return INBOX.first(
        tx, "done_at IS NULL AND kind = :kind AND booking_id = :id", kind=kind, id=booking_id
    )
