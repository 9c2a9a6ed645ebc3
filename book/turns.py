"""Long work on the book, in transactions so short that no caller notices one."""

from collections.abc import Callable, Iterator
from time import monotonic, sleep

from book.desk import Book, Desk
from ledger import imports
from ledger.transaction import BusyError

ACTOR = "import"
TURN_SECONDS = 0.02
PAUSE_SECONDS = 0.025  # another process's SQLite looks for the lock this often
PATIENCE_SECONDS = 30


def in_turns(book: Book, step: Callable[[Desk], object]) -> Iterator[None]:
    """Repeat `step` until it gives nothing. This yields between turns, while the lock is free."""

    def turn(desk: Desk) -> bool:
        imports.expect_growth(desk.tx)
        until = monotonic() + TURN_SECONDS
        while (more := bool(step(desk))) and monotonic() < until:
            pass
        return more

    deadline = monotonic() + PATIENCE_SECONDS
    while True:
        try:
            if not book.write(ACTOR, turn):
                return
            deadline = monotonic() + PATIENCE_SECONDS
            yield
        except BusyError:
            if monotonic() > deadline:
                raise
        sleep(PAUSE_SECONDS)


def work_through(book: Book, step: Callable[[Desk], object]) -> None:
    for _ in in_turns(book, step):
        pass
