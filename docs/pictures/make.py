"""Makes the manual's pictures, by doing its tasks in the demo with the labels that it gives.

    python docs/pictures/make.py

It needs `chromium` and `pngquant` on the PATH.
"""

import shutil
import subprocess
from base64 import b64encode
from datetime import date, timedelta
from pathlib import Path

from playwright.sync_api import Locator, Page, sync_playwright

from pennyhost.book import questions
from pennyhost.book.conversation import Conversation
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.cli.demo import demo_line
from pennyhost.house.file import DEFAULT_HOUSE
from pennyhost.speech.catalogue import say

HERE = Path(__file__).parent
TABLET, PHONE, MARGIN = (1180, 820), (390, 760), 12
SHEET = """Date,Time,Name,Phone,Guests,Confirmation,Allergy
{day},6:00 PM,Ada Okafor,(212) 555-0142,4,100231,nuts
{day},8:30 PM,José Núñez,(212) 555-0143,2,100232,
"""


def visit(page: Page, path: str, size: tuple[int, int] = TABLET) -> None:
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.goto(path)


def tap(page: Page, *labels: str) -> None:
    for label in labels:
        page.get_by_text(label, exact=True).filter(visible=True).last.click()


def fill(page: Page, boxes: dict[str, object]) -> None:
    for label, value in boxes.items():
        page.get_by_label(label, exact=True).first.fill(str(value))


def house(page: Page, *labels: str) -> None:
    visit(page, "/stand/house", (640, 1400))
    tap(page, *labels)


def shoot(name: str, *parts: Locator, margin: int = MARGIN) -> None:
    """Crop to the parts, from the first one's top left to the last one's bottom."""
    page = parts[0].page
    parts[-1].wait_for()
    page.evaluate("document.activeElement.blur()")
    page.wait_for_timeout(400)  # for a panel to slide in
    top, end = parts[0].bounding_box(), parts[-1].bounding_box()
    assert top and end
    x, y = top["x"] - margin, top["y"] - margin
    width, height = top["width"] + 2 * margin, end["y"] + end["height"] + margin - y
    shot = page.screenshot(clip={"x": x, "y": y, "width": width, "height": height})
    small = subprocess.run(["pngquant", "64", "--nofs", "-"], input=shot, capture_output=True)
    small.check_returncode()
    (HERE / f"{name}.png").write_bytes(small.stdout)


def panel(name: str, page: Page) -> None:
    parts = page.locator("#panel-body > *")
    shoot(name, parts.first, parts.last)


def staff(page: Page) -> None:
    visit(page, "/stand")
    shoot("stand", page.locator("body"), margin=0)
    for name, *labels in (
        ("walk-in", "Walk-in"),
        ("booking", "Uma Brooks"),
        ("move-table", "Uma Brooks", "Move table"),
        ("wait", "Change"),
        ("manage", "Manage"),
    ):
        visit(page, "/stand", (1180, 1100))
        page.get_by_text(labels[0], exact=True).first.click()
        tap(page, *labels[1:])
        panel(name, page)
    visit(page, "/stand", (1180, 1100))
    page.get_by_label("Day after").click()
    tap(page, "New booking")
    fill(page, {"Name": "Ada Okafor", "Guests": 4, "Phone": "(212) 555-0142", "Notes": "Birthday"})
    page.get_by_role("combobox", name="Time").select_option("20:30")
    panel("new-booking", page)
    page.get_by_role("combobox", name="Table").select_option("T1")
    tap(page, "Book")
    shoot("warning", page.locator("#panel [role=alert]"))
    visit(page, "/stand/inbox", (820, 1400))
    for name, words in (("request", "Unproved"), ("waitlist", "Waitlist"), ("inbox", "scarf")):
        shoot(name, page.locator("#rows > ul > li", has_text=words).last, margin=0)
    visit(page, "/stand/calls")
    shoot("calls", page.locator("#alone"), page.locator("#charts"))


