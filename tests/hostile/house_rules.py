"""What house.toml allows, worked out with none of Penny's own calendar or floor."""

from datetime import datetime, timedelta
from itertools import combinations
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple
from zoneinfo import ZoneInfo

from pennyhost.house.file import load_house
from pennyhost.rehearsal.scenarios import restated
from tests.hostile import wording

FILE = Path(__file__).with_name("house.toml")
HOUSE = load_house(FILE)
ZONE = ZoneInfo("America/New_York")
AT_OPENING = {"zone": ZONE, "long_turn": 90, "proof": "code"}
IN_FORCE = SimpleNamespace(**AT_OPENING)  # what the owner may edit during an evening
OWN_NUMBER = "+15555550123"
SEATINGS = ("18:00", "18:30", "19:00", "19:30", "20:00", "20:30")
HOURS = SEATINGS[0], SEATINGS[-1]
TABLES = tuple(HOUSE.tables)
LARGEST_PARTY, SPARE_SEATS, PACING, DAYS_AHEAD, PER_NUMBER = 6, 2, 8, 4, 3
NOTICE, HOLD, GRACE = 30 * 60, 5 * 60, 15 * 60


class Terms(NamedTuple):
    day: str
    time: str
    party_size: int
    name: str
    area: str = ""

    @classmethod
    def of(cls, row):
        return cls(row.day, row.time, row.party_size, row.name, row.area)

    @property
    def table(self):
        return self._replace(name="")

    @property
    def starts(self):
        return instant(self.day, self.time)

    @property
    def ends(self):
        return self.starts + (3600 if self.party_size <= 2 else IN_FORCE.long_turn * 60)

    @property
    def spoken(self):
        return restated.table_words(self.party_size, *_typed(self.day, self.time), "en")[0]

    def told_in(self, text):
        """The language in which the text gives these terms, if it does."""
        return wording.language_of_table(text, self.party_size, *_typed(self.day, self.time))

    def on_the_page(self, language):
        return wording.on_the_page(self.party_size, *_typed(self.day, self.time), language)


def _typed(day, time):
    moment = datetime.fromisoformat(f"{day} {time}")
    return moment.date(), moment.time()


def instant(day, time):
    return int(datetime.fromisoformat(f"{day} {time}").replace(tzinfo=IN_FORCE.zone).timestamp())


def local(at):
    return datetime.fromtimestamp(at, IN_FORCE.zone)


def spoken(at, language="en"):
    return restated.WORDING[language].time_words(local(at).time())


def day_from(now, days):
    return str(local(now).date() + timedelta(days))


def is_seating(day, time, now, closures):
    """Whether the phone may book it, notice aside."""
    return (
        restated.service_at(HOUSE, *_typed(day, time))
        and day <= day_from(now, DAYS_AHEAD)
        and not closures & {(day, ""), (day, "dinner")}
    )


def stand_is_staffed(now, closures):
    at = local(now)
    return restated.stand_is_staffed(HOUSE, at) and (str(at.date()), "") not in closures


def on_the_floor(rows, now):
    taking = ("booked", "seated", "blocked")
    return [r for r in rows if r.ends > now and (r.status in taking or (r.expires or 0) > now)]


def owner(row):
    return row.replaces or row.id


def clashes(rows, now):
    """Pairs of parties that have one table at one time."""
    at = {}
    for row in on_the_floor(rows, now):
        for table in row.tables.split():
            at.setdefault((row.day, table), []).append(row)
    return [
        (a, b)
        for sharing in at.values()
        for a, b in combinations(sharing, 2)
        if a.starts < b.ends and b.starts < a.ends and owner(a) != owner(b)
    ]


def suits(row):
    seats = restated.seats_at(HOUSE, row.tables.split())
    return row.party_size <= seats <= row.party_size + SPARE_SEATS


def in_its_area(row):
    day = _typed(row.day, row.time)[0]
    return all(restated.may_sit(HOUSE, day, table, row.area) for table in row.tables.split())


def in_a_closed_area(row, closures):
    areas = {restated.area_of(HOUSE, table) for table in row.tables.split()}
    return any(day == row.day and areas & set(what.split()) for day, what in closures)


def notices(row, language):
    due = restated.notices(HOUSE, *_typed(row.day, row.time), row.party_size, row.tables.split())
    return [notice[language] for notice in due]


def arriving(rows, now, starts):
    """A booking and the hold for its change are one party."""
    sizes = {}
    for row in on_the_floor(rows, now):
        if row.starts == starts:
            sizes[owner(row)] = max(row.party_size, sizes.get(owner(row), 0))
    return sum(sizes.values())
