"""Who may learn of a booking on a call: whoever made it there, or gives its code and last name."""

from book.calls import Call, Proof, fingerprint, is_expected
from book.refusals import OFFER_A_PERSON, MisheardError, PolicyError, Stage
from ledger import bookings
from ledger.bookings import Booking
from speech.codes import hear_code
from speech.hearing import Unclear
from speech.names import surname_matches

MISSES_BEFORE_LOCK = 3


def verify(call: Call, code_words: str, last_name: str) -> Booking:
    state = call.state
    check_unlocked(call)
    try:
        code = hear_code(code_words)
    except Unclear as unclear:
        raise MisheardError.asking("confirmation code", unclear.question) from None
    booking = bookings.with_code(call.desk.tx, code)
    if booking and surname_matches(last_name, booking.name):
        proof = Proof.of(booking)
        if state.proof != proof:
            call.start_over()
            state.proof = proof
        call.did("looked up")
        return booking
    if state.proof:
        call.start_over()
    # A retry is the same guess. Punctuation can change which words are compared, so it counts.
    if (guess := fingerprint((code, last_name.lower().rstrip(".")))) not in state.misses:
        state.misses.append(guess)
    check_unlocked(call)
    raise PolicyError(
        "No reservation matches that code and last name.",
        "Tell the caller just that, and ask for both again.",
    )


def check_unlocked(call: Call) -> None:
    if len(call.state.misses) >= MISSES_BEFORE_LOCK:
        call.did("locked out")
        raise PolicyError(
            "No reservation was matched, and look-ups are now locked for this call.",
            OFFER_A_PERSON,
            Stage.TRIAGE,
        )


def proven(call: Call) -> Booking:
    """The verified booking as it is now."""
    if booking := call.opens(call.state.proof):
        return booking
    call.withdraw_from_reservation()
    check_unlocked(call)
    raise PolicyError(
        "Nothing was done: no reservation is verified on this call.",
        "To reach an existing reservation, the caller must give its code and last name.",
        call.stage or Stage.MANAGING,
    )


def in_hand(call: Call) -> Booking:
    """The booking that this call has just made, or else has verified."""
    return call.opens(call.state.just_booked) or proven(call)


def upcoming(call: Call, booking: Booking, *, grace: bool = True) -> Booking:
    """Refuse a booking that is over, and void whatever was pending on it.

    With `grace`, a party that is only late still counts.
    """
    if is_expected(call.desk, booking) and (grace or call.desk.instant < booking.starts):
        return booking
    call.withdraw_from_reservation()
    if booking.status == "cancelled":
        fact, ask = "is already cancelled", "Tell the caller, and ask what else they need."
    else:
        fact, ask = "has already begun or passed", OFFER_A_PERSON
    raise PolicyError(f"Nothing was done: that reservation {fact}.", ask, call.stage)
