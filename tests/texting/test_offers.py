from contextlib import suppress
from dataclasses import replace
from datetime import time
from itertools import combinations
from random import Random

import pytest

from pennyhost.book import entries, waitlist
from pennyhost.book.staff import actions, closing
from pennyhost.book.staff.overrides import StaffError
from pennyhost.book.terms import Terms
from pennyhost.book.texts import closings, outgoing
from pennyhost.book.upkeep import housekeeping
from pennyhost.ledger.waitlist import WAITLIST, Wait
from tests.restaurant import FRIDAY, OKAFOR, another_number, book_by_phone, booked, rows
from tests.stand.visits import TONIGHT, do
from tests.texting.guests import cancel, join, messages, offer_to, read, said, staff_edit, text

FIRST, SECOND = "+15555550111", "+15555550112"


@pytest.fixture
def taken(line):
    """Fill both tables for six, put two parties on the list, and give one booking's code."""
    codes = [book_by_phone(line, party_size=6)[1] for _ in range(2)]
    for caller in (FIRST, SECOND):
        join(line, caller)
    return codes[0]


def waits(line):
    return [wait.status for wait in rows(line.book, WAITLIST)]


def holds(line):
    return [hold.phone for hold in rows(line.book, where="status = 'held'")]


def test_room_is_held_offered_and_booked_once(line, fake, send, taken):
    cancel(line, taken)
    assert (waits(line), holds(line)) == (["offered", "waiting"], [FIRST])
    send()
    code = offer_to(fake, FIRST)
    call = line.platform.dial(FIRST)
    call.use("manage_booking")
    assert not call.use("verify_reservation", confirmation_code=code, last_name="Lee").event
    assert said(text(line, f"YES {code}", SECOND)) == "missed"
    assert code in text(line, "yes", FIRST)
    reply = text(line, code, FIRST)
    assert text(line, f"yes {code}", FIRST) == reply
    [booking] = [b for b in booked(line.book) if b.phone == FIRST]
    assert booking.code in reply and (waits(line), holds(line)) == (["done", "waiting"], [])


def test_a_lapsed_offer_passes_on_and_is_not_repeated(line, fake, send, clock, taken):
    cancel(line, taken)
    for expected in ([SECOND], []):
        send()
        clock.advance(minutes=15)
        housekeeping.sweep(line.book)
        assert holds(line) == expected
    send()
    late = read(text(line, "Yes please", SECOND))
    assert late == ("offer_needs_code", {"code": offer_to(fake, SECOND)})
    assert said(text(line, f"YES {offer_to(fake, SECOND)}", SECOND)) == "booked"
    assert said(text(line, f"YES {offer_to(fake, FIRST)}", FIRST)) == "offer_gone"


@pytest.mark.parametrize("why", ["opted out", "night", "late", "undelivered", 429, 422, "drop"])
def test_no_table_is_held_for_a_party_not_told(line, fake, send, clock, taken, why):
    if why == "opted out":
        text(line, "STOP", FIRST)
    clock.advance(hours=6 if why == "night" else 0)
    cancel(line, taken)
    clock.advance(seconds=30 if why == "late" else 0)
    if why in (429, 422, "drop"):
        fake.fail(why)
    send()
    if why == "undelivered":
        fake.report(fake.texts[0], why)
    housekeeping.sweep(line.book)
    assert (waits(line), holds(line)) == (["room", "waiting"], [])


@pytest.mark.parametrize("who", ["guest", "staff"])
def test_a_closed_offer_passes_on(line, fake, send, taken, who):
    cancel(line, taken)
    send()
    if who == "guest":
        text(line, f"no {offer_to(fake, FIRST)}", FIRST)
    else:
        line.book.write("test", lambda uow: waitlist.close(uow, 1))
    assert said(text(line, f"YES {offer_to(fake, FIRST)}", FIRST)) == "offer_gone"
    assert (waits(line), holds(line)) == (["done", "offered"], [SECOND])


def test_a_withdrawal_goes_once_and_only_after_the_offer(line, fake, send, taken):
    cancel(line, taken)
    for _ in range(3):
        do(line.book, outgoing.withdraw_offer, rows(line.book, WAITLIST)[0])
        send()
    assert messages(fake, FIRST) == ["offer", "offer_withdrawn"]


