"""What staff put out for today's callers: a notice, and the wait for walk-ins. Both lapse."""

import json
from datetime import date
from typing import Any

from pennyhost.book.staff.overrides import StaffError
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.languages import LANGUAGES, STAFF_LANGUAGE, Text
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


def todays_notice(uow: UnitOfWork) -> Text | None:
    return notice_of(current(uow, uow.tonight))


def notice_of(found: Bulletin) -> Text | None:
    if not found.notice:
        return None
    return Text(json.loads(found.wordings) if found.wordings else {STAFF_LANGUAGE: found.notice})


def set_wait(uow: UnitOfWork, day: date, minutes: int | None) -> None:
    _save(uow, day, wait_minutes=minutes, wait_at=uow.instant)


def set_notice(uow: UnitOfWork, day: date, *typed: str) -> None:
    """`typed` is the notice in each of Penny's languages, in her order. Any may be empty."""
    if (length := max(map(len, typed), default=0)) > LONGEST_NOTICE:
        raise StaffError(f"A notice may have {LONGEST_NOTICE} characters, not {length:,}.")
    given = {code: words for code, words in zip(LANGUAGES, typed, strict=False) if words}
    _save(uow, day, notice=" / ".join(given.values()), wordings=json.dumps(given))


def _save(uow: UnitOfWork, day: date, **changes: Any) -> None:
    new = current(uow, day)._replace(**changes)
    if old := bulletin(uow.tx):
        BULLETINS.remove(uow.tx, old.id)
    BULLETINS.add(uow.tx, new)
