"""Tries at the staff password, and the devices that got it right. Every server shares them."""

from pennyhost.ledger.transaction import Transaction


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


def knows_device(tx: Transaction, device: str) -> bool:
    return bool(tx.rows("SELECT 1 FROM stand_devices WHERE id = :id", id=device))


def knows_address(tx: Transaction, address: str) -> bool:
    return bool(tx.rows("SELECT 1 FROM stand_devices WHERE address = :address", address=address))


def open_session(tx: Transaction, device: str, session: str, address: str, now: int) -> None:
    """This ends the session that the device had before."""
    tx.run("DELETE FROM stand_devices WHERE id = :id", id=device)
    tx.run(
        "INSERT INTO stand_devices (id, session, address, at) "
        "VALUES (:id, :session, :address, :at)",
        id=device,
        session=session,
        address=address,
        at=now,
    )


def is_open(tx: Transaction, session: str) -> bool:
    return bool(tx.rows("SELECT 1 FROM stand_devices WHERE session = :session", session=session))


def end_session(tx: Transaction, session: str) -> None:
    tx.run("UPDATE stand_devices SET session = NULL WHERE session = :session", session=session)


def clear_devices_until(tx: Transaction, until: int) -> None:
    tx.run("DELETE FROM stand_devices WHERE at <= :until", until=until)
