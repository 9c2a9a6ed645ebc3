"""What a guest should know of their booking, and what each number was last told.

A text is worded from the difference when it is sent, so changes that cancel out send nothing.
"""

from dataclasses import replace
from datetime import date, time
from itertools import accumulate
from typing import Any

from pennyhost.book import languages
from pennyhost.book.availability import Night
from pennyhost.book.notices import notices
from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.book.web import links
from pennyhost.house.rules import INSIDE
from pennyhost.ledger import outbox
from pennyhost.ledger.bookings import Booking
from pennyhost.speech.catalogue import say
from pennyhost.speech.house_names import called
from pennyhost.speech.text_wording import plain_link, to_guest

CANCELLED, CLOSED = "cancelled", "closed"
WITH_NOTICES = ("text.booked", "text.changed", "text.booked_again", "text.reopened")
ROOM_FOR_NOTICES = 1000  # of the 1,600 characters that a text can have


def of(uow: UnitOfWork, booking: Booking) -> str:
    if booking.status == "cancelled":
        return CANCELLED
    if is_closed(uow, booking) or area_is_closed(uow, booking):
        return CLOSED
    return f"{booking.day} {booking.time:%H:%M} {booking.party_size} {booking.area}".strip()


def is_closed(uow: UnitOfWork, booking: Booking) -> bool:
    """Whether the house is shut at its time. Staff may have agreed an hour outside the services."""
    night = Night(uow, booking.day)
    return night.closed or not (booking.time == booking.agreed_time or _serves(night, booking.time))


def is_closed_at(uow: UnitOfWork, day: date, moment: time) -> bool:
    night = Night(uow, day)
    return night.closed or not _serves(night, moment)


def _serves(night: Night, moment: time) -> bool:
    starts, ends = night.span(moment, 1)
    return any(
        0 <= starts - seating.starts < max(ends - starts, seating.service.every_minutes * 60)
        for seating in night.seatings
    )


def area_is_closed(uow: UnitOfWork, booking: Booking) -> bool:
    return bool(booking.area) and booking.area in Night(uow, booking.day).closed_areas


def lost_area(uow: UnitOfWork, number: str, booking: Booking) -> str:
    """The area that this number was last told of, if it has closed and the party has been moved."""
    if not uow.house.areas or booking.status != "booked":
        return ""
    last = outbox.last_told(uow.tx, booking.id, number)
    match last.news.split(" ", 3) if last else []:
        case [day, _, _, area] if day == str(booking.day) and area != booking.area:
            return area if area in Night(uow, booking.day).closed_areas else ""
    return ""


def followers(uow: UnitOfWork, booking: Booking) -> set[str]:
    """The numbers that asked for texts about it, since staff last gave it another number."""
    if not booking.text_to:
        return set()
    return {booking.text_to, *(t.number for t in outbox.about(uow.tx, "confirmation", booking.id))}


def knows(uow: UnitOfWork, number: str, booking: Booking) -> bool:
    last = outbox.last_told(uow.tx, booking.id, number)
    return bool(last and last.status != "unknown" and last.news == of(uow, booking))


def language_for(uow: UnitOfWork, booking: Booking, number: str) -> str:
    return languages.spoken(uow.house, languages.of_number(uow, booking, number))


def sentence(uow: UnitOfWork, message: str, booking: Booking, language: str) -> str:
    """This message about the booking, unless there is bad news instead."""
    return _about(uow, _bad_news(uow, booking) or message, booking, language)


def words(uow: UnitOfWork, message: str, booking: Booking, number: str, language: str = "") -> str:
    """A whole text about the booking, for this number, and in its language unless one is given."""
    house, language = uow.house, language or language_for(uow, booking, number)
    if bad_news := _bad_news(uow, booking):
        return to_guest(house, language, _about(uow, bad_news, booking, language))
    sentences = [_about(uow, message, booking, language)]
    lost = lost_area(uow, number, booking)
    if lost not in ("", INSIDE) and booking.area in ("", INSIDE):
        sentences.append(say("text.moved_inside", language, area=called(house, lost, language)))
    if message in WITH_NOTICES:
        sentences += notices_for(uow, Terms.of(booking), language)
        if house.web:
            link = plain_link(uow.settings.origin + links.path_to(uow, booking))
            sentences.append(say("text.manage", language, link=link))
    return to_guest(house, language, *sentences)


def _bad_news(uow: UnitOfWork, booking: Booking) -> str:
    if booking.status == "cancelled":
        return "text.cancelled"
    if is_closed(uow, booking):
        return "text.closed"
    return "text.area_closed" if area_is_closed(uow, booking) else ""


def _about(uow: UnitOfWork, message: str, booking: Booking, language: str) -> str:
    return of_table(uow, message, Terms.of(booking), language, code=booking.code)


def of_table(uow: UnitOfWork, message: str, terms: Terms, language: str, **values: Any) -> str:
    # The name is left out: it is a caller's own words, and caller ID could aim them at a stranger.
    table = replace(terms, area="").table(uow.house, language, written=True)
    if terms.area:
        area = called(uow.house, terms.area, language)
        table = say("text.in_area", language, table=table, area=area)
    return say(message, language, table=table, **values).replace("..", ".")  # after "p.m."


def notices_for(uow: UnitOfWork, terms: Terms, language: str) -> list[str]:
    """As many as a text has room for, and word that there are more."""
    told = notices(uow, terms, language)
    fitting = sum(length <= ROOM_FOR_NOTICES for length in accumulate(map(len, told)))
    return told if fitting == len(told) else [*told[:fitting], say("text.more_notices", language)]


def update_for(uow: UnitOfWork, number: str, booking: Booking) -> str | None:
    """What this number has yet to hear, if anything."""
    if booking.status not in ("booked", "cancelled") or knows(uow, number, booking):
        return None
    last = outbox.last_told(uow.tx, booking.id, number)
    after = {CANCELLED: "text.booked_again", CLOSED: "text.reopened"}
    return words(
        uow, after.get(last.news, "text.changed") if last else "text.booked", booking, number
    )
