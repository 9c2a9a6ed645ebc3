"""Which language a guest is written to in, and when a booking takes up another.

A booking's language is that of the guest whose number it has: the one in which they last made,
changed or cancelled it, or asked for its text. Staff can set it too. A text from the guest never
does, since one word tells too little.
"""

from pennyhost.book import history
from pennyhost.book.conversation import Conversation
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.languages import LANGUAGES
from pennyhost.house.rules import House
from pennyhost.ledger import inbound, outbox
from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.ledger.waitlist import Wait

CHANGED = "language changed"


def spoken(house: House, *wishes: str) -> str:
    """The first that the house speaks, or else its own first: one may have been switched off."""
    return next((wish for wish in wishes if wish in house.languages), house.languages[0])


def for_staff(house: House, language: str) -> str:
    """Its name, unless staff would assume it. One that is switched off is still the guest's."""
    return "" if language == house.languages[0] else LANGUAGES.get(language, "")


def of_number(uow: UnitOfWork, booking: Booking, number: str) -> str:
    """Another number that follows the booking has the language in which it asked to."""
    if booking.phone not in ("", number):
        for text in reversed(outbox.about(uow.tx, "confirmation", booking.id)):
            if text.number == number and text.language:
                return text.language
    return booking.language


def of_texter(uow: UnitOfWork, number: str) -> str:
    """That of its next booking, or else of the last text that it was sent, if there was one."""
    for booking in inbound.bookings_of(uow.tx, number, uow.tonight):
        return of_number(uow, booking, number)
    return outbox.last_language(uow.tx, number)


def follow(guest: Conversation, booking: Booking) -> Booking:
    """Unless someone else rang for the guest, or their language is no longer there to choose."""
    another = guest.number and booking.phone not in ("", guest.number)
    if another or booking.language not in guest.uow.house.languages:
        return booking
    return give(guest.uow, booking, guest.language)


def inherit(uow: UnitOfWork, booking: Booking, wait: Wait) -> Booking:
    """Staff and their files give the house's first language unless they know of another."""
    by_staff = booking.source in ("stand", "walk-in", "import")
    unknown = by_staff and booking.language == uow.house.languages[0]
    return give(uow, booking, wait.language) if unknown else booking


def give(uow: UnitOfWork, booking: Booking, language: str) -> Booking:
    if language == booking.language:
        return booking
    given = booking._replace(language=language, version=booking.version + 1)
    BOOKINGS.update(uow.tx, booking.id, language=language, version=given.version)
    history.record(uow, booking, given, CHANGED)
    return given
