"""Writing in the book. Whoever makes or alters a booking, the same things follow from it."""

from typing import Any

from book import history, inbox, misfits, texts, waitlist
from book.codes import new_code
from book.desk import Desk
from book.night import reshuffle
from book.placing import place
from book.terms import Terms
from house.floor import Plan
from ledger import bookings, stand
from ledger.bookings import BOOKINGS, Booking


def enter(desk: Desk, terms: Terms, plan: Plan, *, detail: str = "", **columns: Any) -> Booking:
    """Make a booking. `detail` goes on its record, such as a rule that staff overrode."""
    code = columns.pop("code", None) or new_code(desk)
    booking = place(desk, terms, plan, **{"status": "booked", "code": code} | columns)
    history.record(desk, None, booking, "booked", detail)
    inbox.flag_duplicate(desk, booking)
    return waitlist.booked(desk, booking)


def amend(desk: Desk, booking: Booking, what: str, detail: str = "", **changes: Any) -> Booking:
    """Alter a booking, on the record, and tell whoever it concerns.

    Room that this frees may be held for the waitlist at once, which can move other parties. So
    apply a plan's moves before this, and read the night again after it.
    """
    changes["version"] = booking.version + 1
    BOOKINGS.update(desk.tx, booking.id, **changes)
    amended = booking._replace(**changes)
    history.record(desk, booking, amended, what, detail)
    if (Terms.of(booking), booking.phone) != (Terms.of(amended), amended.phone):
        amended = waitlist.booked(desk, amended, booking)
    if (Terms.of(booking), booking.status) != (Terms.of(amended), amended.status):
        bookings.release_changes_to(desk.tx, booking.id)
        texts.follow_up(desk, booking, amended)
        if stand.misfits_on(desk.tx, booking.day):
            misfits.review_fit(desk, booking.day)
        waitlist.review(desk, booking.day)
    return amended


def change(
    desk: Desk, booking: Booking, terms: Terms, plan: Plan, *, detail: str = "", **changes: Any
) -> Booking:
    """Give a booking new terms. Its code stays."""
    old = Terms.of(booking)
    columns = terms.columns(desk)
    if terms.same_table(old):
        columns["ends"] = booking.ends
    else:
        reshuffle(desk, plan.moves)
        columns |= {"tables": plan.tables, "pinned": False}
        if columns["starts"] != booking.starts:
            columns["late_minutes"] = None
    changed = amend(desk, booking, "changed", detail, **columns | changes)
    if (terms.day, terms.name) != (old.day, old.name):
        inbox.flag_duplicate(desk, changed)
    return changed


def cancel(desk: Desk, booking: Booking) -> Booking:
    return amend(desk, booking, "cancelled", status="cancelled")


def record(desk: Desk, booking: Booking, what: str, detail: str = "") -> None:
    history.record(desk, booking, booking, what, detail)
