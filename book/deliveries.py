"""What becomes of a text once it is in the outbox.

A text is claimed in one transaction and sent outside it. It goes back to waiting only when it
certainly was not taken, so no text is sent twice.
"""

from typing import NamedTuple

from book import inbox, offers, reminders, texts, waitlist
from book.desk import Desk
from ledger import inbound, outbox
from ledger.bookings import BOOKINGS, Booking
from ledger.inbox import INBOX
from ledger.outbox import OUTBOX, Text
from ledger.waitlist import WAITLIST, Wait

# A status only ever moves on, and the last three are final.
PROGRESS = {"waiting": 0, "sending": 1, "unknown": 2, "queued": 3, "sent": 4}
PROGRESS |= dict.fromkeys(("delivered", "failed", "dropped"), 5)
LONGEST_BACKOFF_SECONDS = 60
CLAIM_SECONDS = 60  # well past the longest that a send can take
MOST_AT_ONCE = 100
TROUBLES = {
    "unknown": "may not have arrived",
    "failed": "did not arrive",
    "dropped": "was not sent",
}


class Outcome(NamedTuple):
    """The status that a text has earned, and if that is trouble, why."""

    status: str
    why: str = ""
    retry_after: int = 0


def has_work(desk: Desk, room: int) -> bool:
    now = desk.instant
    return bool(outbox.overdue(desk.tx, now, 1) or outbox.ready(desk.tx, now, min(room, 1)))


def claim(desk: Desk, room: int) -> list[Text]:
    """Take up to `room` texts for this process to send, worded as the book now stands."""
    now, claimed = desk.instant, []
    for text in outbox.overdue(desk.tx, now, MOST_AT_ONCE):
        if text.status == "sending":
            _finish(desk, text, Outcome("unknown", "Penny stopped while sending it"))
        elif text.kind != "reminder" and _words_now(desk, text):
            _finish(desk, text, Outcome("dropped", "it could not be sent in time"))
        else:
            _call_off(desk, text)
    for text in outbox.ready(desk.tx, now, room):
        if inbound.has_opted_out(desk.tx, text.number):
            _finish(desk, text, Outcome("dropped"))
        elif body := _words_now(desk, text):
            OUTBOX.update(
                desk.tx,
                text.id,
                status="sending",
                body=body,
                due_at=now + CLAIM_SECONDS,
                attempts=text.attempts + 1,
                tried_at=now,
            )
            if wait := _offered(desk, text):
                offers.restart_hold(desk, wait)  # its minutes count from when the text leaves
            claimed.append(text._replace(body=body))
        else:
            _call_off(desk, text)
    return claimed


def settle(desk: Desk, sent: Text, outcome: Outcome) -> None:
    """Record the answer to a send, or a delivery report. They may come in any order."""
    text = OUTBOX.get(desk.tx, sent.id)
    if not text or text.secret != sent.secret:
        return  # its guest has been forgotten meanwhile
    if outcome.status != "waiting":
        if PROGRESS[outcome.status] > PROGRESS[text.status]:
            _finish(desk, text, outcome)
    elif text.status == "sending" and text.kind == "offer":
        _finish(desk, text, Outcome("dropped", outcome.why))
    elif text.status == "sending":
        pause = min(max(2 ** (text.attempts - 1), outcome.retry_after), LONGEST_BACKOFF_SECONDS)
        due_at = min(desk.instant + pause, text.expires)
        OUTBOX.update(desk.tx, text.id, status="waiting", due_at=due_at)


def already_told(desk: Desk, number: str, booking: Booking) -> None:
    """A reply is giving this number the booking's latest news, so no update need follow."""
    for text in outbox.about(desk.tx, "update", booking.id):
        if (text.number, text.status) == (number, "waiting"):
            _call_off(desk, text)


def _words_now(desk: Desk, text: Text) -> str | None:
    """What the text should say if it went now, or None if events have overtaken it."""
    if text.kind == "codes":
        return texts.codes_for(desk, text.number)
    if text.kind == "offer":
        wait = _offered(desk, text)
        return text.body if wait and offers.is_held(desk, wait) else None
    if not (booking := _booking(desk, text)):
        return text.body
    if not booking.text_to:
        return None  # staff have given the booking another number
    if text.kind == "update":
        updates = outbox.about(desk.tx, "update", booking.id)
        superseded = any(u.id > text.id and u.number == text.number for u in updates)
        return None if superseded else text.body
    if text.kind == "reminder":
        wanted = booking.text_to == text.number and reminders.is_due(desk, booking)
        return reminders.words(desk, booking) if wanted else None
    return texts.news_of(desk, "Booked", booking) if booking.status == "booked" else None


def _call_off(desk: Desk, text: Text) -> None:
    if text.kind == "reminder":
        OUTBOX.remove(desk.tx, text.id)  # so that it is queued afresh if its time comes again
    else:
        OUTBOX.update(desk.tx, text.id, status="dropped", due_at=None)


def _finish(desk: Desk, text: Text, outcome: Outcome) -> None:
    OUTBOX.update(desk.tx, text.id, status=outcome.status, due_at=None)
    if outcome.status not in TROUBLES:
        # It went after all. An offer's table has been let go, though, so staff should still ring.
        if text.inbox_id and text.kind != "offer":
            INBOX.update(desk.tx, text.inbox_id, done_at=desk.instant)
        return
    if outcome.why:
        _tell_staff(desk, text, outcome)
    if wait := _offered(desk, text):
        waitlist.leave_to_staff(desk, wait)


def _tell_staff(desk: Desk, text: Text, outcome: Outcome) -> None:
    body = f'A text {TROUBLES[outcome.status]}, because {outcome.why}. It said: "{text.body}"'
    if text.inbox_id:
        INBOX.update(desk.tx, text.inbox_id, body=body, done_at=None)
        return
    party = _booking(desk, text) or _offered(desk, text)
    about = {"name": party.name, "party_size": party.party_size, "day": party.day} if party else {}
    phone = text.about or text.number
    item = inbox.post(
        desk, "text_failed", phone=phone, body=body, booking_id=text.booking_id, **about
    )
    OUTBOX.update(desk.tx, text.id, inbox_id=item.id)


def _booking(desk: Desk, text: Text) -> Booking | None:
    return BOOKINGS.get(desk.tx, text.booking_id) if text.booking_id else None


def _offered(desk: Desk, text: Text) -> Wait | None:
    """The party that this text makes an offer to, while that offer stands."""
    wait = WAITLIST.get(desk.tx, text.wait_id) if text.wait_id else None
    return wait if wait and wait.status == "offered" and str(wait.offer_code) in text.body else None
