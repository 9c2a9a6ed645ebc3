"""Telling guests that the house is closed, once staff say so, and that it is open after all."""

from datetime import date

from book import ceilings, news, texts, waitlist
from book.desk import Desk
from book.night import Night
from ledger import inbound, outbox, stand
from ledger.bookings import Booking
from ledger.waitlist import Wait, waiting_on
from speech import texts as wording


def untold(desk: Desk, day: date) -> list[Booking | Wait]:
    """Parties whom the house is closed to that day, who take texts and have not been told."""
    return list(dict.fromkeys(party for party, _ in _owed(desk, day)))


def tell(desk: Desk, day: date) -> int:
    """Text those parties, and say how many they are."""
    owed = _owed(desk, day)
    for party, number in owed:
        if isinstance(party, Booking):
            texts.queue_update(desk, number, party)
        else:
            body = wording.to_guest(desk.house, wording.closed_while_waiting(day))
            texts.queue(desk, "closed", number, body, wait_id=party.id)
    return len({party for party, _ in owed})


def told(desk: Desk, booking: Booking) -> bool:
    """Whether a text has gone to say that the house is closed for this booking."""
    return news.of(desk, booking) == news.CLOSED and news.knows(desk, booking.text_to, booking)


def reopened(desk: Desk) -> list[tuple[Booking, str]]:
    """Each number last told that the house is closed for a booking for which it now is open."""
    return [
        (booking, number)
        for booking, number in outbox.told_closed(desk.tx, desk.instant)
        if not texts.can_wait_for_morning(desk, booking)
        and not news.is_closed(desk, booking)
        and number in news.followers(desk, booking)
    ]


def tell_reopened(desk: Desk) -> None:
    for booking, number in reopened(desk):
        texts.queue_update(desk, number, booking)


def _owed(desk: Desk, day: date) -> list[tuple[Booking | Wait, str]]:
    if not desk.settings.texting:
        return []
    owed: list[tuple[Booking | Wait, str]] = [
        (booking, number)
        for booking in stand.on_day(desk.tx, day)
        if booking.text_to and booking.status == "booked" and booking.ends > desk.instant
        if news.is_closed(desk, booking)
        for number in sorted(news.followers(desk, booking))
        if not (news.knows(desk, number, booking) or texts.unsent_update(desk, number, booking))
    ]
    if Night(desk, day).closed:
        owed += [
            (wait, wait.text_to)
            for wait in waiting_on(desk.tx, day)
            if waitlist.is_live(desk, wait) and not _was_told(desk, wait)
        ]
    return [
        (party, number)
        for party, number in owed
        if ceilings.reaches(desk, number) and not inbound.has_opted_out(desk.tx, number)
    ]


def _was_told(desk: Desk, wait: Wait) -> bool:
    last = outbox.last_for_wait(desk.tx, wait.id, wait.text_to)
    return bool(last and last.kind == "closed")
