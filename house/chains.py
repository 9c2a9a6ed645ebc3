"""The quick search: take a table, then find another for each party that was on it, and so on.

The most promising chain is followed first, so the moves are few. It can miss an arrangement.
"""

from heapq import heappop, heappush

from house.stretch import Stretch
from house.tables import Sitting, bits

Placed = tuple[tuple[int, int, int], ...]  # party, its tables, its slots

W = [2, 6, 3, 1, 1]


class Chains:
    def __init__(self, stretch: Stretch) -> None:
        self._stretch = stretch
        self._options: dict[int, list[tuple[int, int]]] = {}
        self._outlooks: dict[int, tuple[int, int]] = {}
        self._full: dict[int, tuple[int, list[int]]] = {}

    def search(self, newcomer: Sitting, steps: int) -> tuple[dict[int, int] | None, int]:
        """The tables for each party that is placed, the newcomer last; and the steps taken."""
        stretch = self._stretch
        sittings = [*stretch.sittings, newcomer]
        new = len(stretch.sittings)
        slots = stretch.slots(newcomer.starts, newcomer.ends)
        spans = [*stretch.spans, (1 << slots.stop) - (1 << slots.start)]
        self._options[new] = stretch.options(newcomer)
        outlooks = self._outlooks
        # Each chain: its promise, a tie-break, who waits (with what trouble), who has got up.
        heap: list[tuple[int, int, tuple[tuple[int, int], ...], int, Placed]]
        heap = [(0, 0, ((0, new),), 0, ())]
        seen = set()
        spent = 0
        while heap and spent < steps:
            _, _, waiting, up, placed = heappop(heap)
            party = max(waiting)[1]
            rest = tuple(entry for entry in waiting if entry[1] != party)
            owner, span = sittings[party].owner, spans[party]
            so_far = W[4] * len(placed)
            others = 0
            for trouble, other in rest:
                so_far += trouble
                others |= 1 << other
            locked = 0
            for other, at, other_span in placed:
                if other_span & span and sittings[other].owner != owner:
                    locked |= at
            if (options := self._options.get(party)) is None:
                options = self._options[party] = stretch.options(sittings[party])
            spent += 10
            for at, in_the_way in options:
                spent += 1
                if at & locked:
                    continue
                in_the_way &= ~up
                if (state := others | in_the_way) in seen:
                    continue
                now_placed = (*placed, (party, at, span))
                if not state:
                    return {who: where for who, where, _ in now_placed}, spent
                seen.add(state)
                promise, now_waiting, left = so_far, rest, in_the_way
                while left:
                    other = left.bit_length() - 1
                    left ^= 1 << other
                    base, full = outlooks.get(other) or self._outlook(other)
                    trouble = (
                        base
                        + W[2] * (full & span).bit_count()
                        + W[3] * (spans[other] & span).bit_count()
                    )
                    promise += trouble
                    now_waiting += ((trouble, other),)
                heappush(heap, (promise, spent, now_waiting, up | in_the_way, now_placed))
        return None, spent

    def _outlook(self, party: int) -> tuple[int, int]:
        """How hard the party looks to move, and the slots in which all its tables are taken."""
        stretch = self._stretch
        choices, span = stretch.sittings[party].choices, stretch.spans[party]
        if id(choices) not in self._full:
            full, lines = -1, set()
            for at in choices:
                if (line := stretch.busy.get(at)) is None:
                    line = 0
                    for table in bits(at):
                        line |= stretch.busy.get(table, 0)
                full &= line
                lines.add(line)
            self._full[id(choices)] = full, list(lines)
        full, busy = self._full[id(choices)]
        stuck = bool(full & span) or all(line & span for line in busy)
        self._outlooks[party] = outlook = W[0] + W[1] * stuck, full & span
        return outlook
