"""Long work on the book, in transactions so short that no caller notices one."""

from collections.abc import Callable, Iterator
from time import monotonic, sleep

from pennyhost.book.unit_of_work import Book, UnitOfWork
from pennyhost.ledger import imports
from pennyhost.ledger.transaction import BusyError

ACTOR = "import"
TURN_SECONDS = 0.03
PAUSE_SECONDS = 0.025  # another process's SQLite looks for the lock this often
PATIENCE_SECONDS = 30


def in_turns(book: Book, step: Callable[[UnitOfWork], object]) -> Iterator[None]:
    """Repeat `step` until it gives nothing. This yields between turns, while the lock is free."""

    def turn(uow: UnitOfWork) -> bool:
        imports.expect_growth(uow.tx)
        until = (now := monotonic()) + TURN_SECONDS
        while step(uow):
            before, now = now, monotonic()
            if now + (now - before) >= until:  # another step as long would overrun the turn
                return True
        return False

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


def work_through(book: Book, step: Callable[[UnitOfWork], object]) -> None:
    for _ in in_turns(book, step):
        pass
