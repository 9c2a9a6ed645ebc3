"""Who is texted what. A text goes into the outbox in the transaction that causes it.

A number's opt-out and ceiling count only when a text is sent, so that no call can reveal them.
"""

import secrets
from dataclasses import replace
from datetime import timedelta
from typing import Any

from pennyhost.book import languages, proof
from pennyhost.book.conversation import Conversation, Proof
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.book.terms import Terms
from pennyhost.book.texts import ceilings, news
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.values import DAY, HOUR
from pennyhost.ledger import inbound, outbox
from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.ledger.inbox import Item
from pennyhost.ledger.outbox import OUTBOX, Text
from pennyhost.ledger.waitlist import Wait
from pennyhost.speech.catalogue import say
from pennyhost.speech.text_wording import plain_link, to_guest

SECONDS_BETWEEN_REPEATS = 120
CONFIRMATIONS_PER_BOOKING = 3
CODE_TEXTS_PER_DAY = 3
CODES_PER_TEXT = 8  # a hotel's number may be on more bookings than a text can hold
CIVIL_HOURS = range(9, 21)
# Word of a change waits for a lull, so that a run of changes is sent as one.
LULL_SECONDS = 60
LONGEST_RUN_SECONDS = 10 * 60
# An offer's table is held from before the text goes out, so the text may not wait long.
OFFER_WITHIN_SECONDS = 30
LONGEST_QUOTE = 500
OPENINGS = {
    "message": "Penny took a message from",
    "lead": "Penny took a lead from",
    "unproved_message": "Penny took a message from",
    "unproved_late": "Unproved word of lateness from",
    "unproved_cancel": "Unproved request to cancel from",
    "unproved_change": "Unproved request for a change from",
    "unproved_leave_waitlist": "Unproved request to leave the waitlist from",
}


def queue(
    uow: UnitOfWork, kind: str, number: str, body: str, life: int = HOUR, **columns: Any
) -> None:
    """Have a text sent, or dropped if it is still unsent `life` seconds after it is due."""
    if uow.settings.texting and number:
        now, secret = uow.instant, secrets.token_urlsafe(16)
        due_at = columns.pop("due_at", now)
        text = Text(kind, number, body, now, due_at=due_at, expires=due_at + life, secret=secret)
        OUTBOX.add(uow.tx, text._replace(**columns))


def send_confirmation(guest: Conversation) -> list[Booking]:
    """Text the booking in hand, and any other made or changed here. Give those that are covered."""
    uow, state = guest.uow, guest.state
    known = dict.fromkeys([*(made for _, made in state.committed.values()), state.proof])
    standing = [
        booking
        for booking in filter(None, map(guest.opens, known))
        if proof.is_expected(uow, booking) and news.of(uow, booking) != news.CLOSED
    ]
    # With none, the booking in hand gives the reason.
    standing = standing or [proof.still_open(uow, proof.upcoming(uow, proof.proven(guest)))]
    if not can_text(guest):
        raise PolicyError(Reason.CANNOT_TEXT)
    if covered := [booking for booking in standing if _confirm(guest, booking)]:
        return covered
    raise PolicyError(Reason.TEXTED_ENOUGH)


def _confirm(guest: Conversation, booking: Booking) -> bool:
    uow, number = guest.uow, guest.number
    if not booking.text_to:
        # Any who asked before did so under a number that staff have since replaced.
        for text in outbox.about(uow.tx, "confirmation", booking.id):
            OUTBOX.update(uow.tx, text.id, kind="former")
    sent = outbox.about(uow.tx, "confirmation", booking.id)
    # Only the booking in hand is sent again. Word of any change follows the others by itself.
    in_hand = guest.state.proof == Proof.of(booking)
    if any(text.number == number and (_is_recent(uow, text) or not in_hand) for text in sent):
        return True
    if len(sent) >= CONFIRMATIONS_PER_BOOKING or any(_is_recent(uow, text) for text in sent):
        return False
    body = news.words(uow, "text.booked", languages.follow(guest, booking), number, guest.language)
    queue(uow, "confirmation", number, body, booking_id=booking.id, language=guest.language)
    BOOKINGS.update(uow.tx, booking.id, text_to=number)
    return True


def send_codes(guest: Conversation) -> None:
    """Caller ID can be faked, so the call learns nothing here: only the real phone does."""
    uow, number = guest.uow, guest.number
    if not can_text(guest):
        raise PolicyError(Reason.CANNOT_TEXT)
    sent = outbox.to_number(uow.tx, "codes", number, uow.instant - DAY)
    if len(sent) >= CODE_TEXTS_PER_DAY or any(_is_recent(uow, text) for text in sent):
        return
    if not ceilings.refusal(uow, number) and (body := codes_for(uow, number, guest.language)):
        queue(uow, "codes", number, body, language=guest.language)


def send_link(guest: Conversation, topic: str) -> None:
    """One of the house's links, once in a conversation. A repeat is taken as done."""
    uow, number, key = guest.uow, guest.number, f"{topic} {guest.id}"
    if topic not in uow.house.links:
        raise PolicyError(Reason.NO_SUCH_LINK)
    if not can_text(guest):
        raise PolicyError(Reason.CANNOT_TEXT)
    sent = outbox.to_number(uow.tx, "link", number, uow.instant - DAY)
    if not (any(text.news == key for text in sent) or ceilings.refusal(uow, number)):
        link = plain_link(uow.house.links[topic].say(guest.language))
        body = to_guest(uow.house, guest.language, guest.say("text.link", link=link))
        queue(uow, "link", number, body, news=key, language=guest.language)


