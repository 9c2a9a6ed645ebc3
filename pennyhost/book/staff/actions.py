"""What staff do to the book.

A broken house rule raises RulesError. Asking again with its names as `overrides` goes ahead, and
puts them on the booking's record. `version` is the booking's version as the screen showed it.
"""

from collections.abc import Collection
from datetime import date, time
from typing import Any

from pennyhost.book import entries, inbox, placing, waitlist
from pennyhost.book.availability import Night, reshuffle
from pennyhost.book.misfits import review_fit
from pennyhost.book.proof import waits_until
from pennyhost.book.staff.overrides import Check, StaffError, StaleError, span_held, stand_night
from pennyhost.book.staff.typed_values import check_length, check_terms, contact
from pennyhost.book.staff.undoing import UNDONE, WALK_IN, Before, last_step
from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.booking_limits import LONGEST_NAME
from pennyhost.house.calendar import instant, locate, services_on
from pennyhost.ledger import closures
from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.ledger.inbox import INBOX, if_true, open_about
from pennyhost.seating.floor import Plan

Names = Collection[str]
STANDINGS = {
    "booked": "expected",
    "seated": "seated",
    "finished": "finished",
    "no_show": "a no-show",
    "cancelled": "cancelled",
}


def add(
    uow: UnitOfWork,
    terms: Terms,
    *,
    phone: str = "",
    notes: str = "",
    tables: Names = (),
    overrides: Names = (),
) -> Booking:
    """Make a booking. Tables that are named are pinned. Its number is never texted."""
    check_terms(uow, terms)
    columns = contact(uow, phone, notes) | {"pinned": bool(tables)}
    check, before = _begin(uow, terms.day)
    check.terms(terms)
    size, span = terms.party_size, check.night.span(terms.time, terms.party_size)
    plan = check.these_tables(tuple(tables), size, span) if tables else check.any_table(size, span)
    detail = check.settle(overrides)
    booking = entries.enter(uow, terms, plan, detail=detail, source="stand", **columns)
    return _settled(before, booking, check)


def walk_in(
    uow: UnitOfWork,
    party_size: int,
    name: str = "",
    *,
    phone: str = "",
    notes: str = "",
    tables: Names = (),
    overrides: Names = (),
) -> Booking:
    """Seat a party that is at the door now."""
    terms = Terms(*locate(uow.house, uow.instant), party_size, name or "Walk-in")
    check_terms(uow, terms)
    columns = contact(uow, phone, notes) | {"status": "seated"}
    check, before = _begin(uow, terms.day)
    check.day_is_open()
    starts, ends = check.night.span(terms.time, party_size)
    # The wall time alone would be an hour out on the night that the clocks go back.
    now = uow.instant - uow.instant % 60
    columns["starts"], columns["ends"] = span = now, now + ends - starts
    if tables:
        plan = check.these_tables(tuple(tables), party_size, span)
    else:
        plan = check.any_table(party_size, span, here=True)
    detail = check.settle(overrides)
    columns["pinned"] = not plan.tables
    booking = entries.enter(uow, terms, plan, detail=detail, source=WALK_IN, **columns)
    return _settled(before, booking, check)


def edit(
    uow: UnitOfWork,
    key: int,
    version: int,
    terms: Terms,
    *,
    phone: str,
    notes: str,
    overrides: Names = (),
) -> Booking:
    booking = find(uow, key, version=version)
    if booking.status == "cancelled":
        raise StaffError("Nothing was saved: this booking is cancelled. Restore it first.")
    check_terms(uow, terms)
    old, changes = Terms.of(booking), contact(uow, phone, notes, booking)
    if changes["phone"] != booking.phone:
        # Only a number that itself rang and asked is ever texted.
        changes |= {"phone_called": False, "text_to": ""}
    if terms != old:
        edited = _change(uow, booking, terms, overrides, changes)
    elif booking._replace(**changes) != booking:
        edited = entries.amend(uow, booking, "edited", **changes)
    else:
        return booking
    if edited.phone != booking.phone:
        inbox.flag_duplicate(uow, edited)
    return edited


def _change(
    uow: UnitOfWork, booking: Booking, terms: Terms, overrides: Names, changes: dict[str, Any]
) -> Booking:
    old, size = Terms.of(booking), terms.party_size
    check, before = _begin(uow, terms.day, booking.id)
    left = Before(Night(uow, old.day)) if old.day != terms.day else None
    span, plan = check.night.span(terms.time, size), Plan(booking.tables, {})
    if terms.same_table(old):
        changes["starts"] = booking.starts
    elif booking.status == "booked":
        check.terms(terms, old)
        plan = check.any_table(size, span, prefer=booking.tables if booking.pinned else ())
        changes["pinned"] = booking.pinned and plan.tables == booking.tables
    elif booking.status == "seated" and (terms.day, terms.time) == (old.day, old.time):
        ends = max(booking.ends, booking.starts + span[1] - span[0])
        changes |= {"starts": booking.starts, "ends": ends, "pinned": booking.pinned}
        if booking.tables:
            plan = check.these_tables(booking.tables, size, (booking.starts, ends))
    else:
        fixed = "date or time" if booking.status == "seated" else "date, time or size"
        standing = STANDINGS[booking.status]
        raise StaffError(f"This party is {standing}. Undo that before changing its {fixed}.")
    changed = entries.change(uow, booking, terms, plan, detail=check.settle(overrides), **changes)
    if left:
        left.settle()
    return _settled(before, changed, check)


