"""Who is texted what. A text goes into the outbox in the transaction that causes it.

Opt-outs are looked at only when a text is sent, so nothing said on a call can reveal one.
"""

import secrets
from typing import Any

from book.calls import Call
from book.desk import Desk
from book.refusals import PolicyError
from book.terms import Terms
from house.values import DAY, HOUR
from ledger import bookings, outbox
from ledger.bookings import BOOKINGS, Booking
from ledger.inbox import Item
from ledger.outbox import OUTBOX, Text
from speech import texts as wording

SECONDS_BETWEEN_REPEATS = 120
CONFIRMATIONS_PER_BOOKING = 3
CODE_TEXTS_PER_DAY = 3
CIVIL_HOURS = range(9, 21)


def queue(desk: Desk, kind: str, number: str, body: str, life: int = HOUR, **columns: Any) -> None:
    """Have a text sent, or dropped if it is still unsent after `life` seconds."""
    if desk.settings.texting and number:
        now, secret = desk.instant, secrets.token_urlsafe(16)
        text = Text(kind, number, body, now, due_at=now, expires=now + life, secret=secret)
        OUTBOX.add(desk.tx, text._replace(**columns))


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
    queue(desk, "confirmation", number, news_of(desk, "Booked", booking), booking_id=booking.id)
    BOOKINGS.update(desk.tx, booking.id, text_to=number)


def send_codes(call: Call) -> None:
    """Caller ID can be faked, so the call learns nothing here: only the real phone does."""
    desk, number = call.desk, textable_number(call)
    sent = outbox.to_number(desk.tx, "codes", number, desk.instant - DAY)
    if len(sent) >= CODE_TEXTS_PER_DAY or any(_is_recent(desk, text) for text in sent):
        return
    if body := codes_for(desk, number):
        queue(desk, "codes", number, body)


def follow_up(desk: Desk, before: Booking, after: Booking) -> None:
    """Word of a change or a cancellation, for each number that asked for a confirmation."""
    if after.status == "cancelled":
        news = "Cancelled"
    elif after.status == "booked" and before.status in ("booked", "cancelled"):
        news = "Changed" if before.status == "booked" else "Booked again"
    else:
        return
    if after.text_to:
        asked = {text.number for text in outbox.about(desk.tx, "confirmation", after.id)}
        for number in sorted({after.text_to, *asked}):
            queue(desk, "update", number, news_of(desk, news, after), booking_id=after.id)


def alert_staff(desk: Desk, item: Item) -> None:
    body = wording.for_staff(item.kind, item.name, item.phone, item.body)
    queue(desk, "staff", desk.settings.staff_sms, body, about=item.phone)


def news_of(desk: Desk, news: str, booking: Booking) -> str:
    # The name is left out: it is a caller's own words, and caller ID could aim them at a stranger.
    return wording.to_guest(
        desk.house, wording.about_booking(news, booking.code, table(desk, booking))
    )


def codes_for(desk: Desk, number: str) -> str | None:
    upcoming = bookings.upcoming_from(desk.tx, number, desk.instant)
    listed = wording.codes((booking.code, table(desk, booking)) for booking in upcoming)
    return wording.to_guest(desk.house, listed) if upcoming else None


def can_text(call: Call) -> bool:
    return call.desk.settings.texting and bool(call.caller)


def textable_number(call: Call) -> str:
    if not can_text(call):
        raise PolicyError(
            "No text was sent: a text can't be sent on this call.",
            "Tell the caller, and ask what else you can do for them.",
        )
    return call.caller


def is_civil_hour(desk: Desk) -> bool:
    return desk.now.hour in CIVIL_HOURS


def table(desk: Desk, booking: Booking) -> str:
    return Terms.of(booking).table(desk.house)


def _is_recent(desk: Desk, text: Text) -> bool:
    return desk.instant - text.created_at < SECONDS_BETWEEN_REPEATS
