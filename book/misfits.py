"""Bookings that no longer fit. They keep their place in the book, and staff are told."""

from datetime import date
from functools import partial

from book import inbox
from book.desk import Book, Desk
from book.night import Night, reshuffle
from house.tables import tables_of
from ledger import stand
from ledger.bookings import Booking
from ledger.inbox import INBOX


def troubles(night: Night, bookings: list[Booking]) -> dict[int, str]:
    """Why each party still expected does not fit, by booking."""
    misfits, times = night.floor.misfits(), {seating.time for seating in night.seatings}
    found = {}
    for booking in bookings:
        if booking.status != "booked" or booking.ends <= night.desk.instant:
            continue
        reasons = []
        if night.closed:
            reasons.append("The house is closed that day.")
        elif booking.time not in times and booking.source != "walk-in":
            reasons.append("Its time is not a seating.")
        if booking.id in misfits:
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
        else:
            INBOX.remove(desk.tx, item.id)
    for key, why in found.items():
        inbox.flag(desk, "misfit", bookings[key], why)


def review_ahead(book: Book) -> None:
    """Look over every night to come, since the house file may have been edited."""
    with book.read() as desk:
        days = stand.days_booked(desk.tx, desk.tonight)
    for day in days:  # a transaction each, so that no caller waits for them all
        book.write("penny", partial(review_fit, day=day))


def _table_trouble(night: Night, booking: Booking) -> str:
    tables = tables_of(night.house)
    if not (booking.pinned and tables.mask(booking.tables)):
        return "No table is free for it."
    if not tables.standing(booking.party_size, booking.tables)[1]:
        return "Its table is too small for it."
    return "Its table is taken or blocked."
