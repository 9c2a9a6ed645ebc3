"""How long a look over the waitlist holds the writer, when half of a very large floor comes free.

From the repository's root: python -m benchmarks.waitlist
"""

import re
from datetime import date, datetime, time, timedelta
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import thread_time

from book import placing, waitlist
from book.desk import Book, Desk
from book.terms import Terms
from house.file import DEFAULT_HOUSE
from house.floor import Plan
from house.settings import load_settings
from ledger.bookings import BOOKINGS
from ledger.waitlist import WAITLIST, Wait, waiting_on

TABLES, WAITING, REVIEWS = 300, 400, 5
SEATS = {f"T{n}": 2 + 2 * (n % 3) for n in range(TABLES)}
TEXTING = {
    "PENNY_SMS_FROM": "+15555550199",
    "SIGNALWIRE_SPACE": "example.signalwire.com",
    "SIGNALWIRE_PROJECT_ID": "none",
    "SIGNALWIRE_API_TOKEN": "none",
}


def fill(desk: Desk, day: date, *, by_text: bool) -> None:
    dice = Random(0)
    for name, seats in SEATS.items():
        for at in (time(17), time(18, 30), time(20)):
            terms, plan = Terms(day, at, seats, "Al Wu"), Plan((name,), {})
            placing.place(desk, terms, plan, status="booked", code=f"{name} {at}", source="stand")
    for n in range(WAITING):
        number, hour = f"+1555556{n:04}", dice.randint(17, 19)
        asked = (day, time(hour), time(hour + 1, 30), dice.randint(1, 6), "Bo Lee", number)
        WAITLIST.add(desk.tx, Wait(*asked, number if by_text else "", number, desk.instant))


def free_half(desk: Desk) -> None:
    for booking in BOOKINGS.where(desk.tx, "status = 'booked'"):
        if int(booking.tables[0][1:]) % 2:
            BOOKINGS.update(desk.tx, booking.id, status="cancelled")


def timed_review(desk: Desk, day: date) -> str:
    began = thread_time()
    waitlist.review(desk, day)
    took = thread_time() - began
    served = sum(wait.status != "waiting" for wait in waiting_on(desk.tx, day))
    return f"{took * 1000:.0f} ms ({served} with room)"


def run(folder: Path, *, by_text: bool) -> None:
    tables = "".join(f"{name} = {seats}\n" for name, seats in SEATS.items())
    (folder / "house.toml").write_text(
        re.sub(r"(?m)(^T\d.*\n)+", tables, DEFAULT_HOUSE.read_text())
    )
    paths = {"PENNY_HOUSE": str(folder / "house.toml"), "PENNY_DB_PATH": str(folder / "book")}
    settings = load_settings(paths | TEXTING)
    noon = datetime.combine(date(2027, 3, 3), time(12), settings.house.zone)
    book, day = Book(settings, lambda: noon), noon.date() + timedelta(2)
    review = partial(book.write, "penny", partial(timed_review, day=day))
    book.write("penny", partial(fill, day=day, by_text=by_text))
    print("By text" if by_text else "To ring", "- full:", review())
    book.write("penny", free_half)
    print("  half free:", ", ".join(review() for _ in range(REVIEWS)))
    book.close()


if __name__ == "__main__":
    for by_text in (False, True):
        with TemporaryDirectory() as scratch:
            run(Path(scratch), by_text=by_text)
