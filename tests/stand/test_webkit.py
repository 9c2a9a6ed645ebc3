"""The main taps in WebKit, which is the engine of every browser on an iPad."""

import os
import shutil
import subprocess

import pytest
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.restaurant import book_by_phone, rows
from tests.stand.test_redrawing import DIFFERENCE
from tests.stand.visits import PASSWORD


@pytest.fixture
def webkit(cleanup, tmp_path):
    driver, xvfb = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
    if not (driver and xvfb):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no WebKitWebDriver, or no Xvfb")
    display = subprocess.Popen([xvfb, "-displayfd", "1"], stdout=subprocess.PIPE, text=True)
    cleanup.enter_context(display)
    cleanup.callback(display.terminate)
    env = os.environ | {"DISPLAY": f":{display.stdout.readline().strip()}", "HOME": str(tmp_path)}
    with WebKitGTK(WebKitGTKOptions(), WebKitGTKService(driver, env=env)) as browser:
        browser.implicitly_wait(20)
        yield browser


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's own call
def test_an_evening_in_webkit(line, webkit):
    def find(name):
        named = f"[@aria-label='{name}' or normalize-space()='{name}']"
        return webkit.find_element(By.XPATH, f"(//button{named} | //a{named})[last()]")

    def sees(words, within="main"):
        def shown(_):
            return words in webkit.find_element(By.CSS_SELECTOR, within).text

        WebDriverWait(webkit, 20, 0.05).until(shown, f"{words} is not in {within}")

    def press(name, toast):
        # By keyboard, since the stand refuses a tap that is quicker than a hand.
        find(name).send_keys(Keys.ENTER)
        sees(toast, "#toast")
        WebDriverWait(webkit, 20, 0.05).until_not(
            lambda _: webkit.execute_script(f"return ({DIFFERENCE})()")
        )

    webkit.get(f"{line.settings.origin}/stand")
    webkit.find_element(By.NAME, "password").send_keys(PASSWORD, Keys.ENTER)
    WebDriverWait(webkit, 20, 0.05).until(lambda _: webkit.current_url.endswith("/stand"))
    find("New booking").click()
    webkit.find_element(By.NAME, "name").send_keys("Ben Ward")
    press("Book", "Booked Ben Ward")
    book_by_phone(line, date="tonight")
    find("Seat Ada Okafor").click()
    sees("Ada Okafor is seated at T4", "#toast")
    press("Finish Ada Okafor", "finished")
    press("Undo", "seated at T4")
    webkit.find_element(By.PARTIAL_LINK_TEXT, "Ben Ward").click()
    find("Move table").click()
    webkit.find_element(By.CSS_SELECTOR, "[value=T2]").click()
    press("Move and pin", "Ben Ward moved from T1 to T2")
    press("No-show: Ben Ward", "no-show")
    find("Walk-in").click()
    press("Seat now", "Walk-in is seated")
    assert [booking.status for booking in rows(line.book)] == ["no_show", "seated", "seated"]
