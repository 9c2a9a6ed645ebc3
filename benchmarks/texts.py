"""How long the waitlist and texts hold the writer, on a very large floor.

From the repository's root: python -m benchmarks.texts
"""

import re
from collections.abc import Callable
from datetime import date, datetime, time
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import thread_time

from pennyhost.book import placing, waitlist
from pennyhost.book.terms import Terms
from pennyhost.book.texts import closings, deliveries, reminders
from pennyhost.book.unit_of_work import Book, UnitOfWork
from pennyhost.house.file import DEFAULT_HOUSE
from pennyhost.ledger import closures
from pennyhost.ledger.bookings import BOOKINGS
from pennyhost.ledger.waitlist import WAITLIST, Wait
from pennyhost.seating.floor import Plan
from pennyhost.settings.model import load_settings

TABLES, WAITING, REVIEWS = 300, 400, 5
SEATS = {f"T{n}": 2 + 2 * (n % 3) for n in range(TABLES)}
TEXTING = {
    "PENNY_SMS_FROM": "+15555550199",
    "SIGNALWIRE_SPACE": "example.signalwire.com",
    "SIGNALWIRE_PROJECT_ID": "none",
    "SIGNALWIRE_API_TOKEN": "none",
}


def fill(uow: UnitOfWork, day: date, *, by_text: bool) -> None:
    dice, numbers = Random(0), (f"+1555556{n:04}" for n in count())
    for name, seats in SEATS.items():
        for at in (time(17), time(18, 30), time(20)):
            terms, plan = Terms(day, at, seats, "Al Wu"), Plan((name,), {})
            columns = {"code": f"{name} {at}", "text_to": next(numbers) if by_text else ""}
            placing.place(uow, terms, plan, status="booked", source="phone", **columns)
    for _ in range(WAITING):
        number, hour = next(numbers), dice.randint(17, 19)
        asked = (day, time(hour), time(hour + 1, 30), dice.randint(1, 6), "Bo Lee", number)
        WAITLIST.add(uow.tx, Wait(*asked, number if by_text else "", number, uow.instant))


def free_half(uow: UnitOfWork) -> None:
    for booking in BOOKINGS.where(uow.tx, "status = 'booked'"):
        if int(booking.tables[0][1:]) % 2:
            BOOKINGS.update(uow.tx, booking.id, status="cancelled")


def timed(book: Book, work: Callable[[UnitOfWork], object]) -> str:
    def on_the_writer(uow: UnitOfWork) -> float:
        began = thread_time()
        work(uow)
        return thread_time() - began

    return f"{book.write('penny', on_the_writer) * 1000:.0f} ms"


def run(folder: Path, *, by_text: bool) -> None:
    tables = "".join(f"{name} = {seats}\n" for name, seats in SEATS.items())
    (folder / "house.toml").write_text(
        re.sub(r"(?m)(^T\d.*\n)+", tables, DEFAULT_HOUSE.read_text())
    )
    paths = {"PENNY_HOUSE": str(folder / "house.toml"), "PENNY_DB_PATH": str(folder / "book")}
    settings = load_settings(paths | TEXTING)
    noon = datetime.combine(date(2027, 3, 3), time(12), settings.house.zone)
    book, day = Book(settings, lambda: noon), noon.date()
    review = partial(waitlist.review, day=day)
    book.write("penny", partial(fill, day=day, by_text=by_text))
    print("Every guest takes texts" if by_text else "No guest takes texts")
    print("  review, full:", timed(book, review))
    if by_text:
        print("  queue reminders:", timed(book, reminders.queue_due))
        print("  claim 16 texts:", timed(book, partial(deliveries.claim, room=16)))
        book.write("stand", lambda uow: closures.add(uow.tx, day))
        with book.read() as uow:
            batch = closings.untold(uow, day)[: closings.MOST_AT_ONCE]
        tell = partial(closings.tell, day=day, among=batch)
        print(f"  tell {len(batch)} parties of a closed date:", timed(book, tell))
        book.write("stand", lambda uow: closures.remove(uow.tx, day))
    book.write("penny", free_half)
    print("  review, half free:", ", ".join(timed(book, review) for _ in range(REVIEWS)))
    book.close()


if __name__ == "__main__":
    for by_text in (False, True):
        with TemporaryDirectory() as scratch:
            run(Path(scratch), by_text=by_text)
