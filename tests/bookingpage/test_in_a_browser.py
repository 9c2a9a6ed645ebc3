import shutil
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from pennyhost.cli.demo import demo_line
from pennyhost.house.file import DEFAULT_HOUSE
from tests.bookingpage.guests import Guest, client, settings
from tests.restaurant import FRIDAY, booked, ring_and_verify, rows
from tests.stand.visits import PASSWORD, add, button
from tests.texting.test_languages import BOTH

FOR_FOUR = f"/book?party=4&day={FRIDAY}"


@pytest.fixture
def phone(browser, cleanup):
    """A script error, a breach of the security policy or a cookie fails the test."""
    faults, contexts = [], []

    def pick_up(line, **options):
        size = {"width": 360, "height": 740}
        context = browser.new_context(base_url=line.settings.origin, viewport=size, **options)
        contexts.append(cleanup.enter_context(context))
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        return page

    yield pick_up
    assert not faults
    assert not [c for context in contexts for c in context.cookies() if c["path"][:6] != "/stand"]


def type_details(page):
    page.get_by_label("Full name").fill("Ada Okafor")
    page.get_by_label("Phone number").fill("(555) 555-0101")
    page.get_by_label("Requests").fill("A high chair")


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def test_booked_online_seen_at_the_stand_changed_by_phone_and_cancelled_online(line, phone):
    page, stand, replies = phone(line), phone(line), []
    page.on("response", lambda reply: replies.append(reply.ok and len(reply.body())))
    page.goto("/book")
    link(page, "4").click()
    link(page, "Fri 5").click()
    button(page, "7:30 PM").click()
    type_details(page)
    button(page, "Book this table").dblclick()
    expect(page.get_by_role("heading")).to_have_text("You're booked")
    code = page.locator("dd.digits").inner_text()
    assert 0 < max(replies) < 20_000  # so the three screens together are under 60 KB

    stand.request.post("/stand/login", form={"password": PASSWORD}, max_redirects=0)
    stand.goto(f"/stand?day={FRIDAY}")
    for words in ("Ada Okafor", "online", "A high chair"):
        expect(stand.locator(".party")).to_contain_text(words)

    call = ring_and_verify(line, code)
    held = call.use("change_reservation", time="6 PM").event
    held = held if "revision" in held else call.use("hold_table", option=1).event
    call.use("confirm_booking", revision=held["revision"])
    page.reload()
    expect(page.locator(".table")).to_contain_text("6:00 PM")
    link(page, "Cancel booking").click()
    button(page, "Yes, cancel it").click()
    expect(page.get_by_role("heading")).to_have_text("This booking is cancelled")
    stand.goto(f"/stand/bookings/{rows(line.book)[0].id}")
    expect(stand.locator(".record")).to_contain_text("by phone")
    expect(stand.locator(".record")).to_contain_text("online")
    assert [row.status for row in rows(line.book)] == ["cancelled"]


def test_reload_back_and_a_lapse_lose_nothing(line, phone, clock):
    add(line.book, "Bo Chen", 6, day=FRIDAY)
    page = phone(line)
    page.clock.install()
    page.goto(f"/book?party=6&day={FRIDAY}")
    button(page, "7:30 PM").click()
    type_details(page)
    page.reload()
    expect(page.get_by_label("Requests")).to_have_value("A high chair")
    page.go_back()
    page.reload()
    button(page, "7:00 PM").click()  # which only their own hold was in the way of
    expect(page.get_by_label("Full name")).to_have_value("Ada Okafor")
    page.clock.fast_forward(60_000)
    expect(page.locator(".hold")).to_contain_text("left: 3:5")
    page.clock.fast_forward(300_000)
    clock.advance(minutes=6)
    expect(page.get_by_role("status")).to_contain_text("no longer held")
    add(line.book, "Cy Diaz", 6, day=FRIDAY)
    button(page, "Book this table").click()
    expect(page.get_by_role("alert")).to_contain_text("no longer free")
    button(page, "5:00 PM").click()
    button(page, "Book this table").click()
    expect(page.get_by_role("heading")).to_have_text("You're booked")
    assert [row.notes for row in rows(line.book) if row.source == "web"] == ["A high chair"]


def test_by_keyboard_with_no_script(line, phone):
    page = phone(line, java_script_enabled=False)
    page.goto(FOR_FOUR)
    with page.expect_navigation(url="**/details*"):
        for key in ("Tab", "Enter", "Tab", "Enter"):
            page.keyboard.press(key)
    expect(page.locator(".hold")).to_contain_text("5 min, until 4:20 PM")
    for words in ("", "Ada Okafor", "555"):
        page.keyboard.press("Tab")
        page.keyboard.type(words)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Phone number")).to_have_attribute("aria-invalid", "true")
    expect(page.get_by_label("Phone number")).to_be_focused()
    page.keyboard.type("5555550")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading")).to_have_text("You're booked")


def test_every_page_is_clean_under_axe_and_fits_a_phone(line, phone, guest):
    for name in ("Bo Chen", "Cy Diaz"):
        add(line.book, name, 6, day=FRIDAY)
    page, done = phone(line), guest.book()
    pages = [FOR_FOUR, guest.hold("17:00", area="patio").url, done.url, "/book?party=7"]
    pages += [guest.read_change(done, "18:00").url, f"/book/wait?party=6&day={FRIDAY}", "/book/my"]
    for url in pages:
        page.goto(url)
        result = Axe().run(page)
        assert not result.violations_count, result.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_only_a_listed_site_can_frame_it_and_it_needs_no_cookie(
    open_line, house_file, browser, cleanup
):
    class Site(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            frame = f'<!doctype html><iframe src="{line.settings.origin}{FOR_FOUR}" height="700">'
            self.wfile.write(frame.encode())

    sites = [cleanup.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Site)) for _ in range(2)]
    for site in sites:
        Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        cleanup.callback(site.shutdown)
    listed, other = (f"http://localhost:{site.server_port}" for site in sites)
    line = open_line(**settings(house_file, BOTH, more=f'embed_in = ["{listed}"]\n'))
    strict = browser.browser_type.launch(
        executable_path=shutil.which("chromium"), args=["--test-third-party-cookie-phaseout"]
    )
    cleanup.callback(strict.close)
    page = strict.new_page()
    with page.expect_console_message(lambda said: "frame-ancestors" in said.text):
        page.goto(other)
    page.goto(listed)
    frame = page.frame_locator("iframe")
    button(frame, "7:30 PM").click()
    type_details(frame)
    assert not page.frames[1].evaluate("document.cookie = 'a=1', document.cookie")
    button(frame, "Español").click()
    button(frame, "Reservar esta mesa").click()
    expect(frame.locator("dd.digits")).not_to_be_empty()
    assert [(one.notes, one.language) for one in booked(line.book)] == [("A high chair", "es")]


def test_the_demo_serves_the_page():
    with demo_line(DEFAULT_HOUSE) as line, client(line) as http:
        guest = Guest(http)
        assert guest.open(guest.open("/book").link("Sun, [^<]*")).times
