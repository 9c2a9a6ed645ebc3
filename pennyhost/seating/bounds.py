"""Counts that prove, without a search, that no arrangement of the tables has room.

A measure gives each table a weight: say 1 for a table of four or six and 0 for the rest. Wherever
a party sits, it takes at least the weight of its lightest choice. If the parties present at some
moment need more than the tables weigh, they cannot all sit. Every measure has a field of its own
in one integer, so that one subtraction tries them all.
"""

from functools import lru_cache
from itertools import groupby

from pennyhost.seating.tables import Tables, bits, union


class Measures:
    def __init__(self, tables: Tables) -> None:
        seats = {bit: tables.seats[bit] for bit in bits(tables.bookable)}
        counts = sorted(set(seats.values()))
        groups = {
            sum(bit for bit in seats if low <= seats[bit] <= high)
            for low in counts
            for high in counts
        }
        for size in {tables.seats[at] for at in tables.seats if at.bit_count() > 1}:
            for most in (size, max(tables.seats.values())):
                groups.add(union(at for at, n in tables.seats.items() if size <= n <= most))
        # An area can run short while the house has tables to spare.
        groups |= {group & area for group in groups for area in tables.open_to.values()} - {0}
        members = [list(bits(group & tables.bookable)) for group in groups]
        weights = {tuple((bit, 1) for bit in group) for group in members}
        # With joins, a large table is worth several small ones.
        joined = union(at for at in tables.seats if at not in seats)
        for unit in {seats.get(bit, 1) for bit in bits(joined)}:
            weights |= {
                tuple((bit, seats[bit] // unit) for bit in group if seats[bit] >= unit)
                for group in members
            }
        self._width = sum(seats.values()).bit_length() + 2
        self._shifts = range(0, len(weights) * self._width, self._width)
        self._table = dict.fromkeys(seats, 0)
        for measure, shift in zip(weights, self._shifts, strict=True):
            for bit, weight in measure:
                self._table[bit] += weight << shift
        # A field that goes below zero borrows its own guard bit, and no more.
        self.guards = sum(1 << shift + self._width - 1 for shift in self._shifts)
        self.weight = lru_cache(maxsize=4096)(self._weight)
        self.least = lru_cache(maxsize=1024)(self._least)
        self.by_weight = lru_cache(maxsize=1024)(self._by_weight)
        self.whole_floor = self.weight(tables.bookable)

    def _weight(self, at: int) -> int:
        return sum(self._table.get(bit, 0) for bit in bits(at))

    def _by_weight(self, choices: tuple[int, ...]) -> list[tuple[int, tuple[int, ...]]]:
        return [(weight, tuple(run)) for weight, run in groupby(choices, self.weight)]

    def _least(self, choices: tuple[int, ...]) -> int:
        weights, field = {self.weight(at) for at in choices}, (1 << self._width) - 1
        return sum(min(w >> shift & field for w in weights) << shift for shift in self._shifts)


measures_of = lru_cache(maxsize=64)(Measures)
