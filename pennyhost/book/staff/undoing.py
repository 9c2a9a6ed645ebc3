"""What there is to take back: a booking's last step, and what that did to the waitlist."""

from typing import Any

from pennyhost.book import history, offers, waitlist
from pennyhost.book.availability import Night
from pennyhost.book.staff.overrides import NO_ROOM, Names, span_held
from pennyhost.book.staff.steps import Step
from pennyhost.book.texts import outgoing
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.ledger import staff_queries
from pennyhost.ledger.bookings import Booking, Event
from pennyhost.ledger.table import split_names
from pennyhost.ledger.waitlist import WAITLIST, Wait, waiting_on
from pennyhost.seating.floor import Plan

WALK_IN = "walk-in"
WITHDRAWN = "waitlist offer withdrawn"
UNDONE = {"seated": "booked", "finished": "seated", "no_show": "booked", "cancelled": "booked"}


def last_step(uow: UnitOfWork, booking: Booking) -> tuple[Event | None, Booking]:
    """What gave the booking its status, if the history has that, and the booking without it."""
    step, old, moved_since = None, dict[str, Any](), False
    for event in reversed(staff_queries.history(uow.tx, booking.id)):
        changes = history.changes(event)
        undid = event.what.startswith("no longer")
        if not undid and changes.get("status", (None, None))[1] == booking.status:
            step, old = event, {field: values[0] for field, values in changes.items()}
            break
        moved_since |= bool(changes.keys() & {"tables", "pinned"})
    status = old.get("status", UNDONE[booking.status]) or "cancelled"  # a walk-in had none
    if not step and booking.source == WALK_IN and booking.status == "cancelled":
        status = "seated"
    restored = booking._replace(status=status)
    if status != "cancelled" and not moved_since:
        tables = split_names(old["tables"]) if "tables" in old else booking.tables
        restored = restored._replace(tables=tables, pinned=bool(old.get("pinned", booking.pinned)))
    if (booking.status, status) == ("seated", "booked"):
        starts, ends = Night(uow, booking.day).span(booking.time, booking.party_size)
        restored = restored._replace(starts=starts, ends=ends)
    return step, restored


def room_for(
    uow: UnitOfWork, booking: Booking, restored: Booking, event: Event | None, overrides: Names = ()
) -> tuple[Step, Plan]:
    """The way back. Offers made since are withdrawn, but only while there is no other room."""
    offered = _offers_since(uow, restored, event)
    while True:
        step = Step(uow, restored.day, overrides, booking.id)
        plan = step.way_back(restored, event)
        if not (offered and step.broken.keys() & {*NO_ROOM, "Area"}):
            return step, plan
        _withdraw(uow, offered.pop(), booking)


def _offers_since(uow: UnitOfWork, restored: Booking, event: Event | None) -> list[Wait]:
    """Parties offered room that `event` may have freed. One that has the very table comes last."""
    starts, ends = span_held(uow, restored)
    holds = [
        hold
        for hold in staff_queries.holds_on(uow.tx, restored.day, uow.instant)
        if event and hold.created_at >= event.at and hold.starts < ends and starts < hold.ends
    ]
    holds.sort(key=lambda hold: bool({*hold.tables} & {*restored.tables}))
    waits = {offers.conversation(uow, w).id: w for w in waiting_on(uow.tx, restored.day)}
    return [waits[hold.call_id] for hold in holds if hold.call_id in waits]


def _withdraw(uow: UnitOfWork, wait: Wait, booking: Booking) -> None:
    """The party keeps its place, and may have another offer."""
    offers.release(uow, wait, status="waiting", room_at=None, offer_at=None)
    outgoing.withdraw_offer(uow, wait)
    history.record(uow, booking, booking, WITHDRAWN)


def mend_waitlist(uow: UnitOfWork, walk_in: Booking) -> Booking:
    """A walk-in that is taken back waits again, if it was waiting, until it is seated after all."""
    if walk_in.status == "cancelled":
        for wait in staff_queries.waits_ended_by(uow.tx, walk_in.id):
            WAITLIST.update(uow.tx, wait.id, status="waiting", booking_id=None, room_at=None)
        waitlist.review(uow, walk_in.day)
    return waitlist.booked(uow, walk_in)
