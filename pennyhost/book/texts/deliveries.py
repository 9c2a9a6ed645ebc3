"""What becomes of a text once it is in the outbox.

A text is claimed in one transaction and sent outside it. It goes back to waiting only when it
certainly was not taken, so no text is sent twice.
"""

from typing import Any, NamedTuple

from pennyhost.book import inbox, languages, offers, waitlist
from pennyhost.book.availability import Night
from pennyhost.book.texts import ceilings, news, outgoing, reminders
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.values import HOUR
from pennyhost.ledger import inbound, outbox
from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.ledger.inbox import INBOX, Item
from pennyhost.ledger.outbox import OUTBOX, Text
from pennyhost.ledger.waitlist import WAITLIST, Wait

# A status only ever moves on, and the last three are final.
PROGRESS = {"waiting": 0, "sending": 1, "unknown": 2, "queued": 3, "sent": 4}
PROGRESS |= dict.fromkeys(("delivered", "failed", "dropped"), 5)
LONGEST_BACKOFF_SECONDS = 60
CLAIM_SECONDS = 60  # well past the longest that a send can take
MOST_AT_ONCE = 100
HELD_BACK_SECONDS = 10 * 60
FOR_STAFF = ("staff", "limit")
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


def has_work(uow: UnitOfWork, room: int) -> bool:
    now = uow.instant
    return bool(outbox.overdue(uow.tx, now, 1) or outbox.ready(uow.tx, now, min(room, 1)))


def claim(uow: UnitOfWork, room: int) -> list[Text]:
    """Take up to `room` texts for this process to send, worded as the book now stands."""
    now, claimed = uow.instant, []
    for text in outbox.overdue(uow.tx, now, MOST_AT_ONCE):
        if text.status == "sending":
            _finish(uow, text, Outcome("unknown", "Penny stopped while sending it"))
        elif text.kind != "reminder" and _words_now(uow, text):
            _finish(uow, text, Outcome("dropped", "it could not be sent in time"))
        else:
            _call_off(uow, text)
    for text in outbox.ready(uow.tx, now, room):
        if inbound.has_opted_out(uow.tx, text.number):
            _finish(uow, text, Outcome("dropped"))
        elif not (body := _words_now(uow, text)):
            _call_off(uow, text)
        elif why := _refusal(uow, text):
            _hold_back(uow, text, body, why)
        else:
            claimed.append(_take(uow, text, body))
    watch_limit(uow)
    return claimed


def _refusal(uow: UnitOfWork, text: Text) -> str:
    if text.kind in FOR_STAFF:
        return ""
    held_back = _booking(uow, text) if text.inbox_id else None
    if held_back and outgoing.can_wait_for_morning(uow, held_back):
        return "it is waiting for the morning"
    return ceilings.refusal(
        uow, text.number, is_news=text.kind in ("update", "closed", "withdrawn")
    )


def _hold_back(uow: UnitOfWork, text: Text, body: str, why: str) -> None:
    """News of a booking goes when the ceiling lifts, and meanwhile staff can ring with it."""
    worded = text._replace(body=body)
    if text.kind not in ("confirmation", "update") or not ceilings.reaches(uow, text.number):
        _finish(uow, worded, Outcome("dropped", why))
        return
    due_at, state = uow.instant + HELD_BACK_SECONDS, _news(uow, text)
    OUTBOX.update(uow.tx, text.id, body=body, news=state, due_at=due_at, expires=due_at + HOUR)
    if state != text.news or not text.inbox_id:
        _tell_staff(uow, worded, Outcome("dropped", why))


def _take(uow: UnitOfWork, text: Text, body: str) -> Text:
    now, booking, language = uow.instant, _booking(uow, text), _language(uow, text)
    if text.kind not in FOR_STAFF:
        body = ceilings.with_warning(uow, text.number, body, language)
    OUTBOX.update(
        uow.tx,
        text.id,
        status="sending",
        body=body,
        news=_news(uow, text),
        language=language,
        due_at=now + CLAIM_SECONDS,
        attempts=text.attempts + 1,
        tried_at=now,
    )
    if booking:
        _supersede_update(uow, text.number, booking, before=text.id)
    if wait := _offered(uow, text):
        offers.restart_hold(uow, wait)  # its minutes count from when the text leaves
    return text._replace(body=body)


def watch_limit(uow: UnitOfWork) -> None:
    """Tell staff once that the house's daily limit is reached, and take that back when it lifts."""
    if warning := lapsed_limit_warning(uow):
        INBOX.remove(uow.tx, warning.id)
    elif ceilings.house_is_at_limit(uow) and not outbox.limit_warning(uow.tx):
        body = (
            f"Penny has sent {uow.house.texts.per_day:,} texts in 24 hours, which is the limit "
            "(texts.per_day in the house file). Guests get no more for now. Those who miss news "
            "are listed in the inbox."
        )
        inbox.post(uow, "text_limit", body=body)
        outgoing.queue(uow, "limit", uow.settings.staff_sms, body)


def lapsed_limit_warning(uow: UnitOfWork) -> Item | None:
    # With no margin, each old text that left the count would bring a new warning.
    warning = outbox.limit_warning(uow.tx)
    lifted = warning and ceilings.sent(uow) < 0.9 * uow.house.texts.per_day
    return warning if lifted else None


