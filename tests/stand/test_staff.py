from contextlib import suppress
from datetime import time, timedelta
from itertools import combinations
from random import Random

import pytest

from pennyhost.book import misfits
from pennyhost.book.availability import Night
from pennyhost.book.inbox import mark_done
from pennyhost.book.staff import actions, closing
from pennyhost.book.staff.overrides import StaffError, StaleError
from pennyhost.ledger import staff_queries
from pennyhost.ledger.bookings import BOOKINGS, HISTORY
from pennyhost.ledger.waitlist import WAITLIST, Wait
from tests.restaurant import CALLER, FRIDAY, rows
from tests.stand.visits import TONIGHT, add, broken, do, edit, reread, warnings


@pytest.mark.parametrize(
    ("details", "rules"),
    [
        ({"at": "19:10"}, {"Seating times"}),
        ({"day": TONIGHT + timedelta(5)}, {"Closed"}),
        ({"day": TONIGHT + timedelta(35)}, {"Days ahead"}),
        ({"day": TONIGHT - timedelta(1)}, {"In the past"}),
        ({"size": 9}, {"Largest party", "No table"}),
        ({"tables": ["T1"]}, {"Table size"}),
    ],
)
def test_a_broken_rule_is_named_and_its_override_recorded(book, details, rules):
    assert broken(add, book, **details) == rules
    assert broken(add, book, overrides=sorted(rules)[1:], **details) == rules
    assert not rows(book)
    add(book, overrides=rules, **details)
    [event] = rows(book, HISTORY)
    assert set(event.detail.partition("overrode: ")[2].split(", ")) == rules


def test_pacing_walk_in_tables_and_spare_seats(open_book, house_file):
    pacing = ("# guests_per_seating = 16", "guests_per_seating = 4")
    book = open_book(**house_file(pacing, ('# walk_in_only = ["T1"]', 'walk_in_only = ["T7"]')))
    add(book, size=4)
    assert broken(add, book, size=2) == {"Pacing"}
    do(book, closing.block, TONIGHT, [f"T{n}" for n in (1, 2, 3, 4, 5, 6, 8)], time(16), time(19))
    assert broken(add, book, size=2, at="17:00") == {"Spare seats", "Walk-in tables"}
    assert do(book, actions.walk_in, 6).tables == ("T7",)


def test_a_new_number_is_never_texted(book):
    booking = add(book, phone=CALLER)
    assert (booking.phone_called, booking.text_to) == (False, "")
    do(book, lambda uow: BOOKINGS.update(uow.tx, booking.id, phone_called=True, text_to=CALLER))
    same = edit(book, booking, phone="(555) 555-0101", name="Ada O")
    assert (same.phone_called, same.text_to) == (True, CALLER)
    edit(book, same, phone="212 555 0199")
    new = reread(book, booking)
    assert (new.phone, new.phone_called, new.text_to) == ("+12125550199", False, "")


def test_an_edit_of_a_changed_booking_is_caught(book):
    booking = add(book)
    edit(book, booking, party_size=3)
    with pytest.raises(StaleError):
        edit(book, booking, time=time(18))
    assert reread(book, booking).time == time(19, 30)


def test_an_edit_keeps_a_pin_while_the_table_will_do(book):
    later = edit(book, add(book, tables=["T6"]), time=time(20))
    assert (later.tables, later.pinned) == (("T6",), True)
    larger = edit(book, later, party_size=6)
    assert (larger.tables, larger.pinned) == (("T7",), False)


def test_each_step_can_be_undone(book):
    booking = add(book)
    do(book, actions.seat, booking.id)
    now = do(book, actions.finish, booking.id)
    for status in ("seated", "booked"):
        now = do(book, actions.undo, now.id, now.version)
        assert now.status == status
    assert now.starts == booking.starts
    for step in (actions.no_show, actions.cancel):
        now = do(book, step, booking.id)
        assert do(book, actions.undo, now.id, now.version).status == "booked"


@pytest.mark.parametrize("step", [actions.no_show, actions.cancel])
def test_an_undo_that_would_double_book_is_caught(book, step):
    gone = do(book, step, add(book, size=6).id)
    add(book, "Ben", 6), add(book, "Chloe", 6)
    assert broken(do, book, actions.undo, gone.id, gone.version) == {"No table"}
    do(book, actions.undo, gone.id, gone.version, ["No table"])
    assert warnings(book) == {"Ada Okafor": "No table is free for it."}


def test_a_finished_party_cannot_come_back_to_a_table_in_use(book):
    first = do(book, actions.finish, do(book, actions.walk_in, 2, tables=["T1"]).id)
    do(book, actions.walk_in, 2, tables=["T1"])
    assert broken(do, book, actions.undo, first.id, first.version) == {"Table taken"}


