"""An unbroken stretch of the day, indexed for searching.

A set of parties is one integer, with a bit for each place in `sittings`. So is a set of slots: the
spans between one arrival or departure and the next.
"""

from bisect import bisect_left, bisect_right
from itertools import accumulate
from operator import xor

from house.capacity import measures_of
from house.tables import Claim, Sitting, Tables, bits, taken


class Stretch:
    def __init__(self, tables: Tables, sittings: list[Sitting], claims: list[Claim]) -> None:
        self.sittings = sittings
        self._claims = claims
        self._measures = measures_of(tables)
        self._edges = sorted({s[0] for s in sittings} | {s[1] for s in sittings})
        self._slot = {edge: slot for slot, edge in enumerate(self._edges)}
        self._slack: dict[int | None, list[int]] = {}
        self._owners = {s[3] for s in sittings}
        self._indexed = False
        self.on: dict[int, int] = {}  # table -> the parties on it
        self.busy: dict[int, int] = {}  # table -> the slots in which it is taken
        self.spans: list[int] = []  # party -> its slots
        self.fixed = 0

    def slots(self, starts: int, ends: int) -> range:
        return range(max(bisect_right(self._edges, starts) - 1, 0), bisect_left(self._edges, ends))

    def possible(self, newcomer: Sitting) -> tuple[int, ...]:
        """The newcomer's choices that the counts do not rule out."""
        owner = newcomer.owner if newcomer.owner in self._owners else None
        if owner not in self._slack:
            self._slack[owner] = self._count(owner)
        slots = self.slots(newcomer.starts, newcomer.ends)
        slack = self._slack[owner][slots.start : slots.stop]
        guards, weigh = self._measures.guards, self._measures.weight
        fits = {
            weight: all((left - weight) & guards == guards for left in slack)
            for weight in set(map(weigh, newcomer.choices))
        }
        return tuple(at for at in newcomer.choices if fits[weigh(at)])

    def _count(self, asker: int | None) -> list[int]:
        """What each slot has left by every measure, once other owners have the least they need."""
        measures, slot = self._measures, self._slot
        changes = [0] * len(slot)
        counted = {asker}
        fixed_until: dict[int, int] = {}
        needs: dict[int, int] = {}
        for starts, ends, at, owner, _, choices in self.sittings:
            if owner in counted:
                continue  # it could share a table with its owner's other party
            counted.add(owner)
            if choices:
                # By identity, since hashing a long tuple for each party is most of the cost.
                if (need := needs.get(id(choices))) is None:
                    need = needs[id(choices)] = measures.least(choices)
            else:
                need = 0
                for table in bits(at):
                    if fixed_until.get(table, starts) <= starts:  # staff can double up a table
                        fixed_until[table] = ends
                        need += measures.weight(table)
            changes[slot[starts]] -= need
            changes[slot[ends]] += need
        changes[0] += measures.whole_floor + measures.guards
        return list(accumulate(changes))

    def index(self) -> None:
        """Prepares for a search, which most questions never come to."""
        if self._indexed:
            return
        self._indexed = True
        slot, on, busy = self._slot, self.on, self.busy
        arrive, leave = [0] * (len(slot) + 1), [0] * (len(slot) + 1)
        self._kin: dict[int | None, int] = {}
        party = 1
        for starts, ends, at, owner, _, choices in self.sittings:
            first, after = slot[starts], slot[ends]
            span = (1 << after) - (1 << first)
            self.spans.append(span)
            arrive[first + 1] |= party
            leave[after] |= party
            for table in bits(at) if at & (at - 1) else (at,):
                on[table] = on.get(table, 0) | party
                busy[table] = busy.get(table, 0) | span
            if not choices:
                self.fixed |= party
            self._kin[owner] = self._kin.get(owner, 0) | party
            party <<= 1
        self._arrived = list(accumulate(arrive, xor))
        self._left = list(accumulate(leave, xor))

    def options(self, party: Sitting) -> list[tuple[int, int]]:
        """Each place that the party may go, with the parties that are in its way there."""
        slots = self.slots(party.starts, party.ends)
        rivals = self._arrived[slots.stop] & ~self._left[slots.start]
        rivals &= ~self._kin.get(party.owner, 0)
        # The newcomer's choices already allow for the claims.
        claimed = taken(self._claims, party.starts, party.ends, party.owner) if party.at else 0
        on, fixed, found = self.on, self.fixed, []
        for at in party.choices:
            if at & claimed and at != party.at:
                continue
            if (there := on.get(at)) is None:
                there = 0
                for table in bits(at):
                    there |= on.get(table, 0)
                on[at] = there
            if not (there := there & rivals) & fixed:
                found.append((at, there))
        return found
