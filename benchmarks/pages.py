"""Times each page of the host stand, on a full Saturday in the 60-table house.

python -m benchmarks.pages [--bookings 100000]
"""

import argparse
import random
import re
import statistics
import time
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from benchmarks.history import fill_history
from benchmarks.servers import BOOK, serve_penny
from pennyhost.book import entries, inbox, unproved
from pennyhost.book.availability import Night
from pennyhost.book.conversation import Conversation
from pennyhost.book.staff import areas
from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import Book
from pennyhost.house.file import LARGE_HOUSE
from pennyhost.settings.model import load_settings

PASSWORD = "bench-staff-password"
REQUESTS = 30
DAYS_AHEAD = 30
PATIO = f'\n[[areas]]\nname = "patio"\ntables = {[f"W{n}" for n in range(1, 19)]}\n'


def add_calls(uow):
    """A call for each past booking, a turnaway for one in five and a message for one in twenty."""
    uow.tx.run(
        "INSERT INTO calls (id, caller, started_at, ended_at, outcome, summary)"
        " SELECT 'c' || id, phone, created_at, created_at + 90, 'booked', 'They booked a table.'"
        " FROM bookings"
    )
    uow.tx.run("UPDATE bookings SET call_id = 'c' || id, revision = 1")
    uow.tx.run(
        "INSERT INTO turnaways (day, time, call_id, party_size)"
        " SELECT day, time, call_id, party_size FROM bookings WHERE id % 5 = 0"
    )
    uow.tx.run(
        "INSERT INTO inbox (kind, created_at, name, phone, body, done_at)"
        " SELECT 'message', created_at, name, phone, 'Please ring me.', created_at + 600"
        " FROM bookings WHERE id % 20 = 0"
    )
    for number in range(200):
        inbox.post(uow, "message", name=f"Guest {number}", phone="+12125550100", body="Ring me.")


def add_nights(uow):
    """Book the next Saturday until it is full, and 100 parties on each other day ahead."""
    rng = random.Random(1)
    saturday = uow.tonight + timedelta((5 - uow.tonight.weekday()) % 7 or 7)
    full = []
    for day in (uow.tonight + timedelta(ahead) for ahead in range(DAYS_AHEAD)):
        for number in range(1200 if day == saturday else 100):
            night, size = Night(uow, day), rng.choice((2, 2, 2, 3, 4, 4, 5, 6, 8))
            seating = night.seatings and rng.choice(night.seatings)
            area = "patio" if size == 2 and number % 2 else ""
            if seating and (plan := night.fit(seating, size, area=area)):
                terms = Terms(day, seating.time, size, f"Guest Number{number}", area)
                details = {"phone": f"+1555{7_000_000 + number}", "notes": "Birthday" * (size == 4)}
                booking = entries.enter(uow, terms, plan, source="phone", **details)
                full += [booking] * (day == saturday)
    for number, day in enumerate((saturday, saturday, None)):
        guest = Conversation(uow, f"unproved {number}", "+12125550100", "phone")
        unproved.pass_on(guest, "cancel", name=f"Holmarson{number}", day=day)
    return full


def time_closing(book, day):
    """Close the patio and reopen it, as the page does, timing each hold on the writer."""
    for begin, move in ((areas.close, areas.move_out), (areas.reopen, areas.move_back)):
        took = []

        def write(action, *given, took=took):
            began = time.perf_counter()
            result = book.write("stand", lambda uow: action(uow, *given, "patio"))
            took.append(1000 * (time.perf_counter() - began))
            return result

        moved = [write(move, key) for key in write(begin, day)]
        print(
            f"Patio, {begin.__name__}: moved {sum(moved)} of {len(moved)} in {sum(took):.0f} ms; "
            f"first write {took[0]:.0f} ms, longest {max(took):.0f} ms"
        )


def time_page(client, path, **headers):
    return timed(lambda _: client.get(path, headers=headers))


def time_taps(client, booking, **headers):
    """Cancel and undo by turns."""

    def tap(number):
        path = f"/stand/bookings/{booking.id}/do/{('cancel', 'undo')[number % 2]}"
        return client.post(path, data={"version": booking.version + number}, headers=headers)

    return timed(tap)


def timed(request):
    took = []
    for number in range(REQUESTS + 1):
        began = time.perf_counter()
        reply = request(number).raise_for_status()
        took.append(1000 * (time.perf_counter() - began))
    first, *rest = took
    figures = (min(rest), statistics.median(rest), max(rest), first)
    return " ".join(f"{ms:7.1f}" for ms in figures) + f" {len(reply.content):9,}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bookings", type=int, default=100_000, help="past bookings")
    total = parser.parse_args().bookings
    with TemporaryDirectory() as folder:
        (house_file := Path(folder, "house.toml")).write_text(LARGE_HOUSE.read_text() + PATIO)
        house = {"PENNY_HOUSE": str(house_file)}
        path = str(Path(folder, BOOK))
        fill_history(path, total, LARGE_HOUSE)
        with closing(Book(load_settings(house | {"PENNY_DB_PATH": path}))) as book:
            book.write("benchmark", add_calls)
            full = book.write("benchmark", add_nights)
        night, one = f"/stand?day={full[0].day}", full[len(full) // 2]
        pages = {
            "Full Saturday": night,
            "A past night": f"/stand?day={full[0].day - timedelta(14)}",
            "A booking": f"/stand/bookings/{one.id}",
            "Move": f"/stand/bookings/{one.id}/move",
            "New booking": "/stand/new",
            "Search: surname": "/stand/search?q=holmarson",
            "Search: one letter": "/stand/search?q=a",
            "Search: no match": "/stand/search?q=mar+zed",
            "Search: number": "/stand/search?q=0123",
            "Search: code": f"/stand/search?q={one.code}",
            "Inbox": "/stand/inbox",
            "Inbox: done": "/stand/inbox?done=1",
            "Inbox: search": "/stand/inbox?q=scarf",
            "Inbox: its count": "/stand/unread",
            "Calls": "/stand/calls",
            "Import and export": "/stand/sheets",
        }
        with (
            serve_penny(Path(folder), PENNY_STAFF_PASSWORD=PASSWORD, **house) as server,
            httpx.Client(base_url=f"http://127.0.0.1:{server.port}") as client,
        ):
            csrf = re.search('data-csrf="(.*?)"', client.get("/stand/login").text)[1]
            client.post("/stand/login", data={"csrf": csrf, "password": PASSWORD})
            print(f"{total:,} past bookings and calls; {len(full)} parties on the Saturday")
            print(f"{'ms':20} {'best':>7} {'median':>7} {'worst':>7} {'first':>7} {'bytes':>9}")
            for name, page in pages.items():
                print(f"{name:20} {time_page(client, page)}")
            seen = re.search('data-seen="(.*?)"', client.get(night).text)[1]
            poll = {"HX-Request": "true", "X-Seen": seen}
            print(f"{'Poll, no change':20} {time_page(client, night, **poll)}")
            csrf = re.search('data-csrf="(.*?)"', client.get(night).text)[1]
            tap = {"HX-Request": "true", "X-CSRF-Token": csrf}
            print(f"{'A tap (a write)':20} {time_taps(client, one, **tap)}")
        with closing(Book(load_settings(house | {"PENNY_DB_PATH": path}))) as book:
            for day in (one.day, one.day + timedelta(1)):
                time_closing(book, day)


if __name__ == "__main__":
    main()
