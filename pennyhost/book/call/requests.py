"""What callers ask for besides a table: notes, a number, lateness and a person."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from pennyhost.book import entries, inbox, proof, waitlist
from pennyhost.book.call import wishes
from pennyhost.book.call.state import Call
from pennyhost.book.call.transcript import START
from pennyhost.book.conversation import Conversation
from pennyhost.book.notes import merged, with_note
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.book.texts import outgoing
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.calendar import stand_is_staffed
from pennyhost.ledger import closures
from pennyhost.ledger.bookings import Booking
from pennyhost.settings.model import Settings
from pennyhost.speech.errands import asks_for_text, kinds_of_need, need_in


def to_come(guest: Conversation) -> Booking:
    """The booking in hand, if the guest is still expected and the house will be open."""
    return proof.still_open(guest.uow, proof.upcoming(guest.uow, proof.proven(guest)))


def latest(call: Call) -> Booking:
    """The booking in hand, or else the last that this call made or changed."""
    made = [known for kind, known in call.state.committed.values() if kind != "cancellation"]
    for known in (call.state.proof, *reversed(made)):
        if booking := call.opens(known):
            return booking
    raise PolicyError(Reason.NOTHING_TO_REPEAT)


def add_note(guest: Conversation, note: str) -> bool:
    """Note a request, and say whether it is on a booking yet.

    Until it is, it follows the guest to a booking, the waitlist, a message or the staff's inbox.
    """
    if guest.task.kind == "booking":
        # A party that is waiting may yet book another time instead, so it is kept for that too.
        waitlist.add_note(guest, note)
        guest.note(note)
    else:
        booking = to_come(guest)
        if (notes := with_note(booking.notes, note)) != booking.notes:
            entries.amend(guest.uow, booking, "noted", note, notes=notes)
    guest.did("added a note")
    return guest.task.kind != "booking"


def save_contact(call: Call, number_words: str) -> str:
    """Keep a number for staff to ring. It did not call us, so it is never texted."""
    booking = proof.upcoming(call.uow, proof.proven(call))
    if not (number := wishes.number(call, number_words)):
        raise PolicyError(Reason.UNCLEAR)
    if booking.phone != number:
        if booking.phone and booking.call_id != call.id:
            raise PolicyError(Reason.NUMBER_FIXED)
        if booking.phone_called:  # the booker's number stays, since the cap counts by it
            add_note(call, f"Another number to ring: {number}")
            return number
        booking = entries.amend(call.uow, booking, "contact saved", phone=number)
        inbox.flag_duplicate(call.uow, booking)
    return number


def running_late(guest: Conversation, minutes: int | None) -> tuple[int, bool]:
    """Tell staff. Return until when the table waits, and whether they will be there by then."""
    uow, booking = guest.uow, proof.proven(guest)
    if booking.status != "booked" or booking.day != uow.tonight:
        raise PolicyError(Reason.NOT_TODAY)
    until = proof.waits_until(uow, proof.still_open(uow, booking))
    if uow.instant > until:
        raise PolicyError(Reason.WAITED_LONG_ENOUGH)
    late = minutes or booking.late_minutes or 0
    if booking.late_minutes != late:
        detail = f"by {late} minutes" if late else ""
        entries.amend(uow, booking, "running late", detail, late_minutes=late)
        guest.did("running late")
    return until, booking.starts + late * 60 <= until


def unnoted_needs(call: Call, booking: Booking) -> str:
    """The caller's own words about an allergy or a wheelchair, unless the model noted it."""
    turns = call.words_since(START, between="\n").splitlines()
    found = (max((need_in(turn, one) for one in call.languages), key=len) for turn in turns)
    needs = ". ".join(dict.fromkeys(filter(None, found)))
    noted_here = booking.call_id == call.id or "added a note" in call.state.done
    said, kept = (
        {kind for each in call.languages for kind in kinds_of_need(words, each)}
        for words in (needs, booking.notes)
    )
    noted = noted_here and needs not in booking.notes and said <= kept
    return f'The caller said: "{needs}"' if needs and not noted else ""


def keep_needs(call: Call, booking: Booking, note: str | None) -> bool:
    """Whether the booking gained those, or the note that came with the yes.

    If it has no room, staff get them when the call ends.
    """
    words = merged(note or "", unnoted_needs(call, booking))
    with suppress(PolicyError):
        return bool(words) and add_note(call, words)
    return False


def text_details(call: Call, language: str | None = None) -> None:
    outgoing.send_confirmation(replace(call, language=language or call.language))
    call.did("asked for a text")


def text_if_asked(call: Call) -> bool:
    """A caller who has said "text it to me" is not asked whether they want a text."""
    if outgoing.can_text(call) and call.shows(asks_for_text, call.words_since(START)):
        with suppress(PolicyError):
            text_details(call)
            return True
    return False


def request_human(call: Call) -> bool:
    """Whether to transfer. The hold is let go, so that the person who answers can use the table."""
    call.let_go()
    if staffed := person_answers(call.uow.settings, call.uow.now, call.uow):
        # Penny is never told that someone answered, so this does not say so.
        call.did("transfer attempted")
    return staffed


def person_answers(settings: Settings, now: datetime, uow: UnitOfWork | None) -> bool:
    """With no unit of work, when the book can't even be read, the house file alone decides."""
    if uow and closures.WHOLE_DAY in closures.on(uow.tx, uow.tonight):
        return False
    return bool(settings.host_number) and stand_is_staffed(settings.house, now)
