"""Dates and areas that staff have closed, and services that they have stopped for guests."""

from datetime import date

from pennyhost.ledger.transaction import Transaction

WHOLE_DAY = ""
_AREA = " area "  # no service's name begins with a space
ONLINE = " online "  # before a service's name, stops it on the booking page alone


def of_area(name: str) -> str:
    """What closes an area, when given in place of a service."""
    return _AREA + name


def area_in(closure: str) -> str | None:
    return closure.removeprefix(_AREA) if closure.startswith(_AREA) else None


def on(tx: Transaction, day: date) -> set[str]:
    rows = tx.rows("SELECT service FROM closures WHERE day = :day", day=day.isoformat())
    return {service for (service,) in rows}


def closed_days(tx: Transaction, since: date) -> list[date]:
    rows = tx.rows(
        "SELECT day FROM closures WHERE day >= :since AND service = '' ORDER BY day",
        since=since.isoformat(),
    )
    return [date.fromisoformat(day) for (day,) in rows]


def of_parts(tx: Transaction) -> list[tuple[date, str]]:
    """Every closure of less than a whole day."""
    rows = tx.rows("SELECT day, service FROM closures WHERE service <> ''")
    return [(date.fromisoformat(day), service) for day, service in rows]


def add(tx: Transaction, day: date, service: str = WHOLE_DAY) -> None:
    insert = "INSERT INTO closures (day, service) VALUES (:day, :service) ON CONFLICT DO NOTHING"
    tx.run(insert, day=day.isoformat(), service=service)


def remove(tx: Transaction, day: date, service: str = WHOLE_DAY) -> None:
    delete = "DELETE FROM closures WHERE day = :day AND service = :service"
    tx.run(delete, day=day.isoformat(), service=service)
