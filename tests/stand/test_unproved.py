"""What a guest with no proof asks for, and what staff make of it."""

import re
from datetime import time, timedelta
from html import unescape

import pytest

from pennyhost.book import entries, unproved
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.book.staff import actions
from pennyhost.book.tasks import Wish
from pennyhost.book.texts import news
from pennyhost.house.values import Window
from pennyhost.ledger.inbox import INBOX
from pennyhost.ledger.waitlist import WAITLIST, Wait
from tests.restaurant import CALLER, FRIDAY, rows
from tests.stand.visits import TONIGHT, add, ask, do, edit, form_in, reread, words

OTHER = "+15555550177"
LATER = Wish(window=Window.at(time(20, 30)))


def taps(screen):
    """Each one-tap button in the inbox, by its label, as a function that taps it."""
    found = re.findall(
        r'formaction="([^"]*grant[^"]*)" name="seal" value="(\w+)" aria-label="(.*?)"',
        screen.get("/stand/inbox").text,
    )
    return {
        label: lambda at=at, seal=seal: screen.submit(at, seal=seal) for at, seal, label in found
    }


def tap(screen):
    [only] = taps(screen).values()
    return only()


def tap_undo(screen):
    toast = screen.get("/stand/inbox").text.partition('class="toast')[2]
    at, version = re.search(r'action="(.*?)".*value="(\d+)">Undo', toast).groups()
    return screen.submit(unescape(at), version=version)


def test_passing_on_runs_the_same_queries_whatever_the_book_holds(book, monkeypatch):
    def queries(call):
        with book.read() as uow, monkeypatch.context() as patch:
            run, kind = [], type(uow.tx)
            patch.setattr(
                kind, "rows", lambda *a, rows=kind.rows, **k: run.append(a[1]) or rows(*a, **k)
            )
            ask(book, "cancel", call=call, day=TONIGHT)
        return run

    with_no_booking = queries("first")
    ada = add(book, phone=CALLER)
    assert queries("second") == with_no_booking
    assert any("inbox" in query for query in with_no_booking)
    assert not any(re.search("FROM (bookings|waitlist)", query) for query in with_no_booking)
    assert reread(book, ada) == ada


@pytest.mark.both_engines
def test_a_request_grows_and_comes_back_only_if_it_changed(book):
    ask(book, "message", words="About Friday", day=FRIDAY)
    ask(book, "change", words="About Friday, we are six", wish=Wish(party_size=6))
    [item] = rows(book, INBOX)
    do(book, lambda uow: INBOX.update(uow.tx, item.id, done_at=1))
    ask(book, "change", words="About Friday", day=FRIDAY)
    assert rows(book, INBOX) == [item._replace(done_at=1)]
    ask(book, "change", name="Ada Okafor", words="And later", wish=LATER, phone=OTHER)
    [item] = rows(book, INBOX)
    assert (item.done_at, item.name, item.phone, item.day) == (None, "Ada Okafor", OTHER, FRIDAY)
    assert item.body == "About Friday, we are six\n\nAnd later"
    asked = unproved.Asked.of(item)
    assert (asked.party_size, asked.window[2]) == (6, time(20, 30))


def test_other_days_are_other_requests_up_to_a_cap(book):
    for ahead in range(unproved.MOST_PER_CONVERSATION):
        ask(book, "cancel", day=FRIDAY + timedelta(ahead))
    with pytest.raises(PolicyError) as refusal:
        ask(book, "cancel", day=TONIGHT)
    assert refusal.value.reason is Reason.TOO_MANY_MESSAGES
    ask(book, "cancel", day=FRIDAY, words="Sorry")
    assert [item.body for item in rows(book, INBOX)] == ["Sorry", "", "", "", ""]


