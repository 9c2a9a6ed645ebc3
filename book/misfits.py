"""Bookings that no longer fit. They keep their place in the book, and staff are told."""

from datetime import date
from functools import partial

from book import inbox
from book.desk import Book, Desk
from book.night import Night, reshuffle
from house.tables import tables_of
from ledger import houses, stand
from ledger.bookings import Booking
from ledger.inbox import INBOX
from speech.saying import say_list, say_time


def troubles(night: Night, bookings: list[Booking]) -> dict[int, str]:
    """Why each party still expected does not fit, by booking."""
    misfits, times = night.floor.misfits(), {seating.time for seating in night.seatings}
    # A party that is seated can't give way, so its clash is the trouble of whoever comes next.
    seated = [b for b in bookings if b.status == "seated" and b.id in misfits]
    found = {}
    for booking in bookings:
        if booking.status != "booked" or booking.ends <= night.desk.instant:
            continue
        reasons = []
        if night.closed:
            reasons.append("The house is closed that day.")
        elif booking.time not in times and booking.source != "walk-in":
            reasons.append("Its time is not a seating.")
        if booking.id in misfits or any(_waits_on(booking, other) for other in seated):
            reasons.append(_table_trouble(night, booking))
        if reasons:
            found[booking.id] = " ".join(reasons)
    return found


def review_fit(desk: Desk, day: date) -> None:
    """Give a table to whoever can have one, and bring the day's inbox warnings up to date.

    A warning that staff marked done stays done for as long as its reason stays the same.
    """
    if day < desk.tonight:
        return
    night = Night(desk, day)
    reshuffle(desk, night.floor.repairs())
    bookings = {booking.id: booking for booking in stand.on_day(desk.tx, day)}
    found = troubles(night, list(bookings.values()))
    for item in stand.misfits_on(desk.tx, day):
        if item.booking_id in found and found[item.booking_id] == item.body:
            del found[item.booking_id]
        elif not _is_overdue(desk, bookings.get(item.booking_id or 0)):
            INBOX.remove(desk.tx, item.id)
    for key, why in found.items():
        inbox.flag(desk, "misfit", bookings[key], why)
    _review_blocks(desk, day, list(bookings.values()))


def review_ahead(book: Book) -> None:
    """Look over every night to come, for whatever no write has drawn attention to."""
    with book.read() as desk:
        days = stand.days_booked(desk.tx, desk.tonight)
    for day in days:  # a transaction each, so that no caller waits for them all
        book.write("penny", partial(review_fit, day=day))


def _waits_on(booking: Booking, seated: Booking) -> bool:
    shared = booking.pinned and not set(booking.tables).isdisjoint(seated.tables)
    return shared and booking.starts < seated.ends and seated.starts < booking.ends


def _is_overdue(desk: Desk, booking: Booking | None) -> bool:
    """Its warning is out of sight already, and is wanted again if the clock was only wrong."""
    return bool(booking and booking.status == "booked" and booking.ends <= desk.instant)


def _review_blocks(desk: Desk, day: date, entries: list[Booking]) -> None:
    found = {why: entry for entry in entries if (why := block_trouble(desk, entry))}
    for item in houses.block_warnings(desk.tx, day):
        if not found.pop(item.body, None):
            INBOX.remove(desk.tx, item.id)
    for why, block in found.items():
        inbox.post(desk, "lost_block", name="Blocked table", body=why, day=day, time=block.time)


def block_trouble(desk: Desk, block: Booking) -> str:
    if block.status != "blocked" or desk.house.tables.keys() >= set(block.tables):
        return ""
    gone = [name for name in block.tables if name not in desk.house.tables]
    covered = [name for name in block.tables if name not in gone]
    return (
        f"The block from {say_time(block.time)} names {say_list(gone, 'and')}, which the house no "
        f"longer has. It now covers {say_list(covered, 'and') if covered else 'no table'}. "
        "Lift it, and block the right table if there is one."
    )


def _table_trouble(night: Night, booking: Booking) -> str:
    tables = tables_of(night.house)
    if not (booking.pinned and tables.mask(booking.tables)):
        return "No table is free for it."
    if not tables.standing(booking.party_size, booking.tables)[1]:
        return "Its table is too small for it."
    return "Its table is taken or blocked."
