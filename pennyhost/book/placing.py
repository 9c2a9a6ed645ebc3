"""Finding a guest's party its tables, and taking them. Every limit and cap is checked here."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from pennyhost.book import inbox, proof
from pennyhost.book.availability import Night, reshuffle
from pennyhost.book.conversation import Conversation
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.calendar import dining_seconds, out_of_season, seatings
from pennyhost.house.rules import Area, House, Service
from pennyhost.ledger import bookings, calls, web
from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.ledger.inbox import INBOX
from pennyhost.ledger.transaction import Transaction
from pennyhost.seating.floor import Plan, has_table_for, places


class Share(NamedTuple):
    of_sittings: float
    taken: Callable[[Transaction, date, int, int], int]
    kind: str
    warning: str


WITHHELD = Share(
    0.25,
    calls.withheld_tables,
    "withheld_cap",
    "Callers who withheld their number have a quarter of this night's tables, so Penny now "
    "takes a message from any more. Look over the night's bookings that have no number.",
)
UNPROVED = Share(
    0.5,
    web.unproved_tables,
    "online_cap",
    "Guests online with no proved number have booked or are holding half of this night's tables, "
    "so the page now asks any more to call. Look over the night's online bookings.",
)


def seat(guest: Conversation, terms: Terms, old: Booking | None = None, *, held: bool) -> Plan:
    """A plan is good until the next write. A live hold has already met notice and pacing."""
    check_party(guest.uow, terms.party_size)
    if old and terms.same_table(Terms.of(old)):
        return Plan(proof.still_open(guest.uow, old).tables, {})
    if not old:
        check_cap(guest)
    night = night_for(guest, terms.day)
    offered = night.open_seatings(notice=not held, own=old)
    if not (seating := next((s for s in offered if s.time == terms.time), None)):
        raise PolicyError(Reason.NOT_OPEN)
    size, area = terms.party_size, terms.area
    if refusal := area_refusal(night, size, area) or size_refusal(seating.service, size):
        raise refusal
    if not (plan := night.fit(seating, size, old.id if old else None, area=area, paced=not held)):
        raise PolicyError(Reason.TAKEN)
    _check_share(guest, terms.day, len(plan.tables), old)
    return plan


def as_held(guest: Conversation, terms: Terms) -> Terms:
    """An area that the owner has renamed since the read-back has its new name on the hold."""
    if not terms.area or guest.uow.house.has_area(terms.area):
        return terms
    held = bookings.hold_of(guest.uow.tx, guest.id)
    return replace(terms, area=held.area) if held and held.area else terms


def night_for(guest: Conversation, day: date, *, brief: bool = False) -> Night:
    """The night as this guest may book it. One offer never shares the table of another."""
    number = "" if guest.source == "waitlist" else guest.number
    night = Night(guest.uow, day, brief=brief, number=number)
    if guest.source == "web":
        night.closures |= night.stopped_online
    return night


def size_refusal(service: Service, party_size: int) -> PolicyError | None:
    if service.takes(party_size):
        return None
    return PolicyError(Reason.TOO_LARGE_FOR_SERVICE, name=service.name)


def area_refusal(night: Night, party_size: int, name: str) -> PolicyError | None:
    if not name:
        return None
    if not night.house.has_area(name):
        return PolicyError(Reason.NO_SUCH_AREA)
    if (area := night.house.area(name)) and not area.in_season(night.day):
        return season_refusal(area, night.day)
    if name in night.closed_areas:
        return PolicyError(Reason.AREA_CLOSED, name=name, day=night.day)
    if not places(night.house, party_size, name):
        return PolicyError(Reason.NO_TABLE_IN_AREA, name=name)
    return None


def season_refusal(what: Area | Service, day: date) -> PolicyError:
    if what.since and day < what.since:
        return PolicyError(Reason.BEFORE_SEASON, name=what.name, first_day=what.since)
    return PolicyError(Reason.AFTER_SEASON, name=what.name, last_day=what.until)


def check_party(uow: UnitOfWork, party_size: int) -> None:
    if party_size > uow.house.booking.largest_party:
        raise PolicyError(Reason.PARTY_TOO_LARGE)


def check_table_for(uow: UnitOfWork, party_size: int) -> None:
    """A size that no table suits would otherwise pass for a full house, on every night."""
    if not has_table_for(uow.house, party_size):
        raise PolicyError(Reason.PARTY_TOO_LARGE)


def check_cap(guest: Conversation) -> None:
    """One number, and one conversation, can have only so many tables ahead."""
    uow = guest.uow
    ahead = bookings.count_upcoming(uow.tx, guest.number, guest.id, uow.instant)
    if ahead >= uow.house.booking.bookings_per_number:
        raise PolicyError(Reason.AT_CAP)


def _check_share(guest: Conversation, day: date, tables: int, old: Booking | None) -> None:
    """Guests with no number of their own escape the cap on one, so they share a cap between them.

    A booking goes on counting, whoever changes it, or it could be moved in from another day.
    """
    uow = guest.uow
    if not old:
        withheld, unproved = guest.hidden, guest.source == "web" and not guest.number
    elif old.day != day or tables > len(old.tables):
        withheld, unproved = calls.was_withheld(uow.tx, old.call_id), old.is_unproved
    else:
        return
    if not (share := WITHHELD if withheld else UNPROVED if unproved else None):
        return
    taken = share.taken(uow.tx, day, uow.instant, old.id if old else 0)
    if not taken or taken + tables <= share.of_sittings * _sittings(uow.house, day):
        return
    if not INBOX.first(uow.tx, "done_at IS NULL AND kind = :k AND day = :d", k=share.kind, d=day):
        inbox.post(uow, share.kind, day=day, body=share.warning)
    raise PolicyError(Reason.SHARE_TAKEN)


def _sittings(house: House, day: date) -> int:
    """How many times the phone's tables can be sold that day, each to a party that fills it."""
    count, resting = 0, out_of_season(house, day)
    for name, seats in house.tables.items():
        if name in house.booking.walk_in_only or house.area_of(name) in resting:
            continue
        free_at = 0
        for seating in seatings(house, day):
            if seating.starts >= free_at:
                count += 1
                free_at = seating.starts + dining_seconds(house, day, seating.time, seats)
    return count


def hold(guest: Conversation, terms: Terms, plan: Plan, minutes: int, **columns: Any) -> None:
    expires = guest.uow.instant + minutes * 60
    if not columns.get("replaces"):  # it may share a table with the guest's own waitlist offer
        columns["replaces"] = night_for(guest, terms.day).own_offer(terms.time, terms.party_size)
    place(guest.uow, terms, plan, status="held", expires=expires, **guest.origin() | columns)


def place(uow: UnitOfWork, terms: Terms, plan: Plan, **columns: Any) -> Booking:
    """Put something on the floor: a booking, a hold or a block."""
    reshuffle(uow, plan.moves)
    row = Booking(created_at=uow.instant, tables=plan.tables, **terms.columns(uow) | columns)
    return BOOKINGS.add(uow.tx, row)
