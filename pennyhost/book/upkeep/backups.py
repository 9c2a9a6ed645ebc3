"""The daily backup, and word of it when it fails."""

from contextlib import suppress
from datetime import date
from pathlib import Path

from pennyhost.book.unit_of_work import Book, UnitOfWork
from pennyhost.house.calendar import service_day
from pennyhost.house.values import DAY
from pennyhost.ledger.safekeeping import upkeep
from pennyhost.ledger.safekeeping.backup import Backups
from pennyhost.ledger.transaction import LedgerError

LOOK_EVERY_SECONDS = 900
STALE_AFTER_DAYS = 2


def keep_daily_backup(book: Book) -> Path | None:
    """Back up once each service day, however often it is asked."""
    backups, today = book.ledger.backups, service_day(book.settings.house, book.now())
    made = None
    try:
        with backups.turn():
            with book.read() as uow:
                last_day, failure = upkeep.last_backup(uow.tx)
            taken = backups.daily(today).exists()
            if not (taken and last_day == str(today)):
                # A file of today's name that was not the last one made comes of a wrong clock.
                made = backups.write(
                    book.ledger.engine.copy_into, backups.daily(today, second=taken)
                )
                backups.rotate(today)
            if made or failure:
                book.write("penny", lambda uow: upkeep.note_backup(uow.tx, str(today)))
    except LedgerError as error:
        why = str(error)
        with suppress(LedgerError):
            book.write("penny", lambda uow: upkeep.note_failure(uow.tx, why))
        raise
    return made


def trouble(uow: UnitOfWork) -> str | None:
    """What is wrong with the backups, in words for the owner, or None if nothing is."""
    settings, today = uow.settings, uow.now.date()
    last_day, failure = upkeep.last_backup(uow.tx)
    if failure:
        return f"Backups are failing. {failure}"
    try:
        days = [backup.day for backup in Backups(settings.database, settings.backup_dir).listed()]
    except LedgerError as error:
        return f"Backups are failing. {error}"
    if last_day and not isinstance(settings.database, Path):
        days.append(date.fromisoformat(last_day))  # which may be on another server's disk
    # Most names give the day in UTC, which may be tomorrow. A later one comes of a wrong clock.
    newest = max((day for day in days if (day - today).days <= 1), default=None)
    if newest and (today - newest).days > STALE_AFTER_DAYS:
        return f"The newest backup is {(today - newest).days} days old. Run `penny backup`."
    if not newest and upkeep.begun_before(uow.tx, uow.instant - STALE_AFTER_DAYS * DAY):
        return f"There is no backup in {settings.backup_dir}. Run `penny backup`."
    return None
