"""What staff do to a booking.

A broken house rule raises RulesError. Asking again with its names as `overrides` goes ahead, and
puts them on the booking's record. `version` is the booking's version as the screen showed it.
"""

from typing import Any

from pennyhost.book import entries, inbox, languages
from pennyhost.book.availability import reshuffle
from pennyhost.book.proof import waits_until
from pennyhost.book.staff import likely, undoing
from pennyhost.book.staff.overrides import (
    NO_ROOM,
    OFF_HOURS,
    Check,
    Names,
    StaffError,
    StaleError,
    span_held,
    stand_night,
)
from pennyhost.book.staff.steps import Step
from pennyhost.book.staff.typed_values import check_terms, contact, known_language
from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.book.unproved import CANCEL
from pennyhost.house.calendar import locate
from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.seating.floor import Plan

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
    language: str = "",
    tables: Names = (),
    overrides: Names = (),
) -> Booking:
    """Make a booking. Tables that are named are pinned. Its number is never texted."""
    check_terms(uow, terms)
    columns = contact(uow, phone, notes, language) | {"pinned": bool(tables)}
    step = Step(uow, terms.day, overrides)
    step.terms(terms)
    if OFF_HOURS in step.broken:
        columns["agreed_time"] = terms.time
    size, span = terms.party_size, step.night.span(terms.time, terms.party_size)
    if tables:
        plan = step.these_tables(tuple(tables), size, span)
        step.in_area(plan.tables, terms.area)
    else:
        plan = step.any_table(size, span, terms.area)
    terms, detail = step.agreed(terms), step.allow()
    return step.settle(entries.enter(uow, terms, plan, detail=detail, source="stand", **columns))


def walk_in(
    uow: UnitOfWork,
    party_size: int,
    name: str = "",
    *,
    area: str = "",
    phone: str = "",
    notes: str = "",
    language: str = "",
    tables: Names = (),
    overrides: Names = (),
) -> Booking:
    """Seat a party that is at the door now."""
    terms = Terms(*locate(uow.house, uow.instant), party_size, name or "Walk-in", area)
    check_terms(uow, terms)
    columns: dict[str, Any] = contact(uow, phone, notes, language) | {"status": "seated"}
    step = Step(uow, terms.day, overrides)
    step.day_is_open()
    starts, ends = step.night.span(terms.time, party_size)
    # The wall time alone would be an hour out on the night that the clocks go back.
    now = uow.instant - uow.instant % 60
    columns["starts"], columns["ends"] = span = now, now + ends - starts
    if tables:
        plan = step.these_tables(tuple(tables), party_size, span)
        step.in_area(plan.tables, area, willing=True)
    else:
        plan = step.any_table(party_size, span, area, here=True)
        if not plan.tables:
            step.broken["No table"] += " Going ahead seats them at no table."
    columns |= {"detail": step.allow(), "source": undoing.WALK_IN, "pinned": not plan.tables}
    return step.settle(entries.enter(uow, terms, plan, **columns))


def edit(
    uow: UnitOfWork,
    key: int,
    version: int,
    terms: Terms,
    *,
    phone: str,
    notes: str,
    language: str = "",
    overrides: Names = (),
) -> Booking:
    booking = find(uow, key, version=version)
    if booking.status == "cancelled":
        raise StaffError("Nothing was saved: this booking is cancelled. Restore it first.")
    check_terms(uow, terms)
    old, changes = Terms.of(booking), contact(uow, phone, notes, language, booking)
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
    step = Step(uow, terms.day, overrides, booking.id)
    left = Step(uow, old.day) if old.day != terms.day else None
    span, plan = step.night.span(terms.time, size), Plan(booking.tables, {})
    if terms.same_table(old):
        changes["starts"] = booking.starts
    elif booking.status == "booked":
        step.terms(terms, old)
        if OFF_HOURS in step.broken:
            changes["agreed_time"] = terms.time
        prefer = booking.tables if booking.pinned else ()
        plan = step.any_table(size, span, terms.area, prefer=prefer)
        terms = step.agreed(terms)
        changes["pinned"] = booking.pinned and plan.tables == booking.tables
    elif booking.status == "seated" and (terms.day, terms.time) == (old.day, old.time):
        ends = max(booking.ends, booking.starts + span[1] - span[0])
        changes |= {"starts": booking.starts, "ends": ends, "pinned": booking.pinned}
        if booking.tables:
            plan = step.these_tables(booking.tables, size, (booking.starts, ends))
    else:
        fixed = "date or time" if booking.status == "seated" else "date, time, size or area"
        standing = STANDINGS[booking.status]
        raise StaffError(f"This party is {standing}. Undo that before changing its {fixed}.")
    changed = entries.change(uow, booking, terms, plan, detail=step.allow(), **changes)
    if left:
        left.mend()
    return step.settle(changed)


def set_language(uow: UnitOfWork, key: int, version: int, language: str) -> Booking:
    booking = find(uow, key, version=version)
    return languages.give(uow, booking, known_language(language))


