"""When a party has its table: instants, which follow from its wall-clock time and the house."""

from collections.abc import Iterator
from datetime import date
from functools import cache, partial

from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.calendar import ONE_DAY, dining_seconds, instant
from pennyhost.house.rules import House
from pennyhost.ledger import bookings, houses
from pennyhost.seating.floor import Party


def stale(house: House, rows: list[houses.Span]) -> Iterator[tuple[int, int, int]]:
    """The key and the right span of each row whose span was made under another house."""
    due_at = cache(partial(instant, house))
    for row in rows:
        starts = due_at(row.day, row.time)
        dining = dining_seconds(house, row.day, row.time, row.party_size)
        ends = starts + dining
        if row.status in ("seated", "finished"):
            # They sat down when they did, whatever the clock on the wall now calls that moment.
            starts, ends = row.starts, max(ends, row.ends, row.starts + dining)
        if (starts, ends) != (row.starts, row.ends):
            yield row.id, starts, ends


def may_be_stale(uow: UnitOfWork, day: date) -> bool:
    """Whether a night to come has yet to be worked out under the house in force."""
    if uow.kept:
        version = uow.kept.version
        if version.first_night <= day < (version.next_night or date.max) - ONE_DAY:
            return False
    return day >= uow.tonight


def parties(uow: UnitOfWork, day: date, since: int, until: int) -> list[Party]:
    """As `ledger.bookings.parties`, with each span as it will be once it is worked out."""
    rows = houses.spans_on(uow.tx, max(day - ONE_DAY, uow.tonight), day + ONE_DAY)
    right = {key: (starts, ends) for key, starts, ends in stale(uow.house, rows)}
    seated = {row.id for row in rows if row.status == "seated"}
    # Those that will come between the two instants may be written down outside them.
    coming = [
        r for r in rows if r.id in right and right[r.id][0] < until and right[r.id][1] > since
    ]
    first, last = min([since, *(r.starts for r in coming)]), max([until, *(r.ends for r in coming)])
    found = []
    for party in bookings.parties(uow.tx, day, first, last, uow.instant):
        starts, ends = right.get(party.key, (party.starts, party.ends))
        if party.key in seated:
            ends = max(ends, party.ends)  # it may be lingering
        if starts < until and ends > since:
            fixed = party.fixed or starts < since or ends > until
            found.append(party._replace(starts=starts, ends=ends, fixed=fixed))
    return found
