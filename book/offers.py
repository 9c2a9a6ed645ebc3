"""A table held for a waiting party and offered by text. Each party is offered one at most."""

from datetime import time
from typing import Any

from book import ceilings, news, placing, texts
from book.codes import new_code
from book.conversation import Conversation
from book.desk import Desk
from book.night import Night
from book.refusals import PolicyError
from book.terms import Terms
from house.floor import Plan
from ledger import bookings, inbound
from ledger.waitlist import WAITLIST, Wait, hold_expires, hold_until, with_offer
from speech import texts as wording

HOLD_MINUTES = 15
# The table is held from before the text goes out, so the text may not wait long.
TELL_WITHIN_SECONDS = 30


def make(desk: Desk, wait: Wait, moment: time) -> bool:
    """Hold the table and text the party, if they can be told now and could book it themselves."""
    if not (wait.text_to and desk.settings.texting and texts.is_civil_hour(desk)):
        return False
    if inbound.has_opted_out(desk.tx, wait.text_to) or ceilings.refusal(desk, wait.text_to):
        return False
    starts, _ = Night(desk, wait.day).span(moment, wait.party_size)
    while with_offer(desk.tx, code := new_code(desk)):
        pass
    if starts < desk.instant + HOLD_MINUTES * 60 or not hold(desk, wait, moment, code):
        return False
    words = wording.offer(code, _terms(wait, moment).table(desk.house), HOLD_MINUTES)
    body = wording.to_guest(desk.house, words)
    texts.queue(desk, "offer", wait.text_to, body, TELL_WITHIN_SECONDS, wait_id=wait.id)
    return True


def hold(desk: Desk, wait: Wait, moment: time, code: str) -> bool:
    guest, terms = conversation(desk, wait, code), _terms(wait, moment)
    if not (plan := _seat(guest, terms, held=False)):
        return False
    # The hold has no code of its own, so the offer's code opens nothing on a call.
    placing.hold(guest, terms, plan, HOLD_MINUTES)
    WAITLIST.update(
        desk.tx, wait.id, status="offered", room_at=moment, offer_code=code, offer_at=moment
    )
    return True


def is_held(desk: Desk, wait: Wait) -> bool:
    return wait.status == "offered" and seconds_held(desk, wait) > 0 and not is_closed(desk, wait)


def is_closed(desk: Desk, wait: Wait) -> bool:
    """Whether the house is now shut at the time that was offered."""
    if wait.offer_at is None:
        return Night(desk, wait.day).closed
    return news.is_closed_at(desk, wait.day, wait.offer_at)


def seconds_held(desk: Desk, wait: Wait) -> int:
    return max(0, hold_expires(desk.tx, _holder(wait.offer_code)) - desk.instant)


def restart_hold(desk: Desk, wait: Wait) -> None:
    hold_until(desk.tx, _holder(wait.offer_code), desk.instant + HOLD_MINUTES * 60)


def release(desk: Desk, wait: Wait, **changes: Any) -> None:
    """Let go of any table held for the party, and say what becomes of their entry."""
    if wait.status == "offered":
        bookings.release_hold(desk.tx, _holder(wait.offer_code))
    WAITLIST.update(desk.tx, wait.id, **changes)


def take_up(desk: Desk, wait: Wait) -> tuple[Terms, Plan] | None:
    """Let the hold go, for the party to be booked. A late answer succeeds if the seating fits."""
    if wait.status == "done" or wait.offer_at is None:
        return None
    terms, held = _terms(wait, wait.offer_at), is_held(desk, wait)
    release(desk, wait, status="waiting", room_at=None)
    return (terms, plan) if (plan := _seat(conversation(desk, wait), terms, held=held)) else None


def conversation(desk: Desk, wait: Wait, code: str | None = None) -> Conversation:
    return Conversation(desk, _holder(code or wait.offer_code), wait.text_to, "waitlist")


def _seat(guest: Conversation, terms: Terms, *, held: bool) -> Plan | None:
    try:
        return placing.seat(guest, terms, held=held)
    except PolicyError:
        return None


def _terms(wait: Wait, moment: time) -> Terms:
    return Terms(wait.day, moment, wait.party_size, wait.name)


def _holder(code: str | None) -> str:
    """The id of an offer's conversation. No call's has a space."""
    return f"offer {code}"
