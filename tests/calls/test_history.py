"""Nothing on a call may grow with the book's history."""

import re
import threading

import pytest

from pennyhost.book.upkeep import housekeeping
from pennyhost.ledger.engines.sqlite import SqliteTransaction
from tests.fake_signalwire import FakeSignalWire
from tests.restaurant import OKAFOR, book_by_phone, ring_and_verify

# These hold only what is live, so reading one whole costs the same in any year.
SMALL = "holds_by_expiry|open_calls|open_waitlist|unsent_by_time|import_batches|CONSTANT ROW"
SMALL += "|text_limit_warning|questions|upkeep|pulse"


@pytest.mark.sqlite_only
def test_no_statement_of_a_call_reads_a_whole_table(open_line, cleanup, monkeypatch):
    line, statements = open_line(**cleanup.enter_context(FakeSignalWire()).settings), {}
    for real in (SqliteTransaction.rows, SqliteTransaction.run):

        def spy(tx, sql, /, real=real, **values):
            if threading.current_thread().name == "ledger":  # chores read on threads of their own
                statements[sql] = values
            return real(tx, sql, **values)

        monkeypatch.setattr(SqliteTransaction, real.__name__, spy)
    for _ in range(2):
        call, code = book_by_phone(line, party_size=6)
    for tool in ("send_confirmation_text", "text_my_code", "request_human"):
        call.force(tool)
    waiting = line.platform.dial()
    waiting.use("start_booking", **OKAFOR | {"party_size": 6})
    waiting.use("join_waitlist", text_me=True)
    waiting.use("save_message", name="Bell", body="Hello")
    call = ring_and_verify(line, code)
    call.use("change_reservation", time="5 PM")
    call.use("confirm_booking", revision=call.use("hold_table", option=1).event["revision"])
    call.hang_up("Moved.")
    housekeeping.sweep(line.book)
    monkeypatch.undo()

    assert len(statements) > 30
    with line.book.read() as uow:
        for sql, values in list(statements.items()):
            for *_, step in uow.tx.rows(f"EXPLAIN QUERY PLAN {sql}", **values):
                assert not step.startswith("SCAN") or re.search(SMALL, step), (sql, step)
