"""Opens the book's database, and is the only way in."""

from pathlib import Path

from ledger.migrate import migrate
from ledger.sqlite import Sqlite
from ledger.transaction import Engine, Transaction
from ledger.writer import Writer

START_UP_PATIENCE_SECONDS = 30


class Ledger:
    def __init__(self, database: Path | str) -> None:
        self.engine: Engine = Sqlite(Path(database))
        self.writer = Writer(self.engine)
        try:
            self.writer.submit(
                lambda tx: migrate(tx, self.engine.serial), START_UP_PATIENCE_SECONDS
            ).result()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.writer.close()
        self.engine.close()


def take_pulse(tx: Transaction) -> None:
    """A real write, because a locked, full or read-only database still answers reads."""
    tx.run("UPDATE pulse SET beats = beats + 1")
