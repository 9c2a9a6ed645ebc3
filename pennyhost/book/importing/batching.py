"""How much of an import goes into one step, which a caller may have to wait for."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date
from typing import TypeVar

T = TypeVar("T")
BATCH_ROWS = 20


def batches(items: Iterable[T], nights_of: Callable[[T], set[date]]) -> Iterator[list[T]]:
    """Each night to come that a step touches is looked over whole, so a batch adds no other."""
    batch: list[T] = []
    touched: set[date] = set()
    for item in items:
        nights = nights_of(item)
        if len(batch) == BATCH_ROWS or (touched and not nights <= touched):
            yield batch
            batch, touched = [], set()
        batch.append(item)
        touched |= nights
    if batch:
        yield batch
