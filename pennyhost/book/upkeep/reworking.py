"""Carries the book over from one house to the next. No guest's wall-clock time moves.

What needs the old house is done at once, in the transaction that brings in the new one. Spans are
many, so they are worked out a night at a time, and `Night` makes up for those still to do.
"""

from datetime import date, datetime, time
from functools import partial

from pennyhost.book import inbox, offers, spans
from pennyhost.book.misfits import review_fit
from pennyhost.book.unit_of_work import Book, UnitOfWork
from pennyhost.house.calendar import (
    NOON,
    ONE_DAY,
    daybreak,
    instant,
    is_small_hours,
    locate,
    services_on,
)
from pennyhost.house.rules import House, time_at
from pennyhost.house.spellings import counted
from pennyhost.ledger import bookings, closures, houses
from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.ledger.houses import HOUSES
from pennyhost.ledger.waitlist import WAITLIST, open_from
from pennyhost.speech.saying import say_list

_ONLY_WORDS = {"name", "languages", "own_numbers", "texts", "host_stand", "web"}
_ONLY_WORDS |= {"facts", "notices", "links", "topics"}


def seats_alike(old: House, new: House) -> bool:
    """Whether the two differ only in what has no bearing on whether a booking fits."""
    return old.model_dump(exclude=_ONLY_WORDS) == new.model_dump(exclude=_ONLY_WORDS)


def carry_over(uow: UnitOfWork, old: House | None, since: date) -> None:
    """`uow` has the new house. `old` is None if the book does not know the one before."""
    new = uow.house
    if not old:
        _guess_dates(uow, since - ONE_DAY)
    elif daybreak(old) != daybreak(new):
        _keep_dates(uow, old)
    if not old or old.timezone != new.timezone:
        _change_zone(uow, old, since)
    if old:
        _follow_services(uow, old)
        _follow_areas(uow, old, since)
    if not old or old.tables.keys() != new.tables.keys():
        _follow_tables(uow, old or new, since)
    # Staff may seat today's parties at any moment, which fixes their spans.
    _rework(uow, since, uow.now.date())


def catch_up(book: Book) -> None:
    """Work out the nights that are left, and tell staff what no longer fits on each."""
    with book.read() as uow:
        if not _next_night(uow):
            return
    day = book.write_in_turn(_take_turn)
    while day:
        following = book.write_in_turn(_take_turn)  # a night is quick to read once the next is done
        book.write_in_turn(partial(review_fit, day=day))
        day = following


def _next_night(uow: UnitOfWork) -> date | None:
    if not uow.kept:
        return None
    version = uow.kept.version
    # If the clock was fast when the house changed, nights to come were taken for past ones.
    return uow.tonight if uow.tonight < version.first_night else version.next_night


def _take_turn(uow: UnitOfWork) -> date | None:
    if not (uow.kept and (since := _next_night(uow))):
        return None
    version, day = uow.kept.version, houses.night_from(uow.tx, since)
    if day:
        _rework(uow, day, day)
    first_night = min(version.first_night, since)
    HOUSES.update(uow.tx, version.id, first_night=first_night, next_night=day and day + ONE_DAY)
    return day


def _rework(uow: UnitOfWork, first: date, last: date) -> None:
    houses.move_spans(uow.tx, spans.stale(uow.house, houses.spans_on(uow.tx, first, last)))


def _keep_dates(uow: UnitOfWork, old: House) -> None:
    """When the day turns at another hour, a morning time between the two is on another night."""
    first, before = sorted(time_at(daybreak(house) or 0) for house in (old, uow.house))
    shift = ONE_DAY if is_small_hours(old, first) else -ONE_DAY
    for row in houses.timed_between(uow.tx, date.min, first, before):
        _redate(uow, row, row.day + shift, row.time)
    for wait in open_from(uow.tx, date.min):
        if first <= wait.earliest < before and first <= wait.latest < before:
            WAITLIST.update(uow.tx, wait.id, day=wait.day + shift)
        elif wait.offer_at is not None and first <= wait.offer_at < before:
            # On the entry's night, the time that was offered is now a day out.
            offers.release(uow, wait, status="waiting", room_at=None, offer_at=None)


def _guess_dates(uow: UnitOfWork, since: date) -> None:
    """With no old house to ask, a start that is out by just a day shows that the turn has moved."""
    for row in houses.timed_between(uow.tx, since, time(0), time_at(NOON)):
        day, moment = locate(uow.house, row.starts)
        if moment == row.time and day != row.day:
            _redate(uow, row, day, moment)


