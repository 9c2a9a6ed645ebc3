"""The complete search, for small floors: seat everyone afresh, in order of arrival.

All that the later parties care about is which kinds of table are taken and until when. Remembering
the dead ends in those terms keeps the search short.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from itertools import groupby
from math import inf

from house.stretch import Steps, Stretch
from house.tables import Sitting, bits

MOST_PARTIES = 400  # the search recurses once for each

Dining = tuple[tuple[int, int, int], ...]  # table, the first party to come after it is free, owner


def sweep(stretch: Stretch, newcomer: Sitting, steps: Steps) -> dict[int, int] | None:
    """The tables for the newcomer and for every party that can move, or None."""
    sittings = [*stretch.sittings, newcomer]
    order = sorted((p for p, s in enumerate(sittings) if s.choices), key=lambda p: sittings[p][:2])
    if len(order) > MOST_PARTIES:
        return None
    choices = {party: _best_first(stretch, sittings[party]) for party in order}
    steps.left -= len(order)
    # If the newcomer's neighbours alone cannot be seated, that is much quicker to find out.
    half = (newcomer.ends - newcomer.starts) / 2
    groups = [
        [
            p
            for p in order
            if sittings[p].starts < newcomer.ends + reach
            and newcomer.starts - reach < sittings[p].ends
        ]
        for reach in (0, half, inf)
    ]
    chosen: list[int] | None = None
    for group, _ in groupby(groups):
        chosen = _arrange([sittings[p] for p in group], [choices[p] for p in group], steps)
        if chosen is None:
            break
    if chosen is None:
        return None
    _send_back([sittings[p] for p in order], list(choices.values()), chosen)
    return dict(zip(order, chosen, strict=True))


def _arrange(parties: list[Sitting], choices: list[list[int]], steps: Steps) -> list[int] | None:
    arrivals = [party.starts for party in parties]
    gone = [bisect_left(arrivals, party.ends) for party in parties]
    # Owners matter only where one has several parties; all the others are 0.
    shared = [owner for owner, n in Counter(p.owner for p in parties).items() if n > 1]
    owners = [shared.index(p.owner) + 1 if p.owner in shared else 0 for p in parties]
    suits: dict[int, int] = defaultdict(int)  # table -> the parties that could have it alone
    joined: dict[int, int] = defaultdict(int)  # table -> those that could have it in a join
    for turn, places in enumerate(choices):
        for at in places:
            for table in bits(at):
                (suits if at == table else joined)[table] |= 1 << turn
    dead_ends = set()
    chosen = [0] * len(parties)

    def kind(table: int, turn: int) -> int:
        """Equal for tables that no party from this turn on could tell apart."""
        return -table if joined[table] >> turn else suits[table] >> turn

    def seat_from(turn: int, dining: Dining) -> bool:
        if turn == len(parties):
            return True
        steps.left -= 1
        dining = tuple([entry for entry in dining if entry[1] > turn])
        owner, busy, own, state = owners[turn], 0, 0, []
        for table, until, whose in dining:
            if whose and whose == owner:
                own |= table
            else:
                busy |= table
            if alike := -table if whose else kind(table, turn):
                state.append((alike, until, whose))
        key = (turn, *sorted(state))
        if key in dead_ends:
            return False
        tried = set()
        for at in choices[turn]:
            if at & busy:
                continue
            alike = -at if at & (at - 1) or at & own else kind(at, turn)
            if alike in tried:
                continue
            tried.add(alike)
            chosen[turn] = at
            if steps.left <= 0:
                return False
            if seat_from(turn + 1, (*dining, *[(t, gone[turn], owner) for t in bits(at)])):
                return True
        dead_ends.add(key)
        return False

    return chosen if all(choices) and seat_from(0, ()) else None


def _best_first(stretch: Stretch, party: Sitting) -> list[int]:
    """Its own table, then those with the fewest parties in the way."""
    options = stretch.options(party, party.choices)
    options.sort(key=lambda option: (option[0] != party.at, option[1].bit_count()))
    return [at for at, _ in options]


def _send_back(parties: list[Sitting], choices: list[list[int]], chosen: list[int]) -> None:
    """Undoes the moves that turned out not to be needed."""
    for turn, party in enumerate(parties):
        if chosen[turn] != party.at and party.at in choices[turn]:
            in_the_way = (
                at & party.at and other.starts < party.ends and party.starts < other.ends
                for other, at in zip(parties, chosen, strict=True)
                if other.owner != party.owner
            )
            if not any(in_the_way):
                chosen[turn] = party.at
