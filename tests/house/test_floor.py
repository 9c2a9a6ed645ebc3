import re
from datetime import date
from pathlib import Path

from pennyhost.house.calendar import seatings
from pennyhost.house.file import LARGE_HOUSE, load_house
from pennyhost.seating.floor import BRIEF_EFFORT, Floor, Party, Plan
from tests.house.houses import house_with, service

ROOT = Path(__file__).parents[2]
COPPER_POT = load_house(None)


def party(key, size, tables, starts=0, ends=10, *, fixed=False, owner=None):
    return Party(key, size, starts, ends, tuple(tables.split()), fixed, owner or key)


def test_the_tightest_table_goes_first_and_a_join_last():
    house = house_with(tables={"A": 6, "B": 2, "C": 2}, joins=[{"tables": ["B", "C"], "seats": 4}])
    assert Floor(house, []).seat(2, 0, 10) == Plan(("B",), {})
    assert Floor(house, []).seat(4, 0, 10) == Plan(("A",), {})
    assert Floor(house, [party(1, 6, "A")]).seat(4, 0, 10) == Plan(("B", "C"), {})
    assert Floor(house, [party(1, 2, "B"), party(2, 2, "C")]).seat(2, 0, 10) is None


def test_a_table_turns_the_moment_it_is_left():
    floor = Floor(house_with(), [party(1, 6, "A")])
    assert floor.seat(6, 10, 20) == Plan(("A",), {})
    assert floor.seat(6, 9, 20) is None


def test_one_move_is_made_when_one_will_do_unless_the_party_is_fixed():
    house = house_with(tables={"A": 2, "B": 4})
    assert Floor(house, [party(1, 2, "B")]).seat(4, 0, 10) == Plan(("B",), {1: ("A",)})
    assert Floor(house, [party(1, 2, "B", fixed=True)]).seat(4, 0, 10) is None


def test_only_staff_use_a_walk_in_table_and_nobody_is_moved_onto_one():
    house = house_with(tables={"Bar": 2, "B": 4}, walk_in_only=["Bar"])
    floor = Floor(house, [party(1, 2, "B")])
    assert floor.seat(2, 0, 10) is None
    assert floor.seat(2, 0, 10, staff=True) == Plan(("Bar",), {})
    assert floor.seat(4, 0, 10, staff=True) is None
    assert Floor(house, [party(1, 2, "Bar")]).seat(4, 0, 10) == Plan(("B",), {})


def test_a_booking_and_its_change_share_a_table_and_keep_others_off_both_times():
    booking, change = party(1, 6, "A"), party(2, 6, "A", 5, 15, owner=1)
    assert Floor(house_with(), [booking]).seat(6, 5, 15, owner=1) == Plan(("A",), {})
    floor = Floor(house_with(), [booking, change])
    assert floor.misfits() == set()
    assert floor.seat(6, -5, 2) is floor.seat(6, 12, 20) is None


def test_pacing_counts_an_owner_once():
    house = house_with(services=[service(guests_per_seating=8)])
    first, second, *_ = seatings(house, date(2027, 3, 5))
    span = first.starts, first.starts + 5400
    floor = Floor(house, [party(1, 4, "A", *span), party(2, 6, "A", *span, owner=1)])
    assert [floor.crowded(size, first) for size in (2, 3)] == [False, True]
    assert [floor.crowded(size, first, owner=1) for size in (8, 9)] == [False, True]
    assert not floor.crowded(8, second)


def test_a_party_that_lost_its_table_is_given_one_before_any_newcomer():
    house = house_with(tables={"A": 2, "B": 4, "C": 2})
    for lost in ("", "gone", "A"):
        floor = Floor(house, [party(1, 4, lost)])
        assert (floor.misfits(), floor.repairs()) == (set(), {1: ("B",)})
        assert floor.seat(4, 0, 10) is None
        assert floor.seat(2, 0, 10) == Plan(("A",), {1: ("B",)})


def test_a_party_may_keep_a_roomy_table_or_get_one_when_no_other_seats_it():
    assert Floor(COPPER_POT, [party(1, 1, "T7")]).repairs() == {}
    assert Floor(house_with(), [party(1, 1, "gone")]).repairs() == {1: ("A",)}


def test_a_party_with_a_proper_table_is_never_moved_to_one_too_roomy():
    house = house_with(tables={"Bar": 2, "A": 6}, walk_in_only=["Bar"])
    assert Floor(house, [party(1, 2, "Bar")]).seat(2, 0, 10, staff=True) is None


def test_a_misfit_keeps_newcomers_off_the_tables_it_needs_and_no_others():
    parties = [party(1, 6, "T7"), party(2, 6, "T8"), party(3, 6, "T8", 5, 15)]
    floor = Floor(COPPER_POT, parties)
    assert floor.misfits() == {3}
    assert floor.seat(6, 10, 20) is None
    assert floor.seat(6, 10, 20, owner=3) == Plan(("T7",), {})
    assert floor.seat(6, 15, 25) == Plan(("T7",), {})
    assert floor.seat(4, 5, 15) == Plan(("T4",), {})


def test_a_party_too_large_for_any_table_keeps_enough_of_them():
    floor = Floor(COPPER_POT, [party(1, 12, "")])
    assert floor.misfits() == {1}
    assert floor.seat(6, 0, 10) is None
    assert floor.seat(4, 0, 10) == Plan(("T4",), {})
    assert Floor(COPPER_POT, [party(1, 40, "")]).seat(2, 0, 10) is None


def test_a_fixed_misfit_is_listed_and_never_moved():
    floor = Floor(COPPER_POT, [party(1, 5, "T4", fixed=True), party(2, 4, "T4")])
    assert (floor.misfits(), floor.repairs()) == ({1}, {2: ("T5",)})


def test_clearing_a_table():
    house = house_with(tables={"A": 4, "B": 4})
    assert Floor(house, [party(1, 4, "A")]).clear(("A",), 0, 10) == {1: ("B",)}
    assert Floor(house, [party(1, 4, "A")]).clear(("B",), 0, 10) == {}
    assert Floor(house, [party(1, 4, "A")]).clear(("A", "B"), 0, 10) is None
    assert Floor(house, [party(1, 0, "A", fixed=True)]).clear(("A",), 0, 10) is None
    assert Floor(house, []).clear(("gone",), 0, 10) is None


def test_two_parties_swap_when_staff_move_one_onto_the_other():
    floor = Floor(house_with(tables={"A": 4, "B": 4}), [party(1, 4, "A"), party(2, 4, "B")])
    assert floor.clear(("B",), 0, 10, owner=1) == {2: ("A",)}


def test_a_brief_search_of_a_large_floor_moves_nobody():
    house = load_house(LARGE_HOUSE)
    parties = [party(1, 4, "M7"), party(2, 4, "M8", fixed=True)]
    assert Floor(house, parties, effort=BRIEF_EFFORT).seat(10, 0, 10) is None
    assert Floor(house, parties).seat(10, 0, 10) == Plan(("M7", "R1"), {1: ("M9",)})


def test_the_worked_example_holds():
    [example] = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/developers/seating.md").read_text(), re.S
    )
    assert "assert" in example
    exec(example, {})


def test_the_rest_of_penny_uses_only_the_floor():
    sources = [*ROOT.glob("*.py"), *ROOT.glob("pennyhost/**/*.py")]
    outside = "".join(path.read_text() for path in sources if path.parent.name != "seating")
    assert set(re.findall(r"pennyhost\.seating\S*", outside)) == {"pennyhost.seating.floor"}
