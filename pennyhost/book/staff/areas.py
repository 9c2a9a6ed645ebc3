"""Closing an area for a night, and moving the parties that had asked for it."""

from datetime import date

from pennyhost.book import entries, history
from pennyhost.book.availability import Night, reshuffle
from pennyhost.book.misfits import review_fit
from pennyhost.book.staff.overrides import StaffError
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.rules import House
from pennyhost.ledger import closures, staff_queries
from pennyhost.ledger.bookings import BOOKINGS, Booking


def close(uow: UnitOfWork, day: date, area: str) -> list[int]:
    """Give the bookings to `move_out`, one to a transaction so that no caller waits for them all.

    Those who merely happened to be pencilled in there are moved at once.
    """
    if area not in uow.house.area_names:
        raise StaffError("The house has no such area.")
    closures.add(uow.tx, day, closures.of_area(area))
    review_fit(uow, day)
    left = left_in(uow.house, staff_queries.on_day(uow.tx, day), area)
    return sorted(booking.id for booking in left if booking.status == "booked")  # oldest first


def move_out(uow: UnitOfWork, key: int, area: str) -> bool:
    """Give the party a table in an open area, if there is one."""
    still_there = left_in(uow.house, staff_queries.with_ids(uow.tx, [key]), area)
    return bool(still_there) and _move(uow, key, "", _closed(area))


def reopen(uow: UnitOfWork, day: date, area: str) -> list[int]:
    """Give the bookings to `move_back`: those that the closing was the last thing to change."""
    closures.remove(uow.tx, day, closures.of_area(area))
    review_fit(uow, day)
    last = {event.booking_id: event for event in staff_queries.changes_on(uow.tx, day)}
    return sorted(
        key
        for key, event in last.items()
        if event.detail == _closed(area) and "area" in history.changes(event)
    )


def move_back(uow: UnitOfWork, key: int, area: str) -> bool:
    return _move(uow, key, area, f"the {area} area is open again")


def left_in(house: House, bookings: list[Booking], area: str) -> list[Booking]:
    """Parties seated in the area, and those expected that have a table there or asked for it."""
    return [
        booking
        for booking in bookings
        if (booking.status == "booked" and booking.area == area)
        or (booking.status in ("booked", "seated") and area in map(house.area_of, booking.tables))
    ]


def _closed(area: str) -> str:
    return f"the {area} area is closed"


def _move(uow: UnitOfWork, key: int, area: str, why: str) -> bool:
    booking = BOOKINGS.get(uow.tx, key)
    if not booking or booking.status != "booked" or booking.ends <= uow.instant:
        return False
    floor = Night(uow, booking.day).floor
    plan = floor.seat(booking.party_size, booking.starts, booking.ends, owner=key, area=area)
    if not plan:
        return False
    reshuffle(uow, plan.moves)
    entries.amend(uow, booking, "changed", why, area=area, tables=plan.tables, pinned=False)
    review_fit(uow, booking.day)
    return True
