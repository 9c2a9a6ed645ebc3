"""The books that the benchmarks share: python -m benchmarks.books

Each is built once a day, under build/, and a benchmark gets a copy of its own.
"""

import os
import random
import shutil
from collections.abc import Callable
from contextlib import closing, contextmanager
from datetime import date, time, timedelta
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import tomlkit

from benchmarks.floor import party_size
from benchmarks.history import fill_history
from benchmarks.servers import BOOK, ROOT
from pennyhost.book import entries, inbox, unproved
from pennyhost.book.availability import NEARBY_DAYS, Night
from pennyhost.book.conversation import Conversation
from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import Book
from pennyhost.book.upkeep.house_file import take_up
from pennyhost.house.file import DEFAULT_HOUSE, LARGE_HOUSE
from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.ledger.waitlist import WAITLIST, Wait
from pennyhost.settings.model import load_settings

SATURDAY = date.today() + timedelta(7 + (5 - date.today().weekday()) % 7)
HOUSE = "house.toml"
STAFF_PASSWORD = "bench-staff-password"
PAST_GUEST = "+15557000001"
NUMBERS = (f"+1555{n}" for n in count(6_000_000))


def book_by_callers(uow, callers):
    """Saturday, and each day that a search for it looks at, as so many callers a day leave it."""
    rng = random.Random(2)
    for day in (SATURDAY + timedelta(n) for n in (0, *NEARBY_DAYS)):
        for number in range(callers if Night(uow, day).seatings else 0):
            night, size = Night(uow, day), party_size(uow.house, rng)
            seating, area = rng.choice(night.seatings), "patio" if number % 8 == 0 else ""
            if plan := night.fit(seating, size, area=area):
                terms = Terms(day, seating.time, size, f"Guest Number{number}", area)
                entries.enter(uow, terms, plan, source="phone", phone=next(NUMBERS))


def turn_every_table(uow):
    """Thirty nights with each table turned as often as it can be, and 400 waiting for Saturday."""
    rng = random.Random(2)
    for ahead in range(30):
        BOOKINGS.add_many(uow.tx, list(_full_night(uow, uow.tonight + timedelta(ahead))))
    for _ in range(400):
        number, hour = next(NUMBERS), rng.randint(17, 19)
        asked = (SATURDAY, time(hour), time(hour + 1, 30), rng.randint(1, 6), "Bo Lee", number)
        WAITLIST.add(uow.tx, Wait(*asked, number, number, uow.instant))


def _full_night(uow, day):
    night = Night(uow, day)
    for number, (table, seats) in enumerate(uow.house.tables.items()):
        free_at, area = 0, "patio" if uow.house.area_of(table) == "patio" and number % 2 else ""
        for seating in night.seatings:
            if seating.starts >= free_at:
                columns = Terms(day, seating.time, seats, f"Guest {table}", area).columns(uow)
                free_at, phone = columns["ends"], next(NUMBERS)
                columns |= {"code": phone[-7:], "phone": phone, "text_to": phone}
                yield Booking("booked", source="phone", created_at=0, tables=(table,), **columns)


class Size(NamedTuple):
    name: str
    sample: Path
    times_over: int  # the sample's tables and pacing
    history: int
    book_ahead: Callable


SMALL = Size("Small", DEFAULT_HOUSE, 1, 1000, partial(book_by_callers, callers=15))
LARGE = Size("Large", LARGE_HOUSE, 1, 100_000, partial(book_by_callers, callers=700))
HUGE = Size("Huge", LARGE_HOUSE, 5, 100_000, turn_every_table)


def settings_in(folder):
    return {
        "PENNY_DB_PATH": str(folder / BOOK),
        "PENNY_HOUSE": str(folder / HOUSE),
        "PENNY_STAFF_PASSWORD": STAFF_PASSWORD,
        "PENNY_HOST_NUMBER": "+15555550100",
    }


def opened(folder):
    return closing(Book(load_settings(settings_in(folder))))


@contextmanager
def copy_of(size):
    """A folder that holds the book and its house file."""
    with TemporaryDirectory() as name:
        shutil.copytree(built(size), name, dirs_exist_ok=True)
        os.sync()  # or the first commits would pay for writing the copy out
        yield Path(name)


def built(size):
    shelf = ROOT / "build" / "books" / size.name
    if not (folder := shelf / str(date.today())).exists():
        shutil.rmtree(shelf, ignore_errors=True)
        (draft := shelf / "draft").mkdir(parents=True)
        (draft / HOUSE).write_text(_house(size))
        with opened(draft) as book:
            take_up(book)
            fill_history(str(draft / BOOK), size.history, draft / HOUSE)
            book.write("benchmark", _add_calls)
            book.write("benchmark", size.book_ahead)
        draft.rename(folder)
    return folder


def _house(size):
    """The sample, with two languages, a booking page, and its unjoined tables for two outside."""
    house = tomlkit.parse(size.sample.read_text()).unwrap()
    tables = house["tables"]
    for service in house["services"]:
        if "guests_per_seating" in service:
            service["guests_per_seating"] *= size.times_over
    joined = {name for join in house.get("joins", []) for name in join["tables"]}
    patio = [name for name, seats in tables.items() if seats == 2 and name not in joined]
    tables |= {f"{name}x{n}": tables[name] for n in range(1, size.times_over) for name in tables}
    house |= {"languages": ["en", "es"], "web": {}, "links": {"menu": "https://example.com/menu"}}
    return tomlkit.dumps(house | {"areas": [{"name": "patio", "tables": patio}]})


def _add_calls(uow):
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
    for number in range(min(3 * len(uow.house.tables), 200)):
        inbox.post(uow, "message", name=f"Guest {number}", phone="+12125550100", body="Ring me.")
    for number, day in enumerate((SATURDAY, SATURDAY, None)):
        guest = Conversation(uow, f"unproved {number}", "+12125550100", "phone")
        unproved.pass_on(guest, "cancel", name=f"Holmarson{number}", day=day)


if __name__ == "__main__":
    for each in (SMALL, LARGE, HUGE):
        with opened(built(each)) as book, book.read() as uow:
            [(total,)] = uow.tx.rows("SELECT count(*) FROM bookings")
            parties = len(BOOKINGS.where(uow.tx, "day = :day", day=SATURDAY))
        print(f"{each.name}: {total:,} bookings, of which {parties:,} on the Saturday")
