"""The signed link that opens a booking. Like its code, it stops working if the name is changed."""

import hmac

from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.values import CODE_LENGTH, DAY
from pennyhost.ledger import bookings
from pennyhost.ledger.bookings import Booking


def signed(uow: UnitOfWork, *values: object) -> str:
    """Eighty bits that only this house's servers can work out, and that tell nothing."""
    secret = uow.settings.swaig_secret.encode()
    return hmac.digest(secret, ascii(values).encode(), "sha256")[:10].hex()


def key_to(uow: UnitOfWork, booking: Booking) -> str:
    return f"{booking.code}{signed(uow, 'link', booking.id, booking.code, booking.name)}"


def path_to(uow: UnitOfWork, booking: Booking) -> str:
    # In the query, which a proxy's log leaves out.
    return f"/book/my?key={key_to(uow, booking)}"


def opened_by(uow: UnitOfWork, key: str) -> Booking | None:
    booking = bookings.with_code(uow.tx, key[:CODE_LENGTH])
    if booking and hmac.compare_digest(key.encode(), key_to(uow, booking).encode()):
        return booking if uow.instant < booking.ends + DAY else None
    return None
