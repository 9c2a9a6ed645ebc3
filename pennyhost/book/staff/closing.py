"""Taking tables, a service or a date out of use, and giving them back."""

from datetime import date, time

from pennyhost.book import placing
from pennyhost.book.staff.overrides import Names, StaffError, StaleError
from pennyhost.book.staff.steps import Step
from pennyhost.book.staff.typed_values import check_length
from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.booking_limits import LONGEST_NAME
from pennyhost.house.calendar import instant, services_on
from pennyhost.ledger import closures
from pennyhost.ledger.bookings import BOOKINGS, Booking


def block(
    uow: UnitOfWork,
    day: date,
    tables: Names,
    since: time,
    until: time,
    reason: str = "",
    overrides: Names = (),
) -> Booking:
    """Take tables out of use for part of a day. Provisional parties make way."""
    starts, ends = instant(uow.house, day, since), instant(uow.house, day, until)
    if ends <= starts:
        raise StaffError("A block must end after it starts, on the same night.")
    check_length("The reason is", reason, LONGEST_NAME)
    step = Step(uow, day, overrides)
    plan = step.these_tables(tuple(tables), 0, (starts, ends))
    columns = {"status": "blocked", "pinned": True, "ends": ends, "notes": step.allow()}
    terms = Terms(day, since, 0, reason or "Blocked")
    blocked = placing.place(uow, terms, plan, source="stand", **columns)
    step.share_out()
    return blocked


def unblock(uow: UnitOfWork, key: int) -> Booking:
    blocked = BOOKINGS.get(uow.tx, key)
    if not blocked or blocked.status != "blocked":
        raise StaleError("That block has already been lifted.")
    step = Step(uow, blocked.day)
    BOOKINGS.remove(uow.tx, key)
    step.share_out()
    return blocked


def close(uow: UnitOfWork, day: date, service: str = closures.WHOLE_DAY) -> None:
    """A date's bookings are kept, and go to the inbox. A service is closed only to guests."""
    if service:
        _check_service(uow, day, service)
    closures.add(uow.tx, day, service)
    Step(uow, day).share_out()


def reopen(uow: UnitOfWork, day: date, service: str = closures.WHOLE_DAY) -> None:
    closures.remove(uow.tx, day, service)
    Step(uow, day).share_out()


def stop_online(uow: UnitOfWork, day: date, service: str, *, stopped: bool) -> None:
    _check_service(uow, day, service)
    (closures.add if stopped else closures.remove)(uow.tx, day, closures.ONLINE + service)


def _check_service(uow: UnitOfWork, day: date, service: str) -> None:
    if service not in (offered.name for offered in services_on(uow.house, day)):
        raise StaffError("There is no such service that day.")
