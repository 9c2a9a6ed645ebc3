"""The quick search's first half: who should change to another kind of table.

Tables of one size are as good as each other, so this only counts them. The newcomer leaves some
pool short in some slots. Parties then swap one kind of table for another, the most promising swap
first, until no pool is short. All the counts are fields of one integer, pool after pool.
"""

from collections.abc import Iterator
from heapq import heappop, heappush

from pennyhost.seating.occupancy import Occupancy, Steps
from pennyhost.seating.tables import Kind, Sitting, bits

Swaps = tuple[tuple[int, Kind], ...]  # each party that has swapped, and what for


class SizeSwaps:
    def __init__(self, occupancy: Occupancy) -> None:
        self._occupancy = occupancy
        self._counts = 0
        self._swaps: dict[int, list[tuple[int, Kind]]] = {}
        self._kinds: dict[int, dict[Kind, tuple[int, ...]]] = {}

    def search(self, newcomer: Sitting, steps: Steps) -> Iterator[dict[int, Kind]]:
        """Each way to balance the counts: the new kinds by party, the newcomer among them."""
        if not self._counts:
            self._count()
        occupancy, ones, tops = self._occupancy, self._ones, self._tops
        heap = self._first_tries(newcomer)
        seen: set[int] = set()
        while heap and steps.left > 0:
            _, _, counts, swapped, made = heappop(heap)
            if not (over := counts & tops):
                yield dict(made)
                continue
            # Any short slot will do, since one of the parties in it must give way.
            pool, bit = divmod(over.bit_length() - 1, self._stride)
            there = self._in_pool[pool] & occupancy.present(bit // occupancy.width) & ~swapped
            left = steps.left - 4
            while there:
                party = there.bit_length() - 1
                there ^= 1 << party
                left -= 1
                if (swaps := self._swaps.get(party)) is None:
                    swaps = self._swaps[party] = self._swaps_for(party)
                for change, kind in swaps:
                    if (after := counts + change) in seen:
                        continue
                    seen.add(after)
                    left -= 2
                    # Slots short, slots short twice, and swaps so far: fewer is better.
                    shortage = (after & tops).bit_count() + (after - ones & tops).bit_count()
                    swaps_now, who = (*made, (party, kind)), swapped | 1 << party
                    heappush(heap, (shortage + len(made), left, after, who, swaps_now))
            steps.left = left

    def _first_tries(self, newcomer: Sitting) -> list[tuple[int, int, int, int, Swaps]]:
        """The counts with the newcomer on each kind of table that it could have, best first."""
        occupancy, counts = self._occupancy, self._counts
        span = occupancy.span(newcomer)
        for own in bits(occupancy.same_owner(newcomer)):
            party = own.bit_length() - 1
            kind = occupancy.tables.kind(occupancy.sittings[party].at)
            counts -= self._demand(kind, occupancy.spans[party] & span)
        tries: list[tuple[int, int, int, int, Swaps]] = []
        for order, kind in enumerate(occupancy.tables.by_kind(newcomer.choices)):
            with_it = counts + self._demand(kind, span)
            made = ((len(occupancy.sittings), kind),)
            tries.append(((with_it & self._tops).bit_count(), order, with_it, 0, made))
        return sorted(tries)

    def _count(self) -> None:
        occupancy, tables = self._occupancy, self._occupancy.tables
        self._stride = occupancy.all_day.bit_length() - 1 + occupancy.width
        self._ones = self._demand(tuple(tables.pool_sizes), occupancy.all_day)
        # Each field starts so high that one table too many sets its top bit.
        top = 1 << occupancy.width - 1
        self._tops = self._ones * top
        counts = [occupancy.all_day * (top - 1 - size) for size in tables.pool_sizes.values()]
        for table, span in occupancy.busy.items():
            counts[tables.pool[table]] += span
        self._in_pool = [0] * len(counts)
        for at, parties in occupancy.at.items():
            for pool in tables.kind(at):
                self._in_pool[pool] |= parties & ~occupancy.fixed
            if at & (at - 1) and at in tables.pool:
                for party in bits(parties):
                    counts[tables.pool[at]] += occupancy.spans[party.bit_length() - 1]
        self._counts = sum(count << pool * self._stride for pool, count in enumerate(counts))

    def _demand(self, kind: Kind, span: int) -> int:
        """What a party on that kind of table adds to the counts."""
        return sum([span << pool * self._stride for pool in kind])

    def _swaps_for(self, party: int) -> list[tuple[int, Kind]]:
        occupancy = self._occupancy
        _, _, at, _, _, choices = occupancy.sittings[party]
        span, has = occupancy.spans[party], occupancy.tables.kind(at)
        if (kinds := self._kinds.get(id(choices))) is None:
            kinds = self._kinds[id(choices)] = occupancy.tables.by_kind(choices)
        back = self._demand(has, span)
        return [(self._demand(kind, span) - back, kind) for kind in kinds if kind != has]
