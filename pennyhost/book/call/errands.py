"""A caller's errand about a booking that they already have: their proof, and what to do without."""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import get_args

from pennyhost.book import proof, unproved
from pennyhost.book.call import wishes
from pennyhost.book.call.state import Call, Purpose, Said
from pennyhost.book.call.wishes import Unusable
from pennyhost.book.conversation import Proof
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.book.tasks import Wish
from pennyhost.ledger.bookings import Booking
from pennyhost.speech.codes import hear_characters, hear_code, keyed, sounds_like
from pennyhost.speech.errands import Errand, hear_errand, lacks_code, means_another
from pennyhost.speech.hearing import Unclear
from pennyhost.speech.names import hear_name, surname_matches

WANTS: list[str] = list(get_args(Errand))


def begin(call: Call, purpose: Purpose) -> None:
    """Put down whatever was in hand, but for a booking that the purpose may be about."""
    purpose = _sorted_out(purpose)
    if retry := purpose == call.state.purpose:
        purpose = call.state.purpose or purpose
    _listen(call, purpose)
    asked = bool(purpose.wants or any(purpose.said))
    booking = _meant(call, purpose, asked=asked)
    known, message = Proof.of(booking) if booking else None, call.state.message
    if message and message.is_saved and message.mark != call.mark:
        message = None  # it is done with, unless this is a retry of the request that saved it
    if not (purpose.code and retry):  # which keeps its proposal
        if not (known and asked and call.state.proof == known):
            call.start_over()
        call.state.proof = known
    call.state.purpose, call.state.message = purpose, message
    if not booking:
        proof.check_unlocked(call)


def _sorted_out(purpose: Purpose) -> Purpose:
    """Only in a change are details new values. Otherwise a name or day says which booking."""
    said = Said(*(None if isinstance(words, Unusable) else words for words in purpose.said))
    if purpose.wants in (None, "change"):
        return replace(purpose, said=said)
    more = Said(said.party_size) if purpose.wants == "late" else Said()
    return replace(purpose, said=more, last_name=purpose.last_name or said.name, day=said.date)


def _meant(call: Call, purpose: Purpose, *, asked: bool) -> Booking | None:
    """The booking at hand, unless the caller speaks of some other."""
    if purpose.code or purpose.another or purpose.wants == "leave_waitlist":
        return None
    booking = at_hand(call, purpose.last_name, verified=asked)
    on = call.uow.tonight if purpose.wants == "late" else wishes.day_if_clear(call, purpose.day)
    return booking if booking and on in (None, booking.day) else None


def at_hand(call: Call, last_name: str | None, *, verified: bool = True) -> Booking | None:
    """A standing booking that needs no more proof: the one in hand, or one made on this call."""
    state = call.state
    made = [known for kind, known in state.committed.values() if kind == "booking"]
    for known in (state.proof if verified else None, *reversed(made)):
        booking = call.opens(known)
        if not booking or booking.status == "cancelled":
            continue
        if not last_name or surname_matches(last_name, booking.name, call.language):
            return booking
    return None


def verify(
    call: Call, code: str | None, last_name: str | None, day: str | None, *, own: bool = True
) -> Booking:
    """What was given earlier is not asked for again. With `own`, one at hand needs no code."""
    old = call.state.purpose or Purpose()
    known = call.state.purpose = replace(
        old, code=code or old.code, last_name=last_name or old.last_name
    )
    _listen(call, known)
    day = day or (None if known.code else known.day)
    if (
        day
        and not code
        and call.uow.house.booking.proof == "number"
        and not (own and at_hand(call, known.last_name))
    ):
        known.code = None
        on = wishes.day(call, day)
    elif own and not known.code and (booking := at_hand(call, known.last_name)):
        call.state.proof = Proof.of(booking)
        return booking
    else:
        on = None
    proof.check_unlocked(call)
    if call.doubts:
        raise PolicyError(Reason.UNCLEAR)
    parts = {"confirmation_code": known.code or on, "last_name": known.last_name}
    if (known.no_code or "left a request" in call.state.done) and not parts["confirmation_code"]:
        raise PolicyError(Reason.NO_CODE)
    if missing := [part for part, value in parts.items() if not value]:
        raise PolicyError(Reason.PROOF_INCOMPLETE, details=missing)
    assert known.last_name
    if on:
        return proof.by_number(call, on, known.last_name)
    return _by_code(call, known.code or "", known.last_name)


def _by_code(call: Call, words: str, last_name: str) -> Booking:
    def nearly(code: str) -> bool:
        return any(
            sounds_like(words, code, one) or keyed(words, code, one) for one in call.languages
        )

    try:
        return proof.verify(call, call.hear(hear_code, words), last_name, nearly)
    except Unclear as unclear:
        reference = ""
        with suppress(Unclear):
            reference = call.hear(hear_characters, words)
        if reference and (booking := proof.try_other_code(call, reference, last_name, nearly)):
            return booking
        call.doubts["confirmation_code"] = unclear.question
        raise PolicyError(Reason.NOT_A_CODE if reference else Reason.UNCLEAR) from None


def wanted(call: Call) -> Errand | None:
    """As the model gave it, or else as the caller's own words had it."""
    purpose = call.state.purpose or Purpose()
    return purpose.wants or ("change" if any(purpose.said) else purpose.overheard)


def _listen(call: Call, purpose: Purpose) -> None:
    words = call.words_since(call.state.checked)
    purpose.overheard = call.finds(hear_errand, words) or purpose.overheard
    purpose.no_code = purpose.no_code or call.shows(lacks_code, words)
    purpose.another = purpose.another or call.shows(means_another, words)


def say_late(call: Call, minutes: int | None, name: str | None, day: str | None) -> str:
    """Gives the name that it went under."""
    name = name or (call.state.purpose or Purpose()).last_name
    if not name:
        raise PolicyError(Reason.WHO_IS_LATE)
    on = wishes.day_if_clear(call, day) or call.uow.tonight
    pass_on(call, "late", hear_name(name, call.language), on, minutes=minutes, phone=call.number)
    return name


def pass_on(
    call: Call,
    kind: str,
    name: str,
    day: date | None,
    *,
    minutes: int | None = None,
    phone: str = "",
    words: str = "",
    instead_of: str = "",
) -> None:
    """Leave it to the staff. Nothing that the caller can see depends on what the book holds."""
    purpose = call.state.purpose or Purpose()
    wish = Wish()
    if kind == "change" and any(purpose.said):
        # Words such as "an hour later" mean nothing without the booking, so staff get them too.
        wish = wishes.heard(replace(call, doubts={}, state=replace(call.state)), wish, purpose.said)
        words = f"They asked for: {', '.join(filter(None, purpose.said))}. {words}".strip()
    elif kind == "late" and purpose.said.party_size:
        words = f"They gave their party as: {purpose.said.party_size}. {words}".strip()
    minutes = minutes or purpose.minutes
    unproved.pass_on(
        call,
        kind,
        name=name,
        day=day,
        minutes=minutes,
        wish=wish,
        words=words,
        phone=phone,
        instead_of=instead_of,
    )
    call.did("left a request")
