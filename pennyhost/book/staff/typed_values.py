"""What staff may type into a booking. No override gets past these."""

from typing import Any

from pennyhost.book.staff.overrides import StaffError
from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.booking_limits import (
    EXTENSION,
    LONGEST_NAME,
    LONGEST_NOTES,
    MOST_GUESTS,
    phone_note,
)
from pennyhost.house.calendar import instant, locate
from pennyhost.house.languages import LANGUAGES
from pennyhost.house.phones import e164
from pennyhost.ledger.bookings import Booking
from pennyhost.speech.saying import say_time


def check_terms(uow: UnitOfWork, terms: Terms) -> None:
    if not terms.name.strip():
        raise StaffError("Give a name.")
    check_length("The name is", terms.name, LONGEST_NAME)
    if not 0 < terms.party_size <= MOST_GUESTS:
        raise StaffError(f"A party must be from 1 to {MOST_GUESTS:,} guests.")
    if terms.area not in ("", *uow.house.area_names):
        raise StaffError(f"The house has no {terms.area} area.")
    if locate(uow.house, instant(uow.house, terms.day, terms.time))[1] != terms.time:
        raise StaffError(f"The clocks skip {say_time(terms.time)} that night.")


def contact(
    uow: UnitOfWork, phone: str, notes: str, language: str, old: Booking | None = None
) -> dict[str, Any]:
    """The number as the book keeps it. Its extension, if it has one, goes in the notes."""
    usual = old.language if old else uow.house.languages[0]
    language = known_language(language) if language else usual
    number: str | None = phone
    if phone and not (old and phone == old.phone):
        bare, extensions = EXTENSION.subn("", phone)
        number = e164(bare, uow.house.country)
        if extensions and phone_note(phone) not in notes:
            notes = "\n".join(filter(None, (notes, phone_note(phone))))
    if number is None:
        raise StaffError("Give one whole phone number with its area code, or leave it empty.")
    check_length("The notes are", notes, LONGEST_NOTES)
    return {"phone": number, "notes": notes, "language": language}


def known_language(language: str) -> str:
    """Even one that the house has switched off, since a booking may still have it."""
    if language not in LANGUAGES:
        raise StaffError("Penny does not speak that language.")
    return language


def check_length(subject: str, text: str, longest: int) -> None:
    if len(text) > longest:
        raise StaffError(f"{subject} {len(text):,} characters long. The most is {longest:,}.")
