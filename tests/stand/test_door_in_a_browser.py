"""Signing in and out in Chromium, through a proxy that takes https."""

import pytest
from playwright.sync_api import expect

from tests.going_live.proxy import Proxy, make_certificate
from tests.stand.visits import PASSWORD, next_look


@pytest.fixture
def proxy(line, tmp_path):
    with Proxy(*make_certificate(tmp_path)) as proxy:
        proxy.upstream.base_url = f"http://127.0.0.1:{line.settings.port}"
        proxy.adds = {"X-Forwarded-Proto": "https"}
        yield proxy


@pytest.fixture
def tablet(browser, proxy):
    with browser.new_context(base_url=proxy.url, ignore_https_errors=True) as context:
        yield context


def opened(tablet, path):
    tab = tablet.new_page()
    tab.goto(path)
    return tab


def sign_in(tab, lands_on):
    tab.get_by_label("Staff password").fill(PASSWORD)
    tab.keyboard.press("Enter")
    tab.wait_for_url(lands_on)
    expect(tab.get_by_role("button", name="Sign out")).to_be_visible()


def test_the_cookies_are_for_https_alone_and_a_copy_ends_with_signing_out(tablet):
    tab = opened(tablet, "/stand")
    sign_in(tab, "/stand")
    copied = tablet.cookies()
    assert {(c["name"], c["secure"], c["httpOnly"], c["sameSite"]) for c in copied} == {
        ("penny_stand", True, True, "Lax"),
        ("penny_device", True, True, "Lax"),
    }
    assert tab.evaluate("document.cookie") == ""
    tab.get_by_role("button", name="Sign out").click()
    tab.wait_for_url("/stand/login")
    tablet.add_cookies(copied)
    tab.goto("/stand")
    expect(tab.get_by_label("Staff password")).to_be_visible()


def test_tabs_left_open_still_work_and_the_export_link_leads_to_a_page(tablet):
    tablet.clock.install()
    first, second = opened(tablet, "/stand/sheets/export"), opened(tablet, "/stand/search")
    tablet.clear_cookies()
    sign_in(first, "/stand/sheets")
    sign_in(second, "/stand/search")
    first.get_by_role("button", name="Sign out").click()
    first.wait_for_url("/stand/login")
    next_look(second)
    second.wait_for_url("/stand/login?*")
