"""What staff do to the book.

A broken house rule raises RulesError. Asking again with its names as `overrides` goes ahead, and
puts them on the booking's record. `version` is the booking's version as the screen showed it.
"""

from collections.abc import Collection
from datetime import date, time
from typing import Any

from book import entries, inbox, placing, waitlist
from book.desk import Desk
from book.misfits import review_fit
from book.night import Night, reshuffle
from book.proof import waits_until
from book.staff_input import check_length, check_terms, contact
from book.staff_rules import Check, StaffError, StaleError, span_held, stand_night
from book.terms import Terms
from book.undoing import UNDONE, WALK_IN, Before, last_step
from house.booking_limits import LONGEST_NAME
from house.calendar import instant, locate, services_on
from house.floor import Plan
from ledger import closures
from ledger.bookings import BOOKINGS, Booking
from ledger.inbox import INBOX, if_true, open_about

Names = Collection[str]
STANDINGS = {
    "booked": "expected",
    "seated": "seated",
    "finished": "finished",
    "no_show": "a no-show",
    "cancelled": "cancelled",
}


def add(
    desk: Desk,
    terms: Terms,
    *,
    phone: str = "",
    notes: str = "",
    tables: Names = (),
    overrides: Names = (),
) -> Booking:
    """Make a booking. Tables that are named are pinned. Its number is never texted."""
    check_terms(desk, terms)
    columns = contact(desk, phone, notes) | {"pinned": bool(tables)}
    check, before = _begin(desk, terms.day)
    check.terms(terms)
    size, span = terms.party_size, check.night.span(terms.time, terms.party_size)
    plan = check.these_tables(tuple(tables), size, span) if tables else check.any_table(size, span)
    detail = check.settle(overrides)
    booking = entries.enter(desk, terms, plan, detail=detail, source="stand", **columns)
    return _settled(before, booking, check)


def walk_in(
    desk: Desk,
    party_size: int,
    name: str = "",
    *,
    phone: str = "",
    notes: str = "",
    tables: Names = (),
    overrides: Names = (),
) -> Booking:
    """Seat a party that is at the door now."""
    terms = Terms(*locate(desk.house, desk.instant), party_size, name or "Walk-in")
    check_terms(desk, terms)
    columns = contact(desk, phone, notes) | {"status": "seated"}
    check, before = _begin(desk, terms.day)
    check.day_is_open()
    starts, ends = check.night.span(terms.time, party_size)
    # The wall time alone would be an hour out on the night that the clocks go back.
    now = desk.instant - desk.instant % 60
    columns["starts"], columns["ends"] = span = now, now + ends - starts
    if tables:
        plan = check.these_tables(tuple(tables), party_size, span)
    else:
        plan = check.any_table(party_size, span, here=True)
    detail = check.settle(overrides)
    columns["pinned"] = not plan.tables
    booking = entries.enter(desk, terms, plan, detail=detail, source=WALK_IN, **columns)
    return _settled(before, booking, check)


def edit(
    desk: Desk,
    key: int,
    version: int,
    terms: Terms,
    *,
    phone: str,
    notes: str,
    overrides: Names = (),
) -> Booking:
    booking = find(desk, key, version=version)
    if booking.status == "cancelled":
        raise StaffError("Nothing was saved: this booking is cancelled. Restore it first.")
    check_terms(desk, terms)
    old, changes = Terms.of(booking), contact(desk, phone, notes, booking)
    if changes["phone"] != booking.phone:
        # Only a number that itself rang and asked is ever texted.
        changes |= {"phone_called": False, "text_to": ""}
    if terms != old:
        edited = _change(desk, booking, terms, overrides, changes)
    elif booking._replace(**changes) != booking:
        edited = entries.amend(desk, booking, "edited", **changes)
    else:
        return booking
    if edited.phone != booking.phone:
        inbox.flag_duplicate(desk, edited)
    return edited


