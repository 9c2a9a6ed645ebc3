"""Whatever is tapped, the open page ends up the same as a fresh load of it."""

from random import Random

import pytest

from pennyhost.book import inbox
from tests.restaurant import OKAFOR, another_number
from tests.stand.visits import TONIGHT, add, ask, do, settle

# Each side is listed element by element. Which folds are open and how far names have slid along
# their bars belong to the screen, and not to the book.
DIFFERENCE = """async () => {
    const list = (root) => [...root.querySelectorAll("main *, #unread")].map((element) => [
        element.localName,
        ...element.getAttributeNames()
            .filter((name) => !["open", "dx"].includes(name))
            .map((name) => `${name}=${element.getAttribute(name).replace(/ ?htmx-\\w+/g, "")}`)
            .filter((attribute) => attribute !== "class=")
            .sort(),
        element.value,
        ...[...element.childNodes].map((node) => node.nodeValue?.trim()).filter(Boolean),
    ].join(" "));
    const html = await (await fetch(location.href)).text();
    const [open, fresh] = [document, new DOMParser().parseFromString(html, "text/html")].map(list);
    const at = [...fresh, undefined].findIndex((line, at) => line !== open[at]);
    return at < 0 ? null : { open: open[at], fresh: fresh[at] };
}"""

TAPS = (
    "main :is([data-quick] button, li a[data-panel]), #toast button",
    ".party > a",
    ".bar[href], .tables a",
    ".actions a",
)


def tap_any(page, dice, selector):
    choices = page.locator(selector).locator("visible=true")
    if count := choices.count():
        page.clock.fast_forward(900)  # long enough for the tap to have been aimed
        settle(page)
        choice = choices.nth(dice.randrange(count))
        # The middle of a bar may be under another, or under the tables' names.
        if choice.evaluate("element => element.matches('.bar')"):
            choice.focus()
            choice.dispatch_event("click")
        else:
            choice.click()
        settle(page)


def see_the_panel_through(page, dice):
    for _ in range(3):
        if not page.locator("dialog[open]").count():
            return
        for field, values in (("party_size", "2346"), ("notes", ["", "Cake", "No nuts"])):
            if (typed := page.locator(f"dialog [name={field}]:not([type=radio]):visible")).count():
                typed.fill(dice.choice(values))
        if (name := page.locator("dialog [name=name]:visible")).count():
            name.fill(f"Guest {dice.randrange(9)}")
        if (tables := page.locator("dialog [type=checkbox]")).count():
            tables.nth(dice.randrange(8)).check()
        tap_any(page, dice, "#panel-body :is(button:not([data-print]), a.button[data-panel])")
    page.evaluate("document.getElementById('panel').close()")


def ring(line, dice):
    call = line.platform.dial(another_number())
    asked = {
        "date": "tonight",
        "time": dice.choice(["7 PM", "8 PM"]),
        "party_size": dice.choice([2, 6]),
    }
    event = call.use("start_booking", **OKAFOR | asked).event
    if not event:
        return  # that time has passed
    if event["type"] != "table_held":
        call.use("join_waitlist")
    elif dice.random() < 0.8:
        call.use("confirm_booking", revision=event["revision"])


@pytest.mark.parametrize(
    ("path", "moves"), [("", 24), ("/search?q=okafor", 5), ("/inbox", 5), ("/calls", 5)]
)
def test_the_open_page_is_the_same_as_a_fresh_one(line, page, clock, path, moves):
    dice = Random(path)
    for number in range(4):
        ring(line, dice)
        add(line.book, f"Guest {number}", 2, "17:00", tables=[f"T{number + 1}"])
        do(line.book, inbox.post, "message", name="Ada Okafor", body=f"Message {number}")
    ask(line.book, "cancel", name="Guest 1", day=TONIGHT)
    page.goto(f"/stand{path}")
    seen = set()
    for move in range(moves):
        if move % 4 == 3:
            page.locator("main").focus()
            ring(line, dice)
            clock.advance(minutes=20)
            page.clock.fast_forward(10_000)
        else:
            tap_any(page, dice, dice.choice(TAPS if not path else TAPS[:1]))
            see_the_panel_through(page, dice)
        settle(page)
        assert page.evaluate(DIFFERENCE) is None, f"after move {move}"
        seen.add(page.locator("#seen").get_attribute("data-seen"))
    assert len(seen) > moves / 2
