"""Calls in which the caller has a voice, so that each request carries a transcript."""

from dataclasses import replace

from pennyhost.rehearsal.unknowns import LIKELY
from tests.restaurant import CALLER, OKAFOR, book_by_phone, rows

KINDS = ("booking", "change", "cancellation")
LAGGING = replace(LIKELY, transcript_lags=True)
NO_WAIT = replace(LIKELY, waits_when_told=False)


def read_back(line, kind, unknowns=LIKELY, words="That's what I'd like."):
    """A call that has just had revision 1 read back after these words, and the tool to confirm."""
    code = None if kind == "booking" else book_by_phone(line)[1]
    call = line.platform.dial(CALLER, unknowns=unknowns)
    if code:
        call.hear("It's about my reservation.")
        call.use("manage_booking")
        call.hear(f"{code}, Okafor.")
        call.use("verify_reservation", confirmation_code=code, last_name="Okafor")
    call.hear(words)
    if kind == "booking":
        call.use("start_booking", **OKAFOR)
    elif kind == "change":
        call.use("change_reservation", time="6 PM")
    else:
        call.use("request_cancel")
    return call, "confirm_cancel" if kind == "cancellation" else "confirm_booking"


def state(line):
    return [(b.status, b.day, b.time) for b in rows(line.book, where="status <> 'held'")]