def _change(
    desk: Desk, booking: Booking, terms: Terms, overrides: Names, changes: dict[str, Any]
) -> Booking:
    old, size = Terms.of(booking), terms.party_size
    check, before = _begin(desk, terms.day, booking.id)
    left = Before(Night(desk, old.day)) if old.day != terms.day else None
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
    changed = entries.change(desk, booking, terms, plan, detail=check.settle(overrides), **changes)
    if left:
        left.settle()
    return _settled(before, changed, check)


def cancel(desk: Desk, key: int, version: int | None = None) -> Booking:
    return _let_go(desk, find(desk, key, "booked", "seated", version=version), "cancelled")


def finish(desk: Desk, key: int, version: int | None = None) -> Booking:
    return _let_go(desk, find(desk, key, "seated", version=version), "finished")


def no_show(desk: Desk, key: int, version: int | None = None) -> Booking:
    return _let_go(desk, _due(desk, find(desk, key, "booked", version=version)), "no_show")


def _let_go(desk: Desk, booking: Booking, status: str) -> Booking:
    before = Before(Night(desk, booking.day))
    return _settled(before, entries.amend(desk, booking, status.replace("_", "-"), status=status))


def seat(desk: Desk, key: int, version: int | None = None, overrides: Names = ()) -> Booking:
    """Seat a party at its table or, if that is still in use and is not pinned, at another."""
    booking = _due(desk, find(desk, key, "booked", version=version))
    if _is_over(desk, booking):
        return entries.amend(desk, booking, "seated", status="seated")
    check, before = _begin(desk, booking.day, key)
    # A party that is early takes its table from now.
    seated = booking._replace(status="seated", starts=min(booking.starts, desk.instant))
    plan = None
    if desk.instant > waits_until(desk, booking):
        now = desk.instant - desk.instant % 60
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


def undo(desk: Desk, key: int, version: int, overrides: Names = ()) -> Booking:
    """Take back the last of walk-in, seat, finish, no-show and cancel, and all that it moved."""
    booking = find(desk, key, *UNDONE, version=version)
    what = f"no longer {STANDINGS[booking.status]}"
    step, restored = last_step(desk, booking)
    if _is_over(desk, booking):
        span: dict[str, Any] = {"starts": restored.starts, "ends": restored.ends}
        return entries.amend(desk, booking, what, status=restored.status, **span)
    check, before = _begin(desk, booking.day, key)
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
    desk, detail = check.night.desk, check.settle(overrides)
    reshuffle(desk, plan.moves)
    pinned = placed.pinned or (placed.status == "seated" and not plan.tables)
    changes = {"status": placed.status, "starts": placed.starts, "ends": placed.ends}
    put = entries.amend(desk, booking, what, detail, tables=plan.tables, pinned=pinned, **changes)
    return _settled(before, put, check)


def move(desk: Desk, key: int, version: int, tables: Names, overrides: Names = ()) -> Booking:
    """Put a party at these tables, and pin it there. Provisional parties make way."""
    booking = find(desk, key, "booked", "seated", version=version)
    check, before = _begin(desk, booking.day, key)
    plan = check.these_tables(tuple(tables), booking.party_size, span_held(desk, booking))
    moved = _put(before, booking, booking._replace(pinned=True), plan, "moved", check, overrides)
    _room_changed(Before(Night(desk, booking.day)))
    return moved


def unpin(desk: Desk, key: int, version: int | None = None) -> Booking:
    booking = find(desk, key, "booked", version=version)
    before = Before(Night(desk, booking.day))
    if booking.pinned:
        entries.amend(desk, booking, "unpinned", pinned=False)
    _room_changed(before)
    return find(desk, key)


