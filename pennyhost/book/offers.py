"""A table held for a waiting party and offered by text. Each party is offered one at most."""

from datetime import time
from typing import Any

from pennyhost.book import placing
from pennyhost.book.availability import Night
from pennyhost.book.codes import new_code
from pennyhost.book.conversation import Conversation
from pennyhost.book.refusals import PolicyError
from pennyhost.book.terms import Terms
from pennyhost.book.texts import ceilings, news, outgoing
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.ledger import bookings, inbound
from pennyhost.ledger.waitlist import WAITLIST, Wait, with_offer
from pennyhost.seating.floor import Plan

HOLD_MINUTES = 15


def make(uow: UnitOfWork, wait: Wait, moment: time) -> bool:
    """Hold the table and text the party, if they can be told now and could book it themselves."""
    if not (wait.text_to and uow.settings.texting and outgoing.is_civil_hour(uow)):
        return False
    if inbound.has_opted_out(uow.tx, wait.text_to) or ceilings.refusal(uow, wait.text_to):
        return False
    starts, _ = Night(uow, wait.day).span(moment, wait.party_size)
    while with_offer(uow.tx, code := new_code(uow)):
        pass
    if starts < uow.instant + HOLD_MINUTES * 60 or not hold(uow, wait, moment, code):
        return False
    outgoing.send_offer(uow, wait, _terms(wait, moment), code, HOLD_MINUTES)
    return True


def hold(uow: UnitOfWork, wait: Wait, moment: time, code: str) -> bool:
    guest, terms = conversation(uow, wait, code), _terms(wait, moment)
    if not (plan := _seat(guest, terms, held=False)):
        return False
    # The hold has no code of its own, so the offer's code opens nothing on a call.
    placing.hold(guest, terms, plan, HOLD_MINUTES)
    WAITLIST.update(
        uow.tx, wait.id, status="offered", room_at=moment, offer_code=code, offer_at=moment
    )
    return True


def is_held(uow: UnitOfWork, wait: Wait) -> bool:
    return wait.status == "offered" and seconds_held(uow, wait) > 0 and not is_closed(uow, wait)


def is_closed(uow: UnitOfWork, wait: Wait) -> bool:
    """Whether the house, or the area, is now shut at the time that was offered."""
    if wait.area and wait.area in Night(uow, wait.day).closed_areas:
        return True
    if wait.offer_at is None:
        return Night(uow, wait.day).closed
    return news.is_closed_at(uow, wait.day, wait.offer_at)


def seconds_held(uow: UnitOfWork, wait: Wait) -> int:
    held = bookings.hold_of(uow.tx, _holder(wait.offer_code))
    return max(0, (held.expires or 0) - uow.instant) if held else 0


def restart_hold(uow: UnitOfWork, wait: Wait) -> None:
    if held := bookings.hold_of(uow.tx, _holder(wait.offer_code)):
        bookings.BOOKINGS.update(uow.tx, held.id, expires=uow.instant + HOLD_MINUTES * 60)


def release(uow: UnitOfWork, wait: Wait, **changes: Any) -> None:
    """Let go of any table held for the party, and say what becomes of their entry."""
    if wait.status == "offered":
        if changes.get("status") == "done":
            _release_calls(uow, wait)
        bookings.release_hold(uow.tx, _holder(wait.offer_code))
    WAITLIST.update(uow.tx, wait.id, **changes)


def take_up(uow: UnitOfWork, wait: Wait) -> tuple[Terms, Plan] | None:
    """Let the hold go, for the party to be booked. A late answer succeeds if the seating fits."""
    if wait.status == "done" or wait.offer_at is None:
        return None
    terms, held = _terms(wait, wait.offer_at), is_held(uow, wait)
    _release_calls(uow, wait)
    release(uow, wait, status="waiting", room_at=None)
    return (terms, plan) if (plan := _seat(conversation(uow, wait), terms, held=held)) else None


def conversation(uow: UnitOfWork, wait: Wait, code: str | None = None) -> Conversation:
    holder = _holder(code or wait.offer_code)
    return Conversation(uow, holder, wait.text_to, "waitlist", language=wait.language)


def _release_calls(uow: UnitOfWork, wait: Wait) -> None:
    """A call from the party's number may be holding the same table. Only one of them can book."""
    if held := bookings.hold_of(uow.tx, _holder(wait.offer_code)):
        bookings.release_changes_to(uow.tx, held.id)


def _seat(guest: Conversation, terms: Terms, *, held: bool) -> Plan | None:
    try:
        return placing.seat(guest, terms, held=held)
    except PolicyError:
        return None


def _terms(wait: Wait, moment: time) -> Terms:
    return Terms(wait.day, moment, wait.party_size, wait.name, wait.area)


def _holder(code: str | None) -> str:
    """The id of an offer's conversation. No call's has a space."""
    return f"offer {code}"
