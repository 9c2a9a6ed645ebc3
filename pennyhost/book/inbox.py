"""What reaches the staff's inbox."""

from enum import IntEnum
from typing import Any, NamedTuple

from pennyhost.book.staff.overrides import StaleError
from pennyhost.book.texts import outgoing
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.ledger import bookings, inbox
from pennyhost.ledger.bookings import Booking
from pennyhost.ledger.inbox import INBOX, Item


class Due(IntEnum):
    NOW = 0  # something is going wrong, or a guest believes what is not so
    TODAY = 1  # someone waits for an answer
    ON_THE_DAY = 2  # by the date and time that it is about


class Kind(NamedTuple):
    label: str
    due: Due = Due.TODAY
    texts_staff: bool = False


KINDS = {
    "message": Kind("Message", texts_staff=True),
    "lead": Kind("Large party", texts_staff=True),
    "unproved_late": Kind("Says they are late", Due.ON_THE_DAY, texts_staff=True),
    "unproved_cancel": Kind("Asks to cancel", texts_staff=True),
    "unproved_change": Kind("Asks for a change", texts_staff=True),
    "unproved_leave_waitlist": Kind("Asks to leave the waitlist", texts_staff=True),
    "unproved_message": Kind("Message", texts_staff=True),
    "text": Kind("Text"),
    "text_failed": Kind("Text not delivered"),
    "duplicate": Kind("Likely duplicate", Due.ON_THE_DAY),
    "misfit": Kind("No longer fits", Due.ON_THE_DAY),
    "lost_block": Kind("Block has lost its table", Due.ON_THE_DAY),
    "lost_table": Kind("Its table is gone", Due.ON_THE_DAY),
    "request": Kind("Request with no booking"),
    "restored": Kind("Changed since the backup", Due.NOW),
    "false_claim": Kind("Ring back: may have been told wrongly", Due.NOW, texts_staff=True),
    "withheld_cap": Kind("Withheld numbers at their limit"),
    "online_cap": Kind("Online bookings at their limit"),
    "code_limit": Kind("Online codes at their limit", Due.NOW),
    "house_file": Kind("House file not in force", Due.NOW),
    "text_limit": Kind("Daily text limit reached", Due.NOW),
}


def kind_of(name: str) -> Kind:
    return KINDS.get(name) or Kind(name.replace("_", " ").capitalize())


def post(uow: UnitOfWork, kind: str, **columns: Any) -> Item:
    item = INBOX.add(uow.tx, Item(kind, uow.instant, **columns))
    if kind_of(kind).texts_staff:
        outgoing.alert_staff(uow, item)
    return item


def mark_done(uow: UnitOfWork, item_id: int, *, done: bool = True) -> None:
    if not inbox.if_true(uow.tx, item_id, uow.instant, uow.tonight):
        raise StaleError("That is no longer so, and it has left the inbox by itself.")
    INBOX.update(uow.tx, item_id, done_at=uow.instant if done else None)


def flag(uow: UnitOfWork, kind: str, booking: Booking, body: str) -> None:
    """Bring a booking to the staff's notice, unless it is there already for the same reason."""
    if not inbox.open_about(uow.tx, kind, booking.id):
        post(
            uow,
            kind,
            name=booking.name,
            phone=booking.phone,
            body=body,
            party_size=booking.party_size,
            day=booking.day,
            time=booking.time,
            booking_id=booking.id,
            language=booking.language,
        )


def flag_duplicate(uow: UnitOfWork, booking: Booking) -> None:
    if booking.status == "booked" and (other := bookings.lookalike(uow.tx, booking)):
        shared = "number" if booking.phone and other.phone == booking.phone else "name"
        flag(uow, "duplicate", booking, f"Booking {other.code} that day has the same {shared}.")
