"""What the rest of Penny may assume of a database."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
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

    def many_rows(self, sql: str, width: int, /, **values: Any) -> Sequence[Sequence[Any]]:
        """Thousands of rows of `width` numbers and texts, in any order, for a caller who waits."""

    def run(self, sql: str, /, **values: Any) -> int:
        """Return how many rows the statement changed."""

    def run_many(self, sql: str, each: Iterable[Values], /) -> None: ...

    def run_script(self, script: str, /) -> None:
        """Run several statements. `{serial}` is the type of a key that counts up."""

    def take_time(self) -> None:
        """Keep the lock through slow work elsewhere, which would look like a frozen server."""

    def refuse_older_servers(self) -> None:
        """Ask before migrating, since one that is running would go on in the old format."""

    def place(self) -> str:
        """Where the book is kept, in a form that no copy of it shares."""


class Engine(Protocol):
    def writing(self) -> AbstractContextManager[Transaction]:
        """Hold the book's one write lock; commit durably on leaving, or roll back on an error."""

    def reading(self) -> AbstractContextManager[Transaction]:
        """Give a snapshot that waits for no writer."""

    def copy_into(self, file: Path) -> None:
        """Fill an empty SQLite file with the book as of its last commit. No writer waits."""

    def close(self) -> None: ...
