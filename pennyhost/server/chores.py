"""Work that the server does by the clock, each job on a thread of its own."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pennyhost.server.log import log_failure

STOP_WITHIN_SECONDS = 3


class Chore(NamedTuple):
    name: str
    every_seconds: float
    work: Callable[[], object]


@contextmanager
def doing(chores: Iterable[Chore]) -> Iterator[None]:
    """Run each chore now and then at its interval. One that fails is tried again next time."""
    stop = threading.Event()

    def repeat(chore: Chore) -> None:
        while not stop.is_set():
            try:
                chore.work()
            except Exception as error:
                log_failure(chore.name, error)
            stop.wait(chore.every_seconds)

    threads = [threading.Thread(target=repeat, args=[c], name=c.name, daemon=True) for c in chores]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        deadline = time.monotonic() + STOP_WITHIN_SECONDS
        for thread in threads:
            thread.join(max(0, deadline - time.monotonic()))
