"""A caller's message for the staff. With no proof, it is also how they ask about a booking."""

from dataclasses import replace

from pennyhost.book import inbox
from pennyhost.book.call import errands, wishes
from pennyhost.book.call.state import Call, Message, Purpose
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.book.texts import outgoing
from pennyhost.ledger.inbox import INBOX
from pennyhost.speech.errands import denies, hear_errand
from pennyhost.speech.names import hear_name

MESSAGES_PER_CALL = 5
CHECK = "They would like their booking confirmed."
RING_BACK = "(They were told that you would let them know.)"
LEAD = "They would like to arrange this table."


def save(
    call: Call, name: str | None, callback: str | None, body: str | None, day: str | None = None
) -> Message:
    """Add to the call's message, and give it to the staff once it is complete."""
    call.let_go()
    message = call.state.message = _added_to(call, name, callback, body, day)
    kind = _request(call, message)
    if kind == "check":
        message.body = message.body or CHECK
    if missing := _missing(call, message, kind):
        raise PolicyError(Reason.MESSAGE_INCOMPLETE, details=missing)
    notes, call.state.notes = call.state.notes, ""
    if notes.casefold() not in (message.body or "").casefold():
        message.body = f"{message.body or ''}\n\nThey also asked: {notes}".strip()
    if kind:
        _pass_on(call, message, kind)
    else:
        _post(call, message)
    return message


def _added_to(
    call: Call, name: str | None, callback: str | None, body: str | None, day: str | None
) -> Message:
    """Further words join the message, so that one correction of the number mends it all.

    Only words under another name or day make a second one.
    """
    state, purpose = call.state, call.state.purpose or Purpose()
    message = state.message or Message(call.about["name"] or purpose.last_name, call.number or None)
    if message.is_saved and not (name or callback or body or day or message.mark == call.mark):
        raise PolicyError(Reason.MESSAGE_INCOMPLETE, details=["message"])
    day = day or (None if message.day or message.body else purpose.day)
    on = wishes.day_if_clear(call, day)
    if day and not on:  # staff can make out what code could not
        body = f"{body or ''} (The day: {day})".strip()
    if body and f"\n\n{body}\n\n" not in f"\n\n{message.body}\n\n":
        another = name not in (None, message.name) or on not in (None, message.day or on)
        if message.is_saved and another:
            message, state.purpose = Message(message.name, message.callback), None
        if state.messages_left >= MESSAGES_PER_CALL:
            raise PolicyError(Reason.TOO_MANY_MESSAGES)
        state.messages_left += 1
        earlier = message.body and message.body not in body
        message = replace(message, body=f"{message.body}\n\n{body}" if earlier else body)
    # If the words for a number are unclear, the old number is not what was meant.
    number = wishes.number(call, callback) if callback else message.callback
    name, on = name or message.name, on or message.day
    return replace(message, name=name, callback=number, day=on, mark=call.mark)


def _missing(call: Call, message: Message, kind: str | None) -> list[str]:
    """Staff can carry out a request with no number to ring, and most need no words."""
    details = call.state.purpose and any(call.state.purpose.said)
    plain = kind in ("cancel", "late", "leave_waitlist") or (kind == "change" and details)
    parts = {
        "name": message.name,
        "callback": message.callback or not (kind in (None, "message", "check") or call.doubts),
        "message": message.body or plain or _is_lead(call),
    }
    return [part for part, value in parts.items() if not value]


def _pass_on(call: Call, message: Message, kind: str) -> None:
    phone, words = message.callback or "", message.body or ""
    words = f"{words} {RING_BACK}".strip() if kind in ("change", "check") else words
    now, was = ("message" if each == "check" else each for each in (kind, message.kind))
    name = hear_name(message.name or "", call.language)
    errands.pass_on(call, now, name, message.day, phone=phone, words=words, instead_of=was)
    message.kind = kind


def _request(call: Call, message: Message) -> str | None:
    """What the message asks of a booking that the caller has not proved, if it is about one."""
    purpose = call.state.purpose
    if call.opens(call.state.proof) or call.task.kind or message.saved_as:
        return None
    # One tap carries a request out, so one in any doubt goes as a plain message beside the booking.
    stated, heard = errands.wanted(call), call.finds(hear_errand, message.body or "")
    errands_named = {stated, heard} - {None, "check"}
    about_one = purpose or message.day or message.kind or heard == "leave_waitlist"
    if about_one and len(errands_named) == 1 and not call.shows(denies, message.body or ""):
        return errands_named.pop()
    if not errands_named and "check" in (stated, heard) and about_one:
        return "check"
    return "message" if message.day or message.kind or (errands_named and purpose) else None


def _is_lead(call: Call) -> bool:
    return bool((call.about["party_size"] or 0) > call.uow.house.booking.largest_party)


def _post(call: Call, message: Message) -> None:
    uow, lead = call.uow, _is_lead(call)
    words = {"name": message.name, "phone": message.callback, "body": message.body or LEAD}
    if not (item := INBOX.get(uow.tx, message.saved_as) if message.saved_as else None):
        about = call.about | words | ({"day": message.day} if message.day else {})
        message.saved_as = inbox.post(uow, "lead" if lead else "message", **about).id
        call.did("left a lead" if lead else "left a message")
    elif (item.name, item.phone, item.body) != tuple(words.values()):
        # Staff may have acted on it as it was, so it comes back to them.
        INBOX.update(uow.tx, item.id, done_at=None, language=call.language, **words)
        outgoing.alert_staff(uow, INBOX.get(uow.tx, item.id) or item)
