"""Booking, changing and cancelling, with texts off."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, time, timedelta
from pathlib import Path
from threading import Barrier

import pytest
from icalendar import Calendar

from pennyhost.book import bulletins
from pennyhost.book.staff import closing
from pennyhost.book.web.visitor import tidy
from pennyhost.ledger.inbox import INBOX
from pennyhost.ledger.waitlist import WAITLIST
from pennyhost.ledger.web import ACTS
from tests.bookingpage.guests import ADA, Guest, client, someone
from tests.data.books import everything
from tests.house.edits import edit_house
from tests.restaurant import CALLER, FRIDAY, OKAFOR, book_by_phone, booked, rows
from tests.stand.visits import TONIGHT, add, do, edit, reread


def leave_one_table_for_six(line):
    add(line.book, "Bo Chen", 6, day=FRIDAY)


def test_three_screens_make_a_booking(line, guest):
    times = guest.search(area="patio")
    assert times.times == [f"{h}:{m}" for h in range(17, 21) for m in ("00", "30")]
    held = guest.send(times, at="19:30")
    assert "holding this table for 5 min, until 4:20 PM" in held.words
    done = guest.send(held, name=" Ada <b>Okafor ", phone="555-555-0101", notes="Nuts\r\n& eggs")
    [booking] = rows(line.book)
    assert (done.title, done.code) == ("You're booked", booking.code)
    for page in (held, done):
        assert "March 5 7:30 PM · Table for 4 · Patio seating The patio has no <roof>" in page.words
    assert (booking.name, booking.notes) == ("Ada <b>Okafor", "Nuts & eggs")
    assert (booking.source, booking.phone, booking.tables) == ("web", CALLER, ("T6",))
    assert booking.name in done.words and booking.is_unproved and not booking.text_to

    file = guest.request("GET", done.link("Add to calendar"))
    [event] = Calendar.from_ical(file.content).events
    assert event.start == datetime(2027, 3, 6, 0, 30, tzinfo=UTC)
    assert booking.code in event["description"] and "Copper Pot" in event["summary"]


def test_no_form_does_anything_twice(line, guest, visitor, clock):
    times = guest.search()
    held = guest.send(times, at="19:30")
    clock.advance(minutes=2)
    assert "for 3 min" in guest.send(times, at="19:30").words
    other_tab = guest.hold("20:00")
    with ThreadPoolExecutor() as taps:
        [code] = {page.code for page in taps.map(lambda _: guest.send(held, **ADA), range(3))}
    assert visitor().send(held, **ADA).code == code  # the phone has left the wifi meanwhile
    for again in (guest.open(held.url), guest.send(times, at="18:00")):
        assert (again.title, again.code) == ("You already have a booking", code)
    assert "booked already" in guest.send(other_tab, **ADA).alert
    assert [row.code for row in rows(line.book)] == [code]


def test_each_tab_books_what_it_shows(line, guest):
    times = guest.search()
    first, _ = guest.send(times, at="18:00"), guest.send(times, at="20:00")
    assert "6:00 PM" in guest.send(first, **ADA).words
    assert [(row.status, row.time) for row in rows(line.book)] == [("booked", time(18))]


def test_a_mistake_comes_back_with_all_that_was_typed(line, guest):
    again = guest.send(guest.hold(), name="!", phone="555 01", notes="x" * 1001)
    assert again.status == 422 and again.main.count('aria-invalid="true"') == 3
    assert "x" * 1001 in again.words and 'value="555 01"' in again.main
    assert not booked(line.book) and guest.send(again, **ADA).code


def test_a_hold_keeps_the_table_and_outlasts_the_notice(line, guest, visitor, clock):
    add(line.book, "Bo Chen", 6, "17:00")
    clock.advance(minutes=14)
    held = guest.hold("17:00", party=6, day=TONIGHT)
    assert "17:00" not in visitor().search(6, TONIGHT).times
    assert "17:00" in guest.open(held.link("<span.*?span> All times")).times
    clock.advance(minutes=4)
    assert guest.send(held, **ADA).code


def test_a_lapsed_hold_books_only_a_table_that_is_still_free(line, guest, visitor, clock):
    leave_one_table_for_six(line)
    slow, lucky = guest.hold(party=6), visitor().hold("17:00")
    clock.advance(minutes=6)
    assert "no longer held" in guest.open(slow.url).words
    book_by_phone(line, party_size=6)
    lost = guest.send(slow, **ADA, notes="A cake")
    assert "no longer free" in lost.alert and "A cake" in lost.words
    moved = guest.open(slow.url.replace("19%3A30", "17%3A30"), "POST", data=ADA | {"instead": 1})
    assert "holding" in moved.words and 'value="Ada Okafor"' in moved.main
    assert "5:30 PM" in guest.send(moved, **ADA).words
    assert visitor().send(lucky, **someone(1)).code


@pytest.mark.both_engines
def test_a_guest_and_a_caller_race_for_the_last_table(line, visitor):
    def online(day):
        guest = visitor()
        times = guest.search(6, day)
        start.wait()
        held = guest.send(times, at="19:30")
        return bool(held.seen and guest.send(held, **ADA).code)

    def by_phone(day):
        call = line.platform.dial(someone(day.day)["phone"])
        start.wait()
        held = call.use("start_booking", **OKAFOR | {"party_size": 6, "date": str(day)}).event
        return held["type"] == "table_held" and bool(call.use("confirm_booking", revision=1).event)

    start = Barrier(2)
    with ThreadPoolExecutor() as both:
        for day in (FRIDAY + timedelta(n) for n in (0, 1, 2, 4)):
            add(line.book, "Bo Chen", 6, day=day)
            racers = [both.submit(racer, day) for racer in (online, by_phone)]
            assert sorted(racer.result() for racer in racers) == [False, True]
            assert sorted(b.tables for b in rows(line.book) if b.day == day) == [("T7",), ("T8",)]


def test_only_what_was_shown_is_agreed_to(line, guest):
    held = guest.hold(day=TONIGHT)
    do(line.book, bulletins.set_notice, TONIGHT, "Cash only.")
    again = guest.send(held, **ADA)
    assert "Nothing was done" in again.alert and "Cash only." in again.words
    done = guest.send(again, **ADA)
    change, cancel = guest.read_change(done, "18:00"), guest.open(done.link("Cancel booking"))
    moved = edit(line.book, booked(line.book)[0], party_size=3)
    for stale in (change, cancel):
        assert "Nothing was done" in guest.send(stale).alert
    assert reread(line.book, moved) == moved


def test_a_phone_booking_is_found_changed_and_cancelled(line, guest):
    _, code = book_by_phone(line)
    found = guest.find(f" {code[:3].lower()}-{code[3:]}", "okafor")
    before = everything(line.book)
    times = guest.open(found.link("Change booking"))
    change, cancel = guest.open(times.link("6:00 PM")), guest.open(found.link("Cancel booking"))
    assert everything(line.book) == before  # as when a mail scanner opens every link
    for _ in range(2):
        assert guest.send(change).title == "Your booking is changed"
    assert [(row.time, row.code, row.version) for row in rows(line.book)] == [(time(18), code, 2)]
    cancel = guest.open(cancel.url)
    for _ in range(2):
        assert guest.send(cancel).title == "This booking is cancelled"
    for gone in (guest.send(change), guest.open(found.link("Add to calendar"))):
        assert gone.title == "This booking is cancelled"
    assert [row.status for row in rows(line.book)] == ["cancelled"]


def test_nobody_is_told_to_come_when_it_is_closed_or_over(line, guest, visitor, clock):
    done, held = guest.book(), visitor().hold("17:00")
    do(line.book, closing.close, FRIDAY)
    assert guest.open(done.url).title == "We can't seat you then"
    assert "text/html" in guest.request("GET", done.link("Add to calendar")).headers["content-type"]
    assert "holding" not in guest.open(held.url).words
    assert "no longer be booked" in guest.send(held, **someone(1)).alert
    do(line.book, closing.reopen, FRIDAY)
    clock.advance(days=2, hours=4)
    assert guest.open(done.link("Cancel booking")).title == "This booking has begun or passed"
    clock.advance(days=2)
    assert not guest.open(done.url).code and not guest.find(done.code).code


def test_a_day_with_no_times_says_why(guest):
    for words, chosen in {
        "closed on Monday, March 8. These have room Sun, Mar 7 Tue, Mar 9": {"day": "2027-03-08"},
        "taking bookings up to Friday, April 2": {"day": "2027-06-04"},
        "no patio seating for a party of that size": {"area": "patio", "party": 6},
    }.items():
        page = guest.search(**chosen)
        assert words in page.words and not page.times and "waitlist" not in page.words


def test_the_waitlist_takes_only_times_that_are_full(line, guest):
    for name in ("Bo Chen", "Cy Diaz"):
        add(line.book, name, 6, day=FRIDAY)
    form = guest.open(guest.search(6).link("Join the waitlist"))
    assert "A table is free at 5 PM" in guest.send(form, at="17:00", until="19:30", **ADA).alert
    for _ in range(2):
        sent = guest.send(form, at="20:00", until="19:00", notes="A cake", **ADA)
        assert sent.title == "You're on the waitlist" and "No table is booked" in sent.words
    [wait] = rows(line.book, WAITLIST)
    assert (wait.earliest, wait.latest, wait.notes) == (time(19), time(20), "A cake")
    assert (wait.phone, wait.text_to) == (CALLER, "")


def test_a_party_over_the_limit_leaves_a_lead(line, guest):
    form = guest.search(7)
    for _ in range(2):
        sent = guest.send(form, party=12, day=str(FRIDAY), at="19:00", notes="A wake", **ADA)
    [lead] = rows(line.book, INBOX)
    assert (lead.kind, lead.party_size, lead.day, lead.phone) == ("lead", 12, FRIDAY, CALLER)
    assert "A wake" in lead.body and sent.title == "We have your request"
    forged = guest.open(guest.search().action, "POST", data={"party": 7, "at": "19:30"})
    assert forged.title == "A larger party" and not rows(line.book)


@pytest.mark.both_engines
def test_what_a_visit_leaves_is_cleared(line, guest, visitor, clock):
    guest.book(), visitor().hold()
    clock.advance(days=1, minutes=1)
    tidy(line.book)
    assert [row.status for row in rows(line.book)] == ["booked"]
    assert [act.kind for act in rows(line.book, ACTS)] == ["booking"]
    assert guest.address not in str(everything(line.book))
    clock.advance(days=3)
    tidy(line.book)
    assert not rows(line.book, ACTS)


def test_the_page_comes_and_goes_with_its_section(open_line, house_file):
    line = open_line(**house_file(more="\n# web\n"))
    with client(line) as http:
        assert Guest(http).search().status == 404
        edit_house(line.book, Path(line.settings.house_path), ("# web\n", "[web]\n"))
        assert Guest(http).open("/book/").times


def test_a_correction_sent_after_booking_does_not_pass_for_saved(line, guest):
    held = guest.hold()
    done = guest.send(held, **ADA, notes="Nuts")
    assert guest.send(held, **ADA, notes="Nuts").title == done.title
    for correction in ({"notes": "Nuts and eggs"}, {"phone": "212 555 0199"}, {"name": "Ada Obi"}):
        again = guest.send(held, **ADA | {"notes": "Nuts"} | correction)
        assert again.code == done.code and "Nothing more was booked or saved" in again.words


def test_a_friend_who_is_sent_the_times_has_a_visit_of_their_own(line, guest, visitor):
    held, friend = guest.hold(), visitor()
    theirs = friend.send(friend.open(held.url.replace("/details", "")), at="18:00")
    assert len(rows(line.book)) == 2
    assert guest.send(held, **ADA).code and friend.send(theirs, **someone(1)).code


def test_back_after_cancelling_does_not_say_that_it_failed(guest):
    asked = guest.open(guest.book().link("Cancel booking"))
    guest.send(asked)
    back = guest.open(asked.url)
    assert back.title == "This booking is cancelled" and "nothing was changed" not in back.words
