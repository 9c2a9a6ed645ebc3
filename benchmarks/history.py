"""Fills a book with past bookings, as years of service would leave it."""

import random
from contextlib import closing
from datetime import timedelta
from itertools import count, islice

from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import Book
from pennyhost.house.calendar import seatings
from pennyhost.house.values import CODE_ALPHABET, CODE_LENGTH
from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.settings.model import load_settings

FIRST_NAMES = ["Ada", "Ben", "Chloe", "Dev", "Elena", "Femi", "Grace", "Hugo", "Ines", "Jon"]
SYLLABLES = ["an", "ber", "cas", "del", "en", "for", "gar", "hol", "kin", "lo", "mar", "son"]
BOOKINGS_PER_TABLE_A_DAY = 4
LONGEST_HISTORY_DAYS = 3650


def fill_history(database: str, total: int, house_path: str | None = None) -> None:
    setting = "PENNY_DATABASE_URL" if "://" in database else "PENNY_DB_PATH"
    settings = load_settings({setting: database, "PENNY_HOUSE": str(house_path or "")})

    def fill(uow):
        if setting == "PENNY_DB_PATH":
            uow.tx.run("PRAGMA cache_size = -1000000")  # the indexes fill in no order
        BOOKINGS.add_many(uow.tx, islice(_past_bookings(uow, total), total))
        uow.tx.run(
            "INSERT INTO history (booking_id, at, actor, what, detail)"
            " SELECT id, created_at, 'import', 'booked', name FROM bookings"
        )

    with closing(Book(settings)) as book:
        book.write("benchmark", fill)


def _past_bookings(uow, total):
    rng = random.Random(1)
    tables = list(uow.house.tables.items())
    per_day = max(len(tables) * BOOKINGS_PER_TABLE_A_DAY, total // LONGEST_HISTORY_DAYS)
    base = len(CODE_ALPHABET)
    codes = iter(rng.sample(range(base**CODE_LENGTH), total))
    for ago in count(2):
        day = uow.tonight - timedelta(ago)
        for _ in range(per_day if (times := seatings(uow.house, day)) else 0):
            table, seats = rng.choice(tables)
            surname = "".join(rng.choices(SYLLABLES, k=3)).title()
            name = f"{rng.choice(FIRST_NAMES)} {surname}"
            columns = Terms(day, rng.choice(times).time, seats, name).columns(uow)
            number = next(codes)
            yield Booking(
                status=rng.choices(["finished", "cancelled", "no_show"], [90, 7, 3])[0],
                code="".join(CODE_ALPHABET[number // base**i % base] for i in range(CODE_LENGTH)),
                phone=f"+1555{rng.randrange(7_000_000, 7_000_000 + total // 3 + 1)}",
                tables=(table,),
                source="import",
                created_at=columns["starts"] - 86400,
                **columns,
            )
