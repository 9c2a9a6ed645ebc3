"""The book, and the unit of work at which one transaction's work is done."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path
from threading import Lock
from time import monotonic, sleep
from typing import NamedTuple, TypeVar

from pennyhost.house.calendar import service_day
from pennyhost.house.file import HouseError, parse_house
from pennyhost.house.rules import House
from pennyhost.ledger import houses
from pennyhost.ledger.database import Ledger
from pennyhost.ledger.transaction import Row, Transaction
from pennyhost.settings.model import Settings

T = TypeVar("T")
Clock = Callable[[], datetime]
LONGEST_REST_SECONDS = 0.1


def wall_clock() -> datetime:
    return datetime.now(UTC)


class Kept(NamedTuple):
    """The house that the book is kept under."""

    house: House
    version: houses.Version


@dataclass(frozen=True, slots=True)
class UnitOfWork:
    """One transaction, one moment, and who is acting."""

    tx: Transaction
    settings: Settings
    now: datetime  # in the house's zone
    actor: str
    kept: Kept | None  # None until the book has taken a house

    @property
    def house(self) -> House:
        return self.kept.house if self.kept else self.settings.house

    @property
    def instant(self) -> int:
        return int(self.now.timestamp())

    @property
    def tonight(self) -> date:
        return service_day(self.house, self.now)


class Book:
    """The one door: the phone, texts, the host stand and imports all come through here."""

    def __init__(self, settings: Settings, clock: Clock = wall_clock) -> None:
        self.settings = settings
        self.clock = clock
        self.ledger = Ledger(settings.database, settings.backup_dir)
        self.rang_at = 0.0  # when this process last answered a call, by the machine's clock
        self._turn = Lock()
        self._seen: tuple[list[Row], Kept | None] = [], None
        try:
            self.refresh()
        except BaseException:
            self.close()
            raise

    def now(self) -> datetime:
        return _in_zone(self.clock(), self.settings.known_house)

    def submit(self, actor: str, work: Callable[[UnitOfWork], T]) -> Future[T]:
        """Do `work` in one transaction, which an exception rolls back. Nothing here waits."""
        return self.ledger.writer.submit(lambda tx: work(self._desk(tx, actor)))

    def write(self, actor: str, work: Callable[[UnitOfWork], T]) -> T:
        return self.submit(actor, work).result()

    def write_in_turn(self, work: Callable[[UnitOfWork], T]) -> T:
        """For chores that go night by night, so that a caller waits for one night at most."""
        with self._turn:
            began = monotonic()
            result = self.write("penny", work)
            sleep(min(monotonic() - began, LONGEST_REST_SECONDS))  # for other servers to write in
            return result

    @contextmanager
    def read(self) -> Iterator[UnitOfWork]:
        with self.ledger.engine.reading() as tx:
            yield self._desk(tx, "")

    def refresh(self) -> None:
        """Make `settings.house` the house in force, as any transaction does."""
        with self.read():
            pass

    def close(self) -> None:
        self.ledger.close()

    def _desk(self, tx: Transaction, actor: str) -> UnitOfWork:
        """Any server may have changed the house, so each transaction asks."""
        stamp, kept = self._seen
        if (latest := houses.stamp(tx)) != stamp:
            kept = _kept(tx)
            self._seen = latest, kept
        house = self.settings.use(kept.house) if kept else self.settings.known_house
        return UnitOfWork(tx, self.settings, _in_zone(self.clock(), house), actor, kept)


def _kept(tx: Transaction) -> Kept | None:
    # Another release of Penny may have taken a text that this one can't read.
    with suppress(HouseError):
        if version := houses.newest(tx):
            return Kept(parse_house(version.text, Path(version.source)), version)
    return None


def _in_zone(moment: datetime, house: House | None) -> datetime:
    """An export needs no house, so it works on a book that has none while the file is broken."""
    return moment.astimezone(house.zone if house else UTC)
