"""Who keeps a table that two parties have, and how the loser is still counted."""

from datetime import date

from pennyhost.house.calendar import seatings
from pennyhost.seating.floor import Floor, Plan
from tests.house.houses import house_with, service
from tests.house.test_floor import party

TWO_FOURS = house_with(tables={"A": 4, "B": 4})
ONE_FOUR = house_with(tables={"A": 4})


def test_a_clash_is_won_by_a_block_then_a_fixed_party_then_the_older_booking():
    lone, block = party(1, 1, "A", fixed=True), party(2, 0, "A", fixed=True)
    assert Floor(ONE_FOUR, [lone, block]).misfits() == {1}
    pinned = party(2, 4, "A", fixed=True)
    assert Floor(TWO_FOURS, [party(1, 4, "A"), pinned]).repairs() == {1: ("B",)}
    assert Floor(TWO_FOURS, [party(1, 4, "A"), party(2, 2, "A")]).repairs() == {2: ("B",)}


def test_a_block_is_never_a_misfit():
    blocks = [party(key, 0, "A", fixed=True) for key in (1, 2)]
    floor = Floor(TWO_FOURS, [*blocks, party(3, 4, "B", fixed=True)])
    assert floor.misfits() == set()


def test_the_last_table_goes_to_the_earlier_party_then_the_larger():
    assert Floor(ONE_FOUR, [party(1, 4, "", 5, 15), party(2, 4, "")]).misfits() == {1}
    assert Floor(ONE_FOUR, [party(1, 2, ""), party(2, 4, "")]).misfits() == {1}


def test_a_fixed_party_that_clashes_keeps_a_table_free_and_a_squeezed_one_does_not():
    first, second = (party(key, 4, "A", fixed=True) for key in (1, 2))
    assert Floor(TWO_FOURS, [first, second]).seat(4, 0, 10) is None
    assert Floor(TWO_FOURS, [party(1, 5, "A", fixed=True)]).seat(4, 0, 10) == Plan(("B",), {})


def test_a_misfits_own_table_cannot_be_cleared_for_another_party():
    house = house_with(tables={"A": 2, "B": 4, "C": 4})
    floor = Floor(house, [party(1, 6, "B", owner=7)])
    assert floor.clear(("B",), 0, 10) is None
    assert floor.clear(("B",), 10, 20) == floor.clear(("A",), 0, 10) == {}
    assert floor.clear(("B",), 0, 10, owner=7) == {}


def test_a_party_too_large_for_any_table_counts_its_own_first():
    house = house_with(tables={"A": 2, "B": 4, "C": 4})
    assert Floor(house, [party(1, 6, "A")]).seat(4, 0, 10) == Plan(("C",), {})


def test_a_booking_and_its_change_never_clash_with_each_other():
    booking, change = party(1, 4, "A"), party(2, 4, "A", 5, 15, owner=1)
    assert Floor(TWO_FOURS, [booking, change]).clear(("A",), 0, 10, owner=1) == {}
    assert Floor(TWO_FOURS, [booking, change, party(3, 4, "", 20, 30)]).repairs() == {3: ("A",)}
    homeless = change._replace(tables=())
    assert Floor(ONE_FOUR, [booking._replace(fixed=True), homeless]).repairs() == {2: ("A",)}


def test_a_short_change_inside_a_long_booking_hides_no_clash():
    parties = [party(1, 4, "A", 0, 20), party(2, 4, "A", 5, 10, owner=1), party(3, 4, "A", 15, 25)]
    assert Floor(TWO_FOURS, parties).repairs() == {3: ("B",)}


def test_pacing_counts_every_guest_and_never_stops_a_party_that_does_not_grow():
    house = house_with(services=[service(guests_per_seating=4)])
    seating, *_ = seatings(house, date(2027, 3, 5))
    span = seating.starts, seating.starts + 5400
    lone = Floor(house, [party(1, 1, "A", *span)])
    assert [lone.crowded(size, seating, owner=9) for size in (3, 4)] == [False, True]
    over = Floor(house, [party(1, 6, "A", *span), party(2, 2, "A", *span, owner=1)])
    assert [over.crowded(size, seating, owner=1) for size in (6, 7)] == [False, True]
    assert not over.crowded(60, seatings(house_with(), seating.day)[0])
