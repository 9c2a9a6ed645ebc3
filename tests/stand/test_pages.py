import re
from datetime import time, timedelta

import pytest
from click.testing import CliRunner

from backoffice.cli import penny
from backoffice.demo import demo_line
from book import inbox, staff
from house.file import DEFAULT_HOUSE
from ledger import stand
from ledger.inbox import INBOX
from ledger.waitlist import WAITLIST, Wait
from tests.restaurant import CALLER, FRIDAY, OKAFOR, book_by_phone, booked, rows
from tests.stand.visits import TONIGHT, Screen, add, do, reread

FORM = {"name": "Ada Okafor", "day": str(FRIDAY), "time": "19:30", "party_size": "4"}


def words(reply):
    return " ".join(re.sub("<[^>]*>", " ", reply.text).split())


def test_the_night_shows_lateness_notes_and_earlier_no_shows(line, screen, clock):
    earlier = add(line.book, day=TONIGHT - timedelta(1), phone=CALLER, overrides=["In the past"])
    do(line.book, staff.no_show, earlier.id)
    add(line.book, at="17:00", phone=CALLER, notes="Nut allergy")
    clock.advance(minutes=57)
    shown = words(screen.get("/stand"))
    assert "Ada Okafor T4 12 min late 1 earlier no-show Nut allergy" in shown
    assert "4 covers at 5:00 0 covers at 5:30" in shown


def test_a_night_is_redrawn_only_when_it_has_changed(line, screen):
    seen = re.search('data-seen="(.*?)"', screen.get("/stand").text)[1]
    headers = {"HX-Request": "true", "X-Seen": seen}
    assert screen.get("/stand", headers=headers).status_code == 204
    add(line.book)
    assert "Ada Okafor" in screen.get("/stand", headers=headers).text


def test_guests_text_stays_text(line, screen):
    text = 'Ada <i title="x">&'
    call, _ = book_by_phone(line, name=text, date="tonight")
    call.use("add_note", note=text)
    do(line.book, inbox.post, "message", name=text, body=text, phone=text)
    at = f"/bookings/{booked(line.book)[0].id}"
    for path in ("", "/search?q=ada", "/inbox", "/calls", at, f"{at}/edit", f"{at}/move"):
        html = screen.get(f"/stand{path}").text
        assert "Ada &lt;i title=&#34;x&#34;&gt;&amp;" in html
        assert "<i " not in html


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": " "}, "Give a name"),
        ({"name": "x" * 201}, "name"),
        ({"phone": "555"}, "area code"),
        ({"party_size": "0"}, "from 1 to"),
        ({"party_size": "lots"}, "party_size"),
        ({"day": "9999-12-31"}, "day"),
        ({"tables": "T99"}, "no table T99"),
        ({"day": "2027-03-13", "time": "02:30"}, "clocks skip"),
    ],
)
def test_bad_input_names_its_cause(line, screen, fields, cause):
    reply = screen.submit("/stand/new", **FORM | fields)
    assert (reply.status_code, rows(line.book)) == (422, [])
    assert cause in words(reply)


def test_a_refusal_offers_the_times_that_are_free(line, screen):
    add(line.book, "Ben", 6, day=FRIDAY), add(line.book, "Chloe", 6, day=FRIDAY)
    reply = screen.submit("/stand/new", **FORM | {"party_size": "6"})
    assert "Free that day: 5:00 PM, 5:30 PM, 6:00 PM." in words(reply)


def test_a_stale_form_starts_again_from_the_book(line, screen):
    call, _ = book_by_phone(line)
    [booking] = booked(line.book)
    call.use("add_note", note="Nut allergy")
    fields = FORM | {"version": booking.version, "notes": "Window"}
    reply = screen.submit(f"/stand/bookings/{booking.id}/edit", **fields)
    assert reply.status_code == 409
    assert "Nut allergy</textarea>" in reply.text
    assert "Window" in words(reply)
    assert reread(line.book, booking).notes == "Nut allergy"


