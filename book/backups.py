"""The daily backup."""

from pathlib import Path

from book.desk import Book
from house.calendar import service_day
from ledger.backup import back_up_daily

LOOK_EVERY_SECONDS = 900


def keep_daily_backup(book: Book) -> Path | None:
    """Back up once each service day, however often it is asked. PostgreSQL is left to pg_dump."""
    settings = book.settings
    if not isinstance(settings.database, Path):
        return None
    day = service_day(settings.house, book.now())
    return back_up_daily(settings.database, settings.backup_dir, day)
