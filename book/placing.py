"""Finding a guest's party its tables, and taking them. Every limit and cap is checked here."""

from typing import Any

from book import proof, withheld
from book.conversation import Conversation
from book.desk import Desk
from book.night import Night, reshuffle
from book.refusals import PolicyError, Reason
from book.terms import Terms
from house.floor import Plan
from ledger import bookings
from ledger.bookings import BOOKINGS, Booking


def seat(guest: Conversation, terms: Terms, old: Booking | None = None, *, held: bool) -> Plan:
    """A plan is good until the next write. A live hold has already met notice and pacing."""
    check_party(guest.desk, terms.party_size)
    if old and terms.same_table(Terms.of(old)):
        return Plan(proof.still_open(guest.desk, old).tables, {})
    if not old:
        check_cap(guest)
    night = Night(guest.desk, terms.day)
    offered = night.open_seatings(notice=not held, own=old)
    if not (seating := next((s for s in offered if s.time == terms.time), None)):
        raise PolicyError(Reason.NOT_OPEN)
    if not (plan := night.fit(seating, terms.party_size, old.id if old else None, paced=not held)):
        raise PolicyError(Reason.TAKEN)
    withheld.check_share(guest, terms.day, len(plan.tables), old)
    return plan


def check_party(desk: Desk, party_size: int) -> None:
    if party_size > desk.house.booking.largest_party:
        raise PolicyError(Reason.PARTY_TOO_LARGE)


def check_cap(guest: Conversation) -> None:
    """One number, and one conversation, can have only so many tables ahead."""
    desk = guest.desk
    ahead = bookings.count_upcoming(desk.tx, guest.number, guest.id, desk.instant)
    if ahead >= desk.house.booking.bookings_per_number:
        raise PolicyError(Reason.AT_CAP)


def hold(guest: Conversation, terms: Terms, plan: Plan, minutes: int, **columns: Any) -> None:
    expires = guest.desk.instant + minutes * 60
    place(guest.desk, terms, plan, status="held", expires=expires, **guest.origin() | columns)


def place(desk: Desk, terms: Terms, plan: Plan, **columns: Any) -> Booking:
    """Put something on the floor: a booking, a hold or a block."""
    reshuffle(desk, plan.moves)
    row = Booking(created_at=desk.instant, tables=plan.tables, **terms.columns(desk) | columns)
    return BOOKINGS.add(desk.tx, row)
