"""The quick search's second half: a table for each party, once its kind of table is settled.

A party takes a table that is free as it arrives. Whoever was to have that table later does the
same, and so on down the evening. Pins and joins can block such a chain of moves, so others are kept
to fall back on, the least troublesome first.
"""

from heapq import heappop, heappush
from typing import NamedTuple

from pennyhost.seating.occupancy import Occupancy, Steps
from pennyhost.seating.tables import Kind, Sitting, bits

MOST_STEPS = 400  # steps, after which other swaps are a better bet

# How much trouble a party is to seat, on top of one for each slot in which it was in the way.
DISPLACED = 3
NO_GAIN = 12  # it sat through the very slot that was wanted, so the shortage has only moved
JOINED = 15
SWAPPED = 20


class Unseated(NamedTuple):
    starts: int
    party: int
    trouble: int
    wants: int  # the slot in which it most needs a table to be free


def assign_tables(
    occupancy: Occupancy, newcomer: Sitting, kinds: dict[int, Kind], steps: Steps
) -> dict[int, int] | None:
    """The tables for the newcomer and for each party that gets up, or None."""
    tables = occupancy.tables
    sittings, spans = [*occupancy.sittings, newcomer], [*occupancy.spans, occupancy.span(newcomer)]

    def displaced(party: int, by: Unseated) -> Unseated:
        sitting, span = sittings[party], spans[party]
        trouble = DISPLACED + (span & spans[by.party]).bit_count()
        trouble += NO_GAIN * bool(span & by.wants) + JOINED * (sitting.at.bit_count() - 1)
        # A chain can run back towards opening time too, and then the last slot is what counts.
        wants = 1 << span.bit_length() - 1 if sitting.starts < by.starts else span & -span
        return Unseated(sitting.starts, party, trouble, wants)

    # A chain: its trouble, a tie-break, who waits, who has got up, and who has sat down where.
    heap: list[tuple[int, int, list[Unseated], int, dict[int, int]]]
    swappers = [Unseated(sittings[p].starts, p, SWAPPED, spans[p] & -spans[p]) for p in kinds]
    heap = [(0, 0, swappers, sum(1 << party for party in kinds), {})]
    seen = set()
    stop = max(steps.left - MOST_STEPS, 0)
    while heap and steps.left > stop:
        _, _, waiting, up, placed = heappop(heap)
        first, *rest = sorted(waiting)
        party, sitting = first.party, sittings[first.party]
        others = sum([1 << other.party for other in rest])
        so_far = sum([other.trouble for other in rest])
        locked = 0
        for other, at in placed.items():
            if spans[other] & spans[party] and sittings[other].owner != sitting.owner:
                locked |= at
        places = tables.by_kind(sitting.choices)[kinds.get(party) or tables.kind(sitting.at)]
        options = [
            (at, who & ~up) for at, who in occupancy.options(sitting, places) if not at & locked
        ]
        free = [option for option in options if not option[1]]
        if free and not rest:
            return placed | {party: free[0][0]}
        steps.left -= 8 + len(places) // 2
        for at, in_the_way in free[:1] or options:
            if in_the_way and (others, in_the_way) in seen:
                continue
            seen.add((others, in_the_way))
            steps.left -= 2
            more = [displaced(bit.bit_length() - 1, first) for bit in bits(in_the_way)]
            trouble = so_far + sum([other.trouble for other in more])
            heappush(
                heap, (trouble, steps.left, rest + more, up | in_the_way, placed | {party: at})
            )
    return None
