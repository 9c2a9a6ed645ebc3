"""Who has which table when, for a part of the day in which the floor is never empty.

A slot is the time between one arrival or departure and the next. A set of parties is one integer,
with a bit for each place in `sittings`. A span is one integer too, with a field for each slot that
holds 1 or 0, so that adding spans counts the parties in every slot at once.
"""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import accumulate
from operator import xor

from pennyhost.seating.bounds import measures_of
from pennyhost.seating.tables import Sitting, Tables, bits, taken, union


@dataclass(slots=True)
class Steps:
    """What a search has left to spend."""

    left: int


class Occupancy:
    def __init__(self, tables: Tables, sittings: list[Sitting], claims: list[Sitting]) -> None:
        self.tables = tables
        self.sittings = sittings
        self._claims = claims
        self._measures = measures_of(tables)
        self._edges = sorted({s[0] for s in sittings} | {s[1] for s in sittings})
        self._slot = {edge: slot for slot, edge in enumerate(self._edges)}
        self._slack: dict[int | None, list[int]] = {}
        self._owners = {s[3] for s in sittings}
        self.width = len(tables.bit).bit_length() + 3  # of a slot's field
        self.on: dict[int, int] = {}  # table -> the parties on it
        self.busy: dict[int, int] = {}  # table -> the span in which it is taken
        self.at: dict[int, int] = {}  # table or join -> the parties on exactly that
        self.spans: list[int] = []  # by party
        self.fixed = 0
        self._arrived: list[int] = []  # edge -> the parties that came before it
        self._left: list[int] = []  # edge -> those that have gone by then
        self._by_owner: dict[int | None, int] = {}

    def slots(self, starts: int, ends: int) -> range:
        return range(max(bisect_right(self._edges, starts) - 1, 0), bisect_left(self._edges, ends))

    def possible(self, newcomer: Sitting) -> tuple[int, ...]:
        """The newcomer's choices that the counts do not rule out."""
        slots = self.slots(newcomer.starts, newcomer.ends)
        slack = self.slack(newcomer.owner)[slots.start : slots.stop]
        guards = self._measures.guards
        found: tuple[int, ...] = ()
        for weight, places in self._measures.by_weight(newcomer.choices):
            for left in slack:
                if (left - weight) & guards != guards:
                    break
            else:
                found += places
        return found

    def slack(self, asker: int | None) -> list[int]:
        """What each slot has left by every measure, once other owners have the least they need."""
        asker = asker if asker in self._owners else None
        if asker not in self._slack:
            self._slack[asker] = self._count(asker)
        return self._slack[asker]

    def _count(self, asker: int | None) -> list[int]:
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
        if self.spans:
            return
        slot, on, busy, spans, by_owner = self._slot, self.on, self.busy, self.spans, self._by_owner
        before = self._before = [0, *accumulate(1 << self.width * n for n in range(len(slot)))]
        self.all_day = before[-1]
        arrive, leave = [0] * len(before), [0] * len(before)
        party = 1
        for starts, ends, at, owner, _, choices in self.sittings:
            first, after = slot[starts], slot[ends]
            spans.append(span := before[after] - before[first])
            arrive[first + 1] |= party
            leave[after] |= party
            on[at] = on.get(at, 0) | party
            busy[at] = busy.get(at, 0) | span
            by_owner[owner] = by_owner.get(owner, 0) | party
            if not choices:
                self.fixed |= party
            party <<= 1
        self.at = dict(on)
        for at in [at for at in on if at.bit_count() != 1]:
            parties, span = on.pop(at), busy.pop(at)
            for table in bits(at):
                on[table] = on.get(table, 0) | parties
                busy[table] = busy.get(table, 0) | span
        self._arrived = list(accumulate(arrive, xor))
        self._left = list(accumulate(leave, xor))

    def span(self, party: Sitting) -> int:
        slots = self.slots(party.starts, party.ends)
        return self._before[slots.stop] - self._before[slots.start]

    def present(self, slot: int) -> int:
        return self._arrived[slot + 1] & ~self._left[slot]

    def same_owner(self, party: Sitting) -> int:
        return self._by_owner.get(party.owner, 0)

    def options(self, party: Sitting, places: tuple[int, ...]) -> list[tuple[int, int]]:
        """Those of the places that the party may take, each with the parties in its way there."""
        slots = self.slots(party.starts, party.ends)
        rivals = self._arrived[slots.stop] & ~self._left[slots.start] & ~self.same_owner(party)
        # The newcomer's choices already allow for the claims.
        claimed = taken(self._claims, party.starts, party.ends, party.owner) if party.at else 0
        on, fixed, found = self.on, self.fixed, []
        for at in places:
            if at & claimed and at != party.at:
                continue
            if (there := on.get(at)) is None:
                there = on[at] = union(on.get(table, 0) for table in bits(at))
            if not (there := there & rivals) & fixed:
                found.append((at, there))
        return found
