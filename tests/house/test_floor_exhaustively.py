"""The floor against a plain search of every arrangement, which shares no code with it."""

import random
from collections import Counter
from itertools import combinations

import pytest

from pennyhost.house.file import LARGE_HOUSE, load_house
from pennyhost.seating.floor import Floor, Party
from pennyhost.seating.reshuffle import Effort
from tests.house.houses import house_with


def is_open(house, table, wish, closed):
    area = next((area for area in house.areas if table in area.tables), None)
    name = area.name if area else "inside"
    return name not in closed and (name == wish if wish else not (area and area.by_request))


def places(house, size, staff=False, wish="", closed=()):
    every = [((name,), seats) for name, seats in house.tables.items()]
    every += [(join.tables, join.seats) for join in house.joins]
    return [
        tables
        for tables, seats in every
        if 0 <= seats - size <= house.booking.spare_seats
        and (staff or not house.booking.walk_in_only & set(tables))
        and all(is_open(house, table, wish, closed) for table in tables)
    ]


def clash(one, other):
    meet = one.starts < other.ends and other.starts < one.ends
    return meet and one.owner != other.owner and bool(set(one.tables) & set(other.tables))


def can_arrange(house, parties, newcomer, its_places, closed=()):
    waiting = [[newcomer._replace(tables=tables) for tables in its_places]]
    for party in parties:
        where = {
            party.tables,
            *([] if party.fixed else places(house, party.size, False, party.area, closed)),
        }
        waiting.append([party._replace(tables=tables) for tables in sorted(where)])

    def solve(waiting):
        if not waiting:
            return True
        first, *rest = sorted(waiting, key=len)
        return any(
            solve([[way for way in ways if not clash(way, choice)] for ways in rest])
            for choice in first
        )

    return solve(waiting)


def moved(house, parties, moves, closed=()):
    assert set(moves) <= {party.key for party in parties}
    for party in parties:
        if party.key in moves:
            assert not party.fixed
            assert moves[party.key] != party.tables
            assert moves[party.key] in places(house, party.size, False, party.area, closed)
    return [party._replace(tables=moves.get(party.key, party.tables)) for party in parties]


def assert_no_clash(parties):
    assert not [pair for pair in combinations(parties, 2) if clash(*pair)]


def small_house(rng, with_areas=False, most_tables=6):
    count = rng.randint(most_tables - 2 if with_areas else 2, most_tables)
    tables = {f"T{n}": rng.choice([2, 2, 3, 4, 4, 6]) for n in range(count)}
    homes = {t: rng.choice(["", "", "patio", "patio", "bar"]) if with_areas else "" for t in tables}
    areas = [
        {"name": name, "tables": its, "by_request": rng.random() < 0.4}
        for name in ("patio", "bar")
        if (its := [table for table in tables if homes[table] == name])
    ]
    groups = [*combinations(tables, 2), *combinations(tables, 3)]
    groups = [group for group in groups if len({homes[table] for table in group}) == 1]
    joins = [
        {"tables": group, "seats": sum(tables[name] for name in group) - rng.choice([0, 0, 1])}
        for group in rng.sample(groups, min(len(groups), rng.choice([0, 1, 2, 3])))
    ]
    walk_in = rng.sample(list(tables), rng.choice([0, 0, 1]))
    spare = rng.choice([1, 2, 2, 4])
    return house_with(
        tables=tables, joins=joins, areas=areas, walk_in_only=walk_in, spare_seats=spare
    )


def any_wish(rng, house):
    return rng.choice(house.area_names) if house.areas and rng.random() < 0.45 else ""


def any_closure(rng, house):
    return frozenset(name for name in house.area_names if rng.random() < 0.12)


def fill_and_compare(seed, effort, with_areas, most_tables=6):
    """Ask one floor 25 questions, check every plan, and count the answers of each kind."""
    rng, tally = random.Random(seed), Counter()
    house, parties = small_house(rng, with_areas, most_tables), []
    closed = any_closure(rng, house)
    for key in range(1, 26):
        size, starts = rng.choice([1, 2, 2, 2, 3, 4, 4, 5, 6, 8]), rng.randrange(9)
        owner = rng.choice(parties).owner if parties and rng.random() < 0.15 else key
        staff, fixed, wish = rng.random() < 0.15, rng.random() < 0.12, any_wish(rng, house)
        new = Party(key, size, starts, starts + rng.randint(2, 4), (), fixed, owner, wish)
        floor = Floor(house, rng.sample(parties, len(parties)), closed, effort=effort)
        assert (floor.misfits(), floor.repairs()) == (set(), {})
        if rng.random() < 0.1:
            block = new._replace(size=0, tables=(rng.choice(list(house.tables)),), fixed=True)
            new, wanted = block._replace(owner=key), [block.tables]
            moves = floor.clear(new.tables, new.starts, new.ends)
        else:
            wanted = places(house, size, staff, wish, closed)
            plan = floor.seat(size, new.starts, new.ends, owner=owner, area=wish, staff=staff)
            tables, moves = plan or ((), None)
            new = new._replace(tables=tables)
        if moves is None:
            wrong = can_arrange(house, parties, new, wanted, closed)
            tally["refused wrongly" if wrong else "refused"] += 1
        else:
            assert new.tables in wanted
            parties = [*moved(house, parties, moves, closed), new]
            assert_no_clash(parties)
            tally["seated by moves" if moves else "seated"] += 1
    return tally


