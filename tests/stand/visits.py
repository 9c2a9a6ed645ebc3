"""Short ways to act as staff."""

import re
from datetime import time

import httpx

from book import staff
from book.terms import Terms
from ledger.bookings import BOOKINGS
from tests.restaurant import NOW

PASSWORD = "a staff password"
TONIGHT = NOW.date()


def do(book, action, *given, **named):
    return book.write("stand", lambda desk: action(desk, *given, **named))


def add(book, name="Ada Okafor", size=4, at="19:30", day=TONIGHT, **more):
    return do(book, staff.add, Terms(day, time.fromisoformat(at), size, name), **more)


def reread(book, booking):
    with book.read() as desk:
        return BOOKINGS.get(desk.tx, booking.id)


class Screen(httpx.Client):
    """A browser with no JavaScript."""

    def __init__(self, line, **options):
        super().__init__(base_url=f"http://127.0.0.1:{line.settings.port}", **options)

    def token(self):
        return re.search('data-csrf="(.*?)"', self.get("/stand/login").text)[1]

    def submit(self, path, **fields):
        return self.post(path, data={"csrf": self.token()} | fields)

    def sign_in(self, password=PASSWORD, **fields):
        return self.submit("/stand/login", password=password, **fields)