@pytest.mark.both_engines
@pytest.mark.parametrize("day", [FRIDAY, TONIGHT - timedelta(1)])
def test_search(line, screen, day):
    details = {"day": day, "overrides": ["In the past"]}
    found = add(line.book, "María de la Cruz", phone="212 555 0199", **details)
    other = add(line.book, "Ben Scruzzi", phone="212 555 0198", **details)
    for asked in (
        "maria",
        "CRUZ",
        "cruz, mar",
        "de la",
        "0199",
        "(212) 555-0199",
        found.code.lower(),
    ):
        shown = words(screen.get("/stand/search", params={"q": asked}))
        assert (found.code in shown, other.code in shown) == (True, False), asked
    for asked in ("%", "_", "55", "zed"):
        assert "Nothing matches" in words(screen.get("/stand/search", params={"q": asked}))


@pytest.mark.both_engines
def test_the_inbox_and_its_count(line, screen):
    item = do(line.book, inbox.post, "new_kind", name="Ben", phone=CALLER, body="Hello")
    add(line.book, phone=CALLER)
    twin = add(line.book, at="17:00", phone=CALLER)
    wait = Wait(FRIDAY, time(19), time(20), 6, "Chloe", CALLER, "", "call", 0)
    wait = do(line.book, lambda desk: WAITLIST.add(desk.tx, wait))
    reply = screen.get("/stand/inbox")
    assert f'href="tel:{CALLER}"' in reply.text
    for expected in ("Inbox 3", "Ben New kind Hello", "Likely duplicate", "Chloe"):
        assert expected in words(reply)
    assert 'value="Chloe"' in screen.get(f"/stand/waitlist/{wait.id}/book").text
    screen.submit(f"/stand/inbox/{item.id}/done")
    screen.submit(f"/stand/waitlist/{wait.id}/done")
    do(line.book, staff.cancel, twin.id)
    assert screen.get("/stand/unread").text == ""
    assert "Hello" in screen.get("/stand/inbox?done=1").text
    screen.submit(f"/stand/inbox/{item.id}/reopen")
    assert rows(line.book, INBOX)[0].done_at is None


@pytest.mark.both_engines
def test_calls_show_outcomes_and_times_that_were_full(line, screen):
    for name in ("Ben Ward", "Chloe Park"):
        book_by_phone(line, party_size=6, name=name, date="tonight")[0].hang_up()
    line.platform.dial(None).use("start_booking", **OKAFOR | {"party_size": 6, "date": "tonight"})
    shown = words(screen.get("/stand/calls"))
    for expected in ("Calls 3", "Bookings 2", "Covers 12", "Wednesday 7:30 PM (1)", "On the line"):
        assert expected in shown
    assert "Booked Wed, Mar 3, 4:15 PM Ben Ward, party of 6" in shown


def test_blocks_from_the_page(line, screen):
    form = screen.get("/stand/block", params={"day": str(FRIDAY)}).text
    assert re.findall('value="([0-9:]+)" selected', form) == ["17:00", "22:00"]
    screen.submit(
        "/stand/block", day=str(FRIDAY), since="17:00", until="22:00", tables=["T7", "T8"]
    )
    call = line.platform.dial(CALLER)
    assert call.use("start_booking", **OKAFOR | {"party_size": 6}).event["options"] == []
    screen.submit(f"/stand/blocks/{rows(line.book)[0].id}/lift")
    assert call.use("find_tables").event["options"]


def test_penny_book_prints_a_night(book, database, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    booking = add(book, "Ada [bold]Okafor", day=FRIDAY, notes="Cake\x1b[2J")
    printed = CliRunner().invoke(penny, ["book", str(FRIDAY)], env=database).output
    assert f"7:30 PM 4 Ada [bold]Okafor T4 Booked {booking.code} Cake" in " ".join(printed.split())
    assert "\x1b" not in printed
    assert CliRunner().invoke(penny, ["book", "blue"], env=database).exit_code == 2


def test_the_demo_is_a_saturday_in_full_swing():
    with demo_line(DEFAULT_HOUSE) as line, Screen(line) as screen:
        screen.sign_in(line.settings.staff_password)
        assert "Saturday" in screen.get("/stand").text
        tonight = do(line.book, lambda desk: stand.on_day(desk.tx, desk.tonight))
    assert {"booked", "seated", "finished"} <= {booking.status for booking in tonight}
