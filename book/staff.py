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
from book.staff_rules import Check, StaffError, StaleError
from book.terms import Terms
from house.booking_limits import MOST_GUESTS
from house.calendar import instant, locate, services_on
from house.floor import Plan
from house.phones import e164
from ledger import closures
from ledger.bookings import BOOKINGS, Booking
from ledger.inbox import INBOX, open_about
from speech.saying import say_time

Names = Collection[str]
WALK_IN = "walk-in"
STANDINGS = {
    "booked": "expected",
    "seated": "seated",
    "finished": "finished",
    "no_show": "a no-show",
    "cancelled": "cancelled",
}
UNDONE = {"seated": "booked", "finished": "seated", "no_show": "booked", "cancelled": "booked"}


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
    _sane(desk, terms)
    phone = _number(desk, phone)
    check = Check(night := Night(desk, terms.day))
    check.terms(terms)
    size, span = terms.party_size, night.span(terms.time, terms.party_size)
    plan = check.these_tables(tuple(tables), size, span) if tables else check.any_table(size, span)
    columns: dict[str, Any] = {"phone": phone, "notes": notes, "pinned": bool(tables)}
    detail = check.settle(overrides)
    booking = entries.enter(desk, terms, plan, detail=detail, source="stand", **columns)
    return _settled(desk, booking, check)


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
    _sane(desk, terms)
    columns: dict[str, Any] = {"phone": _number(desk, phone), "notes": notes, "status": "seated"}
    check = Check(night := Night(desk, terms.day))
    check.day_is_open()
    starts, ends = night.span(terms.time, party_size)
    # The wall time alone would be an hour out on the night that the clocks go back.
    now = desk.instant - desk.instant % 60
    columns["starts"], columns["ends"] = span = now, now + ends - starts
    if tables:
        plan = check.these_tables(tuple(tables), party_size, span)
    else:
        plan = check.any_table(party_size, span, here=True)
    detail = check.settle(overrides)
    booking = entries.enter(desk, terms, plan, detail=detail, source=WALK_IN, **columns)
    return _settled(desk, booking, check)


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
    _sane(desk, terms)
    old, changes = Terms.of(booking), dict[str, Any]()
    if phone != booking.phone and (phone := _number(desk, phone)) != booking.phone:
        # Only a number that itself rang and asked is ever texted.
        changes |= {"phone": phone, "phone_called": False, "text_to": ""}
    if notes != booking.notes:
        changes["notes"] = notes
    edited = " and ".join(column for column in ("phone", "notes") if column in changes)
    if terms == old:
        if changes:
            booking = entries.amend(desk, booking, "edited", edited, **changes)
    else:
        booking = _change(desk, booking, terms, overrides, edited and f"new {edited}", changes)
    if "phone" in changes or terms.name != old.name:
        inbox.flag_duplicate(desk, booking)
    return booking


def _change(
    desk: Desk, booking: Booking, terms: Terms, overrides: Names, also: str, changes: dict[str, Any]
) -> Booking:
    old, size = Terms.of(booking), terms.party_size
    check = Check(night := Night(desk, terms.day), booking.id)
    span, plan = night.span(terms.time, size), Plan(booking.tables, {})
    if terms.same_table(old):
        changes["starts"] = booking.starts
    elif booking.status == "seated":
        if (terms.day, terms.time) != (old.day, old.time):
            raise StaffError("This party is seated. Undo that before changing its date or time.")
        changes["starts"] = booking.starts
        changes["ends"] = max(booking.ends, span[1])
        if booking.tables:
            plan = check.these_tables(booking.tables, size, (booking.starts, changes["ends"]))
    elif booking.status == "booked":
        check.terms(terms, old)
        plan = check.any_table(size, span, prefer=booking.tables if booking.pinned else ())
        changes["pinned"] = booking.pinned and plan.tables == booking.tables
    detail = "; ".join(filter(None, (also, check.settle(overrides))))
    changed = entries.change(desk, booking, terms, plan, detail=detail, **changes)
    if old.day != terms.day:
        review_fit(desk, old.day)
    return _settled(desk, changed, check)


def cancel(desk: Desk, key: int, version: int | None = None) -> Booking:
    return _settled(
        desk, entries.cancel(desk, find(desk, key, "booked", "seated", version=version))
    )


def seat(desk: Desk, key: int, overrides: Names = ()) -> Booking:
    """Seat a party at its table or, if that is still in use and is not pinned, at another."""
    booking = _due(desk, find(desk, key, "booked"))
    # A party that is early takes its table from now.
    return _back_on_floor(desk, booking, "seated", "seated", overrides, desk.instant)


def finish(desk: Desk, key: int) -> Booking:
    booking = find(desk, key, "seated")
    return _settled(desk, entries.amend(desk, booking, "finished", status="finished"))


def no_show(desk: Desk, key: int) -> Booking:
    booking = _due(desk, find(desk, key, "booked"))
    return _settled(desk, entries.amend(desk, booking, "no-show", status="no_show"))


def undo(desk: Desk, key: int, version: int, overrides: Names = ()) -> Booking:
    """Take back the last of seat, finish, no-show and cancel."""
    booking = find(desk, key, *UNDONE, version=version)
    what = f"no longer {STANDINGS[booking.status]}"
    if booking.status == "seated":
        starts = booking.starts
        if booking.source != WALK_IN:
            starts = instant(desk.house, booking.day, booking.time)
        return _settled(desk, entries.amend(desk, booking, what, status="booked", starts=starts))
    return _back_on_floor(desk, booking, UNDONE[booking.status], what, overrides, booking.starts)