def test_a_number_at_its_cap_is_left_to_staff(line, taken):
    for day in ("Thursday", "Saturday", "Sunday", "Tuesday"):
        book_by_phone(line, FIRST, date=day)
    booking = booked(line.book)[0]
    line.book.write("test", lambda uow: entries.cancel(uow, booking))
    assert (waits(line), holds(line)) == (["room", "waiting"], [])


def test_a_refused_correction_frees_the_offered_table_for_its_caller(line):
    codes = [book_by_phone(line, party_size=6)[1] for _ in range(2)]
    call = line.platform.dial(FIRST)
    call.use("start_booking", **OKAFOR | {"party_size": 6})
    call.use("join_waitlist", text_me=True)
    cancel(line, codes[0])
    assert holds(line) == [FIRST]
    before = booked(line.book)
    assert "7:30 PM is free" in call.force("join_waitlist", party_size=5, text_me=True).result
    assert (booked(line.book), waits(line), holds(line)) == (before, ["room"], [])
    assert call.force("find_tables").event["options"][0]["time"] == "19:30"


def test_an_offer_moves_another_party_to_make_its_room(open_book, fake, house_file):
    house = house_file(
        ("T2 = 2\nT3 = 2\nT4 = 4\nT5 = 4\nT6 = 4\nT7 = 6\nT8 = 6", "T2 = 6"),
        ("spare_seats = 2", "spare_seats = 4"),
    )
    book = open_book(**fake.settings | house)
    couple, other = (do(book, actions.add, Terms(TONIGHT, time(19), 2, name)) for name in "AB")
    assert other.tables == ("T2",)
    asked = (TONIGHT, time(19), time(19), 6, "Al Wu", FIRST, FIRST, "call", 0)
    book.write("test", lambda uow: WAITLIST.add(uow.tx, Wait(*asked)))
    book.write("test", lambda uow: entries.cancel(uow, couple))
    there = rows(book, where="status IN ('booked', 'held')")
    assert [(p.name, p.tables) for p in there] == [("B", ("T1",)), ("Al Wu", ("T2",))]


def test_offers_made_in_the_middle_of_staff_actions_never_share_a_table(open_book, fake):
    book, dice, offered = open_book(**fake.settings), Random(3), set()

    def terms():
        at = time(dice.randint(17, 20), dice.choice((0, 30)))
        return Terms(TONIGHT, at, dice.randint(1, 6), "Bo Lee")

    def wait(uow):
        number, asked = another_number(), (TONIGHT, time(17), time(20, 30), dice.randint(1, 6))
        WAITLIST.add(uow.tx, Wait(*asked, "Al Wu", number, number, number, uow.instant))

    def any_action(b):
        changed = replace(terms(), time=b.time) if dice.random() < 0.5 else terms()
        return dice.choice(
            [
                lambda uow: actions.edit(uow, b.id, b.version, changed, phone="", notes=""),
                lambda uow: actions.move(uow, b.id, b.version, [f"T{dice.randint(1, 8)}"]),
                lambda uow: actions.undo(uow, b.id, b.version),
                lambda uow: dice.choice((actions.cancel, actions.no_show))(uow, b.id),
                lambda uow: dice.choice((actions.seat, actions.finish, actions.unpin))(uow, b.id),
            ]
        )

    for turn in range(300):
        with suppress(StaffError):
            do(book, actions.add, terms())
        if turn > 20 and not turn % 8:
            book.write("test", wait)
        with suppress(StaffError):
            done = book.write("test", any_action(dice.choice(rows(book, where="code <> ''"))))
            assert done in rows(book), "staff were shown a booking that has moved since"
        there = rows(book, where="status IN ('booked', 'seated', 'held')")
        offered |= {party.phone for party in there if party.status == "held"}
        for one, other in combinations(there, 2):
            if one.starts < other.ends and other.starts < one.ends:
                assert not set(one.tables) & set(other.tables)
    assert len(offered) >= 5


def test_a_party_booked_by_text_is_reminded_and_told_of_changes(line, fake, send, clock, taken):
    cancel(line, taken)
    send()
    text(line, f"YES {offer_to(fake, FIRST)}", FIRST)
    clock.advance(days=1, hours=4)
    send()
    do(line.book, actions.cancel, booked(line.book)[-1].id)
    send()
    assert messages(fake, FIRST)[1:] == ["reminder", "cancelled"]