def cancel(uow: UnitOfWork, key: int, version: int | None = None) -> Booking:
    return _let_go(uow, find(uow, key, "booked", "seated", version=version), "cancelled")


def finish(uow: UnitOfWork, key: int, version: int | None = None) -> Booking:
    return _let_go(uow, find(uow, key, "seated", version=version), "finished")


def no_show(uow: UnitOfWork, key: int, version: int | None = None) -> Booking:
    return _let_go(uow, _due(uow, find(uow, key, "booked", version=version)), "no_show")


def _let_go(uow: UnitOfWork, booking: Booking, status: str) -> Booking:
    before = Before(Night(uow, booking.day))
    return _settled(before, entries.amend(uow, booking, status.replace("_", "-"), status=status))


def seat(uow: UnitOfWork, key: int, version: int | None = None, overrides: Names = ()) -> Booking:
    """Seat a party at its table or, if that is still in use and is not pinned, at another."""
    booking = _due(uow, find(uow, key, "booked", version=version))
    if _is_over(uow, booking):
        return entries.amend(uow, booking, "seated", status="seated")
    check, before = _begin(uow, booking.day, key)
    # A party that is early takes its table from now.
    seated = booking._replace(status="seated", starts=min(booking.starts, uow.instant))
    plan = None
    if uow.instant > waits_until(uow, booking):
        now = uow.instant - uow.instant % 60
        rest = seated._replace(starts=now)
        seated = rest._replace(ends=now + booking.ends - booking.starts)
        whole_turn = Check(check.night, key)
        whole_turn.place_for(seated, fixed=booking.pinned)
        if whole_turn.broken.keys() & {"No table", "Table taken"}:
            plan = check.place_for(rest, fixed=booking.pinned)
            if plan.tables:
                why = "is wanted again before a whole turn from now would end."
                check.broken["Late turn"] = f"{' + '.join(plan.tables)} {why}"
    plan = plan or check.place_for(seated, fixed=booking.pinned)
    return _put(before, booking, seated, plan, "seated", check, overrides)


def undo(uow: UnitOfWork, key: int, version: int, overrides: Names = ()) -> Booking:
    """Take back the last of walk-in, seat, finish, no-show and cancel, and all that it moved."""
    booking = find(uow, key, *UNDONE, version=version)
    what = f"no longer {STANDINGS[booking.status]}"
    step, restored = last_step(uow, booking)
    if _is_over(uow, booking):
        span: dict[str, Any] = {"starts": restored.starts, "ends": restored.ends}
        return entries.amend(uow, booking, what, status=restored.status, **span)
    check, before = _begin(uow, booking.day, key)
    if booking.status == "cancelled":
        check.day_is_open()
    if step and (moves := before.way_back(restored, step)) is not None:
        plan = Plan(restored.tables, moves)
    elif restored.status == "cancelled":
        plan = Plan(restored.tables, {})
    else:
        plan = check.place_for(restored, fixed=restored.pinned or restored.status == "seated")
    return _put(before, booking, restored, plan, what, check, overrides)


def _put(
    before: Before,
    booking: Booking,
    placed: Booking,
    plan: Plan,
    what: str,
    check: Check,
    overrides: Names,
) -> Booking:
    """Give the booking the status and the span of `placed`, and the tables of `plan`."""
    uow, detail = check.night.uow, check.settle(overrides)
    reshuffle(uow, plan.moves)
    pinned = placed.pinned or (placed.status == "seated" and not plan.tables)
    changes = {"status": placed.status, "starts": placed.starts, "ends": placed.ends}
    put = entries.amend(uow, booking, what, detail, tables=plan.tables, pinned=pinned, **changes)
    return _settled(before, put, check)


def move(uow: UnitOfWork, key: int, version: int, tables: Names, overrides: Names = ()) -> Booking:
    """Put a party at these tables, and pin it there. Provisional parties make way."""
    booking = find(uow, key, "booked", "seated", version=version)
    check, before = _begin(uow, booking.day, key)
    plan = check.these_tables(tuple(tables), booking.party_size, span_held(uow, booking))
    moved = _put(before, booking, booking._replace(pinned=True), plan, "moved", check, overrides)
    _room_changed(Before(Night(uow, booking.day)))
    return moved