def test_an_early_party_takes_a_table_that_is_free_now(book):
    booking = add(book, size=2)
    do(book, actions.walk_in, 2, tables=booking.tables)
    seated = do(book, actions.seat, booking.id)
    assert seated.tables != booking.tables
    assert broken(do, book, actions.walk_in, 2, tables=seated.tables) == {"Table taken"}


def test_a_later_day_cannot_be_seated(book):
    with pytest.raises(StaffError, match="later day"):
        do(book, actions.seat, add(book, day=FRIDAY).id)


def test_a_move_pins_and_provisional_parties_make_way(book):
    ada, ben = add(book, size=6), add(book, "Ben", 6)
    moved = do(book, actions.move, ada.id, ada.version, ben.tables)
    assert (moved.pinned, reread(book, ben).tables) == (True, ada.tables)
    assert broken(do, book, actions.move, ben.id, ben.version, moved.tables) == {"Table taken"}
    do(book, actions.unpin, ada.id)
    assert do(book, actions.move, ben.id, ben.version, moved.tables).tables == moved.tables


def test_a_block_strands_a_party_until_it_is_lifted(book):
    add(book, size=6)
    asked = (closing.block, TONIGHT, ["T7", "T8"], time(17), time(23))
    assert broken(do, book, *asked) == {"Table taken"}
    block = do(book, *asked, overrides=["Table taken"])
    assert list(warnings(book)) == ["Ada Okafor"]
    do(book, closing.unblock, block.id)
    assert not warnings(book)


def test_lifting_a_block_finds_room_for_the_waitlist(book):
    block = do(book, closing.block, FRIDAY, ["T7", "T8"], time(17), time(23))
    wait = Wait(FRIDAY, time(19), time(20), 6, "Ben", CALLER, "", "call", 0)
    do(book, lambda uow: WAITLIST.add(uow.tx, wait))
    do(book, closing.unblock, block.id)
    assert [wait.status for wait in rows(book, WAITLIST)] == ["room"]


def test_closing_keeps_bookings_and_done_stays_done(book):
    ada, _ = add(book, day=FRIDAY), add(book, "Ben", day=FRIDAY)
    do(book, closing.close, FRIDAY)
    assert warnings(book) == dict.fromkeys(["Ada Okafor", "Ben"], "The house is closed that day.")
    item = do(book, lambda uow: staff_queries.misfits_on(uow.tx, FRIDAY))[0]
    do(book, mark_done, item.id)
    misfits.review_ahead(book)
    assert (list(warnings(book)), reread(book, ada).status) == (["Ben"], "booked")
    do(book, closing.reopen, FRIDAY)
    assert not warnings(book)


def test_a_time_that_staff_insisted_on_is_no_warning(book):
    add(book, at="19:10", overrides=["Seating times"])
    misfits.review_ahead(book)
    assert not warnings(book)


def test_a_house_edit_lists_what_no_longer_fits(open_book, house_file):
    book = open_book()
    add(book, "Ada", 6), add(book, "Ben", 6), add(book, "Chloe", 2, "20:30", FRIDAY)
    edited = open_book(**house_file(("T8 = 6", ""), ('"20:30"', '"20:00"')))
    misfits.review_ahead(edited)
    assert warnings(edited) == {
        "Ben": "No table is free for it.",
        "Chloe": "Its time is not a seating.",
    }


def test_a_stopped_service_binds_only_the_phone(book):
    do(book, closing.close, FRIDAY, "dinner")
    assert not do(book, lambda uow: Night(uow, FRIDAY).open_seatings())
    add(book, day=FRIDAY)
    do(book, closing.reopen, FRIDAY, "dinner")
    assert do(book, lambda uow: Night(uow, FRIDAY).open_seatings())


def test_without_overrides_no_table_is_ever_shared(book, clock):
    rng = Random(3)
    steps = (
        actions.seat,
        actions.seat,
        actions.finish,
        actions.no_show,
        actions.cancel,
        actions.unpin,
    )
    add(book)
    for _ in range(400):
        clock.advance(seconds=30)
        one, size = rng.choice(rows(book)), rng.randint(1, 6)
        at, table = time(rng.randint(17, 20), rng.choice((0, 30))), f"T{rng.randint(1, 8)}"
        with suppress(StaffError):
            match rng.randrange(7):
                case 0:
                    add(book, size=size, at=at.isoformat())
                case 1:
                    do(book, actions.walk_in, size)
                case 2:
                    do(book, actions.undo, one.id, one.version)
                case 3:
                    do(book, actions.move, one.id, one.version, [table])
                case 4:
                    edit(book, one, party_size=size, time=rng.choice((at, one.time)))
                case _:
                    do(book, rng.choice(steps), one.id)
        live = rows(book, where="status IN ('booked', 'seated')")
        for a, b in combinations(live, 2):
            assert not (set(a.tables) & set(b.tables) and a.starts < b.ends and b.starts < a.ends)
    assert len(rows(book, HISTORY)) > 100
