"""Who may learn of a booking or alter it: whoever made it, or gives its code and one thing more."""

from hashlib import sha256

from book.conversation import Conversation, Proof
from book.desk import Desk
from book.news import is_closed
from book.refusals import PolicyError, Reason
from ledger import bookings, lookups
from ledger.bookings import Booking
from speech.names import surname_matches

MISSES_BEFORE_LOCK = 3


def verify(guest: Conversation, code: str, last_name: str) -> Booking:
    state = guest.state
    check_unlocked(guest)
    booking = bookings.with_code(guest.desk.tx, code)
    if booking and surname_matches(last_name, booking.name):
        if state.proof != Proof.of(booking):
            guest.start_over()
            state.proof = Proof.of(booking)
        guest.did("looked up")
        lookups.record(guest.desk.tx, guest.id, booking.id)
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


def from_its_number(desk: Desk, code: str, number: str) -> Booking | None:
    """In a text, the booking's own number stands in for its name."""
    booking = bookings.with_code(desk.tx, code)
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


def upcoming(desk: Desk, booking: Booking, *, grace: bool = True) -> Booking:
    """Refuse a booking that is over. With `grace`, a party that is only late still counts."""
    if is_expected(desk, booking) and (grace or desk.instant < booking.starts):
        return booking
    raise PolicyError(Reason.CANCELLED if booking.status == "cancelled" else Reason.BEGUN)


def still_open(desk: Desk, booking: Booking) -> Booking:
    """Refuse to speak of a booking as if the guest should come, when the house is closed."""
    if is_closed(desk, booking):
        raise PolicyError(Reason.NOW_CLOSED)
    return booking


def waits_until(desk: Desk, booking: Booking) -> int:
    return booking.starts + desk.house.booking.late_minutes * 60


def is_expected(desk: Desk, booking: Booking) -> bool:
    return booking.status == "booked" and desk.instant <= waits_until(desk, booking)


def fingerprint(words: object) -> str:
    """Enough to know a repeat by, without keeping what was said."""
    return sha256(repr(words).encode()).hexdigest()[:16]