def settle(uow: UnitOfWork, sent: Text, outcome: Outcome) -> None:
    """Record the answer to a send, or a delivery report. They may come in any order."""
    text = OUTBOX.get(uow.tx, sent.id)
    if not text or text.secret != sent.secret:
        return  # its guest has been forgotten meanwhile
    if outcome.status != "waiting":
        if PROGRESS[outcome.status] > PROGRESS[text.status]:
            _finish(uow, text, outcome)
    elif text.status == "sending" and text.kind == "offer":
        _finish(uow, text, Outcome("dropped", outcome.why))
    elif text.status == "sending":
        pause = min(max(2 ** (text.attempts - 1), outcome.retry_after), LONGEST_BACKOFF_SECONDS)
        due_at = min(uow.instant + pause, text.expires)
        OUTBOX.update(uow.tx, text.id, status="waiting", due_at=due_at)


def replied(uow: UnitOfWork, number: str, booking: Booking, reply: str) -> None:
    """A reply has given this number the booking's news, so no update need follow."""
    if number in news.followers(uow, booking) and not news.knows(uow, number, booking):
        told = Text("reply", number, reply, uow.instant, booking.id, "sent")
        told = OUTBOX.add(uow.tx, told._replace(news=news.of(uow, booking)))
        _supersede_update(uow, number, booking, before=told.id)


def _supersede_update(uow: UnitOfWork, number: str, booking: Booking, before: int) -> None:
    """What a number was last told is found by id, so no earlier text may follow a later one."""
    if (update := outgoing.unsent_update(uow, number, booking)) and update.id < before:
        _call_off(uow, update)


def _words_now(uow: UnitOfWork, text: Text) -> str | None:
    """What the text should say if it went now, or None if events have overtaken it."""
    if text.kind == "codes":
        return outgoing.codes_for(uow, text.number, _language(uow, text))
    if text.kind == "offer":
        wait = _offered(uow, text)
        return text.body if wait and offers.is_held(uow, wait) else None
    if text.kind == "closed":
        wait = WAITLIST.get(uow.tx, text.wait_id or 0)
        return text.body if wait and Night(uow, wait.day).closed else None
    if not (booking := _booking(uow, text)):
        return text.body
    if text.number not in news.followers(uow, booking):
        return None  # staff have given the booking another number
    if text.inbox_id and booking.ends <= uow.instant:
        return None  # it was held back until too late
    if text.kind == "update":
        return news.update_for(uow, text.number, booking)
    if text.kind == "reminder":
        wanted = booking.text_to == text.number and reminders.is_due(uow, booking)
        return news.words(uow, "text.reminder", booking, text.number) if wanted else None
    return (
        news.words(uow, "text.booked", booking, text.number) if booking.status == "booked" else None
    )


def _call_off(uow: UnitOfWork, text: Text) -> None:
    if text.inbox_id:
        INBOX.update(uow.tx, text.inbox_id, done_at=uow.instant)
    if text.kind in ("reminder", "update") and not text.inbox_id:
        OUTBOX.remove(uow.tx, text.id)  # so that it is queued afresh if its time comes again
    else:
        OUTBOX.update(uow.tx, text.id, status="dropped", due_at=None)


def _finish(uow: UnitOfWork, text: Text, outcome: Outcome) -> None:
    wait = _offered(uow, text)
    OUTBOX.update(uow.tx, text.id, status=outcome.status, due_at=None)
    if outcome.status not in TROUBLES:
        # It went after all. An offer's table has been let go, though, so staff should still ring.
        if text.inbox_id and text.kind != "offer":
            INBOX.update(uow.tx, text.inbox_id, done_at=uow.instant)
        return
    if outcome.why and text.kind != "proof":  # a mistyped number is nobody for staff to ring
        _tell_staff(uow, text, outcome)
    if wait:
        waitlist.leave_to_staff(uow, wait)


def _tell_staff(uow: UnitOfWork, text: Text, outcome: Outcome) -> None:
    body = f'A text {TROUBLES[outcome.status]}, because {outcome.why}. It said: "{text.body}"'
    if text.inbox_id:
        INBOX.update(uow.tx, text.inbox_id, body=body, done_at=None)
        return
    about: dict[str, Any] = {"language": _language(uow, text)}
    if party := _booking(uow, text) or WAITLIST.get(uow.tx, text.wait_id or 0):
        about |= {"name": party.name, "party_size": party.party_size, "day": party.day}
    if text.kind in FOR_STAFF:
        about["name"] = "Alert to staff"
    item = inbox.post(
        uow, "text_failed", phone=text.number, body=body, booking_id=text.booking_id, **about
    )
    OUTBOX.update(uow.tx, text.id, inbox_id=item.id)


def _booking(uow: UnitOfWork, text: Text) -> Booking | None:
    return BOOKINGS.get(uow.tx, text.booking_id) if text.booking_id else None


def _language(uow: UnitOfWork, text: Text) -> str:
    if booking := _booking(uow, text):
        return news.language_for(uow, booking, text.number)
    return "" if text.kind in FOR_STAFF else languages.spoken(uow.house, text.language)


def _news(uow: UnitOfWork, text: Text) -> str:
    return news.of(uow, booking) if (booking := _booking(uow, text)) else text.news


def _offered(uow: UnitOfWork, text: Text) -> Wait | None:
    """The party that this text makes an offer to, while that offer stands."""
    wait = WAITLIST.get(uow.tx, text.wait_id or 0) if text.kind == "offer" else None
    last = wait and wait.status == "offered" and outbox.last_for_wait(uow.tx, wait.id, text.number)
    return wait if last and last.id == text.id else None
