"""From a first run and a phone's browser alone, to a booking by phone."""

import re
from datetime import date

import pytest
from axe_playwright_python.sync_playwright import Axe
from click.testing import CliRunner
from dotenv import dotenv_values
from playwright.sync_api import expect

from pennyhost.cli.main import penny
from pennyhost.house.file import load_house
from tests.restaurant import OKAFOR, another_number, book_by_phone, booked
from tests.stand.visits import PASSWORD, button

MENU = "New Year's Eve is a set menu at 145 dollars."


@pytest.fixture
def line(open_line):
    """As scripts/run leaves things."""
    assert CliRunner().invoke(penny, ["init"]).exit_code == 0
    return open_line(
        PENNY_STAFF_PASSWORD=PASSWORD, PENNY_HOUSE=dotenv_values(".env")["PENNY_HOUSE"]
    )


def test_an_owner_sets_up_a_restaurant_and_guests_book_it(line, page):
    page.set_viewport_size({"width": 320, "height": 700})
    page.set_default_timeout(10_000)
    axe = Axe()

    def look_over():
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
        results = axe.run(page, options={"resultTypes": ["violations"]})
        assert not results.violations_count, results.generate_report()

    def fill(links, typed, ticks=()):
        for name in ("House", *links):
            page.get_by_role("link", name=re.compile(f"^{name}")).first.click()
        if "Bookable from" in typed:
            page.get_by_text("Season and limits").click()
        for label, value in typed.items():
            page.get_by_label(label, exact=True).first.fill(value)
        for label in ticks:
            page.get_by_label(label, exact=True).check()
        button(page, "Continue").click()

    def save():
        button(page, "Save").click()
        expect(page.get_by_role("status")).to_contain_text("Saved.")

    fill(["Restaurant"], {"Name": "Luigi's"})
    expect(button(page, "Save")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Luigi's")
    page.get_by_label("Name", exact=True).press("Enter")
    save()

    brunch = {"Name": "brunch", "First seating": "10:00"}
    fill(["Hours", "Add"], brunch, ["Sat", "Sun"])
    expect(page.get_by_label("Last seating")).to_have_accessible_description("Fill this in.")
    look_over()
    page.get_by_label("Last seating").fill("13:00")
    button(page, "Continue").click()
    look_over()
    save()

    fill(["Tables", "Add"], {"Name": "P1, P2", "Seats": "4"})
    expect(button(page, "Save")).to_be_visible()
    page.wait_for_load_state()
    page.context.clear_cookies()
    page.clock.fast_forward(2000)
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    button(page, "Save").press("Enter")
    page.context.request.post("/stand/login", form={"password": PASSWORD}, max_redirects=0)
    page.clock.fast_forward(2000)
    expect(page.get_by_role("link", name="Sign in")).to_be_hidden()
    save()
    season = {"Name": "patio", "Season starts": "2027-03-20", "Season ends": "2027-09-30"}
    fill(["Areas", "Add"], season | {"Also called": "outside\nterrace"}, ["P1", "P2"])
    save()
    eve = {"Name": "gala", "Date": "2027-12-31", "First seating": "21:00", "Last seating": "21:00"}
    fill(["Hours", "Add"], eve | {"Bookable from": "2027-03-01"})
    save()
    fill(["Notices", "Add"], {"What guests are told": MENU, "Date": "2027-12-31"})
    save()
    line.platform.dial().use("house_info", question="Do you allow dogs?")
    page.emulate_media(color_scheme="dark")
    for path in ("/versions", ""):
        page.goto(f"/stand/house{path}")
        look_over()
    expect(page.get_by_role("link", name="Answer Do you allow dogs?")).to_be_visible()

    book_by_phone(line, date="Sunday", time="11 AM")
    too_soon = line.platform.dial(another_number()).use("start_booking", **OKAFOR, area="terrace")
    assert too_soon.event["options"] == []
    book_by_phone(line, date="March 26", area="outside")
    call = line.platform.dial(another_number())
    read_back = call.use("start_booking", **OKAFOR | {"date": "New Year's Eve", "time": "9 PM"})
    assert MENU in " ".join(read_back.spoken)
    call.use("confirm_booking", revision=read_back.event["revision"])
    assert [(b.day, b.time.hour, b.area) for b in booked(line.book)] == [
        (date(2027, 3, 7), 11, ""),
        (date(2027, 3, 26), 19, "patio"),
        (date(2027, 12, 31), 21, ""),
    ]
    assert load_house(line.settings.house_path).model_dump() == line.settings.house.model_dump()