@pytest.mark.parametrize("with_areas", [False, True], ids=["one room", "areas"])
@pytest.mark.parametrize("effort", [Effort(), Effort(quick_each=0)], ids=["usual", "full only"])
def test_a_small_floor_refuses_only_parties_that_cannot_fit(effort, with_areas):
    tally = sum((fill_and_compare(seed, effort, with_areas) for seed in range(80)), Counter())
    assert tally["refused wrongly"] == 0
    assert min(tally["seated by moves"], tally["refused"]) > 40


def test_parties_that_are_pencilled_in_count_as_if_they_were_booked():
    reshuffles = 0
    for seed in range(60):
        rng = random.Random(seed)
        house = small_house(rng)
        # Two with no table yet, so that the first plan carries repairs.
        parties = [Party(key, 2, 4 * key, 4 * key + 3, (), False, key) for key in (0, 1)]
        floor = Floor(house, parties)
        for key in () if floor.misfits() else range(2, 20):
            size, starts = rng.choice([2, 2, 3, 4, 6]), rng.randrange(9)
            new = Party(key, size, starts, starts + rng.randint(2, 4), (), False, key)
            if plan := floor.seat(size, new.starts, new.ends):
                floor.pencil_in(new := new._replace(tables=plan.tables), plan.moves)
                parties = [
                    *(p._replace(tables=plan.moves.get(p.key, p.tables)) for p in parties),
                    new,
                ]
                assert_no_clash(parties)
                reshuffles += key > 2 and bool(plan.moves)
            else:
                assert not Floor(house, parties).seat(size, new.starts, new.ends)
    assert reshuffles > 20


def test_a_full_search_of_a_middling_floor_never_overlaps_and_never_moves_a_fixed_party():
    """Too large to search exhaustively, so this checks what is granted and not what is refused."""
    reshuffles = 0
    for seed in range(30):
        rng = random.Random(seed)
        tables = {f"T{n}": rng.choice([2, 2, 4, 4, 6]) for n in range(rng.randint(8, 14))}
        joins = [{"tables": ("T0", "T1"), "seats": tables["T0"] + tables["T1"]}]
        house, parties = house_with(tables=tables, joins=joins, spare_seats=2), []
        for key in range(1, 70):
            size, starts = rng.choice([2, 2, 2, 3, 4, 4, 5, 6]), rng.randrange(12)
            ends = starts + rng.randint(2, 4)
            if plan := Floor(house, parties, effort=Effort(quick_each=0)).seat(size, starts, ends):
                assert plan.tables in places(house, size)
                new = Party(key, size, starts, ends, plan.tables, rng.random() < 0.1, key)
                parties = [*moved(house, parties, plan.moves), new]
                reshuffles += bool(plan.moves)
        assert_no_clash(parties)
    assert reshuffles > 50


@pytest.mark.parametrize("with_areas", [False, True], ids=["one room", "areas"])
def test_repairs_seat_everyone_when_everyone_can_be_seated(with_areas):
    repaired = stranded = 0
    for seed in range(160):
        rng = random.Random(seed)
        house, parties, proper = small_house(rng, with_areas), [], {}
        closed = any_closure(rng, house)
        for key in range(1, rng.randint(3, 10)):
            size, starts, wish = rng.choice([2, 2, 3, 4, 6]), rng.randrange(6), any_wish(rng, house)
            proper[key] = places(house, size, False, wish, closed)
            barred = [(t,) for t in house.tables if not is_open(house, t, wish, closed)]
            if proper[key]:
                tables = rng.choice([*proper[key], *barred, (), ("gone",)])
                parties.append(Party(key, size, starts, starts + 3, tables, False, key, wish))
        floor = Floor(house, parties, closed)
        after = moved(house, parties, floor.repairs(), closed)
        seated = [party for party in after if party.key not in floor.misfits()]
        assert all(party.tables in proper[party.key] for party in seated)
        assert_no_clash(seated)
        anywhere = [party._replace(tables=proper[party.key][0]) for party in parties]
        nobody = Party(0, 0, 0, 0, (), True, 0)
        assert can_arrange(house, anywhere, nobody, [()], closed) == (not floor.misfits()), seed
        repaired += bool(floor.repairs())
        stranded += bool(floor.misfits())
    assert repaired > 50
    assert stranded > 10


def test_what_a_busy_floor_offers_a_fresh_one_grants():
    house, rng, parties = load_house(LARGE_HOUSE), random.Random(1), []
    reshuffles = 0
    for key in range(1, 400):
        size = rng.choice([2, 2, 2, 3, 4, 4, 5, 6, 8, 10])
        length = 5 + size // 2
        floor = Floor(house, parties)
        offers = [(at, floor.seat(size, at, at + length)) for at in rng.sample(range(19), 8)]
        offers = [(at, plan) for at, plan in offers if plan]
        for at, plan in offers:
            if plan.moves:
                assert Floor(house, reversed(parties)).seat(size, at, at + length) == plan
                reshuffles += 1
        for at, plan in offers[:1]:
            new = Party(key, size, at, at + length, plan.tables, rng.random() < 0.03, key)
            parties = [*moved(house, parties, plan.moves), new]
    assert_no_clash(parties)
    assert reshuffles > 20
