"""What the rest of Penny may assume of a database."""

from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from typing import Any, Protocol

Row = tuple[Any, ...]
Values = Mapping[str, Any]


class LedgerError(Exception):
    """The database can't be used just now. The message holds no guest's details."""


class BusyError(LedgerError):
    """Another writer has the lock, and nothing was done."""


class Transaction(Protocol):
    """Runs SQL with `:named` parameters."""

    def rows(self, sql: str, /, **values: Any) -> list[Row]: ...

    def run(self, sql: str, /, **values: Any) -> int:
        """Return how many rows the statement changed."""

    def run_many(self, sql: str, each: Iterable[Values], /) -> None: ...


class Engine(Protocol):
    serial: str  # the column type of a key that counts up by itself

    def writing(self) -> AbstractContextManager[Transaction]:
        """Hold the book's one write lock; commit durably on leaving, or roll back on an error."""

    def reading(self) -> AbstractContextManager[Transaction]:
        """Give a snapshot that waits for no writer."""

    def close(self) -> None: ...
