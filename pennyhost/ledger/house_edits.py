"""What an edit of the house at the stand reads and writes: past versions, and new names."""

from datetime import date

from pennyhost.ledger.bookings import BOOKINGS
from pennyhost.ledger.houses import HOUSES, Version
from pennyhost.ledger.table import split_names
from pennyhost.ledger.transaction import Transaction


def versions(tx: Transaction, last: int, count: int) -> list[Version]:
    """From `last` backwards."""
    return HOUSES.where(tx, "id <= :last ORDER BY id DESC LIMIT :count", last=last, count=count)


def rename_table(tx: Transaction, since: date, old: str, new: str) -> None:
    found = tx.rows(
        "SELECT id, tables FROM bookings WHERE day >= :day AND replace(tables, :old, '') <> tables",
        day=since.isoformat(),
        old=old,
    )
    for key, tables in found:
        if old in (names := split_names(tables)):
            BOOKINGS.update(tx, key, tables=tuple(new if name == old else name for name in names))
