"""Makes room for a newcomer by moving other parties, within a count of steps."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from pennyhost.seating.full_search import MOST_PARTIES, FullSearch
from pennyhost.seating.occupancy import Occupancy, Steps
from pennyhost.seating.size_swaps import SizeSwaps
from pennyhost.seating.table_assignment import assign_tables
from pennyhost.seating.tables import Sitting, Tables

SMALL_FLOOR = 10  # tables: the full search can be expected to finish
MIDDLING_FLOOR = 16  # tables: it often finds room, but can seldom prove that there is none
FEWEST_STEPS = 60  # worth starting a search for
PARTIES_A_STEP = 16  # that can be indexed in about the time of one


class Effort(NamedTuple):
    """How many steps a search may take. Steps, unlike a clock, give the same answer every time."""

    quick_each: int = 500  # the quick search, for one question
    quick_total: int = 1500  # and for all the questions put to one Floor
    full_total: int = 6000  # the full search, for all the questions too


class Reshuffle:
    def __init__(
        self, tables: Tables, sittings: list[Sitting], claims: list[Sitting], effort: Effort
    ) -> None:
        self._tables, self._claims = tables, claims
        self._sittings = sittings  # in order of arrival
        self._quick_each, self._quick_left, self._full_left = effort
        self._large = len(tables.bit) > MIDDLING_FLOOR
        if len(tables.bit) > SMALL_FLOOR:
            self._full_left = 0 if self._large else effort.full_total // 8
        self._parts: dict[tuple[int, int], tuple[Occupancy, SizeSwaps]] = {}
        self._breaks: list[int] = []

    def forget(self) -> None:
        """Starts again after the sittings have changed. What must be indexed again costs steps."""
        indexed = sum(len(occupancy.sittings) for occupancy, _ in self._parts.values())
        self._quick_left -= indexed // PARTIES_A_STEP
        self._parts, self._breaks = {}, []

    def make_room(self, newcomer: Sitting) -> tuple[int, dict[int, int]] | None:
        """The newcomer's tables and the others' moves by key, or None if none were found."""
        # No question gets all that is left, so that a hopeless one cannot starve the next.
        quick, full = self._quick_left // 3, self._full_left // 2
        if max(quick, full) < FEWEST_STEPS:
            return None
        # Ahead of a full search, the quick one gets its whole turn. Otherwise the full one could
        # answer in its place, with other tables than a fresh Floor would give.
        quick = min(self._quick_each, quick) if self._large else self._quick_each
        occupancy, swaps = self._around(newcomer)
        newcomer = newcomer._replace(choices=occupancy.possible(newcomer))
        if not newcomer.choices:
            return None
        occupancy.index()
        steps, places = Steps(quick), None
        for kinds in swaps.search(newcomer, steps):
            if places := assign_tables(occupancy, newcomer, kinds, steps):
                break
        self._quick_left -= quick - steps.left
        if places is None and full >= FEWEST_STEPS and len(occupancy.sittings) < MOST_PARTIES:
            steps = Steps(full)
            places = FullSearch(occupancy, newcomer, steps).run()
            self._full_left -= full - steps.left
        if places is None:
            return None
        at = places.pop(len(occupancy.sittings))
        moved = ((occupancy.sittings[party], to) for party, to in places.items())
        return at, {sitting.key: to for sitting, to in moved if to != sitting.at}

    def _around(self, newcomer: Sitting) -> tuple[Occupancy, SizeSwaps]:
        """The parties that could matter: moves at lunch free nothing at dinner."""
        sittings = self._sittings
        if not self._breaks:  # the parties that come to an empty floor
            until = sittings[0].starts
            for place, sitting in enumerate(sittings):
                if sitting[0] >= until:
                    self._breaks.append(place)
                if sitting[1] > until:
                    until = sitting[1]
        opens = [sittings[place].starts for place in self._breaks]
        first = self._breaks[max(bisect_right(opens, newcomer.starts) - 1, 0)]
        after = [*self._breaks, len(sittings)][bisect_left(opens, newcomer.ends)]
        if (first, after) not in self._parts:
            occupancy = Occupancy(self._tables, sittings[first:after], self._claims)
            self._parts[first, after] = occupancy, SizeSwaps(occupancy)
        return self._parts[first, after]
