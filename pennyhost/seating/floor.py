"""Who sits where, and whether one more party fits. See docs/developers/seating.md."""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from pennyhost.house.calendar import Seating
from pennyhost.house.rules import House
from pennyhost.seating.reshuffle import MIDDLING_FLOOR, Effort, Reshuffle
from pennyhost.seating.tables import Sitting, Timetable, bits, tables_of, taken, union

USUAL_EFFORT = Effort()
# For days that are only mentioned: a short search on a small floor, and none on a large one.
BRIEF_EFFORT = Effort(quick_total=0, full_total=300)
ALL_OPEN = frozenset[str]()


class Party(NamedTuple):
    """A booking, a hold, or staff's block of a table (which has size 0).

    Parties with one owner, such as a booking and the hold for its change, may share a table.
    """

    key: int
    size: int
    starts: int
    ends: int
    tables: tuple[str, ...]
    fixed: bool
    owner: int
    area: str = ""  # that it asked for or agreed to


class Plan(NamedTuple):
    """The newcomer's tables, and the new tables of each party that must move, by key."""

    tables: tuple[str, ...]
    moves: dict[int, tuple[str, ...]]


def places(house: House, size: int, area: str = "") -> list[tuple[str, ...]]:
    """The tables and joins that a guest's party of this size may be given, best first."""
    tables = tables_of(house, ALL_OPEN)
    return [tables.names[at] for at in tables.choices(size, area)]


def has_table_for(house: House, size: int) -> bool:
    """Whether a guest's party of this size could be given one anywhere, on an empty night."""
    return any(places(house, size, area) for area in house.area_names or [""])


def seats_at(house: House, names: tuple[str, ...]) -> int:
    """How many these tables seat together, or 0 if the house lacks one of them."""
    tables = tables_of(house, ALL_OPEN)
    return tables.seats_at(tables.mask(names)) if house.tables.keys() >= set(names) else 0


def is_large(house: House) -> bool:
    """Whether a brief search moves nobody."""
    return len(house.tables) > MIDDLING_FLOOR


