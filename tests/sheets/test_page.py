"""Import and export at the host stand."""

from codecs import BOM_UTF8

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from hoststand import sheets
from tests.restaurant import rows
from tests.sheets.files import SAMPLE, bring, exported, sheet


def upload(screen, data, token=None):
    fields = {"csrf": token or screen.token(), "action": "import"}
    return screen.post("/stand/sheets", data=fields, files={"file": ("<i>old.csv", data)})


def test_it_is_behind_the_login_and_the_csrf_check(line, stranger, screen):
    for path in ("", "/export", "/progress"):
        assert stranger.get(f"/stand/sheets{path}").status_code == 303
    assert upload(stranger, sheet({})).status_code == 303
    assert upload(screen, sheet({}), token="stale").status_code == 403
    assert not rows(line.book)


def test_bad_rows_are_shown_as_text(line, screen):
    reply = upload(screen, sheet({}, {"size": "<b>4"}))
    assert (reply.status_code, rows(line.book)) == (422, [])
    assert "Line 3: size &#39;&lt;b&gt;4" in reply.text
    assert "<i>" not in reply.text


def test_one_file_at_a_time_and_its_progress(line, screen, monkeypatch):
    seen = []

    def watched(book, data, progress, **options):
        progress("Checking", 1, 2)
        seen.extend([screen.get("/stand/sheets/progress").json(), upload(screen, data).text])
        return bring(book, {})

    monkeypatch.setattr(sheets, "import_file", watched)
    assert "Imported 1 booking" in upload(screen, sheet({})).text
    assert seen[0] == {"stage": "Checking", "done": 1, "total": 2}
    assert "Another file is being read" in seen[1]
    assert screen.get("/stand/sheets/progress").json() == {}


def test_check_then_import_then_download(line, page):
    page.goto("/stand/sheets")
    page.get_by_label("File (").set_input_files(SAMPLE)
    page.get_by_role("button", name="Check first").click()
    expect(page.locator("#outcome")).to_contain_text("Would import 5 bookings")
    assert not rows(line.book)
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.locator("#outcome")).to_contain_text("Imported 5 bookings")
    assert not Axe().run(page).response["violations"]
    with page.expect_download() as download:
        page.get_by_role("link", name="Download all bookings").click()
    assert download.value.path().read_bytes() == BOM_UTF8 + exported(line.book)