def owner(page: Page, tonight: date) -> None:
    visit(page, "/stand/house", (1000, 1400))
    shoot("house-page", page.locator("main"), page.locator(".house"), margin=0)
    shoot("question", page.locator("section", has=page.locator(".asked")))
    house(page, "Hours", "Add a service", "Sat", "Sun")
    fill(page, {"Name": "brunch", "First seating": "10:00", "Last seating": "13:00"})
    shoot("brunch", page.locator("form.fields"))
    house(page, "Closed dates")
    fill(page, {"Date": tonight + timedelta(6)})
    tap(page, "Continue")
    shoot("closing", page.locator("main section").first, page.locator("main > form"))
    house(page, "Areas", "patio")
    shoot("area", page.locator("form.fields"))
    house(page, "Notices", "Add a notice")
    menu = "New Year's Eve is a set menu at 145 dollars a head."
    fill(page, {"What guests are told": menu, "Date": date(tonight.year, 12, 31)})
    shoot("notice", page.locator("form.fields"))
    visit(page, "/stand/sheets", (900, 1400))
    sheet = SHEET.format(day=tonight + timedelta(10)).encode()
    page.set_input_files("#file", {"name": "old-book.csv", "mimeType": "text/csv", "buffer": sheet})
    tap(page, "Check first")
    page.get_by_text("Import this file").wait_for()
    shoot("import", page.locator("#in-hand h2"), page.locator("#import"))


def speak(page: Page, languages: str) -> None:
    house(page, "Languages")
    page.get_by_label("Penny speaks").select_option(label=languages)
    tap(page, "Continue", "Save")


def spanish(page: Page) -> None:
    house(page, "Notices", "Add a notice")
    page.get_by_label("In English").fill("For six or more, we add a service charge of 18 percent.")
    page.get_by_label("In Spanish").fill("Para seis o más, añadimos un 18 por ciento de servicio.")
    shoot("notice-in-spanish", page.locator("form.fields .field").first)
    visit(page, "/stand", (PHONE[0], 2000))
    shoot("spanish-tag", page.locator(".expected", has=page.locator(".language")).last, margin=0)


def guest(name: str, page: Page, day: date, language: str, who: str, number: str) -> None:
    visit(page, f"/book?day={day}&lang={language}", PHONE)
    screens = [page.screenshot()]
    page.locator("#times button").last.click()
    fill(page, {say("page.name", language): who, say("page.phone", language): number})
    screens.append(page.screenshot())
    tap(page, say("page.confirm", language))
    page.get_by_text(say("page.code", language), exact=True).wait_for()
    screens.append(page.screenshot())
    visit(page, "about:blank", (3 * PHONE[0] + 4 * MARGIN, PHONE[1] + 2 * MARGIN))
    row = "".join(f'<img src="data:image/png;base64,{b64encode(s).decode()}">' for s in screens)
    page.set_content(
        f'<body style="margin:0;padding:12px;display:flex;gap:12px;background:#888">{row}'
    )
    shoot(name, page.locator("body"), margin=0)


def ask(uow: UnitOfWork) -> date:
    for call, words in enumerate(("Is there a corkage fee?", "How much is the corkage fee?")):
        questions.keep(Conversation(uow, f"question-{call}", "", "phone"), words)
    return uow.tonight


if __name__ == "__main__":
    with demo_line(DEFAULT_HOUSE) as line, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(base_url=line.settings.origin)
        tonight = line.book.write("demo", ask)
        visit(page, "/stand")
        fill(page, {"Staff password": line.settings.staff_password})
        tap(page, "Sign in")
        speak(page, "English")
        staff(page)
        owner(page, tonight)
        day = tonight + timedelta(4)
        guest("booking-page", page, day, "en", "Maeve O'Brien", "(212) 555-0144")
        speak(page, "English, then Spanish")
        spanish(page)
        guest("booking-page-in-spanish", page, day, "es", "María García López", "(212) 555-0145")
