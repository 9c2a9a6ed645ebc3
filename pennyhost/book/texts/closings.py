"""Telling guests that the house or their area is closed, once staff say so, and that it reopens."""

from datetime import date

from pennyhost.book import waitlist
from pennyhost.book.availability import Night
from pennyhost.book.texts import ceilings, news, outgoing
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.ledger import inbound, outbox, staff_queries
from pennyhost.ledger.bookings import Booking
from pennyhost.ledger.waitlist import Wait, waiting_on
from pennyhost.speech.catalogue import say
from pennyhost.speech.text_wording import to_guest


def untold(uow: UnitOfWork, day: date) -> list[Booking | Wait]:
    """Parties that a closure shuts out or has moved, who take texts and have not been told."""
    return list(dict.fromkeys(party for party, _ in _owed(uow, day)))


def tell(uow: UnitOfWork, day: date) -> int:
    """Text those parties, and say how many they are."""
    owed = _owed(uow, day)
    for party, number in owed:
        if isinstance(party, Booking):
            outgoing.queue_update(uow, number, party)
        else:
            body = to_guest(uow.house, say("text.closed_while_waiting", day=day))
            outgoing.queue(uow, "closed", number, body, wait_id=party.id)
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


def _owed(uow: UnitOfWork, day: date) -> list[tuple[Booking | Wait, str]]:
    if not uow.settings.texting:
        return []
    closed = Night(uow, day).closed
    owed: list[tuple[Booking | Wait, str]] = [
        (booking, number)
        for booking in staff_queries.on_day(uow.tx, day)
        if booking.text_to and booking.status == "booked" and booking.ends > uow.instant
        for number in sorted(news.followers(uow, booking))
        if closed or news.of(uow, booking) == news.CLOSED or news.lost_area(uow, number, booking)
        if not (news.knows(uow, number, booking) or outgoing.unsent_update(uow, number, booking))
    ]
    if closed:
        owed += [
            (wait, wait.text_to)
            for wait in waiting_on(uow.tx, day)
            if waitlist.is_live(uow, wait) and not _was_told(uow, wait)
        ]
    return [
        (party, number)
        for party, number in owed
        if ceilings.reaches(uow, number) and not inbound.has_opted_out(uow.tx, number)
    ]


def _was_told(uow: UnitOfWork, wait: Wait) -> bool:
    last = outbox.last_for_wait(uow.tx, wait.id, wait.text_to)
    return bool(last and last.kind == "closed")
