"""Doing what a guest with no proof has asked, and taking that back."""

from dataclasses import asdict

from pydantic import TypeAdapter

from pennyhost.book import entries, history, inbox, waitlist
from pennyhost.book.staff import actions, likely, undoing
from pennyhost.book.staff.likely import Match, Matcher
from pennyhost.book.staff.overrides import StaffError, StaleError
from pennyhost.book.staff.steps import Step
from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.book.unproved import CANCEL, CHANGE, LEAVE_WAITLIST
from pennyhost.ledger import staff_queries
from pennyhost.ledger.bookings import Booking
from pennyhost.ledger.inbox import INBOX, Item
from pennyhost.ledger.table import split_names
from pennyhost.ledger.waitlist import Wait

GRANTED = "unproved request granted"


def chosen(uow: UnitOfWork, key: int, seal: str) -> tuple[Item, Match]:
    """The request and the party that staff tapped, provided that both stand as they were shown."""
    item = INBOX.get(uow.tx, key)
    if not item or item.done_at or item.kind not in (CANCEL, CHANGE, LEAVE_WAITLIST):
        raise StaleError("Nothing was done: that request has been dealt with.")
    for match in Matcher(uow).request(item).matches:
        if match.seal == seal:
            return item, match
    raise StaleError("Nothing was done: that request, or its booking, has just been changed.")


def take(uow: UnitOfWork, key: int, seal: str) -> tuple[Item, Match]:
    """Mark the request as granted. The change must follow in the same transaction."""
    item, match = chosen(uow, key, seal)
    INBOX.update(uow.tx, key, done_at=uow.instant)
    if isinstance(match.party, Booking):
        INBOX.update(uow.tx, key, booking_id=match.party.id)
        entries.record(uow, match.party, GRANTED)
    return item, match


def grant(uow: UnitOfWork, key: int, seal: str) -> Booking | Wait:
    item, (party, *_, terms, _) = take(uow, key, seal)
    if isinstance(party, Wait):
        waitlist.remove(uow, party.id)
        return party
    if item.kind == CANCEL:
        return actions.cancel(uow, party.id)
    if not terms:
        raise StaffError("Nothing was done: edit the booking to make that change.")
    return actions.edit(uow, party.id, party.version, terms, phone=party.phone, notes=party.notes)


def undo(uow: UnitOfWork, key: int, version: int, wait_id: int) -> None:
    """The request goes back to the inbox, and the booking or the wait to what it was."""
    item = INBOX.get(uow.tx, key)
    if item and item.kind == LEAVE_WAITLIST:
        waitlist.put_back(uow, wait_id)
    elif not (item and item.booking_id):
        raise StaleError("Nothing was done: that has been undone already.")
    elif item.kind == CANCEL:
        actions.undo(uow, item.booking_id, version)
    else:
        _change_back(uow, actions.find(uow, item.booking_id, "booked", version=version))
    INBOX.update(uow.tx, key, booking_id=None)
    inbox.mark_done(uow, key, done=False)


def _change_back(uow: UnitOfWork, booking: Booking) -> None:
    events = [e for e in staff_queries.history(uow.tx, booking.id) if e.what == "changed"]
    if not events:
        raise StaleError("Nothing was done: that booking has not been changed.")
    old = {field: was for field, (was, _) in history.changes(events[-1]).items()}
    terms = TypeAdapter(Terms).validate_python(asdict(Terms.of(booking)) | old)
    tables = split_names(old["tables"]) if "tables" in old else booking.tables
    pinned = bool(old.get("pinned", booking.pinned))
    restored = booking._replace(**terms.columns(uow), tables=tables, pinned=pinned)
    left = Step(uow, booking.day)
    step, plan = undoing.room_for(uow, booking, restored, events[-1])
    if terms.day != booking.day:
        step.day_is_open()
    columns = {"pinned": pinned, "language": old.get("language", booking.language)}
    changed = entries.change(uow, booking, terms, plan, detail=step.allow(), **columns)
    if terms.day != booking.day:
        left.mend()
    likely.unanswered(uow, step.settle(changed), CHANGE, since=events[-1].at)
