"""Short ways to act as staff."""

import re
from dataclasses import replace
from datetime import time

import httpx
import pytest

from pennyhost.book import unproved
from pennyhost.book.conversation import Conversation
from pennyhost.book.staff import actions
from pennyhost.book.staff.overrides import RulesError
from pennyhost.book.terms import Terms
from pennyhost.ledger import calls
from pennyhost.ledger.bookings import BOOKINGS
from pennyhost.ledger.inbox import open_items
from tests.restaurant import CALLER, NOW

PASSWORD = "a staff password"
TONIGHT = NOW.date()
# Playwright's own waits look again only every so often, which was most of a long test's time.
SETTLED = """() => new Promise((settled, stuck) => {
    const busy = "[aria-busy], .htmx-request, .htmx-swapping";
    const look = () => document.querySelector(busy) || settled();
    new MutationObserver(look).observe(document.body, { attributes: true, subtree: true });
    setTimeout(stuck, 60_000);
    look();
})"""


def do(book, action, *given, **named):
    return book.write("stand", lambda uow: action(uow, *given, **named))


def add(book, name="Ada Okafor", size=4, at="19:30", day=TONIGHT, area="", **more):
    return do(book, actions.add, Terms(day, time.fromisoformat(at), size, name, area), **more)


def ask(book, kind, name="Okafor", number=CALLER, call="a call", language="en", **details):
    """Leave an unproved request, as a call does."""

    def work(uow):
        guest = Conversation(uow, call, number, "phone", language=language)
        unproved.pass_on(guest, kind, name=name, **details)
        calls.save(uow.tx, call, number, "{}", uow.instant)

    book.write(f"call {call}", work)


def reread(book, booking):
    with book.read() as uow:
        return BOOKINGS.get(uow.tx, booking.id)


def broken(action, *given, **named):
    with pytest.raises(RulesError) as refusal:
        action(*given, **named)
    return set(refusal.value.broken)


def warnings(book):
    with book.read() as uow:
        items = open_items(uow.tx, uow.instant, uow.tonight)
    return {item.name: item.body for item in items if item.kind == "misfit"}


def edit(book, booking, phone=None, overrides=(), **changes):
    terms = replace(Terms.of(booking), **changes)
    details = {"phone": booking.phone if phone is None else phone, "notes": booking.notes}
    return do(
        book, actions.edit, booking.id, booking.version, terms, overrides=overrides, **details
    )


def words(reply):
    return " ".join(re.sub("<[^>]*>", " ", reply.text).split())


def form_in(reply):
    """The values that a page's inputs start with."""
    return dict(re.findall(r'<input[^>]* name="(\w+)" value="(.*?)"', reply.text))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def next_look(page):
    page.clock.fast_forward(2000)


def settle(page):
    """Wait until every tap has been answered and drawn."""
    page.evaluate(SETTLED)


class Screen(httpx.Client):
    """A browser with no JavaScript."""

    def __init__(self, line, **options):
        # Plain HTTP needs no certificates, which are slow to load.
        super().__init__(base_url=f"http://127.0.0.1:{line.settings.port}", verify=False, **options)

    def token(self):
        return re.search('data-csrf="(.*?)"', self.get("/stand/login").text)[1]

    def submit(self, path, **fields):
        return self.post(path, data={"csrf": self.token()} | fields)

    def sign_in(self, password=PASSWORD, **fields):
        return self.submit("/stand/login", password=password, **fields)
