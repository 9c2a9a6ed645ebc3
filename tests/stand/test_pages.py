import re
from datetime import timedelta

import pytest
from click.testing import CliRunner

from pennyhost.book import inbox
from pennyhost.book.staff import actions
from pennyhost.book.upkeep.backups import keep_daily_backup
from pennyhost.cli.demo import demo_line
from pennyhost.cli.main import penny
from pennyhost.house.file import DEFAULT_HOUSE
from pennyhost.ledger import staff_queries
from pennyhost.ledger.transaction import LedgerError
from tests.restaurant import CALLER, FRIDAY, OKAFOR, book_by_phone, booked, ring_and_verify, rows
from tests.stand.visits import PASSWORD, TONIGHT, Screen, add, do, form_in, reread, words

FORM = {"name": "Ada Okafor", "day": str(FRIDAY), "time": "19:30", "party_size": "4"}


def test_the_night_shows_lateness_notes_and_earlier_no_shows(line, screen, clock):
    earlier = add(line.book, day=TONIGHT - timedelta(1), phone=CALLER, overrides=["In the past"])
    do(line.book, actions.no_show, earlier.id)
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
        ({"name": "x" * 201}, "The most is 200"),
        ({"notes": "x" * 10_001}, "The most is 10,000"),
        ({"phone": "555"}, "area code"),
        ({"party_size": "0"}, "from 1 to"),
        ({"party_size": "lots"}, "Check the guests"),
        ({"day": "9999-12-31"}, "Check the date"),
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
@pytest.mark.parametrize("day", [FRIDAY, TONIGHT - timedelta(1)])
def test_search_knows_how_names_are_written(line, screen, day):
    ways = {
        "Pat O'Brien": ("brien", "obrien", "o brien", "o'bri"),
        "Lu D\u2019Angelo": ("angelo",),
        "A.J. Foyt": ("aj", "a.j.", "aj foyt"),
        "TJ Hooker": ("t.j.",),
        "Studio 54": ("54", "studio 5"),
    }
    for name, asked in ways.items():
        code = add(line.book, name, 2, day=day, overrides=["In the past"]).code
        for q in asked:
            assert code in screen.get("/stand/search", params={"q": q}).text, q


@pytest.mark.both_engines
def test_calls_tell_what_the_phone_brought_in(line, screen):
    add(line.book, "Not by phone", 2)
    codes = []
    for name in ("Ben Ward", "Chloe Park", "Dev Rao"):
        call, code = book_by_phone(
            line, party_size=6, name=name, time=f"{5 + len(codes) // 2 * 3} PM"
        )
        call.hang_up()
        codes.append(code)
    for asked in ("5 PM", "5:30 PM", "6 PM"):
        call = line.platform.dial(CALLER)
        call.use("start_booking", **OKAFOR | {"party_size": 6, "time": asked})
        call.hang_up()
    call = ring_and_verify(line, codes[2], "Rao", None)
    call.use("confirm_cancel", revision=call.use("request_cancel").event["revision"])
    call.hang_up()
    call = line.platform.dial(None)
    call.use("request_human")
    shown = words(screen.get("/stand/calls"))
    for expected in (
        "Calls 8",
        "Bookings 2",
        "Covers 12",
        "Turned away 1",
        "Wanted a table for 6 on Fri, Mar 5 at",
        "Turned away Wed, Mar 3, 4:15 PM Asked for, but full: 6 on Fri, Mar 5 at 5:30 PM.",
        "cancelled Wed, Mar 3, 4:15 PM Dev Rao, party of 6",
    ):
        assert expected in shown
    call.hang_up()
    assert "Needed no person 87% 7 of 8 calls" in words(screen.get("/stand/calls"))


@pytest.mark.both_engines
@pytest.mark.parametrize("page", ["new", "walk-in", "block"])
def test_a_form_that_is_sent_again_makes_nothing_more(line, screen, page):
    fields = FORM | {"since": "17:00", "until": "18:00", "tables": "T4" * (page == "block")}
    for made in (1, 2):
        token = form_in(screen.get(f"/stand/{page}?day={FRIDAY}"))["token"]
        for _ in range(2):
            screen.submit(f"/stand/{page}", token=token, overrides="Table taken", **fields)
            assert len(rows(line.book)) == made


def test_an_extension_is_kept_and_the_largest_booking_can_be_saved(line, screen):
    largest = {"name": "é" * 200, "notes": "x\r\n" * 4900, "phone": "212 555 0199 x12"}
    assert screen.submit("/stand/new", **FORM | largest).status_code == 303
    [booking] = booked(line.book)
    assert booking.phone == "+12125550199"
    assert booking.notes.endswith("x\nPhone: 212 555 0199 x12")


def test_a_table_that_a_caller_holds_is_shown_as_held(line, screen):
    ben = add(line.book, "Ben", 6, day=FRIDAY)
    line.platform.dial(CALLER).use("start_booking", **OKAFOR | {"party_size": 6})
    held = "T8 is held by a call in progress"
    assert held in words(screen.get(f"/stand?day={FRIDAY}"))
    assert "T8 seats 6 held" in words(screen.get(f"/stand/bookings/{ben.id}/move"))
    assert f"{held} until 4:20 PM" in words(screen.submit("/stand/new", **FORM | {"party_size": 6}))


def test_parties_that_share_a_table_both_show(line, screen):
    for name in ("Ada", "Ben"):
        do(line.book, actions.walk_in, 2, name, tables=["T1"], overrides=["Table taken"])
    page = screen.get("/stand")
    assert words(page).count("Shares T1.") == 2
    assert len(set(re.findall(r'id="bar\d+-(\d+)"', page.text))) == 2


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
        tonight = do(line.book, lambda uow: staff_queries.on_day(uow.tx, uow.tonight))
    assert {"booked", "seated", "finished"} <= {booking.status for booking in tonight}


@pytest.mark.sqlite_only
def test_failing_backups_show_on_the_night(open_line, tmp_path):
    (tmp_path / "taken").write_text("a file where the folder should be")
    line = open_line(PENNY_STAFF_PASSWORD=PASSWORD, PENNY_BACKUP_DIR=str(tmp_path / "taken"))
    with pytest.raises(LedgerError):
        keep_daily_backup(line.book)
    with Screen(line) as screen:
        screen.sign_in()
        assert "Tell the owner. Backups are failing." in words(screen.get("/stand"))


def test_a_walk_in_with_no_table_is_told_who_has_it_and_when_there_is_one(line, screen):
    for name, table in (("Bo Chen", "T7"), ("Cy Diaz", "T8")):
        add(line.book, name, 6, "17:00", tables=[table])
    refused = words(screen.submit("/stand/walk-in", party_size=6))
    assert "seats them at no table" in refused and "Free that day: 6:30 PM" in refused
    refused = words(screen.submit("/stand/walk-in", party_size=6, tables="T8"))
    assert "T8 has Cy Diaz at 5 PM." in refused
