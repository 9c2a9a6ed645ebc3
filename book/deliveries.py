"""What becomes of a text once it is in the outbox.

A text is claimed in one transaction and sent outside it. It goes back to waiting only when it
certainly was not taken, so no text is sent twice.
"""

from typing import NamedTuple

from book import ceilings, inbox, news, offers, reminders, texts, waitlist
from book.desk import Desk
from house.values import HOUR
from ledger import inbound, outbox
from ledger.bookings import BOOKINGS, Booking
from ledger.inbox import INBOX, Item
from ledger.outbox import OUTBOX, Text
from ledger.waitlist import WAITLIST, Wait
from speech import texts as wording

# A status only ever moves on, and the last three are final.
PROGRESS = {"waiting": 0, "sending": 1, "unknown": 2, "queued": 3, "sent": 4}
PROGRESS |= dict.fromkeys(("delivered", "failed", "dropped"), 5)
LONGEST_BACKOFF_SECONDS = 60
CLAIM_SECONDS = 60  # well past the longest that a send can take
MOST_AT_ONCE = 100
HELD_BACK_SECONDS = 10 * 60
FOR_STAFF = ("staff", "limit")
NEWS = ("confirmation", "update")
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
        elif not (body := _words_now(desk, text)):
            _call_off(desk, text)
        elif why := _refusal(desk, text):
            _hold_back(desk, text, body, why)
        else:
            claimed.append(_take(desk, text, body))
    watch_limit(desk)
    return claimed


def _refusal(desk: Desk, text: Text) -> str:
    if text.kind in FOR_STAFF:
        return ""
    held_back = _booking(desk, text) if text.inbox_id else None
    if held_back and texts.can_wait_for_morning(desk, held_back):
        return "it is waiting for the morning"
    return ceilings.refusal(desk, text.number, is_news=text.kind in (*NEWS, "closed"))


def _hold_back(desk: Desk, text: Text, body: str, why: str) -> None:
    """News of a booking goes when the ceiling lifts, and meanwhile staff can ring with it."""
    worded = text._replace(body=body)
    if text.kind not in NEWS or not ceilings.reaches(desk, text.number):
        _finish(desk, worded, Outcome("dropped", why))
        return
    due_at = desk.instant + HELD_BACK_SECONDS
    OUTBOX.update(desk.tx, text.id, body=body, due_at=due_at, expires=due_at + HOUR)
    if body != text.body or not text.inbox_id:
        _tell_staff(desk, worded, Outcome("dropped", why))


def _take(desk: Desk, text: Text, body: str) -> Text:
    now, booking = desk.instant, _booking(desk, text)
    if text.kind not in FOR_STAFF:
        body = ceilings.with_warning(desk, text.number, body)
    OUTBOX.update(
        desk.tx,
        text.id,
        status="sending",
        body=body,
        news=news.of(desk, booking) if booking else "",
        due_at=now + CLAIM_SECONDS,
        attempts=text.attempts + 1,
        tried_at=now,
    )
    if booking:
        _supersede_update(desk, text.number, booking, before=text.id)
    if wait := _offered(desk, text):
        offers.restart_hold(desk, wait)  # its minutes count from when the text leaves
    return text._replace(body=body)


def watch_limit(desk: Desk) -> None:
    """Tell staff once that the house's daily limit is reached, and take that back when it lifts."""
    if warning := lapsed_limit_warning(desk):
        INBOX.remove(desk.tx, warning.id)
    elif ceilings.house_is_at_limit(desk) and not outbox.limit_warning(desk.tx):
        body = wording.limit_reached(desk.house.texts.per_day)
        inbox.post(desk, "text_limit", body=body)
        texts.queue(desk, "limit", desk.settings.staff_sms, body)


def lapsed_limit_warning(desk: Desk) -> Item | None:
    # With no margin, each old text that left the count would bring a new warning.
    warning = outbox.limit_warning(desk.tx)
    lifted = warning and ceilings.sent_by_house(desk) < 0.9 * desk.house.texts.per_day
    return warning if lifted else None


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


def replied(desk: Desk, number: str, booking: Booking, reply: str) -> None:
    """A reply has given this number the booking's news, so no update need follow."""
    if number in news.followers(desk, booking) and not news.knows(desk, number, booking):
        told = Text("reply", number, reply, desk.instant, booking.id, "sent")
        told = OUTBOX.add(desk.tx, told._replace(news=news.of(desk, booking)))
        _supersede_update(desk, number, booking, before=told.id)


def _supersede_update(desk: Desk, number: str, booking: Booking, before: int) -> None:
    """What a number was last told is found by id, so no earlier text may follow a later one."""
    if (update := texts.unsent_update(desk, number, booking)) and update.id < before:
        _call_off(desk, update)


def _words_now(desk: Desk, text: Text) -> str | None:
    """What the text should say if it went now, or None if events have overtaken it."""
    if text.kind == "codes":
        return texts.codes_for(desk, text.number)
    if text.kind == "offer":
        wait = _offered(desk, text)
        return text.body if wait and offers.is_held(desk, wait) else None
    if text.kind == "closed":
        wait = WAITLIST.get(desk.tx, text.wait_id or 0)
        return text.body if wait and offers.is_closed(desk, wait) else None
    if not (booking := _booking(desk, text)):
        return text.body
    if text.number not in news.followers(desk, booking):
        return None  # staff have given the booking another number
    if text.inbox_id and booking.ends <= desk.instant:
        return None  # it was held back until too late
    if text.kind == "update":
        return news.update_for(desk, text.number, booking)
    if text.kind == "reminder":
        wanted = booking.text_to == text.number and reminders.is_due(desk, booking)
        return reminders.words(desk, booking) if wanted else None
    return news.words(desk, "Booked", booking) if booking.status == "booked" else None


def _call_off(desk: Desk, text: Text) -> None:
    if text.inbox_id:
        INBOX.update(desk.tx, text.inbox_id, done_at=desk.instant)
    if text.kind in ("reminder", "update") and not text.inbox_id:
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
    party = _booking(desk, text) or WAITLIST.get(desk.tx, text.wait_id or 0)
    about = {"name": party.name, "party_size": party.party_size, "day": party.day} if party else {}
    if text.kind in FOR_STAFF:
        about = {"name": "Alert to staff"}
    item = inbox.post(
        desk, "text_failed", phone=text.number, body=body, booking_id=text.booking_id, **about
    )
    OUTBOX.update(desk.tx, text.id, inbox_id=item.id)


def _booking(desk: Desk, text: Text) -> Booking | None:
    return BOOKINGS.get(desk.tx, text.booking_id) if text.booking_id else None


def _offered(desk: Desk, text: Text) -> Wait | None:
    """The party that this text makes an offer to, while that offer stands."""
    wait = WAITLIST.get(desk.tx, text.wait_id) if text.wait_id else None
    return wait if wait and wait.status == "offered" and str(wait.offer_code) in text.body else None
