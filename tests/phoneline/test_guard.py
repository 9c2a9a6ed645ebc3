"""A failure never sounds like success."""

import pytest

from handlers import TOOLS
from pennyhost.book import history
from pennyhost.ledger.bookings import HISTORY
from pennyhost.phoneline import guard
from tests.restaurant import OKAFOR, booked, rows


def test_a_crash_midway_is_rolled_back_and_called_unknown(line, monkeypatch, caplog):
    def crash(uow, before, booking, *_):
        raise ValueError(booking.name)

    call = line.platform.dial()
    call.use("start_booking", **OKAFOR)
    before = rows(line.book)
    with monkeypatch.context() as patch:
        patch.setattr(history, "record", crash)
        reply = call.use("confirm_booking", revision=1)
    assert "outcome is unknown" in reply.result and "Do not call this a success" in reply.prompt
    assert reply.actions == [] and rows(line.book) == before
    assert "ValueError" in caplog.text and "Okafor" not in caplog.text + str(reply.body)
    call.resend()
    assert len(booked(line.book)) == len(rows(line.book, HISTORY)) == 1


@pytest.mark.parametrize("request_", [{}, {"call_id": ""}, {"call_id": 7}, {"call_id": "a\x00"}])
def test_a_request_with_no_call_id_does_nothing(book, request_):
    for tool in TOOLS.values():
        reply = guard.answer(book, tool, OKAFOR, request_).to_dict()
        assert reply.keys() == {"response"} and "Nothing was done" in str(reply)
    with book.read() as uow:
        assert uow.tx.rows("SELECT * FROM calls") == []
