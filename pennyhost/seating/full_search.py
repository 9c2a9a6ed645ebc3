"""The complete search, for small floors: seat everyone afresh, in order of arrival.

All that the later parties care about is which kinds of table are taken and until when. Remembering
the dead ends in those terms keeps the search short, and the counts of `bounds` foresee many
of them.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from functools import reduce
from operator import and_

from pennyhost.seating.bounds import measures_of
from pennyhost.seating.occupancy import Occupancy, Steps
from pennyhost.seating.tables import Sitting, bits

MOST_PARTIES = 400  # the search recurses once for each

TakenTables = tuple[tuple[int, int, int], ...]  # table, the first turn at which it is free, sharer


class FullSearch:
    """Each party that can move has a turn: its place in the order of arrival."""

    def __init__(self, occupancy: Occupancy, newcomer: Sitting, steps: Steps) -> None:
        self._occupancy, self._newcomer, self._steps = occupancy, newcomer, steps
        everyone = [*occupancy.sittings, newcomer]
        movable = (party for party, sitting in enumerate(everyone) if sitting.choices)
        self._order = sorted(movable, key=lambda party: everyone[party][:2])
        parties = self._parties = [everyone[party] for party in self._order]
        steps.left -= len(parties) // 2
        self._measures = measures_of(occupancy.tables)
        self._choices = [self._best_first(party) for party in parties]
        self._least = [self._measures.least(party.choices) for party in parties]
        self._slots = [occupancy.slots(party.starts, party.ends) for party in parties]
        arrivals = [party.starts for party in parties]
        self._gone = [bisect_left(arrivals, party.ends) for party in parties]
        # An owner matters only if it has several parties. Such sharers count from 1.
        owners = Counter(party.owner for party in everyone)
        sharers = [owner for owner, count in owners.items() if count > 1]
        self._sharer = [sharers.index(p.owner) + 1 if p.owner in sharers else 0 for p in parties]
        self._suits: dict[int, int] = defaultdict(int)  # table -> the turns that could have it
        self._joins: dict[int, int] = defaultdict(int)  # table -> those that could, in a join
        for turn, places in enumerate(self._choices):
            for at in places:
                for table in bits(at):
                    (self._suits if at == table else self._joins)[table] |= 1 << turn
        self._dead_ends: set[tuple[int, TakenTables]] = set()
        self._chosen = [0] * len(parties)

    def run(self) -> dict[int, int] | None:
        """The tables for the newcomer and for every party that can move, or None."""
        turn = self._parties.index(self._newcomer)
        slack = self._less(self._occupancy.slack(self._newcomer.owner), turn, self._least[turn])
        if slack is None or not all(self._choices) or not self._seat_from(0, (), slack):
            return None
        self._undo_needless_moves()
        return dict(zip(self._order, self._chosen, strict=True))

    def _seat_from(self, turn: int, dining: TakenTables, slack: list[int]) -> bool:
        if turn == len(self._parties):
            return True
        self._steps.left -= 1
        dining = tuple([entry for entry in dining if entry[1] > turn])
        sharer, busy, shared, taken_until = self._sharer[turn], 0, 0, []
        for table, until, whose in dining:
            if whose and whose == sharer:
                shared |= table
            else:
                busy |= table
            if alike := -table if whose else self._likeness(table, turn):
                taken_until.append((alike, until, whose))
        state = turn, tuple(sorted(taken_until))
        if state in self._dead_ends:
            return False
        tried = set()
        for at in self._choices[turn]:
            alike = -at if at & (at - 1) or at & shared else self._likeness(at, turn)
            if at & busy or alike in tried:
                continue
            tried.add(alike)
            if self._steps.left <= 0:
                return False
            # The counts allowed the party its lightest choice, and this one may weigh more.
            extra = 0 if sharer else self._measures.weight(at) - self._least[turn]
            if (left := self._less(slack, turn, extra) if extra else slack) is None:
                continue
            self._chosen[turn] = at
            seated = [(table, self._gone[turn], sharer) for table in bits(at)]
            if self._seat_from(turn + 1, (*dining, *seated), left):
                return True
        self._dead_ends.add(state)
        return False

    def _likeness(self, table: int, turn: int) -> int:
        """Equal for tables that no party from this turn on could tell apart."""
        return -table if self._joins[table] >> turn else self._suits[table] >> turn

    def _less(self, slack: list[int], turn: int, weight: int) -> list[int] | None:
        """The slack with a weight taken from each of the party's slots, or None if it runs out."""
        first, after = self._slots[turn].start, self._slots[turn].stop
        less, guards = [room - weight for room in slack[first:after]], self._measures.guards
        if reduce(and_, less, guards) != guards:
            return None
        return [*slack[:first], *less, *slack[after:]]

    def _best_first(self, party: Sitting) -> list[int]:
        """Its own table, then those with the fewest parties in the way."""
        options = self._occupancy.options(party, party.choices)
        options.sort(key=lambda option: (option[0] != party.at, option[1].bit_count()))
        return [at for at, _ in options]

    def _undo_needless_moves(self) -> None:
        for turn, party in enumerate(self._parties):
            if self._chosen[turn] != party.at and party.at in self._choices[turn]:
                in_the_way = (
                    at & party.at and other.starts < party.ends and party.starts < other.ends
                    for other, at in zip(self._parties, self._chosen, strict=True)
                    if other.owner != party.owner
                )
                if not any(in_the_way):
                    self._chosen[turn] = party.at
