"""What callers ask for besides a table: notes, lateness, the waitlist, messages and a person."""

from dataclasses import replace
from datetime import datetime

from book import drafts, entries, inbox, proof, texts, waitlist
from book.calls import Call, Draft, Message, waits_until
from book.desk import Desk
from book.drafts import Words
from book.refusals import OFFER_A_PERSON, MisheardError, PolicyError, Stage
from house.calendar import stand_is_staffed
from house.rules import House
from house.settings import Settings
from ledger import closures
from ledger.inbox import INBOX
from ledger.waitlist import Wait
from speech.hearing import Unclear
from speech.hours import say_hours
from speech.numbers import hear_number
from speech.saying import say_day, say_list

LONGEST_NOTES = 2000
MESSAGES_PER_CALL = 5


def add_note(call: Call, note: str) -> bool:
    """Note a request, and say whether it is on a booking yet rather than on the draft."""
    draft = call.state.draft
    if draft and not draft.changes:
        draft.notes = _with_note(draft.notes, note)
        return False
    booking = proof.upcoming(call, proof.in_hand(call))
    if (notes := _with_note(booking.notes, note)) != booking.notes:
        entries.amend(call.desk, booking, "noted", note, notes=notes)
        call.did("added a note")
    return True


def _with_note(notes: str, note: str) -> str:
    if f"; {note}; " in f"; {notes}; ":
        return notes
    notes = f"{notes}; {note}" if notes else note
    if len(notes) > LONGEST_NOTES:
        raise PolicyError("That note was not added: there is no room for more.", OFFER_A_PERSON)
    return notes


def save_contact(call: Call, number_words: str) -> str:
    """Keep a number for staff to ring. It did not call us, so it is never texted."""
    booking = proof.upcoming(call, proof.in_hand(call))
    number = _number(call, number_words)
    if booking.phone != number:
        if booking.phone and (booking.phone_called or booking.call_id != call.id):
            raise PolicyError(
                "Nothing was saved: this booking's contact number can be changed only by staff.",
                OFFER_A_PERSON,
            )
        booking = entries.amend(call.desk, booking, "contact saved", phone=number)
        inbox.flag_duplicate(call.desk, booking)
    return number


def running_late(call: Call, minutes: int | None) -> tuple[int, bool]:
    """Tell staff. Return until when the table waits, and whether they will be there by then."""
    desk, booking = call.desk, proof.in_hand(call)
    if booking.status != "booked" or booking.day != desk.tonight:
        raise PolicyError(
            "Nothing was noted: that is not a booking still expected today.",
            "Tell the caller, and ask what they would like to do.",
        )
    until = waits_until(desk, booking)
    if desk.instant > until:
        raise PolicyError("The table's waiting time has already passed.", OFFER_A_PERSON)
    late = minutes or booking.late_minutes or 0
    if booking.late_minutes != late:
        detail = f"by {late} minutes" if late else ""
        entries.amend(desk, booking, "running late", detail, late_minutes=late)
        call.did("running late")
    return until, booking.starts + late * 60 <= until


def join_waitlist(call: Call, words: Words, callback: str | None, text_me: bool) -> Wait:
    call.void_proposal()
    state = call.state
    if state.draft and state.draft.changes:
        raise PolicyError("The waitlist is only for new bookings.", OFFER_A_PERSON, call.stage)
    before = state.draft or Draft()
    state.draft = draft = drafts.corrected(call, before, words)
    if (draft.day, draft.party_size) != (before.day, before.party_size):
        state.options = []
    wish = drafts.wish(call, draft)
    if not (wish and draft.name):
        raise _missing("Nobody was added to the waitlist", drafts.missing(draft), call.stage)
    phone = _number(call, callback) if callback else call.caller
    if not phone:
        raise _missing("Nobody was added to the waitlist", ["callback number"], None)
    text_to = call.caller if text_me and texts.can_text(call) else ""
    return waitlist.join(call, wish, draft.name, phone, text_to)


def save_message(call: Call, name: str | None, callback: str | None, body: str | None) -> Message:
    """Add to the call's message, and put it in the inbox once it is complete."""
    state, draft = call.state, call.state.draft or Draft()
    call.void_proposal()
    message = state.message or Message(draft.name, call.caller or None)
    if message.saved_as and (body not in (None, message.body) or not (name or callback or body)):
        message = replace(message, body=None, saved_as=None)
    state.message = message = replace(message, name=name or message.name, body=body or message.body)
    if callback:
        message.callback = None  # if these words are unclear, the old number is not what was meant
        message.callback = _number(call, callback, Stage.MESSAGE)
    parts = {"name": message.name, "callback number": message.callback, "message": message.body}
    if missing := [part for part, value in parts.items() if not value]:
        raise _missing("The message is not saved yet", missing, Stage.MESSAGE)
    if message.saved_as:
        INBOX.update(call.desk.tx, message.saved_as, name=message.name, phone=message.callback)
        return message
    if state.messages_left >= MESSAGES_PER_CALL:
        raise PolicyError("Not saved: no more messages can be left on this call.", OFFER_A_PERSON)
    large = (draft.party_size or 0) > call.desk.house.booking.largest_party
    message.saved_as = inbox.post(
        call.desk,
        "lead" if large else "message",
        name=message.name,
        phone=message.callback,
        body=message.body,
        party_size=draft.party_size,
        day=draft.day,
        booking_id=state.proof.booking_id if state.proof else None,
        call_id=call.id,
    ).id
    state.messages_left += 1
    call.did("left a lead" if large else "left a message")
    return message


def request_human(call: Call) -> bool:
    """Whether to transfer. The hold is let go, so that the person who answers can use the table."""
    call.void_proposal()
    if staffed := person_answers(call.desk.settings, call.desk.now, call.desk):
        # Voicemail would count as connected too, so this never says "answered".
        call.did("transfer attempted")
    return staffed


def person_answers(settings: Settings, now: datetime, desk: Desk | None) -> bool:
    """With no desk, when the book can't even be read, the house file alone decides."""
    if desk and closures.WHOLE_DAY in closures.on(desk.tx, desk.tonight):
        return False
    return bool(settings.host_number) and stand_is_staffed(settings.house, now)


def topics(house: House) -> list[str]:
    return list(dict.fromkeys(["hours", *house.facts]))


def house_fact(house: House, now: datetime, topic: str, desk: Desk | None = None) -> str:
    facts = {name.casefold(): fact for name, fact in house.facts.items()}
    if topic.casefold() == "hours":
        closed = closures.closed_days(desk.tx, desk.tonight) if desk else []
        also = f" Also closed on {'; '.join(map(say_day, closed))}." if closed else ""
        return say_hours(house, now.date()) + also
    if topic.casefold() in facts:
        return facts[topic.casefold()]
    raise PolicyError(
        f"Nothing is known about that. The topics are {say_list(topics(house))}.",
        "Do not guess. Say that you don't know, and offer a person.",
    )


def _number(call: Call, words: str, then: Stage | None = None) -> str:
    try:
        return hear_number(words, call.desk.house.country, call.caller or None)
    except Unclear as unclear:
        raise MisheardError.asking("phone number", unclear.question, then) from None


def _missing(fact: str, parts: list[str], then: Stage | None) -> PolicyError:
    return PolicyError(
        f"{fact}. Still needed: {say_list(parts)}.", f"Ask for the {parts[0]}.", then
    )
