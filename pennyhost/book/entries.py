"""Writing in the book. Whoever makes or alters a booking, the same things follow from it."""

from typing import Any

from pennyhost.book import history, inbox, misfits, waitlist
from pennyhost.book.availability import reshuffle
from pennyhost.book.codes import new_code
from pennyhost.book.placing import place
from pennyhost.book.staff import likely
from pennyhost.book.terms import Terms
from pennyhost.book.texts import outgoing
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.ledger import bookings, staff_queries
from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.seating.floor import Plan


def enter(
    uow: UnitOfWork,
    terms: Terms,
    plan: Plan,
    *,
    detail: str = "",
    just_in_case: bool = False,
    **columns: Any,
) -> Booking:
    """Make a booking. `detail` goes on its record, such as a rule that staff overrode.

    One made `just_in_case` leaves its party on the waitlist, unless it is what they wait for.
    """
    code = columns.pop("code", None) or new_code(uow)
    booking = place(uow, terms, plan, **{"status": "booked", "code": code} | columns)
    history.record(uow, None, booking, "booked", detail)
    inbox.flag_duplicate(uow, booking)
    return waitlist.booked(uow, booking, just_in_case=just_in_case)


def amend(
    uow: UnitOfWork, booking: Booking, what: str, detail: str = "", **changes: Any
) -> Booking:
    """Alter a booking, on the record, and tell whoever it concerns.

    Room that this frees may be held for the waitlist at once, which can move other parties. So
    apply a plan's moves before this, and read the night again after it.
    """
    changes["version"] = booking.version + 1
    BOOKINGS.update(uow.tx, booking.id, **changes)
    amended = booking._replace(**changes)
    history.record(uow, booking, amended, what, detail)
    if (Terms.of(booking), booking.phone) != (Terms.of(amended), amended.phone):
        amended = waitlist.booked(uow, amended, booking)
    if (Terms.of(booking), booking.status) != (Terms.of(amended), amended.status):
        bookings.release_changes_to(uow.tx, booking.id)
        outgoing.follow_up(uow, booking, amended)
        if staff_queries.misfits_on(uow.tx, booking.day):
            misfits.review_fit(uow, booking.day)
        waitlist.review(uow, booking.day)
    return amended


def change(
    uow: UnitOfWork, booking: Booking, terms: Terms, plan: Plan, *, detail: str = "", **changes: Any
) -> Booking:
    """Give a booking new terms. Its code stays."""
    likely.changed(uow, booking, terms)
    old = Terms.of(booking)
    columns = terms.columns(uow)
    if terms.same_table(old):
        columns["ends"] = booking.ends
    else:
        reshuffle(uow, plan.moves)
        columns |= {"tables": plan.tables, "pinned": False}
        if columns["starts"] != booking.starts:
            columns["late_minutes"] = None
    changed = amend(uow, booking, "changed", detail, **columns | changes)
    if (terms.day, terms.name) != (old.day, old.name):
        inbox.flag_duplicate(uow, changed)
    return changed


def cancel(uow: UnitOfWork, booking: Booking) -> Booking:
    likely.answered(uow, booking, "cancelled")
    return amend(uow, booking, "cancelled", status="cancelled")


def record(uow: UnitOfWork, booking: Booking, what: str, detail: str = "") -> None:
    history.record(uow, booking, booking, what, detail)
