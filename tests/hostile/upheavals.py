"""What shakes the book from outside: an edited house, a closed date, a restore, a wrong clock."""

from copy import deepcopy
from datetime import date
from functools import partial
from zoneinfo import ZoneInfo

from pennyhost.book.staff import closing
from pennyhost.book.upkeep import housekeeping
from pennyhost.ledger.safekeeping.restore import restore as restore_book
from tests.hostile import callers, texters
from tests.hostile import house_rules as house
from tests.hostile.model import keeps
from tests.hostile.wire import read
from tests.house.edits import edit_house

ZONES = ("America/New_York", "America/Chicago")
TURNS = (90, 150)


def edit_the_house(evening, dice):
    zone, turn = str(house.IN_FORCE.zone), house.IN_FORCE.long_turn
    new_zone, new_turn = dice.choice(ZONES), dice.choice(TURNS)
    if (new_zone, new_turn) == (zone, turn):
        return
    evening.moved("the owner edits the house", new_zone, new_turn)
    edits = (zone, new_zone), (f"6 = {turn}", f"6 = {new_turn}")
    edit_house(evening.book, evening.house_file, *edits)
    house.IN_FORCE.zone, house.IN_FORCE.long_turn = ZoneInfo(new_zone), new_turn
    _take_stock(evening)
    rows, today = evening.model.rows.floor, house.day_from(evening.now, 0)
    for row in (row for row in rows if row.status == "booked" and row.day >= today):
        terms = house.Terms.of(row)
        keeps(1, (row.starts, row.ends) == (terms.starts, terms.ends), f"{row} has its old span")
    flagged = {
        key for (key,) in read(evening.book, "SELECT booking_id FROM inbox WHERE kind = 'misfit'")
    }
    for pair in house.clashes(rows, evening.now):
        if all(row.status == "booked" for row in pair):
            keeps(1, flagged & {row.id for row in pair}, f"staff were not told of {pair}")
    evening.reached["edits of the house"] += 1


def change_the_proof(evening, dice):
    old, new = ("code", "number") if house.IN_FORCE.proof == "code" else ("number", "code")
    evening.moved("the owner asks for proof by", new)
    edit_house(evening.book, evening.house_file, (f'proof = "{old}"', f'proof = "{new}"'))
    house.IN_FORCE.proof = new
    _take_stock(evening)


def close_a_date(evening, dice):
    """Under a booking, whose guest then rings and texts."""
    entry = evening.model.book.get(code := callers.a_code(evening, dice))
    if not entry:
        return
    day = date.fromisoformat(entry.terms.day)
    evening.write(dice, "stand", partial(closing.close, day=day), "close", day)
    evening.model.settle(evening.rows(), evening.now)
    call = callers.a_call(evening, dice)
    proof = {"confirmation_code": code, "last_name": entry.terms.name.split()[-1]}
    evening.use(dice, call, "verify_reservation", proof)
    for tool in dice.sample(["running_late", "send_confirmation_text", "say_again"], 2):
        evening.use(dice, call, tool)
    texters.text(evening, dice, code)
    if dice.random() < 0.8:  # or nothing more could be booked
        evening.write(dice, "stand", partial(closing.reopen, day=day), "reopen", day)
        evening.model.settle(evening.rows(), evening.now)
    evening.reached["dates closed under a booking"] += 1


def back_up_or_restore(evening, dice):
    model, ledger = evening.model, evening.book.ledger
    if not evening.backup:
        evening.moved("a backup")
        file = ledger.backups.make(ledger.engine.copy_into, "backup")
        evening.backup = file, deepcopy((model.book, model.accepted))
        return
    evening.moved("a restore")
    stops = set(read(evening.book, "SELECT number FROM opt_outs"))
    evening.book.close()
    (file, (model.book, model.accepted)), evening.backup = evening.backup, None
    restore_book(file, evening.settings.database, evening.settings.backup_dir, evening.now)
    evening.open()
    evening.calls.clear()
    keeps(
        "A restore",
        stops <= set(read(evening.book, "SELECT number FROM opt_outs")),
        "a STOP is lost",
    )
    model.rows = model.rows._replace(floor=evening.rows().floor)  # going back moves nobody
    model.last_text = read(evening.book, "SELECT coalesce(max(id), 0) FROM outbox")[0][0]
    _take_stock(evening)
    evening.reached["restores"] += 1


def wrong_clock(evening, dice):
    """It runs days fast for one round of chores and is put right, or it just steps back."""
    waits = "SELECT id FROM waitlist WHERE status <> 'done' AND day >= :day"
    today = house.day_from(evening.now, 0)
    waiting = set(read(evening.book, waits, day=today))
    fast = dice.choice([0, 3 * 24 * 3600])
    evening.moved("the clock is fast by", fast)
    evening.clock.advance(seconds=fast)
    housekeeping.sweep(evening.book)
    evening.clock.advance(seconds=-fast - dice.choice([0, 20, 400, 3600]))
    keeps("A wrong clock", waiting <= set(read(evening.book, waits, day=today)), "it closed a wait")
    _take_stock(evening)
    evening.reached["clocks stepped back"] += 1


def _take_stock(evening):
    """No guest's terms may have moved. Those now on the floor may clash, but no newcomer may."""
    model, rows = evening.model, evening.rows()
    for row in (row for row in rows.floor if (row.source, row.status) == ("walk-in", "seated")):
        # It was promised no time, so its time is what the house's clock read as it sat down.
        model.book[row.code] = model.book[row.code]._replace(terms=house.Terms.of(row))
    model.shaken = {(house.owner(row), house.Terms.of(row).table) for row in rows.floor}
    model.settle(rows, evening.now, set(model.book))