def send_offer(uow: UnitOfWork, wait: Wait, terms: Terms, code: str, minutes: int) -> None:
    language = languages.spoken(uow.house, wait.language)
    words = news.of_table(uow, "text.offer", terms, language, minutes=minutes, code=code)
    body = to_guest(uow.house, language, words, *news.notices_for(uow, terms, language))
    queue(
        uow, "offer", wait.text_to, body, OFFER_WITHIN_SECONDS, wait_id=wait.id, language=language
    )


def tell_waiting(uow: UnitOfWork, kind: str, wait: Wait, message: str, **values: Any) -> None:
    language = languages.spoken(uow.house, wait.language)
    body = to_guest(uow.house, language, say(message, language, **values))
    queue(uow, kind, wait.text_to, body, wait_id=wait.id, language=language)


def withdraw_offer(uow: UnitOfWork, wait: Wait) -> None:
    """Take back an offer that the party may have read. One that is unsent never goes."""
    last = outbox.last_for_wait(uow.tx, wait.id, wait.text_to)
    if last and last.kind == "offer" and last.status != "waiting":
        tell_waiting(uow, "withdrawn", wait, "text.offer_withdrawn")


def follow_up(uow: UnitOfWork, before: Booking, after: Booking) -> None:
    """Word of a change or a cancellation, for each number that asked for texts."""
    moved = before.status == "booked" and not Terms.of(before).same_table(Terms.of(after))
    changed = after.status == "booked" and (moved or before.status == "cancelled")
    if changed or after.status == "cancelled":
        only_area = moved and Terms.of(after) == replace(Terms.of(before), area=after.area)
        for number in sorted(news.followers(uow, after)):
            # Staff choose when those moved from a closed area are told, as for a closed date.
            if not (only_area and news.lost_area(uow, number, after)):
                queue_update(uow, number, after, LULL_SECONDS if changed else 0)


def queue_update(uow: UnitOfWork, number: str, booking: Booking, lull: int = 0) -> None:
    """Have the number told how the booking stands, once `lull` seconds pass with no more news."""
    due_at = uow.instant + lull
    if unsent := unsent_update(uow, number, booking):
        due_at = min(due_at, max(uow.instant, unsent.created_at + LONGEST_RUN_SECONDS))
        OUTBOX.update(uow.tx, unsent.id, due_at=due_at, expires=due_at + HOUR)
    else:
        body = news.words(uow, "text.changed", booking, number)
        queue(uow, "update", number, body, booking_id=booking.id, due_at=due_at)


def unsent_update(uow: UnitOfWork, number: str, booking: Booking) -> Text | None:
    updates = outbox.about(uow.tx, "update", booking.id)
    return next((t for t in updates if (t.number, t.status) == (number, "waiting")), None)


def alert_staff(uow: UnitOfWork, item: Item) -> None:
    """An alert that is still waiting takes this one in."""
    if not (number := uow.settings.staff_sms):
        return
    alerts = outbox.to_number(uow.tx, "staff", number, uow.instant - 3 * HOUR)
    if unsent := next((text for text in alerts if text.status == "waiting"), None):
        count = unsent.gathered + 1
        body = f"Penny has {count} new or corrected messages for you, in the host stand's inbox."
        OUTBOX.update(uow.tx, unsent.id, body=body, gathered=count, about="")
    else:
        rest = "... (the rest is in the inbox)" if len(item.body) > LONGEST_QUOTE else ""
        language = languages.for_staff(uow.house, item.language)
        who = ", ".join(filter(None, (item.name, item.phone, language and f"in {language}")))
        quoted = f": {item.body[:LONGEST_QUOTE]}{rest}" if item.body else ""
        body = f"{OPENINGS.get(item.kind, 'Ring back')} {who}{quoted}"
        due_at = ceilings.next_alert_at(uow, number)
        queue(uow, "staff", number, body, about=item.phone, due_at=due_at)


def codes_for(uow: UnitOfWork, number: str, language: str) -> str | None:
    theirs = inbound.bookings_of(uow.tx, number, uow.tonight - timedelta(1))
    expected = [booking for booking in theirs if proof.is_expected(uow, booking)]
    listed = [news.sentence(uow, "text.code", one, language) for one in expected[:CODES_PER_TEXT]]
    if len(expected) > CODES_PER_TEXT:
        listed.append(say("text.more_codes", language))
    return to_guest(uow.house, language, *listed) if listed else None


def can_text(guest: Conversation) -> bool:
    return guest.uow.settings.texting and not ceilings.refusal_to_all(guest.uow, guest.number)


def is_civil_hour(uow: UnitOfWork) -> bool:
    return uow.now.hour in CIVIL_HOURS


def can_wait_for_morning(uow: UnitOfWork, booking: Booking) -> bool:
    """For news that nobody has just asked for."""
    return not is_civil_hour(uow) and booking.starts - uow.instant > 16 * HOUR


def _is_recent(uow: UnitOfWork, text: Text) -> bool:
    return abs(uow.instant - text.created_at) < SECONDS_BETWEEN_REPEATS