def _back_on_floor(
    desk: Desk, booking: Booking, status: str, what: str, overrides: Names, since: int
) -> Booking:
    if booking.day < desk.tonight and booking.ends <= desk.instant:
        return entries.amend(desk, booking, what, status=status)  # tidying an old night's record
    check = Check(night := Night(desk, booking.day), booking.id)
    starts, size, seated = min(booking.starts, since), booking.party_size, status == "seated"
    span = starts, max(booking.ends, desk.instant + 1) if seated else booking.ends
    tables = night.floor.repairs().get(booking.id, booking.tables)
    if booking.status == "cancelled":
        check.day_is_open()
    fixed = booking.pinned or booking.status == "finished"
    if fixed and tables and all(name in desk.house.tables for name in tables):
        # Its size was settled when staff put the party there.
        plan = check.these_tables(tables, 0, span)
    else:
        plan = check.any_table(size, span, prefer=tables, here=seated)
    detail = "; ".join(filter(None, (" + ".join(plan.tables), check.settle(overrides))))
    reshuffle(desk, plan.moves)
    changes = {"status": status, "tables": plan.tables, "starts": starts}
    return _settled(desk, entries.amend(desk, booking, what, detail, **changes), check)


def move(desk: Desk, key: int, version: int, tables: Names, overrides: Names = ()) -> Booking:
    """Put a party at these tables, and pin it there. Provisional parties make way."""
    booking = find(desk, key, "booked", "seated", version=version)
    check = Check(Night(desk, booking.day), booking.id)
    ends = max(booking.ends, desk.instant + 1) if booking.status == "seated" else booking.ends
    plan = check.these_tables(tuple(tables), booking.party_size, (booking.starts, ends))
    detail = "; ".join(filter(None, (f"to {' + '.join(tables)}", check.settle(overrides))))
    reshuffle(desk, plan.moves)
    moved = entries.amend(desk, booking, "moved", detail, tables=plan.tables, pinned=True)
    _room_changed(desk, booking.day)
    return moved


def unpin(desk: Desk, key: int) -> Booking:
    booking = entries.amend(desk, find(desk, key, "booked"), "unpinned", pinned=False)
    _room_changed(desk, booking.day)
    return booking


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
    check = Check(Night(desk, day))
    plan = check.these_tables(tuple(tables), 0, (starts, ends))
    columns = {"status": "blocked", "pinned": True, "ends": ends, "notes": check.settle(overrides)}
    terms = Terms(day, since, 0, reason or "Blocked")
    blocked = placing.place(desk, terms, plan, source="stand", **columns)
    _room_changed(desk, day)
    return blocked


def unblock(desk: Desk, key: int) -> Booking:
    blocked = BOOKINGS.get(desk.tx, key)
    if not blocked or blocked.status != "blocked":
        raise StaleError("That block has already been lifted.")
    BOOKINGS.remove(desk.tx, key)
    _room_changed(desk, blocked.day)
    return blocked


def close_date(desk: Desk, day: date) -> None:
    """The date's bookings are kept, and go to the inbox for staff to ring."""
    closures.add(desk.tx, day)
    _room_changed(desk, day)


def reopen_date(desk: Desk, day: date) -> None:
    closures.remove(desk.tx, day)
    _room_changed(desk, day)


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
    INBOX.update(desk.tx, item_id, done_at=desk.instant if done else None)


def find(desk: Desk, key: int, *statuses: str, version: int | None = None) -> Booking:
    """The booking, provided that it stands as the screen supposed."""
    booking = BOOKINGS.get(desk.tx, key)
    if not booking or booking.status not in STANDINGS:
        raise StaffError("There is no such booking.")
    if statuses and booking.status not in statuses:
        raise StaleError(f"Nothing was done: {booking.name} is {STANDINGS[booking.status]}.")
    if version not in (None, booking.version):
        raise StaleError("Nothing was saved: this booking was changed while you had it open.")
    return booking


def _due(desk: Desk, booking: Booking) -> Booking:
    if booking.day > desk.now.date():
        raise StaffError(f"Nothing was done: {booking.name} is booked for a later day.")
    return booking


def _sane(desk: Desk, terms: Terms) -> None:
    if not terms.name.strip():
        raise StaffError("Give a name.")
    if not 0 < terms.party_size <= MOST_GUESTS:
        raise StaffError(f"A party must be from 1 to {MOST_GUESTS:,} guests.")
    if locate(desk.house, instant(desk.house, terms.day, terms.time))[1] != terms.time:
        raise StaffError(f"The clocks skip {say_time(terms.time)} that night.")


def _number(desk: Desk, phone: str) -> str:
    number = e164(phone, desk.house.country) if phone else ""
    if number is None:
        raise StaffError("Give the whole phone number with its area code, or leave it empty.")
    return number


def _settled(desk: Desk, booking: Booking, check: Check | None = None) -> Booking:
    review_fit(desk, booking.day)
    # Staff need no warning of a date or time that they have just insisted on.
    if check and check.broken.keys() & {"Closed", "Seating times"}:
        item = open_about(desk.tx, "misfit", booking.id)
        if item and booking.id not in Night(desk, booking.day).floor.misfits():
            mark_done(desk, item.id)
    return booking


def _room_changed(desk: Desk, day: date) -> None:
    review_fit(desk, day)
    waitlist.review(desk, day)