def _redate(uow: UnitOfWork, row: Booking, day: date, moment: time) -> None:
    BOOKINGS.update(uow.tx, row.id, day=day, time=moment, version=row.version + 1)


def _change_zone(uow: UnitOfWork, old: House | None, since: date) -> None:
    new = uow.house
    for block in houses.blocks(uow.tx):
        starts = instant(new, block.day, block.time)
        ends = starts + block.ends - block.starts
        if old:
            until = datetime.fromtimestamp(block.ends, old.zone).replace(tzinfo=new.zone)
            ends = max(int(until.timestamp()), starts + 60)  # the clocks may skip all of it
        BOOKINGS.update(uow.tx, block.id, starts=starts, ends=ends)
    for row in houses.placed_by_staff(uow.tx, since):
        # A walk-in was promised no time: its time is whatever the clock read as it sat down.
        sat = locate(new, row.starts)
        if (row.source, row.status) == ("walk-in", "seated") and sat != (row.day, row.time):
            _redate(uow, row, *sat)


def _follow_services(uow: UnitOfWork, old: House) -> None:
    """A stop on bookings goes by the service's name, so it must follow a new name."""
    for day, closure in closures.of_parts(uow.tx):
        name, services = closure.removeprefix(closures.ONLINE), services_on(uow.house, day)
        if any(service.name == name for service in services):
            continue
        for stopped in (s.minutes for s in services_on(old, day) if s.name == name):
            for service in services:
                if service.minutes[0] <= stopped[-1] and stopped[0] <= service.minutes[-1]:
                    closures.add(uow.tx, day, closure.removesuffix(name) + service.name)


def _follow_areas(uow: UnitOfWork, old: House, since: date) -> None:
    """Wishes and closures go by an area's name. Those for one that is gone stay, as misfits."""
    added = [area for area in uow.house.areas if not old.area(area.name)]
    for gone in (area for area in old.areas if not uow.house.area(area.name)):
        # Its new name is the one that still answers to the old, or else the one with its tables.
        heirs = [area for area in added if area.name == uow.house.area_named(gone.name)]
        heirs = heirs or [area for area in added if set(area.tables) & set(gone.tables)]
        if len(heirs) != 1:
            continue
        name = heirs[0].name
        if count := rename_area(uow, gone.name, name, since):
            body = (
                f"The {gone.name} area is gone from the house file, and Penny took {name} for its "
                f"new name. It moved {counted(count, 'booking')} there. Check that this is right."
            )
            inbox.post(uow, "area_renamed", name="House file", body=body)


def rename_area(uow: UnitOfWork, old: str, new: str, since: date) -> int:
    """Return how many bookings asked for it."""
    for day, closure in closures.of_parts(uow.tx):
        if closures.area_in(closure) == old:
            closures.remove(uow.tx, day, closure)
            closures.add(uow.tx, day, closures.of_area(new))
    return bookings.rename_area(uow.tx, old, new, since)


def _follow_tables(uow: UnitOfWork, old: House, since: date) -> None:
    """Keep what staff put on a table there, if the table has only been given another name."""
    new = uow.house
    gone = {name: seats for name, seats in old.tables.items() if name not in new.tables}
    added = {name: seats for name, seats in new.tables.items() if name not in old.tables}
    alike = list(gone.values()) == list(added.values())
    renamed = dict(zip(gone, added, strict=True)) if alike else {}

    def could_be(name: str) -> list[str]:
        if name in renamed:
            return [renamed[name]]
        return [other for other in added if added[other] == gone.get(name)] or list(added)

    # A block keeps the lost name, so that staff are asked, and covers each table that it may mean.
    for block in houses.blocks(uow.tx):
        if more := [t for name in block.tables if name not in new.tables for t in could_be(name)]:
            BOOKINGS.update(uow.tx, block.id, tables=tuple(dict.fromkeys((*block.tables, *more))))
    for row in houses.placed_by_staff(uow.tx, since):
        if (tables := tuple(renamed.get(name, name) for name in row.tables)) != row.tables:
            BOOKINGS.update(uow.tx, row.id, tables=tables)
        if lost := [name for name in tables if name not in new.tables]:
            why = f"Staff put this party at {say_list(lost, 'and')}, which the house no longer has."
            inbox.flag(uow, "lost_table", row, f"{why} Check where it is now.")
