"""The quick search's first half: who should change to another kind of table.

Tables of one size are as good as each other, so this only counts them. The newcomer overdraws some
pool in some slots. Parties then trade one kind of table for another, the most promising trade
first, until no pool is overdrawn. All the counts are fields of one integer, pool after pool.
"""

from collections.abc import Iterator
from heapq import heappop, heappush

from pennyhost.seating.occupancy import Steps, Stretch
from pennyhost.seating.tables import Kind, Sitting, bits

Made = tuple[tuple[int, Kind], ...]  # each party that has traded, and what for


class Trades:
    def __init__(self, stretch: Stretch) -> None:
        self._stretch = stretch
        self._counts = 0
        self._trades: dict[int, list[tuple[int, Kind]]] = {}
        self._kinds: dict[int, dict[Kind, tuple[int, ...]]] = {}

    def search(self, newcomer: Sitting, steps: Steps) -> Iterator[dict[int, Kind]]:
        """Each way to balance the counts: the new kinds by party, the newcomer among them."""
        if not self._counts:
            self._count()
        stretch, ones, tops = self._stretch, self._ones, self._tops
        heap = self._openings(newcomer)
        seen: set[int] = set()
        while heap and steps.left > 0:
            _, _, counts, traded, made = heappop(heap)
            if not (over := counts & tops):
                yield dict(made)
                continue
            # Any overdrawn slot will do, since one of the parties in it must give way.
            pool, bit = divmod(over.bit_length() - 1, self._stride)
            there = self._in_pool[pool] & stretch.present(bit // stretch.width) & ~traded
            left = steps.left - 4
            while there:
                party = there.bit_length() - 1
                there ^= 1 << party
                left -= 1
                if (trades := self._trades.get(party)) is None:
                    trades = self._trades[party] = self._trades_for(party)
                for change, kind in trades:
                    if (after := counts + change) in seen:
                        continue
                    seen.add(after)
                    left -= 2
                    # Slots overdrawn, slots overdrawn twice, and trades so far: fewer is better.
                    debt = (after & tops).bit_count() + (after - ones & tops).bit_count()
                    now_made = (*made, (party, kind))
                    heappush(heap, (debt + len(made), left, after, traded | 1 << party, now_made))
            steps.left = left

    def _openings(self, newcomer: Sitting) -> list[tuple[int, int, int, int, Made]]:
        """The counts with the newcomer on each kind of table that it could have, best first."""
        stretch, counts = self._stretch, self._counts
        span = stretch.span(newcomer)
        for own in bits(stretch.kin(newcomer)):
            party = own.bit_length() - 1
            kind = stretch.tables.kind(stretch.sittings[party].at)
            counts -= self._draw(kind, stretch.spans[party] & span)
        openings: list[tuple[int, int, int, int, Made]] = []
        for order, kind in enumerate(stretch.tables.by_kind(newcomer.choices)):
            drawn = counts + self._draw(kind, span)
            made = ((len(stretch.sittings), kind),)
            openings.append(((drawn & self._tops).bit_count(), order, drawn, 0, made))
        return sorted(openings)

    def _count(self) -> None:
        stretch, tables = self._stretch, self._stretch.tables
        self._stride = stretch.all_day.bit_length() - 1 + stretch.width
        self._ones = self._draw(tuple(tables.pool_sizes), stretch.all_day)
        # Each field starts so high that one table too many sets its top bit.
        top = 1 << stretch.width - 1
        self._tops = self._ones * top
        counts = [stretch.all_day * (top - 1 - size) for size in tables.pool_sizes.values()]
        for table, span in stretch.busy.items():
            counts[tables.pool[table]] += span
        self._in_pool = [0] * len(counts)
        for at, parties in stretch.at.items():
            for pool in tables.kind(at):
                self._in_pool[pool] |= parties & ~stretch.fixed
            if at & (at - 1) and at in tables.pool:
                for party in bits(parties):
                    counts[tables.pool[at]] += stretch.spans[party.bit_length() - 1]
        self._counts = sum(count << pool * self._stride for pool, count in enumerate(counts))

    def _draw(self, kind: Kind, span: int) -> int:
        """What a party on that kind of table adds to the counts."""
        drawn = 0
        for pool in kind:
            drawn += span << pool * self._stride
        return drawn

    def _trades_for(self, party: int) -> list[tuple[int, Kind]]:
        stretch = self._stretch
        _, _, at, _, _, choices = stretch.sittings[party]
        span, has = stretch.spans[party], stretch.tables.kind(at)
        if (kinds := self._kinds.get(id(choices))) is None:
            kinds = self._kinds[id(choices)] = stretch.tables.by_kind(choices)
        back = self._draw(has, span)
        return [(self._draw(kind, span) - back, kind) for kind in kinds if kind != has]