def cancel(uow: UnitOfWork, key: int, version: int | None = None) -> Booking:
    return _let_go(uow, find(uow, key, "booked", "seated", version=version), "cancelled")


def finish(uow: UnitOfWork, key: int, version: int | None = None) -> Booking:
    return _let_go(uow, find(uow, key, "seated", version=version), "finished")


def no_show(uow: UnitOfWork, key: int, version: int | None = None) -> Booking:
    return _let_go(uow, _due(uow, key, version), "no_show")


def _let_go(uow: UnitOfWork, booking: Booking, status: str) -> Booking:
    likely.answered(uow, booking, status)
    step = Step(uow, booking.day)
    return step.settle(entries.amend(uow, booking, status.replace("_", "-"), status=status))


def seat(uow: UnitOfWork, key: int, version: int | None = None, overrides: Names = ()) -> Booking:
    """Seat a party at its table or, if that is still in use and is not pinned, at another."""
    booking = _due(uow, key, version)
    if _is_over(uow, booking):
        return entries.amend(uow, booking, "seated", status="seated")
    likely.answered(uow, booking, "seated")
    step = Step(uow, booking.day, overrides, key)
    # A party that is early takes its table from now.
    seated = booking._replace(status="seated", starts=min(booking.starts, uow.instant))
    plan = None
    if uow.instant > waits_until(uow, booking):
        now = uow.instant - uow.instant % 60
        rest = seated._replace(starts=now)
        seated = rest._replace(ends=now + booking.ends - booking.starts)
        whole_turn = Check(step.night, key)
        whole_turn.place_for(seated, fixed=booking.pinned)
        if whole_turn.broken.keys() & NO_ROOM:
            plan = step.place_for(rest, fixed=booking.pinned)
            if plan.tables:
                why = "is wanted again before a whole turn from now would end."
                step.broken["Late turn"] = f"{' + '.join(plan.tables)} {why}"
    plan = plan or step.place_for(seated, fixed=booking.pinned)
    return _put(step, booking, seated, plan, "seated")


def undo(uow: UnitOfWork, key: int, version: int, overrides: Names = ()) -> Booking:
    """Take back the last of walk-in, seat, finish, no-show and cancel, and all that it led to."""
    booking = find(uow, key, *undoing.UNDONE, version=version)
    what = f"no longer {STANDINGS[booking.status]}"
    event, restored = undoing.last_step(uow, booking)
    if _is_over(uow, booking):
        span: dict[str, Any] = {"starts": restored.starts, "ends": restored.ends}
        return entries.amend(uow, booking, what, status=restored.status, **span)
    step, plan = undoing.room_for(uow, booking, restored, event, overrides)
    if booking.status == "cancelled":
        step.day_is_open()
        likely.unanswered(uow, booking, CANCEL)
    undone = _put(step, booking, restored, plan, what)
    if booking.source == undoing.WALK_IN and "cancelled" in (booking.status, undone.status):
        return undoing.mend_waitlist(uow, undone)
    return undone


def _put(step: Step, booking: Booking, placed: Booking, plan: Plan, what: str) -> Booking:
    """Give the booking the status and the span of `placed`, and the tables of `plan`."""
    uow, detail = step.night.uow, step.allow()
    reshuffle(uow, plan.moves)
    pinned = placed.pinned or (placed.status == "seated" and not plan.tables)
    changes = {"status": placed.status, "starts": placed.starts, "ends": placed.ends}
    if placed.status == "booked":
        changes["area"] = step.agreed(Terms.of(placed)).area
    put = entries.amend(uow, booking, what, detail, tables=plan.tables, pinned=pinned, **changes)
    return step.settle(put)


def move(uow: UnitOfWork, key: int, version: int, tables: Names, overrides: Names = ()) -> Booking:
    """Put a party at these tables, and pin it there. Provisional parties make way."""
    booking = find(uow, key, "booked", "seated", version=version)
    step = Step(uow, booking.day, overrides, key)
    plan = step.these_tables(tuple(tables), booking.party_size, span_held(uow, booking))
    step.in_area(plan.tables, booking.area, willing=booking.status == "seated")
    moved = _put(step, booking, booking._replace(pinned=True), plan, "moved")
    Step(uow, booking.day).share_out()
    return moved


def unpin(uow: UnitOfWork, key: int, version: int | None = None) -> Booking:
    booking = find(uow, key, "booked", version=version)
    step = Step(uow, booking.day)
    if booking.pinned:
        entries.amend(uow, booking, "unpinned", pinned=False)
    step.share_out()
    return find(uow, key)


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


def _due(uow: UnitOfWork, key: int, version: int | None) -> Booking:
    booking = find(uow, key, "booked", version=version)
    if booking.day > uow.now.date():
        raise StaffError(f"Nothing was done: {booking.name} is booked for a later day.")
    return booking


def _is_over(uow: UnitOfWork, booking: Booking) -> bool:
    """Whether a tap can only be tidying an old night's record."""
    return booking.day < stand_night(uow.house, uow.now) and booking.ends <= uow.instant