@pytest.mark.both_engines
def test_the_likely_bookings_are_found_by_number_name_and_day(line, screen):
    add(line.book, "Ada Okafor", day=FRIDAY, phone=CALLER)
    add(line.book, "Ben Okafor", day=FRIDAY + timedelta(1), phone=OTHER)
    add(line.book, "Cy Lindqvist", day=FRIDAY)
    for call, (asked, names, shown) in enumerate(
        [
            ({"day": FRIDAY}, ["Ada"], "Rang from its number Same name"),
            ({"day": TONIGHT}, ["Ada"], "Same name Another day"),
            ({"name": "Smith"}, ["Ada"], "Rang from its number Another name"),
            ({"number": ""}, ["Ada", "Ben"], "Number withheld"),
            ({"number": "", "phone": OTHER, "name": ""}, ["Ben"], "did not ring from it"),
            ({"number": "", "name": "Lindquist", "day": FRIDAY}, ["Cy"], "Similar name"),
            ({"number": "", "name": "Smith", "day": FRIDAY}, [], "No booking still to come"),
        ]
    ):
        ask(line.book, "cancel", call=str(call), **asked)
        assert [label.split()[2] for label in taps(screen)] == names, asked
        assert shown in words(screen.get("/stand/inbox"))
        screen.submit(f"/stand/inbox/{rows(line.book, INBOX)[-1].id}/done")


def test_one_tap_cancels_once_and_can_be_undone(line, screen):
    ada = add(line.book, phone=CALLER)
    ask(line.book, "cancel", words="<b>Ill</b>")
    assert "Ada Okafor T4 Unproved: asks to cancel" in words(screen.get("/stand"))
    assert "<b>Ill" not in screen.get("/stand/inbox").text + screen.get("/stand/bookings/1").text
    [cancel] = taps(screen).values()
    cancel()
    assert reread(line.book, ada).status == "cancelled"
    tap_undo(screen)
    assert cancel().status_code == 409  # a second tap that arrives late
    assert (reread(line.book, ada).status, len(taps(screen))) == ("booked", 1)
    assert "Unproved request granted at the stand" in words(screen.get("/stand/bookings/1"))


def test_cancelling_from_the_booking_answers_the_request_until_it_is_undone(line, screen):
    ada, _ = add(line.book, phone=CALLER), add(line.book, day=FRIDAY, phone=CALLER)
    ask(line.book, "cancel", day=TONIGHT)
    do(line.book, actions.cancel, ada.id)
    assert not taps(screen)
    do(line.book, actions.undo, ada.id, 2)
    assert list(taps(screen)) == ["Cancel booking: Ada Okafor, party of 4, Wed, Mar 3, 7:30 PM"]


@pytest.mark.parametrize("meanwhile", ["the booking", "the request"])
def test_a_tap_does_only_what_staff_saw(line, screen, meanwhile):
    ada = add(line.book, phone=CALLER)
    ask(line.book, "change", wish=LATER)
    [change] = taps(screen).values()
    if meanwhile == "the booking":
        edit(line.book, ada, party_size=3)
    else:
        ask(line.book, "change", words="No, leave it")
    assert (change().status_code, reread(line.book, ada).time) == (409, ada.time)


@pytest.mark.parametrize("day", [None, FRIDAY])
def test_a_change_is_undone_with_its_table_and_pin(line, screen, day):
    ada = add(line.book, size=2, phone=CALLER, tables=["T2"])
    ask(line.book, "change", wish=Wish(6, day, LATER.window))
    tap(screen)
    changed = reread(line.book, ada)
    assert (changed.party_size, changed.day, changed.time) == (6, day or TONIGHT, time(20, 30))
    tap_undo(screen)
    assert reread(line.book, ada) == ada._replace(version=3)


def test_a_range_of_times_gets_one_that_is_free(line, screen):
    add(line.book, size=6, at="20:30", phone=CALLER)
    add(line.book, "Ben", 6, "17:00"), add(line.book, "Cy", 6, "17:00")
    ask(line.book, "change", wish=Wish(window=Window(time(17), time(19), time(17))))
    assert next(iter(taps(screen))).startswith("Change to 6:30 PM:")


def test_a_change_that_breaks_a_rule_waits_for_the_override(line, screen):
    ada = add(line.book, phone=CALLER, notes="Nuts")
    ask(line.book, "change", wish=Wish(party_size=7))
    warned = tap(screen)
    assert ("Largest party" in warned.text, reread(line.book, ada), len(taps(screen))) == (
        True,
        ada,
        1,
    )
    form = form_in(warned) | {"time": "19:30", "overrides": "Largest party|No table"}
    screen.submit(f"/stand/bookings/{ada.id}/edit", **form)
    assert reread(line.book, ada).party_size == 7
    tap_undo(screen)
    assert (reread(line.book, ada).party_size, len(taps(screen))) == (4, 1)


