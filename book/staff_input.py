"""What staff may type into a booking. No override gets past these."""

from typing import Any

from book.desk import Desk
from book.staff_rules import StaffError
from book.terms import Terms
from house.booking_limits import EXTENSION, LONGEST_NAME, LONGEST_NOTES, MOST_GUESTS, phone_note
from house.calendar import instant, locate
from house.phones import e164
from ledger.bookings import Booking
from speech.saying import say_time


def check_terms(desk: Desk, terms: Terms) -> None:
    if not terms.name.strip():
        raise StaffError("Give a name.")
    check_length("The name is", terms.name, LONGEST_NAME)
    if not 0 < terms.party_size <= MOST_GUESTS:
        raise StaffError(f"A party must be from 1 to {MOST_GUESTS:,} guests.")
    if locate(desk.house, instant(desk.house, terms.day, terms.time))[1] != terms.time:
        raise StaffError(f"The clocks skip {say_time(terms.time)} that night.")


def contact(desk: Desk, phone: str, notes: str, old: Booking | None = None) -> dict[str, Any]:
    """The number as the book keeps it. Its extension, if it has one, goes in the notes."""
    number: str | None = phone
    if phone and not (old and phone == old.phone):
        bare, extensions = EXTENSION.subn("", phone)
        number = e164(bare, desk.house.country)
        if extensions and phone_note(phone) not in notes:
            notes = "\n".join(filter(None, (notes, phone_note(phone))))
    if number is None:
        raise StaffError("Give one whole phone number with its area code, or leave it empty.")
    check_length("The notes are", notes, LONGEST_NOTES)
    return {"phone": number, "notes": notes}


def check_length(subject: str, text: str, longest: int) -> None:
    if len(text) > longest:
        raise StaffError(f"{subject} {len(text):,} characters long. The most is {longest:,}.")