def block(
    desk: Desk,
    day: date,
    tables: Names,
    since: time,
    until: time,
    reason: str = "",
    overrides: Names = (),
) -> Booking:
    """Take tables out of use for part of a day. Provisional parties make way."""
    starts, ends = instant(desk.house, day, since), instant(desk.house, day, until)
    if ends <= starts:
        raise StaffError("A block must end after it starts, on the same night.")
    check_length("The reason is", reason, LONGEST_NAME)
    check, before = _begin(desk, day)
    plan = check.these_tables(tuple(tables), 0, (starts, ends))
    columns = {"status": "blocked", "pinned": True, "ends": ends, "notes": check.settle(overrides)}
    terms = Terms(day, since, 0, reason or "Blocked")
    blocked = placing.place(desk, terms, plan, source="stand", **columns)
    _room_changed(before)
    return blocked


def unblock(desk: Desk, key: int) -> Booking:
    blocked = BOOKINGS.get(desk.tx, key)
    if not blocked or blocked.status != "blocked":
        raise StaleError("That block has already been lifted.")
    before = Before(Night(desk, blocked.day))
    BOOKINGS.remove(desk.tx, key)
    _room_changed(before)
    return blocked


def close_date(desk: Desk, day: date) -> None:
    """The date's bookings are kept, and go to the inbox for staff to ring."""
    closures.add(desk.tx, day)
    _room_changed(Before(Night(desk, day)))


def reopen_date(desk: Desk, day: date) -> None:
    closures.remove(desk.tx, day)
    _room_changed(Before(Night(desk, day)))


def stop_service(desk: Desk, day: date, service: str) -> None:
    """Stop phone bookings for one service. Staff can still book it."""
    if service not in (offered.name for offered in services_on(desk.house, day)):
        raise StaffError("There is no such service that day.")
    closures.add(desk.tx, day, service)
    waitlist.review(desk, day)


def resume_service(desk: Desk, day: date, service: str) -> None:
    if service != closures.WHOLE_DAY:
        closures.remove(desk.tx, day, service)
        waitlist.review(desk, day)


def mark_done(desk: Desk, item_id: int, *, done: bool = True) -> None:
    if not if_true(desk.tx, item_id, desk.instant, desk.tonight):
        raise StaleError("That is no longer so, and it has left the inbox by itself.")
    INBOX.update(desk.tx, item_id, done_at=desk.instant if done else None)


def find(desk: Desk, key: int, *statuses: str, version: int | None = None) -> Booking:
    """The booking, provided that it stands as the screen supposed."""
    booking = BOOKINGS.get(desk.tx, key)
    if not booking or booking.status not in STANDINGS:
        raise StaffError("There is no such booking.")
    if statuses and booking.status not in statuses:
        raise StaleError(f"Nothing was done: {booking.name} is {STANDINGS[booking.status]}.")
    if version not in (None, booking.version):
        raise StaleError(f"Nothing was done: the booking for {booking.name} has just been changed.")
    return booking


def _due(desk: Desk, booking: Booking) -> Booking:
    if booking.day > desk.now.date():
        raise StaffError(f"Nothing was done: {booking.name} is booked for a later day.")
    return booking


def _is_over(desk: Desk, booking: Booking) -> bool:
    """Whether a tap can only be tidying an old night's record."""
    return booking.day < stand_night(desk.house, desk.now) and booking.ends <= desk.instant


def _begin(desk: Desk, day: date, owner: int | None = None) -> tuple[Check, Before]:
    night = Night(desk, day)
    return Check(night, owner), Before(night)


def _settled(before: Before, booking: Booking, check: Check | None = None) -> Booking:
    desk = before.night.desk
    before.settle(booking)
    # Staff need no warning of a date or time that they have just insisted on.
    if check and check.broken.keys() & {"Closed", "Seating times"}:
        item = open_about(desk.tx, "misfit", booking.id)
        if item and booking.id not in Night(desk, booking.day).floor.misfits():
            INBOX.update(desk.tx, item.id, done_at=desk.instant)
    return find(desk, booking.id)


def _room_changed(before: Before) -> None:
    desk, day = before.night.desk, before.night.day
    review_fit(desk, day)  # a party that is booked comes before one that is waiting
    waitlist.review(desk, day)
    before.settle()
