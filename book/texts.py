"""Who is texted what. A text goes into the outbox in the transaction that causes it."""

from book.calls import Call
from book.desk import Desk
from book.refusals import PolicyError
from ledger import bookings, outbox
from ledger.bookings import BOOKINGS, Booking
from ledger.inbox import Item
from ledger.outbox import OUTBOX, Text
from speech import texts as wording

SECONDS_BETWEEN_REPEATS = 120
CONFIRMATIONS_PER_BOOKING = 3
CODE_TEXTS_PER_DAY = 3
DAY = 24 * 3600


def queue(desk: Desk, kind: str, number: str, body: str, booking_id: int | None = None) -> None:
    if desk.settings.texting and number:
        OUTBOX.add(desk.tx, Text(kind, number, body, desk.instant, booking_id))


def send_confirmation(call: Call, booking: Booking) -> None:
    desk, number = call.desk, textable_number(call)
    sent = outbox.about(desk.tx, "confirmation", booking.id)
    if any(text.number == number and _is_recent(desk, text) for text in sent):
        return
    if len(sent) >= CONFIRMATIONS_PER_BOOKING or any(_is_recent(desk, text) for text in sent):
        raise PolicyError(
            "No text was sent: this booking can't be texted again just now.",
            "Tell the caller, and offer to repeat the details aloud.",
        )
    body = wording.about_booking(desk.house, "Booked", booking.code, *_table(booking))
    queue(desk, "confirmation", number, body, booking.id)
    BOOKINGS.update(desk.tx, booking.id, text_to=number)


def send_codes(call: Call) -> None:
    """Caller ID can be faked, so the call learns nothing here: only the real phone does."""
    desk, number = call.desk, textable_number(call)
    sent = outbox.to_number(desk.tx, "codes", number, desk.instant - DAY)
    if len(sent) >= CODE_TEXTS_PER_DAY or any(_is_recent(desk, text) for text in sent):
        return
    if upcoming := bookings.upcoming_from(desk.tx, number, desk.instant):
        listed = [(booking.code, *_table(booking)) for booking in upcoming]
        queue(desk, "codes", number, wording.codes(desk.house, listed))


def follow_up(desk: Desk, before: Booking, after: Booking) -> None:
    """Word of a change or a cancellation, for a guest who asked for a confirmation."""
    if after.status == "cancelled":
        news = "Cancelled"
    elif after.status == "booked" and before.status in ("booked", "cancelled"):
        news = "Changed" if before.status == "booked" else "Booked again"
    else:
        return
    body = wording.about_booking(desk.house, news, after.code, *_table(after))
    queue(desk, "update", after.text_to, body, after.id)


def alert_staff(desk: Desk, item: Item) -> None:
    body = wording.for_staff(item.kind, item.name, item.phone, item.body)
    queue(desk, "staff", desk.settings.staff_sms, body)


def can_text(call: Call) -> bool:
    return call.desk.settings.texting and bool(call.caller)


def textable_number(call: Call) -> str:
    if not can_text(call):
        raise PolicyError(
            "No text was sent: a text can't be sent on this call.",
            "Tell the caller, and ask what else you can do for them.",
        )
    return call.caller


def _is_recent(desk: Desk, text: Text) -> bool:
    return desk.instant - text.created_at < SECONDS_BETWEEN_REPEATS


def _table(booking: Booking) -> wording.Table:
    return booking.party_size, booking.day, booking.time
