"""Who may learn of a booking or alter it: whoever made it, or gives its code and one thing more."""

from hashlib import sha256

from pennyhost.book.conversation import Conversation, Proof
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.book.texts.news import is_closed
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.ledger import bookings, lookups
from pennyhost.ledger.bookings import Booking
from pennyhost.speech.names import surname_matches

MISSES_BEFORE_LOCK = 3


def verify(guest: Conversation, code: str, last_name: str) -> Booking:
    state = guest.state
    check_unlocked(guest)
    booking = bookings.with_code(guest.uow.tx, code)
    if booking and surname_matches(last_name, booking.name):
        if state.proof != Proof.of(booking):
            guest.start_over()
            state.proof = Proof.of(booking)
        guest.did("looked up")
        lookups.record(guest.uow.tx, guest.id, booking.id)
        return booking
    if state.proof:
        guest.start_over()
    # A retry is the same guess. Punctuation can change which words are compared, so it counts.
    if (guess := fingerprint((code, last_name.lower().rstrip(".")))) not in state.misses:
        state.misses.append(guess)
    if len(state.misses) >= MISSES_BEFORE_LOCK:
        guest.did("locked out")
    check_unlocked(guest)
    raise PolicyError(Reason.NO_MATCH)


def from_its_number(uow: UnitOfWork, code: str, number: str) -> Booking | None:
    """In a text, the booking's own number stands in for its name."""
    booking = bookings.with_code(uow.tx, code)
    return booking if booking and number in (booking.phone, booking.text_to) else None


def check_unlocked(guest: Conversation) -> None:
    if len(guest.state.misses) >= MISSES_BEFORE_LOCK:
        raise PolicyError(Reason.LOCKED)


def proven(guest: Conversation) -> Booking:
    """The booking in hand, as it is now."""
    if booking := guest.opens(guest.state.proof):
        return booking
    check_unlocked(guest)
    raise PolicyError(Reason.NO_PROOF)


def upcoming(uow: UnitOfWork, booking: Booking, *, grace: bool = True) -> Booking:
    """Refuse a booking that is over. With `grace`, a party that is only late still counts."""
    if is_expected(uow, booking) and (grace or uow.instant < booking.starts):
        return booking
    raise PolicyError(Reason.CANCELLED if booking.status == "cancelled" else Reason.BEGUN)


def still_open(uow: UnitOfWork, booking: Booking) -> Booking:
    """Refuse to speak of a booking as if the guest should come, when the house is closed."""
    if is_closed(uow, booking):
        raise PolicyError(Reason.NOW_CLOSED)
    return booking


def waits_until(uow: UnitOfWork, booking: Booking) -> int:
    return booking.starts + uow.house.booking.late_minutes * 60


def is_expected(uow: UnitOfWork, booking: Booking) -> bool:
    return booking.status == "booked" and uow.instant <= waits_until(uow, booking)


def fingerprint(words: object) -> str:
    """Enough to know a repeat by, without keeping what was said."""
    return sha256(repr(words).encode()).hexdigest()[:16]
