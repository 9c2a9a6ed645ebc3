"""Who may learn of a booking on a call: whoever made it there, or gives its code and last name."""

from book.calls import Call, Proof, fingerprint
from book.desk import Desk
from book.refusals import OFFER_A_PERSON, MisheardError, PolicyError, Stage
from ledger import bookings
from ledger.bookings import BOOKINGS, Booking
from speech.codes import hear_code
from speech.hearing import Unclear
from speech.names import name_key, surname_matches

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
        proof = Proof(booking.id, booking.name)
        if state.proof != proof:
            call.start_over()
            state.proof = proof
        call.did("looked up")
        return booking
    if state.proof:
        call.start_over()
    # A retry is the same guess, and tells the caller nothing new.
    if (guess := fingerprint((code, name_key(last_name)))) not in state.misses:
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
    if booking := _still_theirs(call, call.state.proof):
        return booking
    if call.state.proof:
        call.start_over()
    check_unlocked(call)
    raise PolicyError(
        "Nothing was done: no reservation is verified on this call.",
        "To reach an existing reservation, the caller must give its code and last name.",
        call.stage or Stage.MANAGING,
    )


def in_hand(call: Call) -> Booking:
    """The booking that this call has just made, or else has verified."""
    return _still_theirs(call, call.state.just_booked) or proven(call)


def upcoming(call: Call, booking: Booking, *, grace: bool = True) -> Booking:
    """Refuse a booking that is over, and drop whatever was pending on it.

    With `grace`, a party that is only late still counts.
    """
    last_moment = waits_until(call.desk, booking) if grace else booking.starts - 1
    if booking.status == "booked" and call.desk.instant <= last_moment:
        return booking
    call.drop_draft()
    if booking.status == "cancelled":
        fact, ask = "is already cancelled", "Tell the caller, and ask what else they need."
    else:
        fact, ask = "has already begun or passed", OFFER_A_PERSON
    raise PolicyError(f"Nothing was done: that reservation {fact}.", ask, call.stage)


def waits_until(desk: Desk, booking: Booking) -> int:
    return booking.starts + desk.house.booking.late_minutes * 60


def _still_theirs(call: Call, proof: Proof | None) -> Booking | None:
    booking = BOOKINGS.get(call.desk.tx, proof.booking_id) if proof else None
    # Once someone else has put it under another name, the old name no longer opens it.
    return booking if booking and proof and booking.name == proof.name else None
