from ledger.inbox import INBOX
from ledger.outbox import OUTBOX
from tests.restaurant import CALLER, book_by_phone, ring_and_verify, rows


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
