"""Bookings that no longer fit. They keep their place in the book, and staff are told."""

from datetime import date
from functools import partial
from itertools import islice

from pennyhost.book import inbox
from pennyhost.book.availability import Night, reshuffle
from pennyhost.book.unit_of_work import Book, UnitOfWork
from pennyhost.ledger import houses, staff_queries
from pennyhost.ledger.bookings import Booking
from pennyhost.ledger.inbox import INBOX
from pennyhost.seating.floor import seats_at
from pennyhost.speech.saying import say_list, say_time

MOST_FLAGGED_AT_ONCE = 400  # `review_waiting` comes back for the rest


def troubles(night: Night, bookings: list[Booking]) -> dict[int, str]:
    """Why each party still expected does not fit, by booking."""
    misfits, times = night.floor.misfits(), {seating.time for seating in night.seatings}
    # A party that is seated can't give way, so its clash is the trouble of whoever comes next.
    seated = [b for b in bookings if b.status == "seated" and b.id in misfits]
    now, closed = night.uow.instant, night.closed
    found = {}
    for booking in bookings:
        if booking.status != "booked" or booking.ends <= now:
            continue
        reasons = []
        if closed:
            reasons.append("The house is closed that day.")
        elif booking.time not in times and booking.source != "walk-in":
            reasons.append("Its time is not a seating.")
        if why := _area_trouble(night, booking):
            reasons.append(why)
        elif booking.id in misfits or any(_waits_on(booking, other) for other in seated):
            reasons.append(_table_trouble(night, booking))
        if reasons:
            found[booking.id] = " ".join(reasons)
    return found


def review_fit(uow: UnitOfWork, day: date) -> None:
    """Give a table to whoever can have one, and bring the day's inbox warnings up to date.

    A warning that staff marked done stays done for as long as its reason stays the same.
    """
    if day < uow.tonight:
        return
    night = Night(uow, day)
    reshuffle(uow, night.floor.repairs())
    bookings = {booking.id: booking for booking in staff_queries.on_day(uow.tx, day)}
    found = troubles(night, list(bookings.values()))
    for item in staff_queries.misfits_on(uow.tx, day):
        if item.booking_id in found and found[item.booking_id] == item.body:
            del found[item.booking_id]
        elif not _is_overdue(uow, bookings.get(item.booking_id or 0)):
            INBOX.remove(uow.tx, item.id)
    for key, why in islice(found.items(), MOST_FLAGGED_AT_ONCE):
        inbox.flag(uow, "misfit", bookings[key], why)
    _review_blocks(uow, day, list(bookings.values()))


def review_ahead(book: Book) -> None:
    """Look over every night to come, for whatever no write has drawn attention to."""
    with book.read() as uow:
        days = staff_queries.days_booked(uow.tx, uow.tonight)
    for day in days:
        book.write_in_turn(partial(review_fit, day=day))


def review_waiting(book: Book) -> None:
    """A hold lapses, or is let go, with no entry in the book. A misfit may have waited for it."""
    with book.read() as uow:
        days = houses.days_with_misfits(uow.tx, uow.tonight)
    for day in days:
        book.write_in_turn(partial(review_fit, day=day))


def _waits_on(booking: Booking, seated: Booking) -> bool:
    shared = booking.pinned and not set(booking.tables).isdisjoint(seated.tables)
    return shared and booking.starts < seated.ends and seated.starts < booking.ends


def _is_overdue(uow: UnitOfWork, booking: Booking | None) -> bool:
    """Its warning is out of sight already, and is wanted again if the clock was only wrong."""
    return bool(booking and booking.status == "booked" and booking.ends <= uow.instant)


def _review_blocks(uow: UnitOfWork, day: date, entries: list[Booking]) -> None:
    found = {why: entry for entry in entries if (why := block_trouble(uow, entry))}
    for item in houses.block_warnings(uow.tx, day):
        if not found.pop(item.body, None):
            INBOX.remove(uow.tx, item.id)
    for why, block in found.items():
        inbox.post(uow, "lost_block", name="Blocked table", body=why, day=day, time=block.time)


def block_trouble(uow: UnitOfWork, block: Booking) -> str:
    if block.status != "blocked" or uow.house.tables.keys() >= set(block.tables):
        return ""
    gone = [name for name in block.tables if name not in uow.house.tables]
    covered = [name for name in block.tables if name not in gone]
    return (
        f"The block from {say_time(block.time)} names {say_list(gone, 'and')}, which the house no "
        f"longer has. It now covers {say_list(covered, 'and') if covered else 'no table'}. "
        "Lift it, and block the right table if there is one."
    )


def _area_trouble(night: Night, booking: Booking) -> str:
    house, wish = night.house, booking.area
    if not (wish or booking.pinned):
        return ""
    if wish and not house.has_area(wish):
        return f"It asked for the {wish} area, which the house no longer has."
    # The floor keeps every other party in its area. One that is pinned is left to staff.
    pinned_in = {house.area_of(t) for t in booking.tables if booking.pinned and t in house.tables}
    for name in sorted({wish, *pinned_in} & night.closed_areas):
        why = "closed" if name in night.areas_closed_by_staff else "out of season"
        return f"The {name} area is {why}."
    if wish and pinned_in - {wish}:
        return f"It asked for the {wish} area, and is pinned to a table elsewhere."
    return ""


def _table_trouble(night: Night, booking: Booking) -> str:
    if not booking.pinned or night.house.tables.keys().isdisjoint(booking.tables):
        return "No table is free for it."
    if seats_at(night.house, booking.tables) < booking.party_size:
        return "Its table is too small for it."
    return "Its table is taken or blocked."
