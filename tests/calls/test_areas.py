"""Where a caller would like to sit, and what the house must tell them first."""

from datetime import time

import pytest

from pennyhost.book import bulletins
from pennyhost.ledger import closures
from tests.calls.bistro import BISTRO, Guest, typed_in
from tests.restaurant import FRIDAY, NOW, booked

FOUR = {"party_size": 4, "date": "Friday", "time": "7 PM"}


@pytest.fixture
def line(open_line):
    return open_line(**BISTRO)


def test_an_area_is_read_back_and_kept_through_a_change(line):
    guest = Guest(line)
    assert "patio" in guest.asks(**FOUR, area="outside if you can")
    assert guest.reply.event["area"] == "patio"
    guest.says("Yes, on the terrace.", "confirm_booking", revision=1)
    assert guest.reply.event["area"] == "patio"
    assert "patio" in guest.says("Make it six.", "manage_booking", wants="change", time="6 PM")
    guest.agrees()
    assert [(b.time, b.tables) for b in booked(line.book)] == [(time(18), ("P1",))]


def test_a_yes_that_names_another_area_is_no_yes(line):
    guest = Guest(line)
    guest.asks(**FOUR)
    guest.says("Yes, on the patio.", "confirm_booking", revision=1)
    assert not booked(line.book)


def test_the_patio_is_offered_when_only_it_has_room_and_never_given_unasked(line):
    for name in ("Bell", "Cole"):
        typed_in(line, name, "")
    guest = Guest(line)
    assert "I do have patio seating" in guest.asks(**FOUR)
    assert guest.reply.event["type"] == "options_offered"
    guest.says("The patio's fine.", "find_tables", area="the patio's fine")
    guest.agrees()
    assert booked(line.book)[-1].tables == ("P1",)


def test_a_closed_patio_is_said_to_be_and_inside_is_offered(line):
    line.book.write("stand", lambda uow: closures.add(uow.tx, FRIDAY, closures.of_area("patio")))
    guest = Guest(line)
    guest.says("Is the patio open Friday?", "house_info", topic="patio", date="Friday")
    assert "patio seating is closed" in guest.reply.result
    said = guest.asks(**FOUR, area="patio")
    assert "patio seating is closed" in said and "inside" in said and "waitlist" not in said
    assert "patio" not in guest.says("Anywhere, then.", "find_tables", area="anywhere")


@pytest.mark.parametrize(("words", "area"), [("by the window", ""), ("not the bar", "inside")])
def test_a_place_that_is_no_area_is_a_request(line, words, area):
    guest = Guest(line)
    assert f"your request: {words}" in guest.asks(**FOUR, area=words)
    guest.agrees()
    assert [(b.area, b.notes) for b in booked(line.book)] == [(area, words)]


def test_a_notice_comes_before_the_question_and_a_change_reads_its_new_one(line):
    guest = Guest(line)
    said = guest.asks(**FOUR | {"date": "March 14"})
    assert said.endswith("set menu at 95 dollars. Shall I book it?")
    guest.agrees()
    assert "take a card" in guest.says("We're seven.", "manage_booking", party_size="seven")
    assert "set menu" not in guest.says("No, cancel it.", "keep_reservation") + guest.then(
        "request_cancel"
    )


def test_a_notice_that_came_after_the_read_back_is_read_before_anything_is_booked(line):
    guest = Guest(line)
    guest.asks(**FOUR | {"date": "tonight"})
    line.book.write(
        "stand", lambda uow: bulletins.set_notice(uow, uow.tonight, "Cash only tonight.")
    )
    assert "Cash only tonight. Shall I" in guest.agrees()
    assert not guest.call.force("confirm_booking", revision=2).events
    guest.says("That's fine.", "confirm_booking", revision=2)
    assert len(booked(line.book)) == 1


def test_a_guest_whose_area_has_closed_is_not_told_that_their_table_waits(line):
    code = typed_in(line, day=NOW.date(), area="patio").code
    line.book.write(
        "stand", lambda uow: closures.add(uow.tx, uow.tonight, closures.of_area("patio"))
    )
    guest, proof = Guest(line), {"confirmation_code": code, "last_name": "Lopez"}
    assert "now closed" in guest.says("Am I on?", "manage_booking", wants="check", **proof)
    said = guest.says("I'll be late.", "running_late")
    assert "now closed" in said and "will wait" not in said
