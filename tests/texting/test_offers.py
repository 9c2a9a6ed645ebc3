import re

import pytest

from book import entries, housekeeping, waitlist
from ledger.waitlist import WAITLIST
from tests.restaurant import OKAFOR, book_by_phone, booked, rows
from tests.texting.guests import cancel, text

FIRST, SECOND = "+15555550111", "+15555550112"


@pytest.fixture
def taken(line):
    """Fill both tables for six, put two parties on the list, and give one booking's code."""
    codes = [book_by_phone(line, party_size=6)[1] for _ in range(2)]
    for caller in (FIRST, SECOND):
        call = line.platform.dial(caller)
        call.use("start_booking", **OKAFOR | {"party_size": 6, "name": "Bo Lee"})
        call.use("join_waitlist", text_me=True)
    return codes[0]


def waits(line):
    return [wait.status for wait in rows(line.book, WAITLIST)]


def holds(line):
    return [hold.phone for hold in rows(line.book, where="status = 'held'")]


def offer_to(fake, number):
    [body] = fake.to(number)
    return re.search(r"YES (\w{6})", body)[1]


def test_room_is_held_offered_and_booked_once(line, fake, send, taken):
    cancel(line, taken)
    assert (waits(line), holds(line)) == (["offered", "waiting"], [FIRST])
    send()
    code = offer_to(fake, FIRST)
    call = line.platform.dial(FIRST)
    call.use("manage_booking")
    assert not call.use("verify_reservation", confirmation_code=code, last_name="Lee").event
    assert "Nothing was done" in text(line, f"YES {code}", SECOND)
    assert code in text(line, "yes", FIRST)
    reply = text(line, code, FIRST)
    assert text(line, f"yes {code}", FIRST) == reply
    [booking] = [b for b in booked(line.book) if b.phone == FIRST]
    assert booking.code in reply and (waits(line), holds(line)) == (["done", "waiting"], [])


def test_a_lapsed_offer_passes_on_and_is_not_repeated(line, fake, send, clock, taken):
    cancel(line, taken)
    for expected in ([SECOND], []):
        send()
        clock.advance(minutes=15)
        housekeeping.sweep(line.book)
        assert holds(line) == expected
    send()
    assert "Booked" in text(line, f"YES {offer_to(fake, SECOND)}", SECOND)
    assert "Sorry" in text(line, f"YES {offer_to(fake, FIRST)}", FIRST)


@pytest.mark.parametrize("why", ["opted out", "night", "late", "undelivered", 429, 422, "drop"])
def test_no_table_is_held_for_a_party_not_told(line, fake, send, clock, taken, why):
    if why == "opted out":
        text(line, "STOP", FIRST)
    clock.advance(hours=6 if why == "night" else 0)
    cancel(line, taken)
    clock.advance(seconds=30 if why == "late" else 0)
    if why in (429, 422, "drop"):
        fake.fail(why)
    send()
    if why == "undelivered":
        fake.report(fake.texts[0], why)
    housekeeping.sweep(line.book)
    assert (waits(line), holds(line)) == (["room", "waiting"], [])


@pytest.mark.parametrize("who", ["guest", "staff"])
def test_a_closed_offer_passes_on(line, fake, send, taken, who):
    cancel(line, taken)
    send()
    if who == "guest":
        text(line, f"no {offer_to(fake, FIRST)}", FIRST)
    else:
        line.book.write("test", lambda desk: waitlist.close(desk, 1))
    assert "Sorry" in text(line, f"YES {offer_to(fake, FIRST)}", FIRST)
    assert (waits(line), holds(line)) == (["done", "offered"], [SECOND])


def test_a_number_at_its_cap_is_left_to_staff(line, taken):
    for day in ("Thursday", "Saturday", "Sunday", "Tuesday"):
        book_by_phone(line, FIRST, date=day)
    booking = booked(line.book)[0]
    line.book.write("test", lambda desk: entries.cancel(desk, booking))
    assert (waits(line), holds(line)) == (["room", "waiting"], [])
