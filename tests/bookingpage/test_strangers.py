"""What a stranger can learn, lock up or cost the house."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path
from threading import Event

import pytest

from pennyhost.book.upkeep import forgetting
from pennyhost.book.web import visitor as limits
from pennyhost.bookingpage import app
from pennyhost.ledger.inbox import INBOX
from pennyhost.ledger.transaction import LedgerError
from pennyhost.ledger.waitlist import WAITLIST
from pennyhost.ledger.web import ACTS
from tests.bookingpage.guests import ADA, someone
from tests.house.edits import edit_house
from tests.restaurant import CALLER, FRIDAY, OKAFOR, book_by_phone, booked, ring_and_verify, rows
from tests.stand.visits import add, edit, words

DAYS = [FRIDAY + timedelta(7 * week + n) for week in range(3) for n in range(3)]


def test_misses_are_alike_and_limited(line, visitor, clock, monkeypatch):
    monkeypatch.setitem(limits.LIMITS, "miss", limits.Limit(3600, 3, 5))
    done, guesser = visitor().book(), visitor("2001:db8:1:1::1")
    misses = [guesser.find(done.code, "Chen"), guesser.find("AAAAAA"), guesser.find("?")]
    assert len({(miss.status, miss.words) for miss in misses}) == 1
    assert "too many" in visitor("2001:db8:1:2::9").find(done.code).alert
    assert visitor().find(done.code).code
    visitor().find("AAAAAA"), visitor().find("AAAAAA")
    assert "too many" in visitor().find(done.code).alert
    assert guesser.open(done.url).code
    clock.advance(hours=1)
    assert guesser.find(done.code).code


def test_a_link_opens_its_own_booking_and_shows_no_notes(line, guest, visitor):
    held = guest.hold()
    done, other = guest.send(held, **ADA, notes="Shellfish"), visitor().book(who=someone(1))
    assert not re.search("Shellfish|5550101|555-0101", done.html)
    for key in (done.code, other.code + done.key[6:], done.key[:-1], "é"):
        assert "does not open" in guest.open(f"/book/my?key={key}").alert
    # Whoever passed the guest their own visit's address learns nothing by it.
    for pried in (visitor().open(held.url), visitor().send(held, **someone(2))):
        assert done.code not in pried.html and "Okafor" not in pried.html
    edit(line.book, booked(line.book)[0], name="Bo Chen")
    for page in (guest.open(done.url), guest.open(held.url), guest.send(held, **ADA)):
        assert done.code not in page.words and "Chen" not in page.html


def test_an_address_has_few_holds_and_bookings(line, visitor, guest):
    for day in DAYS[:4]:
        guest.hold(day=day)
    assert [row.day for row in rows(line.book)] == DAYS[2:4]
    codes = [guest.book(day=day, who=someone(n)).code for n, day in enumerate(DAYS[:5])]
    assert list(map(bool, codes)) == [True] * 4 + [False]
    assert "as many bookings" in guest.hold().alert

    restless = visitor()
    times = restless.search(2)
    alerts = [restless.send(times, at=times.times[n % 2]).alert for n in range(21)]
    assert not any(alerts[:20]) and "too many" in alerts[20]


def test_unproved_numbers_share_half_a_night(line, visitor):
    elsewhere = visitor().book(day=DAYS[1])
    for n in range(12):  # of 24 sittings
        at, party = ("17:00", "18:30", "20:00")[n % 3], (2, 2, 2, 4)[n // 3]
        made = visitor().book(at, someone(n), party=party) if n else visitor().hold(at, party=2)
        assert not made.alert
    assert "Please call us" in visitor().hold("17:00").alert
    guest = visitor()
    assert "Please call us" in guest.send(guest.read_change(elsewhere, "17:00")).alert
    call = ring_and_verify(line, elsewhere.code)
    call.use("change_reservation", date=str(FRIDAY), time="5 PM")
    assert not call.use("hold_table", option=1).event
    assert [item.kind for item in rows(line.book, INBOX)] == ["online_cap"]
    assert book_by_phone(line, time="5 PM")


def test_a_typed_number_costs_its_owner_nothing(line, visitor):
    for name in ("Bo Chen", "Cy Diaz"):
        add(line.book, name, 6, day=FRIDAY)
    call = line.platform.dial(CALLER)
    call.use("start_booking", **OKAFOR | {"party_size": 6})
    call.use("add_note", note="Shellfish")
    call.use("join_waitlist")
    for day in DAYS[:4]:
        assert visitor().book("17:00", day=day).code
    assert [wait.status for wait in rows(line.book, WAITLIST)] == ["waiting"]
    assert not any(booking.notes for booking in booked(line.book))
    assert book_by_phone(line, CALLER, date=str(DAYS[5]))


def test_leads_are_limited(line, guest):
    alerts = [guest.send(guest.search(7), party=9, **someone(n)).alert for n in range(5)]
    assert "too many" in alerts[4] and len(rows(line.book, INBOX)) == 4


def test_staff_stop_a_service_online_alone(line, guest, visitor, screen):
    done, held = guest.book(), visitor().hold("17:00")
    screen.submit("/stand/web/stop", day=str(FRIDAY), service="dinner", closed=1)
    edit_house(line.book, Path(line.settings.house_path), ('"dinner"', '"supper"'))
    assert "not taking online bookings for supper" in guest.search().words
    assert (
        guest.send(held, **someone(1)).alert and guest.send(guest.read_change(done, "18:00")).alert
    )
    assert book_by_phone(line) and len(booked(line.book)) == 2
    assert "Online bookings are stopped for supper" in words(screen.get(f"/stand?day={FRIDAY}"))
    assert "Resume supper online" in words(screen.get(f"/stand/web?day={FRIDAY}"))
    screen.submit("/stand/web/stop", day=str(FRIDAY), service="supper", closed=0)
    assert guest.search().times


@pytest.mark.both_engines
def test_staff_cancel_a_burst_in_one_step(line, guest, visitor, screen, clock):
    real = visitor().book()
    clock.advance(minutes=20)
    _, by_phone = book_by_phone(line)
    for n, day in enumerate(DAYS[1:4]):
        guest.book(day=day, who=someone(n))
    keys = re.findall(r'name="key" value="(\d+)"', screen.get("/stand/web?minutes=15").text)
    for said in ("Cancelled 3 online bookings", "Nothing was cancelled"):
        screen.submit("/stand/web/cancel", key=keys)
        assert said in words(screen.get("/stand"))
    assert [booking.code for booking in booked(line.book)] == [real.code, by_phone]


def test_a_forgotten_guest_leaves_no_address_or_link(line, guest):
    done = guest.book()
    forgetting.forget(line.book, forgetting.traces_of(line.book, CALLER))
    assert not rows(line.book, ACTS) and not guest.open(done.url).code


def test_requests_that_no_page_sends_are_refused(line, guest):
    action = guest.search().action
    queries = ["party=0", "day=9999-12-31", "at=25:00", "visit=short", "a=1&" * 50]
    replies = [guest.open(f"/book?{query}") for query in queries]
    replies += [guest.open(f"/book/{page}", "POST") for page in ("details", "wait", "party")]
    replies += [guest.open(action, "POST", content=body) for body in (b"\xff", b"x" * 70_000)]
    elsewhere = {"Sec-Fetch-Site": "cross-site"}
    replies.append(guest.open(action, "POST", data={"at": "19:30"}, headers=elsewhere))
    assert {reply.status for reply in replies} == {400} and not rows(line.book)
    odd = guest.open("/book/find", "POST", data={"code": "A\x00", "name": '"><i>\x00'})
    assert "No booking matches" in odd.alert and "<i>" not in odd.html
    assert "No preference" in guest.search(area="Call 555").words


def test_a_failure_never_looks_like_a_booking(line, guest, monkeypatch):
    def fail(*_):
        raise LedgerError("The disk is full.")

    held = guest.hold()
    with monkeypatch.context() as patch:
        patch.setattr(line.book, "write", fail)
        failed = guest.send(held, **ADA)
    assert failed.status == 503 and "can't tell you whether" in failed.words
    assert guest.send(held, **ADA).code


def test_a_flood_is_turned_away_and_a_caller_is_not(line, guest, visitor, monkeypatch):
    go_on, answer = Event(), app.answer
    monkeypatch.setattr(app, "answer", lambda *given: go_on.wait(10) and answer(*given))
    monkeypatch.setattr(app, "TURNED_AWAY_AFTER_SECONDS", 0)
    with ThreadPoolExecutor(8) as threads:
        flood = [threads.submit(guest.search) for _ in range(app.WAITING_EACH + 1)]
        while not any(request.done() for request in flood):
            go_on.wait(0.01)
        other = threads.submit(visitor().search)
        assert book_by_phone(line)
        go_on.set()
    assert sorted(request.result().status for request in flood) == [200] * 4 + [429]
    assert other.result().times
