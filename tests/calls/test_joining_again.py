"""A caller who is on the waitlist corrects their request."""

from datetime import time

from pennyhost.book.staff import actions
from pennyhost.ledger.waitlist import WAITLIST
from tests.book.caller import Caller, fill, refused
from tests.hostile.evening import SETTINGS
from tests.restaurant import OKAFOR, rows

SIX = OKAFOR | {"party_size": 6}


def join(caller, **said):
    return caller.join(by_text=True, **SIX | said)


def test_a_corrected_request_replaces_the_first(book):
    fill(book, 2, party_size=6)
    caller = Caller(book)
    for at in ("7:30 PM", "7 PM"):
        join(caller, time=at)
    assert [wait.earliest for wait in rows(book, WAITLIST)] == [time(19)]


def test_the_table_held_for_a_party_is_no_reason_for_it_to_wait(open_book):
    book = open_book(**{name: value for name, value in SETTINGS.items() if name != "PENNY_HOUSE"})
    first, _ = fill(book, 2, party_size=6)
    join(caller := Caller(book))
    book.write("stand", lambda uow: actions.cancel(uow, first.id))
    assert [wait.status for wait in rows(book, WAITLIST)] == ["offered"]
    for _ in range(2):
        with refused("FREE_THEN", time=time(19)):
            join(caller, time="7 PM")
