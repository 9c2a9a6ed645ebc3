"""Recent tries at the staff password, which every server on the book counts together."""

from ledger.transaction import Transaction


def tries(tx: Transaction, address: str, since: int) -> tuple[int, int]:
    """How many came from this address, and how many from anywhere."""
    rows = tx.rows("SELECT address FROM login_tries WHERE at > :since", since=since)
    return rows.count((address,)), len(rows)


def add(tx: Transaction, address: str, now: int) -> None:
    tx.run("INSERT INTO login_tries (address, at) VALUES (:address, :at)", address=address, at=now)


def clear(tx: Transaction, address: str) -> None:
    tx.run("DELETE FROM login_tries WHERE address = :address", address=address)


def clear_until(tx: Transaction, until: int) -> None:
    tx.run("DELETE FROM login_tries WHERE at <= :until", until=until)
