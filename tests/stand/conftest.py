import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.stand.visits import PASSWORD, Screen


@pytest.fixture
def line(open_line):
    return open_line(PENNY_STAFF_PASSWORD=PASSWORD)


@pytest.fixture
def stranger(line):
    with Screen(line) as screen:
        yield screen


@pytest.fixture
def screen(line):
    with Screen(line) as screen:
        assert screen.sign_in().status_code == 303
        yield screen


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser, line):
    """A tablet, signed in. A script error or a breach of the security policy fails the test."""
    faults = []
    size = {"width": 1180, "height": 820}
    with browser.new_context(base_url=line.settings.origin, viewport=size) as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        context.request.post("/stand/login", form={"password": PASSWORD}, max_redirects=0)
        page.clock.install()  # it runs as usual, until a test skips to the next look for changes
        page.goto("/stand")
        yield page
    assert not faults
