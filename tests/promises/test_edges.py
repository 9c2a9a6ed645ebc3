"""Rules that another check usually hides, each tested where it alone keeps the promise."""

import pytest

from pennyhost.book.call import requests
from pennyhost.book.staff import actions
from pennyhost.ledger.outbox import OUTBOX
from pennyhost.ledger.transaction import BusyError, LedgerError
from tests.book.caller import Caller, refused
from tests.fake_signalwire import FakeSignalWire
from tests.restaurant import (
    CALLER,
    HOST_NUMBER,
    OKAFOR,
    book_by_phone,
    booked,
    ring_and_verify,
    rows,
)
from tests.texting.guests import cancel, text

STRANGER = "+15555550166"
UP_TO_FOUR = ("largest_party = 6", "largest_party = 4")


@pytest.fixture
def texting(open_line, cleanup):
    return open_line(**cleanup.enter_context(FakeSignalWire()).settings)


def texted(line):
    return [(row.kind, row.number) for row in rows(line.book, OUTBOX)]


@pytest.mark.sqlite_only
def test_nobody_else_writes_between_the_check_and_the_booking(open_book):
    book, rival = open_book(), open_book()

    def rival_tries(uow):
        return rival.ledger.writer.submit(lambda tx: None, patience=0).exception()

    assert isinstance(book.write("test", rival_tries), BusyError)
    assert rival_tries(None) is None


def test_a_step_does_not_offer_another_steps_tools(line):
    call = line.platform.dial()
    assert "confirm_booking" not in call.tools
    call.use("start_booking", **OKAFOR)
    assert {"confirm_booking", "confirm_cancel", "start_booking"} & {*call.tools} == {
        "confirm_booking"
    }


def test_a_repeated_cancel_text_leaves_a_booking_that_staff_put_back(texting):
    _, code = book_by_phone(texting, CALLER)
    assert "Cancelled" in text(texting, f"CANCEL {code}", message_id="m1")
    [cancelled] = rows(texting.book)
    texting.book.write("stand", lambda uow: actions.undo(uow, cancelled.id, cancelled.version))
    text(texting, f"CANCEL {code}", message_id="m1")
    assert [booking.code for booking in booked(texting.book)] == [code]


@pytest.mark.parametrize("tool", ["request_cancel", "change_reservation", "add_note"])
def test_the_bookings_own_caller_id_opens_nothing(line, tool):
    book_by_phone(line, CALLER)
    before = rows(line.book)
    reply = line.platform.dial(CALLER).force(tool, time="8 PM", note="A candle.")
    assert reply.result == "Nothing was done: no reservation is verified on this call."
    assert rows(line.book) == before


def test_one_guest_over_the_limit_is_offered_a_person_though_a_table_would_fit(
    open_line, house_file
):
    line = open_line(**house_file(UP_TO_FOUR))
    reply = line.platform.dial().use("start_booking", **OKAFOR | {"party_size": 5})
    assert "request_human" in reply.prompt and rows(line.book) == []
    book_by_phone(line, party_size=4)


def test_a_limit_lowered_during_the_read_back_stops_the_booking(open_book, house_file):
    caller = Caller(open_book())
    revision = caller.find_and_hold(party_size=5)
    caller.book = open_book(**house_file(UP_TO_FOUR))
    with refused("PARTY_TOO_LARGE"):
        caller.confirm(revision)
    assert rows(caller.book) == []


def test_a_caller_hears_that_penny_is_an_ai_before_the_model_speaks(line):
    assert ["I'm Penny, an AI host." in words for words in line.platform.dial().heard] == [True]


@pytest.mark.parametrize(("minutes", "rung"), [(-15, [HOST_NUMBER]), (-16, [])])
def test_with_the_book_down_the_stand_is_still_rung_only_in_its_hours(
    line, clock, monkeypatch, minutes, rung
):
    def disk_full(call):
        raise LedgerError("The disk is full.")

    monkeypatch.setattr(requests, "request_human", disk_full)
    clock.advance(minutes=minutes)
    call = line.platform.dial()
    call.use("request_human")
    assert call.transfers == rung


def test_a_text_goes_to_the_number_that_called_whatever_the_model_passes(texting):
    _, code = book_by_phone(texting, STRANGER)
    call = ring_and_verify(texting, code, caller=CALLER)
    call.force("send_confirmation_text", to=STRANGER, number=STRANGER, callback=STRANGER)
    assert texted(texting) == [("confirmation", CALLER)]


def test_a_number_that_was_only_spoken_is_never_texted(texting):
    call, code = book_by_phone(texting, None)
    call.use("save_contact", number=STRANGER)
    assert booked(texting.book)[0].phone == STRANGER
    call.force("send_confirmation_text")
    cancel(texting, code)
    assert texted(texting) == []


def test_a_waitlist_offer_goes_to_the_caller_and_not_the_callback_number(texting):
    code, _ = (book_by_phone(texting, party_size=6)[1] for _ in range(2))
    call = texting.platform.dial(CALLER)
    call.use("start_booking", **OKAFOR | {"party_size": 6, "name": "Bo Lee"})
    call.use("join_waitlist", callback=STRANGER, text_me=True)
    cancel(texting, code)
    assert texted(texting) == [("offer", CALLER)]
