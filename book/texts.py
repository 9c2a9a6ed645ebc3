"""Who is texted what. A text goes into the outbox in the transaction that causes it.

Opt-outs are looked at only when a text is sent, so nothing said on a call can reveal one.
"""

import secrets
from typing import Any

from book import ceilings, news
from book.conversation import Conversation
from book.desk import Desk
from book.refusals import PolicyError, Reason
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
# Word of a change waits for a lull, so that a run of changes is sent as one.
LULL_SECONDS = 60
LONGEST_RUN_SECONDS = 10 * 60


def queue(desk: Desk, kind: str, number: str, body: str, life: int = HOUR, **columns: Any) -> None:
    """Have a text sent, or dropped if it is still unsent `life` seconds after it is due."""
    if desk.settings.texting and number:
        now, secret = desk.instant, secrets.token_urlsafe(16)
        due_at = columns.pop("due_at", now)
        text = Text(kind, number, body, now, due_at=due_at, expires=due_at + life, secret=secret)
        OUTBOX.add(desk.tx, text._replace(**columns))


def send_confirmation(guest: Conversation, booking: Booking) -> None:
    desk, number = guest.desk, guest.number
    if not booking.text_to:
        # Any who asked before did so under a number that staff have since replaced.
        for text in outbox.about(desk.tx, "confirmation", booking.id):
            OUTBOX.update(desk.tx, text.id, kind="former")
    sent = outbox.about(desk.tx, "confirmation", booking.id)
    if any(text.number == number and _is_recent(desk, text) for text in sent):
        return
    if not can_text(guest):
        raise PolicyError(Reason.CANNOT_TEXT)
    if len(sent) >= CONFIRMATIONS_PER_BOOKING or any(_is_recent(desk, text) for text in sent):
        raise PolicyError(Reason.TEXTED_ENOUGH)
    body = news.words(desk, "Booked", booking)
    queue(desk, "confirmation", number, body, booking_id=booking.id)
    BOOKINGS.update(desk.tx, booking.id, text_to=number)


def send_codes(guest: Conversation) -> None:
    """Caller ID can be faked, so the call learns nothing here: only the real phone does."""
    desk, number = guest.desk, guest.number
    if not desk.settings.texting or ceilings.refusal_to_all(desk, number):
        raise PolicyError(Reason.CANNOT_TEXT)
    sent = outbox.to_number(desk.tx, "codes", number, desk.instant - DAY)
    if len(sent) >= CODE_TEXTS_PER_DAY or any(_is_recent(desk, text) for text in sent):
        return
    if not ceilings.refusal(desk, number) and (body := codes_for(desk, number)):
        queue(desk, "codes", number, body)


def follow_up(desk: Desk, before: Booking, after: Booking) -> None:
    """Word of a change or a cancellation, for each number that asked for texts."""
    if after.status == "cancelled":
        lull = 0
    elif after.status == "booked" and before.status in ("booked", "cancelled"):
        if before.status == "booked" and Terms.of(before).same_table(Terms.of(after)):
            return
        lull = LULL_SECONDS
    else:
        return
    for number in sorted(news.followers(desk, after)):
        queue_update(desk, number, after, lull)


def queue_update(desk: Desk, number: str, booking: Booking, lull: int = 0) -> None:
    """Have the number told how the booking stands, once `lull` seconds pass with no more news."""
    due_at = desk.instant + lull
    if unsent := unsent_update(desk, number, booking):
        due_at = min(due_at, max(desk.instant, unsent.created_at + LONGEST_RUN_SECONDS))
        OUTBOX.update(desk.tx, unsent.id, due_at=due_at, expires=due_at + HOUR)
    else:
        body = news.words(desk, "Changed", booking)
        queue(desk, "update", number, body, booking_id=booking.id, due_at=due_at)


def unsent_update(desk: Desk, number: str, booking: Booking) -> Text | None:
    updates = outbox.about(desk.tx, "update", booking.id)
    return next((t for t in updates if (t.number, t.status) == (number, "waiting")), None)


def alert_staff(desk: Desk, item: Item) -> None:
    """An alert that is still waiting takes this one in."""
    if not (number := desk.settings.staff_sms):
        return
    alerts = outbox.to_number(desk.tx, "staff", number, desk.instant - 3 * HOUR)
    if unsent := next((text for text in alerts if text.status == "waiting"), None):
        count = unsent.gathered + 1
        body = wording.gathered_for_staff(count)
        OUTBOX.update(desk.tx, unsent.id, body=body, gathered=count, about="")
    else:
        body = wording.for_staff(item.kind, item.name, item.phone, item.body)
        due_at = ceilings.next_alert_at(desk, number)
        queue(desk, "staff", number, body, about=item.phone, due_at=due_at)


def codes_for(desk: Desk, number: str) -> str | None:
    upcoming = bookings.upcoming_from(desk.tx, number, desk.instant)
    listed = wording.codes((b.code, table(desk, b), news.is_closed(desk, b)) for b in upcoming)
    return wording.to_guest(desk.house, listed) if upcoming else None


def can_text(guest: Conversation) -> bool:
    return guest.desk.settings.texting and not ceilings.refusal(guest.desk, guest.number)


def is_civil_hour(desk: Desk) -> bool:
    return desk.now.hour in CIVIL_HOURS


def can_wait_for_morning(desk: Desk, booking: Booking) -> bool:
    """For news that nobody has just asked for."""
    return not is_civil_hour(desk) and booking.starts - desk.instant > 16 * HOUR


def table(desk: Desk, booking: Booking) -> str:
    return Terms.of(booking).table(desk.house)


def _is_recent(desk: Desk, text: Text) -> bool:
    return abs(desk.instant - text.created_at) < SECONDS_BETWEEN_REPEATS
