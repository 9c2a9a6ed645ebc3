"""Who may learn of a booking or alter it: whoever made it, or gives its code and one thing more."""

from collections.abc import Callable
from datetime import date
from hashlib import sha256

from pennyhost.book.conversation import Conversation, Proof
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.book.texts.news import area_is_closed, is_closed
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.ledger import bookings, imports, inbound, lookups
from pennyhost.ledger.bookings import Booking
from pennyhost.speech.codes import said_alike
from pennyhost.speech.names import surname_is_near, surname_matches

MISSES_BEFORE_LOCK = 3
Nearly = Callable[[str], bool]


def verify(guest: Conversation, code: str, last_name: str, nearly: Nearly | None = None) -> Booking:
    """`nearly` says whether a code is one slip from what the guest gave."""
    check_unlocked(guest)
    return _settle(guest, _find(guest, code, last_name, nearly), (code, last_name))


def try_other_code(
    guest: Conversation, code: str, last_name: str, nearly: Nearly | None = None
) -> Booking | None:
    """An old system's number, or a code misheard. A miss locks nothing but further such tries."""
    state, guess = guest.state, _guess(code, last_name)
    if len(state.misses) + len(state.odd_misses) >= MISSES_BEFORE_LOCK:
        return None
    if booking := _find(guest, code, last_name, nearly):
        return _settle(guest, booking, (code, last_name))
    if guess not in state.odd_misses:
        state.odd_misses.append(guess)
    return None


def by_number(guest: Conversation, day: date, last_name: str) -> Booking:
    """For a house that has chosen to believe the calling number."""
    check_unlocked(guest)
    trusted = _bearing_its_number(guest) if guest.uow.house.booking.proof == "number" else []
    found = (b for b in trusted if b.day == day and _is_named(guest, last_name, b))
    booking = _settle(guest, next(found, None), (str(day), last_name))
    if booking.id not in guest.state.by_number:
        guest.state.by_number.append(booking.id)
    return booking


def _find(guest: Conversation, code: str, last_name: str, nearly: Nearly | None) -> Booking | None:
    """From a booking's own number, one slip is forgiven: in the code or in the name, not both."""
    tx = guest.uow.tx
    if (own := bookings.with_code(tx, code)) and _is_named(guest, last_name, own):
        return own
    # An old system may have given one number twice, so the booking still to come is taken first.
    numbers = said_alike(code, guest.uow.house.languages)
    old = [booking for number in numbers for booking in imports.with_confirmation(tx, number)]
    old.sort(key=lambda booking: not is_expected(guest.uow, booking))
    if booking := next((b for b in old if _is_named(guest, last_name, b)), None):
        return booking
    for booking in _bearing_its_number(guest):
        if booking == own or booking in old:
            if surname_is_near(last_name, booking.name, _language(guest, booking)):
                return booking
        elif nearly and nearly(booking.code or "") and _is_named(guest, last_name, booking):
            return booking
    return None


def _is_named(guest: Conversation, last_name: str, booking: Booking) -> bool:
    return surname_matches(last_name, booking.name, _language(guest, booking))


def _language(guest: Conversation, booking: Booking) -> str:
    """Every grammar takes English too, so a Spanish booking's name is read alike on any call."""
    other = booking.language != "en" and booking.language in guest.uow.house.languages
    return booking.language if other else guest.language


def _bearing_its_number(guest: Conversation) -> list[Booking]:
    ahead = (
        inbound.bookings_of(guest.uow.tx, guest.number, guest.uow.tonight) if guest.number else []
    )
    return [booking for booking in ahead if is_expected(guest.uow, booking)]


def _settle(guest: Conversation, booking: Booking | None, given: tuple[str, str]) -> Booking:
    state = guest.state
    if booking:
        if state.proof != Proof.of(booking):
            guest.start_over()
            state.proof = Proof.of(booking)
        guest.did("looked up")
        lookups.record(guest.uow.tx, guest.id, booking.id)
        return booking
    if state.proof:
        guest.start_over()
    if (guess := _guess(*given)) not in state.misses:
        state.misses.append(guess)
    if len(state.misses) >= MISSES_BEFORE_LOCK:
        guest.did("locked out")
    check_unlocked(guest)
    raise PolicyError(Reason.NO_MATCH)


def _guess(code: str, last_name: str) -> str:
    """A retry is the same guess. Punctuation can change which words are compared, so it counts."""
    return fingerprint((code, last_name.lower().rstrip(".")))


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
    if area_is_closed(uow, booking):
        raise PolicyError(Reason.AREA_NOW_CLOSED)
    return booking


def waits_until(uow: UnitOfWork, booking: Booking) -> int:
    return booking.starts + uow.house.booking.late_minutes * 60


def is_expected(uow: UnitOfWork, booking: Booking) -> bool:
    return booking.status == "booked" and uow.instant <= waits_until(uow, booking)


def fingerprint(words: object) -> str:
    """Enough to know a repeat by, without keeping what was said."""
    return sha256(repr(words).encode()).hexdigest()[:16]
