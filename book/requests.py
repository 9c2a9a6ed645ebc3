"""What callers ask for besides a table: notes, lateness, the waitlist, messages and a person."""

from dataclasses import replace
from datetime import datetime

from book import drafts, entries, inbox, proof, texts, waitlist
from book.calls import Call, Draft, Message, waits_until
from book.desk import Desk
from book.drafts import Words
from book.notes import with_note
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

MESSAGES_PER_CALL = 5


def add_note(call: Call, note: str) -> bool:
    """Note a request, and say whether it is on a booking yet.

    Until it is, it follows the call to a booking, the waitlist, a message or the staff's inbox.
    """
    state = call.state
    if state.draft and not state.draft.changes:
        # A party that is waiting may yet book another time instead, so it is kept for that too.
        waitlist.add_note(call, note)
        state.notes = with_note(state.notes, note)
        return False
    booking = proof.still_open(call, proof.upcoming(call, proof.in_hand(call)))
    if (notes := with_note(booking.notes, note)) != booking.notes:
        entries.amend(call.desk, booking, "noted", note, notes=notes)
    call.did("added a note")
    return True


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
    until = waits_until(desk, proof.still_open(call, booking))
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
    return waitlist.join(call, wish, draft.name, phone, text_to, state.notes)


def save_message(call: Call, name: str | None, callback: str | None, body: str | None) -> Message:
    """Add to the call's message, and put it in the inbox once it is complete.

    Further words join the message, so that one correction of the number mends it all. Only words
    under another name make a second one.
    """
    state = call.state
    call.void_proposal()
    message = state.message or Message(call.about["name"] or None, call.caller or None)
    if message.saved_as and not (name or callback or body):
        raise _missing("Nothing more is saved yet", ["message"], Stage.MESSAGE)
    if f"\n\n{body}\n\n" in f"\n\n{message.body}\n\n":
        body = None
    if message.saved_as and body and name not in (None, message.name):
        message = replace(message, body=None, saved_as=None)
    if body and state.messages_left >= MESSAGES_PER_CALL:
        raise PolicyError("Not saved: no more messages can be left on this call.", OFFER_A_PERSON)
    if body and message.body and message.body not in body:
        body = f"{message.body}\n\n{body}"
    state.messages_left += bool(body)
    state.message = message = replace(message, name=name or message.name, body=body or message.body)
    if callback:
        message.callback = None  # if these words are unclear, the old number is not what was meant
        message.callback = _number(call, callback, Stage.MESSAGE)
    parts = {"name": message.name, "callback number": message.callback, "message": message.body}
    if missing := [part for part, value in parts.items() if not value]:
        raise _missing("The message is not saved yet", missing, Stage.MESSAGE)
    _post(call, message)
    return message


def _post(call: Call, message: Message) -> None:
    desk, state = call.desk, call.state
    if state.notes:
        message.body, state.notes = f"{message.body}\n\nThey also asked: {state.notes}", ""
        call.did("added a note")
    words = {"name": message.name, "phone": message.callback, "body": message.body}
    if not (item := INBOX.get(desk.tx, message.saved_as) if message.saved_as else None):
        large = (call.about["party_size"] or 0) > desk.house.booking.largest_party
        message.saved_as = inbox.post(desk, "lead" if large else "message", **call.about | words).id
        call.did("left a lead" if large else "left a message")
    elif (item.name, item.phone, item.body) != tuple(words.values()):
        # Staff may have acted on it as it was, so it comes back to them.
        INBOX.update(desk.tx, item.id, done_at=None, **words)
        texts.alert_staff(desk, INBOX.get(desk.tx, item.id) or item)


def request_human(call: Call) -> bool:
    """Whether to transfer. The hold is let go, so that the person who answers can use the table."""
    call.void_proposal()
    if staffed := person_answers(call.desk.settings, call.desk.now, call.desk):
        # Penny is never told that someone answered, so this does not say so.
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
        raise MisheardError.asking("phone number", unclear.question, then, digits=True) from None


def _missing(fact: str, parts: list[str], then: Stage | None) -> PolicyError:
    fact, digits = f"{fact}. Still needed: {say_list(parts)}.", parts[0] == "callback number"
    return PolicyError(fact, f"Ask for the {parts[0]}.", then, digits=digits)
