"""Dates that staff have closed, and services for which they have stopped phone bookings."""

from datetime import date

from pennyhost.ledger.transaction import Transaction

WHOLE_DAY = ""


def on(tx: Transaction, day: date) -> set[str]:
    rows = tx.rows("SELECT service FROM closures WHERE day = :day", day=day.isoformat())
    return {service for (service,) in rows}


def closed_days(tx: Transaction, since: date) -> list[date]:
    rows = tx.rows(
        "SELECT day FROM closures WHERE day >= :since AND service = '' ORDER BY day",
        since=since.isoformat(),
    )
    return [date.fromisoformat(day) for (day,) in rows]


def stopped_services(tx: Transaction) -> list[tuple[date, str]]:
    rows = tx.rows("SELECT day, service FROM closures WHERE service <> ''")
    return [(date.fromisoformat(day), service) for day, service in rows]


def add(tx: Transaction, day: date, service: str = WHOLE_DAY) -> None:
    insert = "INSERT INTO closures (day, service) VALUES (:day, :service) ON CONFLICT DO NOTHING"
    tx.run(insert, day=day.isoformat(), service=service)


def remove(tx: Transaction, day: date, service: str = WHOLE_DAY) -> None:
    delete = "DELETE FROM closures WHERE day = :day AND service = :service"
    tx.run(delete, day=day.isoformat(), service=service)
