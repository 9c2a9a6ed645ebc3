"""Staff put a party on the waitlist."""

import pytest

from pennyhost.book.staff import actions
from pennyhost.ledger.waitlist import WAITLIST
from tests.restaurant import rows
from tests.stand.visits import TONIGHT, add, do, form_in, words

PARTY = {"name": "Pilar Soto", "party_size": 6, "phone": "212 555 0190", "notes": "A cake"}
PARTY |= {"day": TONIGHT, "time": "19:00", "latest": "19:30", "token": "a1"}


@pytest.fixture
def full(line):
    """Both tables for six are taken. Gives one of the parties."""
    add(line.book, "Cy Diaz", 6, "19:00")
    return add(line.book, "Bo Chen", 6, "19:00")


def waits(line):
    return rows(line.book, WAITLIST, "status <> 'done'")


def test_a_party_with_no_table_waits_until_staff_are_shown_one(line, screen, full):
    refused = screen.submit("/stand/new", **PARTY)
    assert "Add to the waitlist instead" in words(refused)
    assert form_in(screen.submit("/stand/waitlist/instead", **PARTY))["name"] == "Pilar Soto"
    for _ in range(2):
        assert screen.submit("/stand/waitlist/new", **PARTY).status_code == 303
    [wait] = waits(line)
    assert (wait.phone, wait.text_to, wait.notes) == ("+12125550190", "", "A cake")
    night = words(screen.get("/stand"))
    assert "Waitlist: Pilar Soto, party of 6, 7:00 PM to 7:30 PM, (212) 555-0190, A cake" in night
    assert "A table is free" not in night
    do(line.book, actions.cancel, full.id)
    assert "free for the waitlist: Pilar Soto (6, 7:00 PM)" in words(screen.get("/stand"))


def test_a_party_at_the_door_is_seated_from_the_list_and_undo_puts_it_back(line, screen, full):
    screen.submit("/stand/waitlist/new", **PARTY | {"name": "Pilar", "phone": ""})
    [wait] = waits(line)
    form = form_in(screen.get(f"/stand/waitlist/{wait.id}/walk-in"))
    screen.submit("/stand/walk-in", **form | {"party_size": 6})
    seated = rows(line.book)[-1]
    assert (seated.name, seated.status, seated.notes) == ("Pilar", "seated", "A cake")
    assert not waits(line)
    assert "booked already" in words(screen.submit("/stand/waitlist/new", **PARTY))
    do(line.book, actions.undo, seated.id, seated.version)
    assert [again.id for again in waits(line)] == [wait.id]


def test_a_wait_that_could_come_to_nothing_is_refused_with_its_cause(line, screen, full):
    screen.submit("/stand/waitlist/new", **PARTY)
    for changes, why in [
        ({"name": "pilar soto"}, "waitlist already"),
        ({"latest": "20:30"}, "A table is free at 8:30 PM"),
        ({"latest": "18:00"}, "before the earliest"),
        ({"time": "11:00", "latest": "12:00"}, "No seating"),
        ({"day": "2027-03-08"}, "No seating"),
        ({"party_size": 30}, "that size"),
        ({"phone": "555"}, "one whole phone number"),
        ({"name": " "}, "Give a name"),
    ]:
        sent = PARTY | {"name": "Eva Mora", "token": "b2"} | changes
        reply = screen.submit("/stand/waitlist/new", **sent)
        assert reply.status_code == 422 and why in words(reply) and "A cake" in reply.text
    assert len(waits(line)) == 1