def test_one_tap_takes_a_party_off_the_waitlist(line, screen):
    wait = Wait(FRIDAY, time(19), time(20), 2, "Ada Okafor", CALLER, "", "a call", 0)
    do(line.book, lambda uow: WAITLIST.add(uow.tx, wait))
    ask(line.book, "leave_waitlist")
    tap(screen)
    assert rows(line.book, WAITLIST)[0].status == "done"
    tap_undo(screen)
    assert (rows(line.book, WAITLIST)[0].status, len(taps(screen))) == ("room", 1)


def test_lateness_shows_at_once_alters_nothing_and_leaves_when_they_come(line, screen, clock):
    ada, _ = add(line.book), add(line.book, "Ben Ward")
    ask(line.book, "late", number="", minutes=20)
    ask(line.book, "late", name="Nobody", call="another")
    shown = words(screen.get("/stand"))
    assert ("Ada Okafor T4 Unproved: 20 min late" in shown, shown.count("Unproved")) == (True, 1)
    assert (reread(line.book, ada), taps(screen)) == (ada, {})
    do(line.book, actions.seat, ada.id)
    assert screen.get("/stand/unread").text == "1"
    clock.advance(days=1)
    assert screen.get("/stand/unread").text == ""


def test_a_change_proved_by_number_alone_is_plain_in_the_history(line, screen):
    do(line.book, entries.record, add(line.book), "proved by number")
    card = words(screen.get("/stand/bookings/1"))
    assert "Proved by number only · Wed, Mar 3, 4:15 PM The caller gave no code" in card


def test_a_guest_who_cancels_for_themselves_answers_the_request(line, screen):
    ada, _ = add(line.book, phone=CALLER), add(line.book, day=FRIDAY, phone=CALLER)
    ask(line.book, "cancel", day=TONIGHT)
    assert taps(screen)
    do(line.book, entries.cancel, ada)
    assert "Asks to cancel" not in words(screen.get("/stand/inbox"))


@pytest.mark.parametrize(
    ("wish", "made", "stays"),
    [
        (LATER, {"time": time(20, 30)}, False),
        (LATER, {"time": time(18)}, True),
        (Wish(3, FRIDAY), {"day": FRIDAY, "party_size": 3}, False),
        (Wish(3, FRIDAY), {"day": FRIDAY}, True),
        (Wish(3, name="Bo Lee"), {"party_size": 3}, True),
        (Wish(), {"party_size": 3}, True),
    ],
)
def test_a_request_leaves_the_inbox_once_that_very_change_is_made(book, wish, made, stays):
    ada, other = add(book, phone=CALLER), add(book, "Cy Diaz", at="17:00", phone=OTHER)
    ask(book, "change", day=TONIGHT, wish=wish, words="Could we change it?")
    edit(book, other, **made)
    assert not rows(book, INBOX)[0].done_at
    edit(book, ada, **made)
    assert (not rows(book, INBOX)[0].done_at) == stays


def test_undoing_a_granted_change_goes_back_to_an_hour_that_staff_agreed(line, screen):
    ada = add(line.book, at="23:00", phone=CALLER, overrides=["Seating times"])
    ask(line.book, "change", day=TONIGHT, wish=LATER)
    tap(screen), tap_undo(screen)
    assert (back := reread(line.book, ada)).time == time(23)
    assert not do(line.book, news.is_closed, back)


def test_undoing_a_granted_change_reopens_each_request_for_it(line, screen):
    add(line.book, phone=CALLER)
    for call in ("one", "another"):
        ask(line.book, "change", call=call, day=TONIGHT, wish=LATER)
    tap(screen)
    assert all(item.done_at for item in rows(line.book, INBOX))
    tap_undo(screen)
    assert not any(item.done_at for item in rows(line.book, INBOX))
