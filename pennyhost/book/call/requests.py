"""What callers ask for besides a table: notes, lateness, messages, facts and a person."""

from dataclasses import replace
from datetime import datetime

from pennyhost.book import entries, inbox, proof, waitlist
from pennyhost.book.call import wishes
from pennyhost.book.call.state import Call, Message
from pennyhost.book.conversation import Conversation
from pennyhost.book.notes import with_note
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.book.texts import outgoing
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.calendar import stand_is_staffed
from pennyhost.house.rules import House
from pennyhost.ledger import closures
from pennyhost.ledger.bookings import Booking
from pennyhost.ledger.inbox import INBOX
from pennyhost.settings.model import Settings
from pennyhost.speech.codes import hear_code
from pennyhost.speech.hearing import Unclear
from pennyhost.speech.hours import say_hours
from pennyhost.speech.saying import say_day

MESSAGES_PER_CALL = 5


def verify(call: Call, code_words: str, last_name: str) -> Booking:
    """Words that can't be a code cost no attempt."""
    proof.check_unlocked(call)
    try:
        return proof.verify(call, hear_code(code_words), last_name)
    except Unclear as unclear:
        call.doubts["confirmation_code"] = unclear.question
        raise PolicyError(Reason.UNCLEAR) from None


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
        guest.state.notes = with_note(guest.state.notes, note)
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
        if booking.phone and (booking.phone_called or booking.call_id != call.id):
            raise PolicyError(Reason.NUMBER_FIXED)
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


def save_message(call: Call, name: str | None, callback: str | None, body: str | None) -> Message:
    """Add to the call's message, and put it in the inbox once it is complete.

    Further words join the message, so that one correction of the number mends it all. Only words
    under another name make a second one.
    """
    state = call.state
    call.let_go()
    message = state.message or Message(call.about["name"] or None, call.number or None)
    if message.saved_as and not (name or callback or body):
        raise PolicyError(Reason.MESSAGE_INCOMPLETE, details=["message"])
    if f"\n\n{body}\n\n" in f"\n\n{message.body}\n\n":
        body = None
    if message.saved_as and body and name not in (None, message.name):
        message = replace(message, body=None, saved_as=None)
    if body and state.messages_left >= MESSAGES_PER_CALL:
        raise PolicyError(Reason.TOO_MANY_MESSAGES)
    if body and message.body and message.body not in body:
        body = f"{message.body}\n\n{body}"
    state.messages_left += bool(body)
    state.message = message = replace(message, name=name or message.name, body=body or message.body)
    if callback:  # if these words are unclear, the old number is not what was meant
        message.callback = wishes.number(call, callback)
    parts = {"name": message.name, "callback": message.callback, "message": message.body}
    if missing := [part for part, value in parts.items() if not value]:
        raise PolicyError(Reason.MESSAGE_INCOMPLETE, details=missing)
    _post(call, message)
    return message


def _post(call: Call, message: Message) -> None:
    uow, state = call.uow, call.state
    if state.notes:
        message.body, state.notes = f"{message.body}\n\nThey also asked: {state.notes}", ""
    words = {"name": message.name, "phone": message.callback, "body": message.body}
    if not (item := INBOX.get(uow.tx, message.saved_as) if message.saved_as else None):
        large = (call.about["party_size"] or 0) > uow.house.booking.largest_party
        message.saved_as = inbox.post(uow, "lead" if large else "message", **call.about | words).id
        call.did("left a lead" if large else "left a message")
    elif (item.name, item.phone, item.body) != tuple(words.values()):
        # Staff may have acted on it as it was, so it comes back to them.
        INBOX.update(uow.tx, item.id, done_at=None, **words)
        outgoing.alert_staff(uow, INBOX.get(uow.tx, item.id) or item)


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


def topics(house: House) -> list[str]:
    return list(dict.fromkeys(["hours", *house.facts]))


def house_fact(house: House, now: datetime, topic: str, uow: UnitOfWork | None = None) -> str:
    facts = {name.casefold(): fact for name, fact in house.facts.items()}
    if topic.casefold() == "hours":
        closed = closures.closed_days(uow.tx, uow.tonight) if uow else []
        also = f" Also closed on {'; '.join(map(say_day, closed))}." if closed else ""
        return say_hours(house, now.date()) + also
    if topic.casefold() in facts:
        return facts[topic.casefold()]
    raise PolicyError(Reason.NO_SUCH_TOPIC, topics=topics(house))
