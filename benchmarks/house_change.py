"""How long an edit of the house takes to work through a book, and how long it holds a caller.

python -m benchmarks.house_change
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, time, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from pennyhost.book.availability import Night
from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import Book, UnitOfWork
from pennyhost.book.upkeep import reworking
from pennyhost.book.upkeep.house_file import HouseWatch
from pennyhost.house.file import LARGE_HOUSE
from pennyhost.house.values import Window
from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.settings.model import load_settings

NIGHTS_PAST, NIGHTS_AHEAD = 730, 60
EDITS = {
    "A fact": ("[facts]", '[facts]\ncorkage = "Twenty dollars."'),
    "The zone": ('timezone = "', 'timezone = "Asia/Tokyo" # "'),
    "Dining times, so that every night clashes": ("2 = 75, 4 = 90", "2 = 105, 4 = 120"),
    "The turn of the day": ('"00:30"', '"05:00"'),
}


def full_night(uow: UnitOfWork, day: date) -> Iterator[Booking]:
    """Every table turned as often as the seatings allow."""
    night, status = Night(uow, day), "finished" if day < uow.tonight else "booked"
    for number, (table, seats) in enumerate(uow.house.tables.items()):
        free_at = 0
        for seating in night.seatings:
            if seating.starts >= free_at:
                columns = Terms(day, seating.time, seats, "Guest").columns(uow)
                code, free_at = f"{number}-{seating.starts}", columns["ends"]
                yield Booking(
                    status, source="stand", created_at=0, code=code, tables=(table,), **columns
                )


def fill(uow: UnitOfWork) -> None:
    for offset in range(-NIGHTS_PAST, NIGHTS_AHEAD):
        BOOKINGS.add_many(uow.tx, list(full_night(uow, uow.tonight + timedelta(offset))))


def search(uow: UnitOfWork) -> None:
    Night(uow, uow.tonight + timedelta(NIGHTS_AHEAD // 2)).room_within(Window.at(time(19)), 2)


def take(book: Book) -> None:
    HouseWatch(book).start()
    reworking.catch_up(book)


def main() -> None:
    print("| Edit | Worked through in | Longest wait for a search |\n| --- | --- | --- |")
    with TemporaryDirectory() as folder, ThreadPoolExecutor(1) as chores:
        file, text = Path(folder, "house.toml"), LARGE_HOUSE.read_text()
        file.write_text(text)
        given = {"PENNY_HOUSE": str(file), "PENNY_DB_PATH": str(Path(folder, "book.sqlite3"))}
        with closing(Book(load_settings(given))) as book:
            take(book)
            book.write("bench", fill)
            for name, (old, new) in EDITS.items():
                assert old in text
                file.write_text(text.replace(old, new))
                began, longest, taking = perf_counter(), 0.0, chores.submit(take, book)
                while not taking.done():
                    asked = perf_counter()
                    book.write("bench", search)
                    longest = max(longest, perf_counter() - asked)
                    sleep(0.02)
                taking.result()
                print(f"| {name} | {perf_counter() - began:.1f} s | {longest * 1000:.0f} ms |")
                file.write_text(text)
                take(book)
            with book.read() as uow:
                [(count,)] = uow.tx.rows("SELECT count(*) FROM bookings")
    print(f"\n{count:,} bookings, over {NIGHTS_PAST} nights past and {NIGHTS_AHEAD} to come")


if __name__ == "__main__":
    main()
