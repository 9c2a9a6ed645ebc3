import re
from datetime import time, timedelta

import pytest

from pennyhost.book import entries, inbox
from pennyhost.book.staff import actions, closing
from pennyhost.ledger.inbox import INBOX
from pennyhost.ledger.waitlist import WAITLIST, Wait
from tests.restaurant import CALLER, FRIDAY, booked, rows
from tests.stand.visits import TONIGHT, add, do, edit, form_in, words


def names(reply):
    return re.findall("<p><b>(.*?)</b>", reply.text)


def wait_for(book, day=FRIDAY):
    wait = Wait(day, time(19), time(19), 6, "Chloe Park", CALLER, "", "call", 0, notes="Coeliac")
    return do(book, lambda uow: WAITLIST.add(uow.tx, wait))


@pytest.mark.both_engines
def test_the_inbox_and_its_count(line, screen):
    item = do(line.book, inbox.post, "new_kind", name="Ben", phone=CALLER, body="Hello")
    wait = wait_for(line.book)
    reply = screen.get("/stand/inbox")
    assert f'href="tel:{CALLER}"' in reply.text
    for expected in ("Inbox 2", "Ben New kind Hello", "Chloe Park Waitlist Coeliac"):
        assert expected in words(reply)
    both = (f"/stand/inbox/{item.id}", f"/stand/waitlist/{wait.id}")
    for at in both:
        screen.submit(f"{at}/done")
    assert screen.get("/stand/unread").text == ""
    assert sorted(names(screen.get("/stand/inbox?done=1"))) == ["Ben", "Chloe Park"]
    for at in both:
        screen.submit(f"{at}/reopen")
    assert screen.get("/stand/unread").text == "2"


def test_what_is_due_soonest_is_first_and_nothing_is_out_of_reach(line, screen):
    add(line.book, "Friday", day=FRIDAY), add(line.book, "Eight", at="20:00")
    add(line.book, "Five", at="17:00")
    do(line.book, inbox.post, "message", name="José O'Brien", phone=CALLER, body="A green scarf")
    do(line.book, lambda uow: [inbox.post(uow, "message", name="Junk") for _ in range(60)])
    do(line.book, closing.close, FRIDAY), do(line.book, closing.close, TONIGHT)
    do(line.book, inbox.post, "false_claim", name="Misled")
    first, second = (names(screen.get(f"/stand/inbox?page={page}")) for page in (1, 2))
    assert first[:5] == ["Misled", "Five", "Eight", "José O&#39;Brien", "Junk"]
    assert (len(first + second), second[-1]) == (65, "Friday")
    assert names(screen.get("/stand/inbox?page=9")) == second
    for page in ("inbox", "search"):
        for asked in ("jose", "brien", "SCARF", "0101"):
            assert names(screen.get(f"/stand/{page}?q={asked}")) == ["José O&#39;Brien"]


@pytest.mark.both_engines
def test_a_duplicate_warning_lasts_as_long_as_there_are_two(line, screen):
    first, second = add(line.book, phone=CALLER), add(line.book, at="17:00", phone=CALLER)
    [item] = rows(line.book, INBOX)
    assert f"Booking {first.code} at 7:30 PM" in words(screen.get("/stand/inbox"))
    gone = do(line.book, actions.cancel, first.id)
    assert screen.get("/stand/unread").text == ""
    assert screen.submit(f"/stand/inbox/{item.id}/reopen").status_code == 409
    do(line.book, actions.undo, gone.id, gone.version)
    assert screen.get("/stand/unread").text == "1"
    edit(line.book, second, phone="212 555 0199")
    assert "Nothing needs you" in screen.get("/stand/inbox").text


def test_a_table_freed_by_a_guest_ends_the_warning_of_a_party_that_had_none(line, screen):
    first, _ = add(line.book, "Ada", 6), add(line.book, "Ben", 6)
    add(line.book, "Chloe", 6, overrides=["No table"])
    assert screen.get("/stand/unread").text == "1"
    line.book.write("text 1", lambda uow: entries.cancel(uow, first))
    assert screen.get("/stand/unread").text == ""


def test_what_is_about_a_time_that_has_passed_leaves(line, screen, clock):
    wait_for(line.book, TONIGHT)
    do(line.book, inbox.post, "lost_block", day=TONIGHT)
    clock.advance(hours=6)
    assert screen.get("/stand/unread").text == "1"
    clock.advance(hours=6)
    assert screen.get("/stand/unread").text == ""


def test_a_lead_shows_what_was_asked_for_beside_the_guests_own_table(line, screen):
    own = add(line.book, day=FRIDAY)
    asked = {"party_size": 14, "day": FRIDAY + timedelta(7), "time": time(19)}
    do(line.book, inbox.post, "lead", name="Ada", booking_id=own.id, **asked)
    shown = words(screen.get("/stand/inbox"))
    assert "Party of 14 · Fri, Mar 12 · 7:00 PM · Booked: party of 4, Fri, Mar 5, 7:30 PM" in shown


def test_booking_a_waiting_party_on_any_terms_takes_it_off_the_list_once(line, screen):
    at = f"/stand/waitlist/{wait_for(line.book).id}/book"
    changed = {"name": "C. P.", "phone": "", "party_size": 2, "day": str(TONIGHT), "time": "18:00"}
    mine, colleagues = (form_in(screen.get(at)) | changed for _ in range(2))
    assert screen.submit("/stand/new", **mine).status_code == 303
    assert "has been booked already" in screen.submit("/stand/new", **colleagues).text
    assert [booking.notes for booking in booked(line.book)] == ["Coeliac"]
    assert screen.get("/stand/unread").text == ""
