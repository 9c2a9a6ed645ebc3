"""Finding a guest's party its tables, and taking them. Every limit and cap is checked here."""

from typing import Any

from pennyhost.book import proof, withheld
from pennyhost.book.availability import Night, reshuffle
from pennyhost.book.conversation import Conversation
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.ledger import bookings
from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.seating.floor import Plan


def seat(guest: Conversation, terms: Terms, old: Booking | None = None, *, held: bool) -> Plan:
    """A plan is good until the next write. A live hold has already met notice and pacing."""
    check_party(guest.uow, terms.party_size)
    if old and terms.same_table(Terms.of(old)):
        return Plan(proof.still_open(guest.uow, old).tables, {})
    if not old:
        check_cap(guest)
    night = Night(guest.uow, terms.day)
    offered = night.open_seatings(notice=not held, own=old)
    if not (seating := next((s for s in offered if s.time == terms.time), None)):
        raise PolicyError(Reason.NOT_OPEN)
    if not (plan := night.fit(seating, terms.party_size, old.id if old else None, paced=not held)):
        raise PolicyError(Reason.TAKEN)
    withheld.check_share(guest, terms.day, len(plan.tables), old)
    return plan


def check_party(uow: UnitOfWork, party_size: int) -> None:
    if party_size > uow.house.booking.largest_party:
        raise PolicyError(Reason.PARTY_TOO_LARGE)


def check_cap(guest: Conversation) -> None:
    """One number, and one conversation, can have only so many tables ahead."""
    uow = guest.uow
    ahead = bookings.count_upcoming(uow.tx, guest.number, guest.id, uow.instant)
    if ahead >= uow.house.booking.bookings_per_number:
        raise PolicyError(Reason.AT_CAP)


def hold(guest: Conversation, terms: Terms, plan: Plan, minutes: int, **columns: Any) -> None:
    expires = guest.uow.instant + minutes * 60
    place(guest.uow, terms, plan, status="held", expires=expires, **guest.origin() | columns)


def place(uow: UnitOfWork, terms: Terms, plan: Plan, **columns: Any) -> Booking:
    """Put something on the floor: a booking, a hold or a block."""
    reshuffle(uow, plan.moves)
    row = Booking(created_at=uow.instant, tables=plan.tables, **terms.columns(uow) | columns)
    return BOOKINGS.add(uow.tx, row)