def test_an_offers_code_is_void_once_staff_replace_the_number(line, fake, send, taken):
    cancel(line, taken)
    send()
    code = offer_to(fake, FIRST)
    text(line, f"YES {code}", FIRST)
    booking = staff_edit(line, booked(line.book)[-1].code, phone=another_number())
    for verb in ("YES", "CANCEL"):
        assert said(text(line, f"{verb} {code}", FIRST)) == "offer_ended"
    assert booking in booked(line.book)


def test_staff_book_the_table_that_an_offer_holds(line, fake, send, taken):
    cancel(line, taken)
    send()

    def book_them(uow):
        terms = Terms(FRIDAY, time(19, 30), 5, "Mrs Park")
        return waitlist.book(uow, 1, lambda: actions.add(uow, terms))

    assert line.book.write("stand", book_them).tables
    assert (waits(line), holds(line)) == (["done", "waiting"], [])
    with pytest.raises(StaffError, match="booked already"):
        line.book.write("stand", book_them)
    assert said(text(line, f"YES {offer_to(fake, FIRST)}", FIRST)) == "offer_ended"


@pytest.mark.parametrize("seconds", [10, 40])
def test_a_table_passes_on_only_when_staff_have_had_time_to_undo(
    line, fake, send, clock, taken, seconds
):
    cancel(line, taken)
    send()
    do(line.book, waitlist.remove, 1)
    clock.advance(seconds=seconds)
    housekeeping.sweep(line.book)
    do(line.book, waitlist.put_back, 1)
    expected = (
        (["offered", "waiting"], [FIRST]) if seconds == 10 else (["waiting", "offered"], [SECOND])
    )
    assert (waits(line), holds(line)) == expected
    assert said(text(line, f"YES {offer_to(fake, FIRST)}", FIRST)) == (
        "booked" if seconds == 10 else "offer_gone"
    )


def test_a_closed_date_withdraws_its_offers_until_it_reopens(line, fake, send, taken):
    cancel(line, taken)
    send()
    do(line.book, closing.close, FRIDAY)
    assert (waits(line), holds(line)) == (["waiting", "waiting"], [])
    assert said(text(line, f"YES {offer_to(fake, FIRST)}", FIRST)) == "closed_while_waiting"
    assert [do(line.book, closings.tell, FRIDAY) for _ in range(2)] == [2, 0]
    send()
    assert [read(fake.to(number)[-1]) for number in (FIRST, SECOND)] == [
        ("closed_while_waiting", {"day": "Friday, March 5"})
    ] * 2
    do(line.book, closing.reopen, FRIDAY)
    send()
    assert messages(fake, FIRST)[-1] == "offer"
    do(line.book, closing.close, FRIDAY)
    assert [wait.text_to for wait in do(line.book, closings.untold, FRIDAY)] == [FIRST]


def test_a_fast_clock_closes_nothing_and_holds_nothing_for_days(line, fake, send, clock, taken):
    clock.advance(days=3)
    do(line.book, waitlist.review, FRIDAY)
    assert not do(line.book, waitlist.live)
    clock.advance(days=-2)
    cancel(line, taken)
    clock.advance(days=-1)
    housekeeping.sweep(line.book)
    send()
    assert len(do(line.book, waitlist.live)) == 2 and offer_to(fake, FIRST)
    clock.advance(minutes=15)
    housekeeping.sweep(line.book)
    assert holds(line) == [SECOND]


def test_a_guest_who_rings_instead_can_book_the_table_that_is_held(line, fake, send, taken):
    cancel(line, taken)
    send()
    theirs = OKAFOR | {"party_size": 6, "name": "Bo Lee"}
    assert line.platform.dial(SECOND).use("start_booking", **theirs).event["type"] != "table_held"
    dropped = line.platform.dial(FIRST)
    assert dropped.use("start_booking", **theirs).event["type"] == "table_held"
    dropped.force("keep_reservation")
    assert (waits(line), holds(line)) == (["offered", "waiting"], [FIRST])
    book_by_phone(line, FIRST, **theirs)
    assert (waits(line), holds(line)) == (["done", "waiting"], [])
    assert said(text(line, f"YES {offer_to(fake, FIRST)}", FIRST)) == "offer_ended"
