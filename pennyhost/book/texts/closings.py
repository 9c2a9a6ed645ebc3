"""Telling guests that the house or their area is closed, once staff say so, and that it reopens."""

from datetime import date
from functools import partial

from pennyhost.book import waitlist
from pennyhost.book.availability import Night
from pennyhost.book.texts import ceilings, news, outgoing
from pennyhost.book.unit_of_work import Book, UnitOfWork
from pennyhost.ledger import inbound, outbox, staff_queries
from pennyhost.ledger.bookings import Booking
from pennyhost.ledger.waitlist import Wait, waiting_on

MOST_AT_ONCE = 100
Party = Booking | Wait


def untold(uow: UnitOfWork, day: date) -> list[Party]:
    """Parties that a closure shuts out or has moved, who take texts and have not been told."""
    if not uow.settings.texting:
        return []
    parties: list[Party] = [*staff_queries.on_day(uow.tx, day), *waiting_on(uow.tx, day)]
    return list(dict.fromkeys(party for party, _ in _owed(uow, day, parties)))


def tell_in_batches(book: Book, day: date) -> int:
    """So that no caller waits while a whole night is told."""
    with book.read() as uow:
        parties = untold(uow, day)
    batches = (parties[at : at + MOST_AT_ONCE] for at in range(0, len(parties), MOST_AT_ONCE))
    return sum(book.write_in_turn(partial(tell, day=day, among=batch)) for batch in batches)


def tell(uow: UnitOfWork, day: date, among: list[Party] | None = None) -> int:
    """Text those parties, or those `among` some that still need it, and say how many they are."""
    among = untold(uow, day) if among is None else among
    waits = {party.id for party in among if isinstance(party, Wait)}
    now: list[Party] = [
        *staff_queries.with_ids(uow.tx, [p.id for p in among if isinstance(p, Booking)]),
        *(wait for wait in waiting_on(uow.tx, day) if wait.id in waits),
    ]
    owed = _owed(uow, day, [party for party in now if party.day == day])
    for party, number in owed:
        if isinstance(party, Booking):
            outgoing.queue_update(uow, number, party)
        else:
            outgoing.tell_waiting(uow, "closed", party, "text.closed_while_waiting", day=day)
    return len({party for party, _ in owed})


def told(uow: UnitOfWork, booking: Booking) -> bool:
    """Whether a text has gone to say that the house is closed for this booking."""
    return news.of(uow, booking) == news.CLOSED and news.knows(uow, booking.text_to, booking)


def reopened(uow: UnitOfWork) -> list[tuple[Booking, str]]:
    """Each number last told that the house is closed for a booking for which it now is open."""
    return [
        (booking, number)
        for booking, number in outbox.told_closed(uow.tx, uow.instant)
        if not outgoing.can_wait_for_morning(uow, booking)
        and news.of(uow, booking) != news.CLOSED
        and number in news.followers(uow, booking)
    ]


def tell_reopened(uow: UnitOfWork) -> None:
    for booking, number in reopened(uow):
        outgoing.queue_update(uow, number, booking)


def _owed(uow: UnitOfWork, day: date, parties: list[Party]) -> list[tuple[Party, str]]:
    closed = Night(uow, day).closed
    owed: list[tuple[Party, str]] = [
        (booking, number)
        for booking in parties
        if isinstance(booking, Booking)
        if booking.text_to and booking.status == "booked" and booking.ends > uow.instant
        for number in sorted(news.followers(uow, booking))
        if closed or news.of(uow, booking) == news.CLOSED or news.lost_area(uow, number, booking)
        if not (news.knows(uow, number, booking) or outgoing.unsent_update(uow, number, booking))
    ]
    if closed:
        owed += [
            (wait, wait.text_to)
            for wait in parties
            if isinstance(wait, Wait) and waitlist.is_live(uow, wait) and not _was_told(uow, wait)
        ]
    return [
        (party, number)
        for party, number in owed
        if ceilings.reaches(uow, number) and not inbound.has_opted_out(uow.tx, number)
    ]


def _was_told(uow: UnitOfWork, wait: Wait) -> bool:
    last = outbox.last_for_wait(uow.tx, wait.id, wait.text_to)
    return bool(last and last.kind == "closed")
