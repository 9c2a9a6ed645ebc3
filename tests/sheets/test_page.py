"""Import and export at the host stand."""

import re
import shutil
import sys
import threading
from codecs import BOM_UTF8

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from pennyhost.book.importing import commit
from pennyhost.hoststand import import_reading
from pennyhost.ledger.uploads import UPLOADS
from tests.restaurant import rows
from tests.sheets.files import exported, sheet
from tests.stand.visits import PASSWORD, Screen

SLOWLY = 30_000  # each reading starts a process


@pytest.fixture(autouse=True)
def however_slow_the_machine(monkeypatch):
    monkeypatch.setattr(import_reading, "WAIT_SECONDS", 30)


@pytest.fixture
def in_process(monkeypatch):
    """Spares each reading the start of a process, where that is not what is tested."""
    monkeypatch.setattr(import_reading, "_wait_for", import_reading._read)


@pytest.fixture
def held_up(monkeypatch):
    """Readings wait until this is set."""
    go, real = threading.Event(), import_reading._wait_for
    monkeypatch.setattr(import_reading, "WAIT_SECONDS", 0)
    monkeypatch.setattr(import_reading, "_wait_for", lambda *given: go.wait(30) and real(*given))
    return go


def upload(screen, data, action="import", token=None):
    fields = {"csrf": token or screen.token(), "action": action}
    files = {"file": ("<i>old.csv", data)}
    return screen.post("/stand/sheets", data=fields, files=files, follow_redirects=True)


def go_on(screen, shown, **fields):
    hidden = dict(re.findall(r'name="(key|run)" value="(\d+)"', shown.text))
    reply = screen.submit("/stand/sheets/file", **hidden | fields)
    return screen.get("/stand/sheets") if reply.is_redirect else reply


def choose(page, data):
    page.goto("/stand/sheets")
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": data}
    page.get_by_label("File (").set_input_files(file)
    page.get_by_role("button", name="Check first").click()


def parts(book):
    with book.read() as uow:
        return uow.tx.rows("SELECT id FROM upload_parts")


def test_it_is_behind_the_login_and_the_csrf_check(line, stranger, screen):
    for path in ("", "/export", "/1/take-back"):
        assert stranger.get(f"/stand/sheets{path}").status_code == 303
    assert upload(stranger, sheet({})).url.path == "/stand/login"
    assert upload(screen, sheet({}), token="stale").status_code == 403
    assert not rows(line.book)


def test_whatever_the_file_holds_is_shown_as_text(line, screen, in_process):
    reply = upload(screen, sheet({}, {"size": "<u>4"}))
    assert "Row 3: size &#39;&lt;u&gt;4" in reply.text and not rows(line.book)
    shown = upload(screen, sheet({"name": "<u>Al", '"><u>': "<u>"}), "check")
    assert not re.search("<[iu]>", reply.text + shown.text)


@pytest.mark.both_engines
def test_only_what_was_seen_goes_in_and_only_once_on_any_server(
    line, open_line, screen, monkeypatch
):
    in_a_process = import_reading._wait_for
    monkeypatch.setattr(import_reading, "_wait_for", import_reading._read)
    first = upload(screen, sheet({"date": "4/3/2027"}), "check")
    assert "Sat, Apr 3, 2027" in first.text
    with Screen(open_line(PENNY_STAFF_PASSWORD=PASSWORD)) as other:
        other.sign_in()
        second = go_on(other, first, action="import", order="day")
    assert "a choice was changed" in second.text and "Thu, Mar 4, 2027" in second.text
    assert "out of date" in go_on(screen, first, action="import").text
    assert not rows(line.book)
    monkeypatch.setattr(import_reading, "_wait_for", in_a_process)
    assert "Imported 1 booking" in go_on(screen, second, action="import", order="day").text
    assert "has been imported" in go_on(screen, second, action="import").text
    assert ([str(b.day) for b in rows(line.book)], parts(line.book)) == (["2027-03-04"], [])


def test_a_file_is_kept_only_until_it_is_replaced_or_dropped_or_for_a_day(
    line, screen, clock, in_process
):
    upload(screen, sheet({}), "check")
    shown = upload(screen, sheet({}), "check")
    assert len(parts(line.book)) == 1
    go_on(screen, shown, action="drop")
    assert parts(line.book) == rows(line.book, UPLOADS) == []
    upload(screen, sheet({}), "check")
    clock.advance(hours=25)
    commit.tend_imports(line.book)
    assert parts(line.book) == rows(line.book, UPLOADS) == []


def test_an_import_is_not_overtaken_unless_it_has_lost_its_server(screen, clock, held_up):
    upload(screen, sheet({}))
    assert "is being imported" in upload(screen, sheet({}), "check").text
    clock.advance(minutes=3)
    assert "Penny was stopped" in screen.get("/stand/sheets").text


def test_a_reading_that_dies_is_reported(screen, monkeypatch):
    monkeypatch.setattr(sys, "executable", shutil.which("false"))
    assert "Something went wrong" in upload(screen, sheet({})).text


def test_leaving_the_page_loses_nothing_and_import_works_during_a_check(line, page, held_up):
    choose(page, sheet({}))
    page.get_by_role("button", name="Import without waiting").click()
    expect(page.get_by_role("button", name="Drop this file")).to_be_hidden()
    page.goto("/stand/inbox")
    page.goto("/stand/sheets")
    expect(page.get_by_role("progressbar")).to_be_visible()
    held_up.set()
    expect(page.locator("#outcome")).to_contain_text("Imported 1 booking", timeout=SLOWLY)
    page.reload()
    expect(page.locator("#outcome")).to_contain_text("Imported 1 booking", timeout=SLOWLY)
    assert len(rows(line.book)) == 1


def test_answer_correct_import_download_and_take_back(line, page, in_process):
    def is_accessible():
        return not Axe().run(page).response["violations"]

    choose(page, sheet({"size": None, "Heads": "4", "date": "4/3/2027", "time": "7:30"}))
    question = page.get_by_label("Which column has the party size?")
    question.wait_for()
    assert is_accessible()
    question.select_option("Heads")
    booking = page.get_by_role("row", name="Ada Okafor")
    expect(booking).to_contain_text(re.compile(r"Sat, Apr 3, 2027\s*7:30 PM\s*4"), timeout=SLOWLY)
    page.get_by_label("A date like").select_option("day")
    expect(booking).to_contain_text("Thu, Mar 4, 2027", timeout=SLOWLY)
    assert is_accessible() and not rows(line.book)
    page.get_by_role("button", name="Import this file").dblclick()
    expect(page.locator("#outcome")).to_contain_text("Imported 1 booking", timeout=SLOWLY)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download all bookings").click()
    assert download.value.path().read_bytes() == BOM_UTF8 + exported(line.book)
    page.get_by_role("link", name="Take back mine.csv").click()
    assert is_accessible() and rows(line.book)
    page.get_by_role("button", name="Take it back").click()
    page.get_by_role("link", name="Back to imports").click()
    expect(page.locator("#sheets")).to_contain_text("Taken back")
    expect(page.locator("#outcome")).to_be_hidden()
    assert not rows(line.book)
