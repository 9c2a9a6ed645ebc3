"""Makes room for a newcomer by moving other parties, within a count of steps."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from pennyhost.seating.full_search import sweep
from pennyhost.seating.occupancy import Steps, Stretch
from pennyhost.seating.size_swaps import Trades
from pennyhost.seating.table_assignment import follow_chains
from pennyhost.seating.tables import Claim, Sitting, Tables

SMALL_FLOOR = 10  # tables: the sweep can be expected to finish
SWEPT_FLOOR = 16  # tables: it often finds room, but can seldom prove that there is none
FEWEST_STEPS = 60  # worth starting a search for


class Effort(NamedTuple):
    """How many steps a search may take. Steps, unlike a clock, give the same answer every time."""

    question: int = 500  # the quick search, for one question
    floor: int = 1500  # and for all the questions put to one Floor
    sweep: int = 6000  # the complete search, for all the questions too


class Reshuffle:
    def __init__(
        self, tables: Tables, sittings: list[Sitting], claims: list[Claim], effort: Effort
    ) -> None:
        self._tables = tables
        self._sittings = sittings  # in order of arrival
        self._claims = claims
        self._swept = len(tables.bit) <= SWEPT_FLOOR
        self._question, self._quick_left, self._sweep_left = effort
        if len(tables.bit) > SMALL_FLOOR:
            self._sweep_left = effort.sweep // 8 if self._swept else 0
        self.forget()

    def forget(self) -> None:
        """Starts again after the sittings have changed, with what is left of the allowance."""
        self._stretches: dict[tuple[int, int], tuple[Stretch, Trades]] = {}
        self._breaks: list[int] = []

    def make_room(self, newcomer: Sitting) -> tuple[int, dict[int, int]] | None:
        """The newcomer's tables and the others' moves by key, or None if none were found."""
        # No question gets all that is left, so that a hopeless one cannot starve the next.
        quick, thorough = self._quick_left // 3, self._sweep_left // 2
        if max(quick, thorough) < FEWEST_STEPS:
            return None
        # Ahead of a sweep, the quick search gets its whole turn. Otherwise the sweep could answer
        # in its place, with other tables than a fresh Floor would give.
        quick = self._question if self._swept else min(self._question, quick)
        stretch, trades = self._around(newcomer)
        newcomer = newcomer._replace(choices=stretch.possible(newcomer))
        if not newcomer.choices:
            return None
        stretch.index()
        steps, places = Steps(quick), None
        for kinds in trades.search(newcomer, steps):
            if places := follow_chains(stretch, newcomer, kinds, steps):
                break
        self._quick_left -= quick - steps.left
        if places is None and thorough >= FEWEST_STEPS:
            steps = Steps(thorough)
            places = sweep(stretch, newcomer, steps)
            self._sweep_left -= thorough - steps.left
        if places is None:
            return None
        at = places.pop(len(stretch.sittings))
        moved = ((stretch.sittings[party], to) for party, to in places.items())
        return at, {sitting.key: to for sitting, to in moved if to != sitting.at}

    def _around(self, newcomer: Sitting) -> tuple[Stretch, Trades]:
        """The parties that could matter: moves at lunch free nothing at dinner."""
        sittings = self._sittings
        if not self._breaks:
            until = sittings[0].starts
            for place, sitting in enumerate(sittings):
                if sitting[0] >= until:
                    self._breaks.append(place)
                if sitting[1] > until:
                    until = sitting[1]
        opens = [sittings[place].starts for place in self._breaks]
        first = self._breaks[max(bisect_right(opens, newcomer.starts) - 1, 0)]
        after = [*self._breaks, len(sittings)][bisect_left(opens, newcomer.ends)]
        if (first, after) not in self._stretches:
            stretch = Stretch(self._tables, sittings[first:after], self._claims)
            self._stretches[first, after] = stretch, Trades(stretch)
        return self._stretches[first, after]
