"""Tries at the staff password, and the devices that got it right. Every server shares them."""

from typing import Literal

from pennyhost.ledger.transaction import Transaction

DEVICE_SECONDS = 400 * 24 * 3600  # the longest that a browser keeps a cookie


def tries(tx: Transaction, address: str, since: int) -> tuple[int, int]:
    """How many came from this address, and how many from anywhere."""
    rows = tx.rows("SELECT address FROM login_tries WHERE at > :since", since=since)
    return rows.count((address,)), len(rows)


def add(tx: Transaction, address: str, now: int, since: int) -> None:
    tx.run("DELETE FROM login_tries WHERE at <= :since", since=since)
    tx.run("INSERT INTO login_tries (address, at) VALUES (:address, :at)", address=address, at=now)


def clear(tx: Transaction, address: str, since: int) -> None:
    gone = "DELETE FROM login_tries WHERE address = :address OR at <= :since"
    tx.run(gone, address=address, since=since)


def knows(tx: Transaction, by: Literal["id", "address", "session"], value: str) -> bool:
    return bool(tx.rows(f"SELECT 1 FROM stand_devices WHERE {by} = :value", value=value))


def open_session(tx: Transaction, device: str, session: str, address: str, now: int) -> None:
    """This ends the session that the device had before."""
    gone = "DELETE FROM stand_devices WHERE id = :id OR at <= :old"
    tx.run(gone, id=device, old=now - DEVICE_SECONDS)
    new = "INSERT INTO stand_devices (id, session, address, at) VALUES (:id, :session, :ip, :at)"
    tx.run(new, id=device, session=session, ip=address, at=now)


def end_session(tx: Transaction, session: str) -> None:
    tx.run("UPDATE stand_devices SET session = NULL WHERE session = :session", session=session)
