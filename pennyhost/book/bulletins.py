"""What staff put out for today's callers: a notice, and the wait for walk-ins. Both lapse."""

from datetime import date
from typing import Any

from pennyhost.book.staff.overrides import StaffError
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.languages import PLAIN, Text
from pennyhost.ledger.staff_queries import BULLETINS, Bulletin, bulletin

WAIT_LASTS_MINUTES = 60
LONGEST_NOTICE = 300


def current(uow: UnitOfWork, day: date) -> Bulletin:
    found = bulletin(uow.tx)
    if not found or found.day != day:
        return Bulletin(day)
    fresh = 0 <= uow.instant - found.wait_at < WAIT_LASTS_MINUTES * 60
    return found if fresh else found._replace(wait_minutes=None)


def walk_in_wait(uow: UnitOfWork) -> int | None:
    """In minutes. It is 0 for no wait, and None if staff have not said lately."""
    return current(uow, uow.tonight).wait_minutes


def todays_text(uow: UnitOfWork) -> Text | None:
    notice = current(uow, uow.tonight).notice
    return Text({PLAIN: notice}) if notice else None


def todays_notice(uow: UnitOfWork, language: str = "en") -> str:
    return text.say(language) if (text := todays_text(uow)) else ""


def set_wait(uow: UnitOfWork, day: date, minutes: int | None) -> None:
    _save(uow, day, wait_minutes=minutes, wait_at=uow.instant)


def set_notice(uow: UnitOfWork, day: date, notice: str) -> None:
    if len(notice) > LONGEST_NOTICE:
        raise StaffError(f"A notice may have {LONGEST_NOTICE} characters, not {len(notice):,}.")
    _save(uow, day, notice=notice)


def _save(uow: UnitOfWork, day: date, **changes: Any) -> None:
    new = current(uow, day)._replace(**changes)
    if old := bulletin(uow.tx):
        BULLETINS.remove(uow.tx, old.id)
    BULLETINS.add(uow.tx, new)
