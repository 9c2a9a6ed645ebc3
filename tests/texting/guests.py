import re
from dataclasses import replace
from string import Formatter

from pennyhost.book.staff import actions
from pennyhost.book.terms import Terms
from pennyhost.ledger.bookings import with_code
from pennyhost.ledger.inbox import INBOX
from pennyhost.ledger.outbox import OUTBOX
from tests.restaurant import CALLER, OKAFOR, book_by_phone, ring_and_verify, rows
from tests.test_catalogue import MESSAGES


def _pattern(words):
    pattern = ""
    for plain, name, _, _ in Formatter().parse(words):
        value = f"(?P={name})" if f"<{name}>" in pattern else f"(?P<{name}>.+?)"
        pattern += re.escape(plain) + (value if name else "")
    return pattern


PATTERNS = {
    message: _pattern(words)
    for message, words in MESSAGES.items()
    if message.startswith("text.") and message not in ("text.from_house", "text.in_area")
}


def book_with_text(line, caller=CALLER, **details):
    call, code = book_by_phone(line, caller, **details)
    call.use("send_confirmation_text")
    return code


def cancel(line, code):
    call = ring_and_verify(line, code)
    call.use("confirm_cancel", revision=call.use("request_cancel").event["revision"])


def move(line, code, **details):
    call = ring_and_verify(line, code)
    call.use("change_reservation", **details)
    call.use("confirm_booking", revision=call.use("hold_table", option=1).event["revision"])


def text(line, body, sender=CALLER, message_id=None):
    return line.platform.text("/texts", sender, body, message_id)


def statuses(line):
    return [row.status for row in rows(line.book, OUTBOX)]


def inbox(line, kind="text_failed"):
    return rows(line.book, INBOX, f"kind = '{kind}' AND done_at IS NULL")


def staff_edit(line, code, phone=None, overrides=(), **terms):
    def edit(uow):
        old = with_code(uow.tx, code)
        details = {"phone": phone or old.phone, "notes": old.notes, "overrides": overrides}
        return actions.edit(uow, old.id, old.version, replace(Terms.of(old), **terms), **details)

    return line.book.write("stand", edit)


def join(line, caller, **details):
    call = line.platform.dial(caller)
    call.use("start_booking", **OKAFOR | {"party_size": 6, "name": "Bo Lee"})
    call.use("join_waitlist", text_me=True, **details)


def read(body):
    """The message that a text to a guest begins with, and its values."""
    words = body.split(": ", 1)[1]
    for message, pattern in PATTERNS.items():
        if found := re.match(pattern, words):
            return message.removeprefix("text."), found.groupdict()
    raise LookupError(body)


def said(body):
    return read(body)[0]


def offer_to(fake, number):
    return read(fake.to(number)[-1])[1]["code"]


def messages(fake, number=CALLER):
    return [said(body) for body in fake.to(number)]
