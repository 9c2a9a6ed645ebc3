"""When a party has its table: instants, which follow from its wall-clock time and the house."""

from collections.abc import Iterator
from datetime import date
from functools import cache, partial

from book.desk import Desk
from house.calendar import ONE_DAY, dining_seconds, instant
from house.floor import Party
from house.rules import House
from house.values import END_OF_TIME
from ledger import bookings, houses
from ledger.bookings import Booking


def stale(house: House, rows: list[Booking]) -> Iterator[tuple[int, int, int]]:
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


def may_be_stale(desk: Desk, day: date) -> bool:
    """Whether a night to come has yet to be worked out under the house in force."""
    if desk.kept:
        version = desk.kept.version
        if version.first_night <= day < (version.next_night or date.max) - ONE_DAY:
            return False
    return day >= desk.tonight


def parties(desk: Desk, day: date, since: int, until: int) -> list[Party]:
    """As `ledger.bookings.parties`, with each span as it will be once it is worked out."""
    rows = houses.parties_on(desk.tx, max(day - ONE_DAY, desk.tonight), day + ONE_DAY)
    right = {key: (starts, ends) for key, starts, ends in stale(desk.house, rows)}
    seated = {row.id for row in rows if row.status == "seated"}
    found = []
    for party in bookings.parties(desk.tx, day, 0, END_OF_TIME, desk.instant):
        starts, ends = right.get(party.key, (party.starts, party.ends))
        if party.key in seated:
            ends = max(ends, party.ends)  # it may be lingering
        if starts < until and ends > since:
            fixed = party.fixed or starts < since or ends > until
            found.append(party._replace(starts=starts, ends=ends, fixed=fixed))
    return found
