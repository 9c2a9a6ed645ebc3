"""How many times a caller speaks before the common calls are done. The docs' table is this one."""

from pathlib import Path

import pytest

from pennyhost.ledger.bookings import BOOKINGS
from pennyhost.ledger.inbox import INBOX
from tests.restaurant import OKAFOR, book_by_phone, rows

# Each turn is what the caller says, and what the model does on hearing it.
HOLD = "The first.", ("hold_table", {"option": 1})
PROOF = {"confirmation_code": "K7QP4M", "last_name": "Rivera"}
VERIFY = "K7QP4M, Rivera.", ("verify_reservation", PROOF)
BOOKED = BOOKINGS, "name = 'Ada Okafor' AND status = 'booked'"
CHANGED = BOOKINGS, "code = 'K7QP4M' AND time = '18:00'"
CANCELLED = BOOKINGS, "code = 'K7QP4M' AND status = 'cancelled'"
NAME = "Ada Okafor.", ("find_tables", {"name": "Ada Okafor"})


def book(**details):
    return "A table, please.", ("start_booking", OKAFOR | details)


def manage(**details):
    return "It's about my booking.", ("manage_booking", details)


def yes(tool="confirm_booking", revision=1):
    return "Yes.", (tool, {"revision": revision})


CALLS = {
    "Book, saying everything at once": ([book(), yes()], BOOKED),
    "Book, leaving out the name": ([book(name=None), NAME, yes()], BOOKED),
    "Book, when the time is full": ([book(party_size=6, date="Sunday"), HOLD, yes()], BOOKED),
    "Book, correcting the name": ([book(name="Oak"), NAME, yes(revision=2)], BOOKED),
    "Book, giving no detail until asked": (
        [
            ("A table, please.", ("start_booking", {})),
            ("Four.", "Four", ("find_tables", {})),
            ("Friday at seven.", ("find_tables", {"date": "Friday", "time": "seven"})),
            NAME,
            yes(),
        ],
        BOOKED,
    ),
    "Change the time": ([manage(wants="change", time="6 PM"), VERIFY, yes()], CHANGED),
    "Change it, giving the code and name at once": ([manage(time="6", **PROOF), yes()], CHANGED),
    "Cancel": ([manage(wants="cancel"), VERIFY, yes("confirm_cancel")], CANCELLED),
    "Cancel, giving the code and name at once": (
        [manage(wants="cancel", **PROOF), yes("confirm_cancel")],
        CANCELLED,
    ),
    "Ask to cancel, with no code": (
        [
            manage(wants="cancel"),
            ("No code. Rivera, Friday.", ("save_message", {"name": "Rivera", "date": "Friday"})),
        ],
        (INBOX, "name = 'Rivera'"),
    ),
    "Leave a message": (
        [
            ("A message, please.", ("save_message", {})),
            ("Ada. I lost a scarf.", ("save_message", {"name": "Ada", "body": "I lost a scarf."})),
        ],
        (INBOX, "kind = 'message'"),
    ),
}


@pytest.mark.parametrize("name", CALLS)
def test_the_call_takes_the_turns_that_the_docs_say(open_line, name):
    line = open_line(PENNY_DEMO_DATA="1")
    for _ in range(2):
        book_by_phone(line, party_size=6, date="Sunday", name="Bell")
    turns, done = CALLS[name]
    call = line.platform.dial()
    for words, *moves in turns:
        assert not rows(line.book, *done)
        call.hear(words)
        for move in moves:
            if isinstance(move, tuple):
                call.use(move[0], **move[1])
            else:
                call.answer(move)
    assert rows(line.book, *done)
    page = Path(__file__).parents[2] / "docs/developers/conversation.md"
    assert f"| {name} | {len(turns)} |" in page.read_text()