def unpin(uow: UnitOfWork, key: int, version: int | None = None) -> Booking:
    booking = find(uow, key, "booked", version=version)
    before = Before(Night(uow, booking.day))
    if booking.pinned:
        entries.amend(uow, booking, "unpinned", pinned=False)
    _room_changed(before)
    return find(uow, key)


def block(
    uow: UnitOfWork,
    day: date,
    tables: Names,
    since: time,
    until: time,
    reason: str = "",
    overrides: Names = (),
) -> Booking:
    """Take tables out of use for part of a day. Provisional parties make way."""
    starts, ends = instant(uow.house, day, since), instant(uow.house, day, until)
    if ends <= starts:
        raise StaffError("A block must end after it starts, on the same night.")
    check_length("The reason is", reason, LONGEST_NAME)
    check, before = _begin(uow, day)
    plan = check.these_tables(tuple(tables), 0, (starts, ends))
    columns = {"status": "blocked", "pinned": True, "ends": ends, "notes": check.settle(overrides)}
    terms = Terms(day, since, 0, reason or "Blocked")
    blocked = placing.place(uow, terms, plan, source="stand", **columns)
    _room_changed(before)
    return blocked


def unblock(uow: UnitOfWork, key: int) -> Booking:
    blocked = BOOKINGS.get(uow.tx, key)
    if not blocked or blocked.status != "blocked":
        raise StaleError("That block has already been lifted.")
    before = Before(Night(uow, blocked.day))
    BOOKINGS.remove(uow.tx, key)
    _room_changed(before)
    return blocked


def close_date(uow: UnitOfWork, day: date) -> None:
    """The date's bookings are kept, and go to the inbox for staff to ring."""
    closures.add(uow.tx, day)
    _room_changed(Before(Night(uow, day)))


def reopen_date(uow: UnitOfWork, day: date) -> None:
    closures.remove(uow.tx, day)
    _room_changed(Before(Night(uow, day)))


def stop_service(uow: UnitOfWork, day: date, service: str) -> None:
    """Stop phone bookings for one service. Staff can still book it."""
    if service not in (offered.name for offered in services_on(uow.house, day)):
        raise StaffError("There is no such service that day.")
    closures.add(uow.tx, day, service)
    waitlist.review(uow, day)


def resume_service(uow: UnitOfWork, day: date, service: str) -> None:
    if service != closures.WHOLE_DAY:
        closures.remove(uow.tx, day, service)
        waitlist.review(uow, day)


def mark_done(uow: UnitOfWork, item_id: int, *, done: bool = True) -> None:
    if not if_true(uow.tx, item_id, uow.instant, uow.tonight):
        raise StaleError("That is no longer so, and it has left the inbox by itself.")
    INBOX.update(uow.tx, item_id, done_at=uow.instant if done else None)


def find(uow: UnitOfWork, key: int, *statuses: str, version: int | None = None) -> Booking:
    """The booking, provided that it stands as the screen supposed."""
    booking = BOOKINGS.get(uow.tx, key)
    if not booking or booking.status not in STANDINGS:
        raise StaffError("There is no such booking.")
    if statuses and booking.status not in statuses:
        raise StaleError(f"Nothing was done: {booking.name} is {STANDINGS[booking.status]}.")
    if version not in (None, booking.version):
        raise StaleError(f"Nothing was done: the booking for {booking.name} has just been changed.")
    return booking


def _due(uow: UnitOfWork, booking: Booking) -> Booking:
    if booking.day > uow.now.date():
        raise StaffError(f"Nothing was done: {booking.name} is booked for a later day.")
    return booking


def _is_over(uow: UnitOfWork, booking: Booking) -> bool:
    """Whether a tap can only be tidying an old night's record."""
    return booking.day < stand_night(uow.house, uow.now) and booking.ends <= uow.instant


def _begin(uow: UnitOfWork, day: date, owner: int | None = None) -> tuple[Check, Before]:
    night = Night(uow, day)
    return Check(night, owner), Before(night)


def _settled(before: Before, booking: Booking, check: Check | None = None) -> Booking:
    uow = before.night.uow
    before.settle(booking)
    # Staff need no warning of a date or time that they have just insisted on.
    if check and check.broken.keys() & {"Closed", "Seating times"}:
        item = open_about(uow.tx, "misfit", booking.id)
        if item and booking.id not in Night(uow, booking.day).floor.misfits():
            INBOX.update(uow.tx, item.id, done_at=uow.instant)
    return find(uow, booking.id)


def _room_changed(before: Before) -> None:
    uow, day = before.night.uow, before.night.day
    review_fit(uow, day)  # a party that is booked comes before one that is waiting
    waitlist.review(uow, day)
    before.settle()
