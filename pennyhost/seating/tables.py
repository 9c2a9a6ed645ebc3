"""The house's tables as bits, so that a set of tables is one integer."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from pennyhost.house.rules import INSIDE, House

Kind = tuple[int, ...]  # of a table or join: the pools that it draws on, one entry a table


class Sitting(NamedTuple):
    """A party as the search sees it: where it is, and everywhere it could be, best first."""

    starts: int
    ends: int
    at: int  # a place: one table, or several together
    owner: int | None
    key: int = 0
    choices: tuple[int, ...] = ()  # none for a party that never moves


def bits(mask: int) -> Iterator[int]:
    """Each set bit, lowest first."""
    while mask:
        bit = mask & -mask
        yield bit
        mask ^= bit


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def taken(among: list[Sitting], starts: int, ends: int, owner: int | None) -> int:
    """The tables that other owners have at some time in the span."""
    mask = 0
    for other in among:
        if other[0] < ends and starts < other[1] and other[3] != owner:
            mask |= other[2]
    return mask


class Timetable:
    """Answers `taken` many times over. A night has many parties, but few different spans."""

    def __init__(self, sittings: Iterable[Sitting] = ()) -> None:
        self.sittings: list[Sitting] = []
        self._owners: set[int | None] = set()
        self._by_span: dict[tuple[int, int], int] = {}
        self.add(*sittings)

    def add(self, *sittings: Sitting) -> None:
        self.sittings += sittings
        self._answers: dict[tuple[int, int], int] = {}
        by_span = self._by_span
        for starts, ends, at, owner, _, _ in sittings:
            self._owners.add(owner)
            by_span[starts, ends] = by_span.get((starts, ends), 0) | at

    def taken(self, starts: int, ends: int, owner: int | None) -> int:
        if owner in self._owners:
            return taken(self.sittings, starts, ends, owner)
        if (starts, ends) not in self._answers:
            self._answers[starts, ends] = union(
                [
                    at
                    for (since, until), at in self._by_span.items()
                    if since < ends and starts < until
                ]
            )
        return self._answers[starts, ends]


class Tables:
    """Where a party of each size can sit, worked out once for a house and its closed areas."""

    def __init__(self, house: House, closed: frozenset[str]) -> None:
        self.bit = {name: 1 << number for number, name in enumerate(house.tables)}
        self._spare = house.booking.spare_seats
        self.names = {bit: (name,) for name, bit in self.bit.items()} | {
            self.mask(join.tables): join.tables for join in house.joins
        }
        self.seats = {self.bit[name]: seats for name, seats in house.tables.items()} | {
            self.mask(join.tables): join.seats for join in house.joins
        }
        self.walk_in = self.mask(tuple(house.booking.walk_in_only))
        self._area = {bit: house.area_of(name) for name, bit in self.bit.items()}
        # The tables that are open to a party, by the area that it wishes for: "" if none.
        self.open_to: dict[str, int] = {}
        for bit, name in self._area.items():
            if name not in closed:
                area = house.area(name)
                for wish in (name,) if area and area.by_request else (name, ""):
                    self.open_to[wish] = self.open_to.get(wish, 0) | bit
        self.bookable = union(self.open_to.values()) & ~self.walk_in
        joinable = self.mask(tuple(name for join in house.joins for name in join.tables))
        # Among equals, a table that is part of a join goes last, which keeps the join open.
        # So does one in an area, which a later party may ask for.
        self._ranked = sorted(
            self.seats,
            key=lambda at: (
                at.bit_count() > 1,
                self.seats[at],
                bool(at & self.walk_in),
                self._area[at & -at] != INSIDE,
                (at & joinable).bit_count(),
            ),
        )
        # A pool is all an area's tables of one size, or all the joins of one make-up.
        pools: dict[object, int] = {}
        self.pool = {at: pools.setdefault(self._make_up(at), len(pools)) for at in self.seats}
        self.pool_sizes = Counter(self.pool.values())
        self.kind = lru_cache(maxsize=4096)(self._kind)
        self.by_kind = lru_cache(maxsize=1024)(self._by_kind)
        self.choices = lru_cache(maxsize=512)(self._choices)
        self.for_booked = lru_cache(maxsize=8192)(self._for_booked)

    def mask(self, names: tuple[str, ...]) -> int:
        """Those of the tables that exist."""
        return sum(self.bit.get(name, 0) for name in set(names))

    def seats_at(self, at: int) -> int:
        """Tables that staff push together without a join seat what they seat apart."""
        return self.seats.get(at) or sum(self.seats[bit] for bit in bits(at))

    def _make_up(self, at: int) -> object:
        parts = sorted((self.seats[bit], bool(bit & self.walk_in)) for bit in bits(at))
        return self._area[at & -at], *parts

    def _kind(self, at: int) -> Kind:
        return tuple(sorted(self.pool[part] for part in {at, *bits(at)} if part in self.pool))

    def _by_kind(self, places: tuple[int, ...]) -> dict[Kind, tuple[int, ...]]:
        kinds = dict.fromkeys(map(self.kind, places))
        return {kind: tuple(at for at in places if self.kind(at) == kind) for kind in kinds}

    def _choices(self, size: int, area: str, staff: bool = False) -> tuple[int, ...]:
        return tuple(
            at for at in self._open(area, staff) if size <= self.seats[at] <= size + self._spare
        )

    def _open(self, area: str, staff: bool = False) -> list[int]:
        usable = self.open_to.get(area, 0) & ~(0 if staff else self.walk_in)
        return [at for at in self._ranked if at & usable == at]

    def _for_booked(
        self, size: int, names: tuple[str, ...], area: str, fixed: bool = False
    ) -> tuple[int, bool, tuple[int, ...]]:
        """Its tables, whether they will do (in any area, if it is fixed), and its choices."""
        at = self.mask(names)
        proper = bool(at) and all(name in self.bit for name in names) and self.seats_at(at) >= size
        proper = proper and (fixed or at & self.open_to.get(area, 0) == at)
        choices = self.choices(size, area)
        if not choices and not proper:
            # It is already booked, so too roomy a table is better than none.
            roomy = [place for place in self._open(area) if self.seats[place] >= size]
            choices = tuple(place for place in roomy if self.seats[place] == self.seats[roomy[0]])
        return at, proper, (*choices, at) if proper and at not in choices else choices


tables_of = lru_cache(maxsize=64)(Tables)
