"""The book, and the desk at which one transaction's work is done."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import TypeVar

from house.calendar import service_day
from house.rules import House
from house.settings import Settings
from ledger.database import Ledger
from ledger.transaction import Transaction

T = TypeVar("T")
Clock = Callable[[], datetime]


def wall_clock() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True, slots=True)
class Desk:
    """One transaction, one moment, and who is acting."""

    tx: Transaction
    settings: Settings
    now: datetime  # in the house's zone
    actor: str

    @property
    def house(self) -> House:
        return self.settings.house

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

    def now(self) -> datetime:
        return self.clock().astimezone(self.settings.house.zone)

    def submit(self, actor: str, work: Callable[[Desk], T]) -> Future[T]:
        """Do `work` in one transaction, which an exception rolls back. Nothing here waits."""
        return self.ledger.writer.submit(
            lambda tx: work(Desk(tx, self.settings, self.now(), actor))
        )

    def write(self, actor: str, work: Callable[[Desk], T]) -> T:
        return self.submit(actor, work).result()

    @contextmanager
    def read(self) -> Iterator[Desk]:
        with self.ledger.engine.reading() as tx:
            yield Desk(tx, self.settings, self.now(), "")

    def close(self) -> None:
        self.ledger.close()