class Floor:
    """Answers questions about one set of parties. Only `pencil_in` changes it.

    The questions share one allowance of search steps. Running short can only cut a search off, so
    whatever is found here is found again, the same, by a fresh Floor.
    """

    def __init__(
        self,
        house: House,
        parties: Iterable[Party],
        closed_areas: frozenset[str] = ALL_OPEN,
        *,
        effort: Effort = USUAL_EFFORT,
    ) -> None:
        self._house, self._closed = house, closed_areas
        self._tables = tables_of(house, closed_areas)
        self._parties = [party for party in parties if party[2] < party[3]]
        self._sittings: list[Sitting] = []
        # Tables kept for misfits: whoever is on them may stay, but nobody else is put there.
        self._claims = Timetable()
        self._misfits: set[int] = set()
        self._repairs: dict[int, int] = {}
        self._search: Reshuffle | None = None
        # Always mended with the same effort, so that every Floor agrees on who is a misfit.
        self._effort = USUAL_EFFORT
        if self._take_as_booked():
            self._timetable = Timetable(self._sittings)
        else:
            self._mend()
        self._effort, self._search = effort, None

    def seat(
        self,
        size: int,
        starts: int,
        ends: int,
        *,
        owner: int | None = None,
        area: str = "",
        staff: bool = False,
    ) -> Plan | None:
        """The tightest free table, or else one that moving other parties would free."""
        if (
            self._claims.sittings
            and self._displaced.get(owner) == starts
            and len(self._displaced) > 1
        ):
            # The room kept for the parties of a closed area goes to whichever is moved first.
            rest = (p for p in self._parties if p.key == owner or p.key not in self._displaced)
            floor = Floor(self._house, rest, self._closed, effort=self._effort)
            return floor.seat(size, starts, ends, owner=owner, area=area, staff=staff)
        choices = self._tables.choices(size, area, staff)
        if claimed := self._claims.taken(starts, ends, owner):
            choices = tuple(at for at in choices if not at & claimed)
        if (found := self._place(starts, ends, owner, choices)) is None:
            return None
        return Plan(self._tables.names[found[0]], self._named(found[1]))

    def clear(
        self, tables: tuple[str, ...], starts: int, ends: int, *, owner: int | None = None
    ) -> dict[int, tuple[str, ...]] | None:
        """The moves that free exactly these tables for the span, or None.

        The party whose key is `owner` is the one going there, so its present tables count as free.
        """
        if not seats_at(self._house, tables):
            return None
        if any(party.key == owner for party in self._parties):
            others = (party for party in self._parties if party.key != owner)
            floor = Floor(self._house, others, self._closed, effort=self._effort)
            return floor.clear(tables, starts, ends, owner=owner)
        wanted = self._tables.mask(tables)
        for party in self._parties:
            meets = party.owner != owner and party.starts < ends and starts < party.ends
            if party.key in self._misfits and meets and wanted & self._tables.mask(party.tables):
                return None
        found = self._place(starts, ends, owner, (wanted,))
        return None if found is None else self._named(found[1])

    def pencil_in(self, party: Party, moves: dict[int, tuple[str, ...]]) -> None:
        """Add a party by the plan that `seat` gave it. The questions after it get fresh steps."""
        self._parties = [
            *(p._replace(tables=moves[p.key]) if p.key in moves else p for p in self._parties),
            party,
        ]
        moved = moves.keys() | self._repairs  # a plan's moves allow for the repairs
        self._repairs, self._search = {}, None
        vars(self).pop("_arrivals", None)
        at, _, choices = self._tables.for_booked(party.size, party.tables, party.area)
        sitting = Sitting(party.starts, party.ends, at, party.owner, party.key, choices)
        mask = self._tables.mask
        self._admit(sitting, {p.key: mask(p.tables) for p in self._parties if p.key in moved})

    def suits(self, size: int, tables: tuple[str, ...], area: str = "") -> bool:
        """Whether a party that is not fixed may stay on these tables, if they are free."""
        return self._tables.for_booked(size, tables, area)[1]

    def crowded(self, size: int, seating: Seating, *, owner: int | None = None) -> bool:
        """Whether the party would bring more guests to this seating than its pacing allows."""
        most = seating.service.guests_per_seating
        if most is None:
            return False
        sizes = self._arrivals.get(seating.starts, {})
        counted = 0 if owner is None else sizes.get(owner, 0)
        return size > counted and sum(sizes.values()) - counted + size > most

    def misfits(self) -> set[int]:
        """The keys of the parties that cannot be given a proper table."""
        return set(self._misfits)

    def repairs(self) -> dict[int, tuple[str, ...]]:
        """The moves that give a table to each party that lacks one and can have one."""
        return self._named({})

    @cached_property
    def _displaced(self) -> dict[int | None, int]:
        """When each misfit that a closed area has left with no table starts, by key."""
        return {
            party.key: party.starts
            for party in self._parties
            if party.key in self._misfits
            and ({*map(self._house.area_of, party.tables)} or {party.area}) <= self._closed
        }

    @cached_property
    def _arrivals(self) -> dict[int, dict[int, int]]:
        """Guests by the instant at which they come, and by owner."""
        arrivals: dict[int, dict[int, int]] = defaultdict(dict)
        for party in self._parties:
            if party.size > arrivals[party.starts].get(party.owner, 0):
                arrivals[party.starts][party.owner] = party.size
        return arrivals

    def _place(
        self, starts: int, ends: int, owner: int | None, choices: tuple[int, ...]
    ) -> tuple[int, dict[int, int]] | None:
        busy = self._timetable.taken(starts, ends, owner)
        for at in choices:
            if not at & busy:
                return at, {}
        if not choices:
            return None
        if self._search is None:
            claims = self._claims.sittings
            self._search = Reshuffle(self._tables, self._sittings, claims, self._effort)
        return self._search.make_room(Sitting(starts, ends, 0, owner, 0, choices))

    def _named(self, moves: dict[int, int]) -> dict[int, tuple[str, ...]]:
        if not moves and not self._repairs:
            return {}
        names, moves = self._tables.names, self._repairs | moves
        return {
            party.key: names[moves[party.key]]
            for party in self._parties
            if party.key in moves and set(names[moves[party.key]]) != set(party.tables)
        }

    def _take_as_booked(self) -> bool:
        """The usual case, made quick: every party has a proper table to itself."""
        for_booked, sittings = self._tables.for_booked, self._sittings
        for key, size, starts, ends, names, fixed, owner, area in self._parties:
            at, proper, choices = for_booked(size, names, area, fixed)
            if not proper:
                return False
            # Half the cost of Sitting(...), on a path that every tool call takes.
            row = (starts, ends, at, owner, key, () if fixed else choices)
            sittings.append(tuple.__new__(Sitting, row))
        sittings.sort()
        last: dict[int, tuple[int, int | None]] = {}  # table -> until when, and whose
        for starts, ends, at, whose, _, _ in sittings:
            for table in bits(at) if at & (at - 1) else (at,):
                until, holder = last.get(table) or (starts, whose)
                if until > starts and holder != whose:
                    return False
                if ends >= until:
                    last[table] = ends, whose
        return True

    def _mend(self) -> None:
        """Finds tables for the parties that lack them, and keeps room for those it cannot."""
        self._sittings = []
        stranded, waiting = [], []
        on: dict[int, list[Sitting]] = defaultdict(list)
        # Blocks, then fixed parties, then the older booking: the order in which a clash is won.
        for party in sorted(self._parties, key=lambda p: (p.size > 0, not p.fixed, p.key)):
            at, proper, choices = self._tables.for_booked(
                party.size, party.tables, party.area, party.fixed
            )
            clash = any(taken(on[t], party.starts, party.ends, party.owner) for t in bits(at))
            sitting = Sitting(party.starts, party.ends, at, party.owner, party.key, choices)
            if party.size == 0 or (party.fixed and at):
                self._sittings.append(sitting._replace(choices=()))
                if party.size and (clash or not proper):
                    self._misfits.add(party.key)
                    # Staff may squeeze a party onto a small table; it then needs no other.
                    if clash or at.bit_count() < len(set(party.tables)):
                        stranded.append(party)
            elif proper and not clash:
                self._sittings.append(sitting)
            else:
                waiting.append((party, sitting))
                continue
            for table in bits(at):
                on[table].append(sitting)
        self._sittings.sort()
        self._timetable = Timetable(self._sittings)
        waiting.sort(key=lambda pair: (pair[0].starts, -pair[0].size, pair[0].key))
        for party, sitting in waiting:
            if found := self._place(sitting.starts, sitting.ends, sitting.owner, sitting.choices):
                at, moves = found
                self._repairs |= moves | {sitting.key: at}
                self._admit(sitting._replace(at=at), moves)
            else:
                self._misfits.add(party.key)
                stranded.append(party)
        for party in stranded:
            kept = self._room_for(party) | self._tables.mask(party.tables)
            self._claims.add(Sitting(party.starts, party.ends, kept, party.owner))

    def _admit(self, sitting: Sitting, moves: dict[int, int]) -> None:
        if moves:
            self._sittings[:] = sorted(
                other._replace(at=moves[other.key]) if other.key in moves else other
                for other in self._sittings
            )
            self._timetable = Timetable(self._sittings)
        insort(self._sittings, sitting)
        self._timetable.add(sitting)
        if self._search is not None:
            self._search.forget()

    def _room_for(self, party: Party) -> int:
        """Every table that could seat a misfit. If none could, enough free ones to add up to it."""
        tables = self._tables
        area = party.area if party.area in tables.open_to else ""
        choices = tables.for_booked(party.size, (), area)[2]
        span = party.starts, party.ends, party.owner
        usable = tables.bookable & tables.open_to.get(area, 0)
        free = usable & ~self._timetable.taken(*span) & ~self._claims.taken(*span)
        own, room = tables.mask(party.tables), 0
        if area != party.area and (spare := [at for at in choices if at & free == at]):
            # Its area is closed or gone. One table elsewhere waits until staff have asked it.
            return own if own in spare else spare[0]
        if choices:
            return union(choices)
        for table in sorted(bits(free), key=lambda bit: (not bit & own, -tables.seats[bit])):
            room |= table
            if sum(tables.seats[bit] for bit in bits(room)) >= party.size:
                return room
        return usable
