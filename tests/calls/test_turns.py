"""How many times a caller speaks before the common calls are done. The docs' table is this one."""

from pathlib import Path

import pytest

from pennyhost.ledger.bookings import BOOKINGS
from pennyhost.ledger.inbox import INBOX
from tests.restaurant import OKAFOR, book_by_phone, rows

# Each turn is what the model does on hearing the caller once: a gathered answer, or tool calls.
YES = [("confirm_booking", {"revision": 1})]
HOLD = ("hold_table", {"option": 1})
MANAGE = [("manage_booking", {})]
VERIFY = [("verify_reservation", {"confirmation_code": "K7QP4M", "last_name": "Rivera"})]
BOOKED = BOOKINGS, "name = 'Ada Okafor' AND status = 'booked'"
CALLS = {
    "Book, saying everything at once": ([[("start_booking", OKAFOR)], YES], BOOKED),
    "Book, leaving out the name": (
        [
            [("start_booking", OKAFOR | {"name": None})],
            [("find_tables", {"name": "Ada Okafor"}), HOLD],
            YES,
        ],
        BOOKED,
    ),
    "Book, when the time is full": (
        [[("start_booking", OKAFOR | {"party_size": 6, "date": "Sunday"})], [HOLD], YES],
        BOOKED,
    ),
    "Book, correcting the name": (
        [
            [("start_booking", OKAFOR | {"name": "Oak"})],
            [("find_tables", {"name": "Ada Okafor"})],
            [("confirm_booking", {"revision": 2})],
        ],
        BOOKED,
    ),
    "Book, giving no detail until asked": (
        [
            [("start_booking", {})],
            [4],
            ["Friday"],
            ["7 PM"],
            ["Ada Okafor", ("find_tables", {}), HOLD],
            YES,
        ],
        BOOKED,
    ),
    "Change the time": (
        [MANAGE, VERIFY, [("change_reservation", {"time": "6 PM"}), HOLD], YES],
        (BOOKINGS, "code = 'K7QP4M' AND time = '18:00'"),
    ),
    "Cancel": (
        [MANAGE, VERIFY, [("request_cancel", {})], [("confirm_cancel", {"revision": 1})]],
        (BOOKINGS, "code = 'K7QP4M' AND status = 'cancelled'"),
    ),
    "Leave a message": (
        [[("save_message", {})], [("save_message", {"name": "Ada", "body": "I lost a scarf."})]],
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
    for turn in turns:
        assert not rows(line.book, *done)
        for move in turn:
            if isinstance(move, tuple):
                call.use(move[0], **move[1])
            else:
                call.answer(move)
    assert rows(line.book, *done)
    page = Path(__file__).parents[2] / "docs" / "conversation.md"
    assert f"| {name} | {len(turns)} |" in page.read_text()
