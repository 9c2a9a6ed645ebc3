"""Times the host stand's pages and the booking page, on two books: python -m benchmarks.pages"""

import re
import time
from contextlib import contextmanager
from datetime import timedelta
from statistics import median
from types import SimpleNamespace

from benchmarks.books import LARGE, SATURDAY, SMALL, STAFF_PASSWORD, copy_of, opened, settings_in
from benchmarks.markdown import ms, print_columns
from benchmarks.servers import serve_penny, wait_for_backup
from pennyhost.ledger import staff_queries
from tests.house_page.owner import Owner

REQUESTS = 15
NIGHT = f"/stand?day={SATURDAY}"


@contextmanager
def signed_in(server):
    line = SimpleNamespace(settings=server, book=None)  # of the settings, only the port is read
    with Owner(line, timeout=300, trust_env=False) as screen:
        screen.sign_in(STAFF_PASSWORD)
        yield screen


def one_booking(folder):
    with opened(folder) as book, book.read() as uow:
        night = staff_queries.on_day(uow.tx, SATURDAY)
    return night[len(night) // 2]


def addresses(one):
    times = f"/book?party=2&day={SATURDAY}"
    details = f"/book/details?party=2&day={SATURDAY}&at=18:00&visit={'v' * 22}"
    return {
        "Tonight, for the Saturday": NIGHT,
        "Tonight, for a past night": f"/stand?day={SATURDAY - timedelta(21)}",
        "A booking": f"/stand/bookings/{one.id}",
        "Moving it": f"/stand/bookings/{one.id}/move",
        "A new booking": "/stand/new",
        "A walk-in": "/stand/walk-in",
        "Closing a night": f"/stand/night?day={SATURDAY}",
        "Search: a surname": "/stand/search?q=holmarson",
        "Search: one letter": "/stand/search?q=a",
        "Search: no match": "/stand/search?q=mar+zed",
        "Search: four digits": "/stand/search?q=0123",
        "Inbox": "/stand/inbox",
        "Inbox: search": "/stand/inbox?q=scarf",
        "Calls": "/stand/calls",
        "Import and export": "/stand/sheets",
        "House": "/stand/house",
        "Booking page: times": times,
        "Booking page: times, in Spanish": f"{times}&lang=es",
        "Booking page: details": details,
        "Booking page: details, in Spanish": f"{details}&lang=es",
    }


def timed(request):
    took = []
    for number in range(REQUESTS + 1):
        began = time.perf_counter()
        request(number).raise_for_status()
        took.append(time.perf_counter() - began)
    return f"{ms(median(took[1:]))} ({ms(took[0])})"


def measure(size):
    with copy_of(size) as folder:
        one = one_booking(folder)
        with serve_penny(folder, **settings_in(folder)) as server, signed_in(server) as screen:
            wait_for_backup(folder)
            figures = {
                name: timed(lambda _, address=address: screen.get(address))
                for name, address in addresses(one).items()
            }
            htmx = {"HX-Request": "true", "X-CSRF-Token": screen.token()}
            poll = htmx | {"X-Seen": re.search('data-seen="(.*?)"', screen.get(NIGHT).text)[1]}
            figures["Tonight's look for news, with none"] = timed(
                lambda _: screen.get(NIGHT, headers=poll)
            )
            figures["A tap: cancel, or undo"] = timed(
                lambda number: screen.post(
                    f"/stand/bookings/{one.id}/do/{('cancel', 'undo')[number % 2]}",
                    data={"version": one.version + number},
                    headers=htmx,
                )
            )
    return figures


if __name__ == "__main__":
    print_columns("Median ms (first time)", {size.name: measure(size) for size in (SMALL, LARGE)})
