"""Who may learn of a booking on a call: whoever made it there, or gives its code and last name."""

from book.calls import Call, Proof, fingerprint, is_expected
from book.news import is_closed
from book.refusals import OFFER_A_PERSON, MisheardError, PolicyError, Stage
from ledger import bookings, lookups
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
        lookups.record(call.desk.tx, call.id, booking.id)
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


def latest(call: Call) -> Booking:
    """The booking in hand, or else the last that this call made or changed."""
    state = call.state
    made = [known for kind, known in state.committed.values() if kind != "cancellation"]
    for known in (state.proof, state.just_booked, *reversed(made)):
        if booking := call.opens(known):
            return booking
    raise PolicyError(
        "Nothing was done: there is no read-back or code on this call.",
        "Say again yourself whatever they missed.",
    )


def still_open(call: Call, booking: Booking) -> Booking:
    """Refuse to speak of a booking as if the guest should come, when the house is closed."""
    if is_closed(call.desk, booking):
        raise PolicyError(
            "Nothing was done: the restaurant will now be closed at the time of that reservation.",
            "Apologise, and tell the caller not to come then. Offer another day, or a person.",
        )
    return booking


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
