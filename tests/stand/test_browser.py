import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from pennyhost.book.staff import actions, areas
from pennyhost.book.tasks import Wish
from pennyhost.cli.sample_night import fill
from tests.restaurant import CALLER, FRIDAY, OKAFOR, book_by_phone, booked, rows
from tests.stand.visits import PASSWORD, TONIGHT, add, ask, button, do, next_look, reread


@pytest.fixture
def line(open_line, house_file):
    patio = '[[areas]]\nname = "patio"\ntables = ["T3", "T6"]\nby_request = true'
    return open_line(PENNY_STAFF_PASSWORD=PASSWORD, **house_file(more=patio))


def test_a_phone_booking_appears_and_is_seen_through_the_night(line, page):
    page.get_by_role("link", name="New booking").click()
    page.get_by_label("Name").fill("Half typ")
    book_by_phone(line, date="tonight")
    next_look(page)
    expect(page.locator(".party")).to_contain_text("Ada Okafor")
    expect(page.locator(".bar")).to_contain_text("Ada Okafor")
    page.keyboard.type("ed")
    expect(page.get_by_label("Name")).to_have_value("Half typed")
    page.keyboard.press("Escape")

    button(page, "Seat Ada Okafor").click()
    expect(page.get_by_role("status")).to_contain_text("Ada Okafor is seated at T4")
    button(page, "Finish Ada Okafor").click()
    expect(page.get_by_role("status")).to_contain_text("finished")
    button(page, "Undo").click()
    expect(page.locator(".bar.seated")).to_be_visible()
    expect(page.get_by_role("status")).to_contain_text("seated")
    assert [booking.status for booking in rows(line.book)] == ["seated"]


def test_a_closure_reaches_the_phone(line, page):
    book_by_phone(line)
    page.get_by_label("Go to a date").fill(str(FRIDAY))
    page.wait_for_url(f"**day={FRIDAY}")
    page.get_by_role("link", name="Manage").click()
    button(page, "Close this date").click()
    expect(page.locator("main .notice")).to_contain_text("Closed")
    expect(page.locator("#unread")).to_have_text("1")
    call = line.platform.dial(CALLER)
    assert not call.use("start_booking", **OKAFOR).event
    page.get_by_role("link", name="Manage").click()
    button(page, "Reopen this date").click()
    expect(page.locator("#unread")).to_be_hidden()
    call = line.platform.dial(CALLER)
    assert call.use("start_booking", **OKAFOR).event["type"] == "table_held"


def test_booking_and_overriding_by_keyboard(line, page):
    def tab_to(target):
        for _ in range(30):
            page.keyboard.press("Tab")
            if target.evaluate("element => element === document.activeElement"):
                return
        raise AssertionError("Tab never got there")

    tab_to(page.get_by_role("link", name="New booking"))
    page.keyboard.press("Enter")
    expect(page.get_by_label("Name")).to_be_focused()
    page.keyboard.type("Big Party")
    tab_to(page.get_by_label("Guests"))
    page.keyboard.type("9\n")
    expect(page.get_by_role("alert")).to_contain_text("Largest party")
    expect(page.get_by_role("alert")).to_be_focused()
    assert not booked(line.book)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".party")).to_contain_text("Big Party")

    tab_to(button(page, "No-show: Big Party"))
    page.keyboard.press("Enter")
    expect(button(page, "Undo")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Big Party is expected")


def test_moving_from_the_timeline_and_a_walk_in(line, page):
    booking = add(line.book)
    page.reload()
    page.locator(".bar rect").click(position={"x": 8, "y": 5})
    page.get_by_role("link", name="Move table").click()
    page.get_by_label("T1 seats").check()
    page.get_by_label("T2 seats").check()
    button(page, "Move and pin").click()
    expect(page.locator(".party")).to_contain_text("T1 + T2")
    assert reread(line.book, booking).pinned
    page.get_by_role("link", name="Walk-in", exact=True).click()
    page.get_by_label("5", exact=True).check()
    button(page, "Seat now").click()
    expect(page.get_by_role("status")).to_contain_text("Walk-in is seated at T7")


def test_a_request_the_patio_and_the_wait_on_one_screen(line, page):
    def press(name, toast):
        page.get_by_role("button", name=name).press("Enter")  # a tap this quick would be refused
        expect(page.get_by_role("status")).to_contain_text(toast)

    ada = add(line.book, area="patio")
    ask(line.book, "change", wish=Wish(party_size=3))
    next_look(page)
    expect(page.locator(".party")).to_contain_text("Unproved: asks for a change")
    page.get_by_role("link", name="Walk-in wait").click()
    press("20 min", "about 20 minutes")
    expect(page.locator("#bulletin")).to_contain_text("20 min, set just now")
    page.get_by_role("link", name="Manage").click()
    press("Close patio", "Moved 1 of 1 party")
    press("Reopen patio", "open again")
    page.get_by_role("link", name="Inbox").click()
    press("Change to party of 3", "party of 3, Wed, Mar 3 at 7:30 PM, patio")
    press("Undo", "back in the inbox")
    page.get_by_role("link", name="Edit: Ada").click()
    page.get_by_label("Area asked for").select_option("inside")
    press("Save", "party of 3, Wed, Mar 3 at 7:30 PM, inside")
    expect(page.locator("main")).to_contain_text("Nothing needs you")
    assert reread(line.book, ada).tables == ("T4",)


def test_a_lost_connection_is_shown(line, page):
    page.context.set_offline(True)
    next_look(page)
    expect(page.get_by_role("alert")).to_contain_text("No connection")
    page.get_by_role("link", name="Walk-in", exact=True).click()
    expect(page.get_by_role("status")).to_contain_text("did not answer")
    page.context.set_offline(False)
    next_look(page)
    expect(page.get_by_role("alert")).to_be_hidden()
    page.context.clear_cookies()
    next_look(page)
    expect(page.get_by_label("Staff password")).to_be_visible()


def test_a_print_has_the_whole_night_from_any_tab(line, page):
    add(line.book, notes="Peanut allergy")
    do(line.book, actions.no_show, add(line.book, "Ben Ward").id)
    page.set_viewport_size({"width": 390, "height": 800})
    for tab in ("all", "seated", "floor"):
        page.emulate_media(media="screen")
        page.goto(f"/stand?show={tab}")
        expect(page.locator(".party:visible")).to_have_count(int(tab == "all"))
        page.emulate_media(media="print")
        expect(page.locator(".party:visible")).to_have_count(2)
        assert page.locator(".note").bounding_box()["width"] > 50


def test_every_page_passes_axe_and_fits_the_screen(line, page, clock):
    clock.advance(hours=2, minutes=55)
    fill(line.book)
    do(line.book, areas.close, TONIGHT, "patio")
    at = f"/bookings/{booked(line.book)[0].id}"
    day = f"?day={FRIDAY}"
    looks = {
        (1180, "light"): ["", "/inbox", "/calls", "/sheets", f"{at}/edit", f"{at}/move", "/login"],
        (320, "dark"): [
            "",
            "?show=floor",
            "/search?q=oka",
            "/inbox",
            "/today",
            "/walk-in",
            f"/night{day}",
            f"/block{day}",
        ],
    }
    axe = Axe()
    for (width, scheme), paths in looks.items():
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        for path in paths:
            assert page.goto(f"/stand{path}").ok
            assert page.evaluate("document.documentElement.scrollWidth") <= width, path
            results = axe.run(page)
            assert not results.violations_count, path + results.generate_report()
    page.goto("/stand")
    page.locator(".party > a").first.click()
    expect(page.get_by_role("dialog")).to_be_visible()
    assert not axe.run(page).violations_count
