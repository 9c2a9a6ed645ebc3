"""What reaches the staff's inbox."""

from typing import Any

from book import texts
from book.desk import Desk
from ledger import bookings, inbox
from ledger.bookings import Booking
from ledger.inbox import INBOX, Item


def post(desk: Desk, kind: str, **columns: Any) -> Item:
    item = INBOX.add(desk.tx, Item(kind, desk.instant, **columns))
    if kind in ("message", "lead"):
        texts.alert_staff(desk, item)
    return item


def flag(desk: Desk, kind: str, booking: Booking, body: str) -> None:
    """Bring a booking to the staff's notice, unless it is there already for the same reason."""
    if not inbox.open_about(desk.tx, kind, booking.id):
        post(
            desk,
            kind,
            name=booking.name,
            phone=booking.phone,
            body=body,
            party_size=booking.party_size,
            day=booking.day,
            booking_id=booking.id,
        )


def flag_duplicate(desk: Desk, booking: Booking) -> None:
    if booking.status == "booked" and (other := bookings.lookalike(desk.tx, booking)):
        shared = "number" if booking.phone and other.phone == booking.phone else "name"
        flag(desk, "duplicate", booking, f"Booking {other.code} that day has the same {shared}.")
