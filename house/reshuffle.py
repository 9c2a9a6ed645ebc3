"""Makes room for a newcomer by moving other parties, within a count of steps."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from house.chains import follow_chains
from house.stretch import Steps, Stretch
from house.sweep import sweep
from house.tables import Claim, Sitting, Tables
from house.trades import Trades

SMALL_FLOOR = 16  # tables
FEWEST_STEPS = 60  # worth starting a search for


class Effort(NamedTuple):
    """How many steps a search may take. Steps, unlike a clock, give the same answer every time."""

    question: int = 500
    floor: int = 1500  # all the questions put to one Floor
    sweep: int = 6000  # the complete search of a small floor, for all the questions too


class Reshuffle:
    def __init__(
        self, tables: Tables, sittings: list[Sitting], claims: list[Claim], effort: Effort
    ) -> None:
        self._tables = tables
        self._sittings = sittings  # in order of arrival
        self._claims = claims
        self._question, self._steps, self._sweep = effort.question, effort.floor, Steps(effort.sweep)
        self.forget()

    def forget(self) -> None:
        """Starts again after the sittings have changed, with what is left of the allowance."""
        self._stretches: dict[tuple[int, int], tuple[Stretch, Trades]] = {}
        self._breaks: list[int] = []

    def make_room(self, newcomer: Sitting) -> tuple[int, dict[int, int]] | None:
        """The newcomer's tables and the others' moves by key, or None if none were found."""
        small = len(self._tables.bit) <= SMALL_FLOOR
        # A large floor never spends all that is left, so one hopeless question cannot starve the
        # next. A small one always gives the quick search its whole turn: otherwise the sweep
        # could answer in its place, with other tables than a fresh Floor would give.
        share = self._question if small else min(self._question, self._steps // 3)
        if self._sweep.left <= 0 if small else share < FEWEST_STEPS:
            return None
        stretch, trades = self._around(newcomer)
        newcomer = newcomer._replace(choices=stretch.possible(newcomer))
        if not newcomer.choices:
            return None
        stretch.index()
        steps, places = Steps(share), None
        for kinds in trades.search(newcomer, steps):
            if places := follow_chains(stretch, newcomer, kinds, steps):
                break
        self._steps -= share - steps.left
        if places is None and small:
            places = sweep(stretch, newcomer, self._sweep)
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
