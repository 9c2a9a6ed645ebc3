"""What staff do meanwhile. They override any rule but those that would share or strain a table."""

from datetime import date, time
from functools import partial

from pennyhost.book import bulletins
from pennyhost.book.staff import actions, areas, closing, granting
from pennyhost.book.staff.likely import Matcher
from pennyhost.book.staff.overrides import StaffError
from pennyhost.book.terms import Terms as PennysTerms
from pennyhost.ledger.inbox import INBOX
from tests.hostile import house_rules as house
from tests.hostile import words
from tests.hostile.callers import a_code
from tests.hostile.house_rules import Terms
from tests.hostile.model import Entry, keeps

OVERRIDES = ("Closed", "Seating times", "In the past", "Days ahead", "Largest party", "Pacing")
UNDONE = {
    "seated": ("booked", "cancelled"),  # a walk-in that is taken back is cancelled
    "finished": ("seated",),
    "no_show": ("booked",),
    "cancelled": ("booked", "seated"),
}


def act(evening, dice):
    code = a_code(evening, dice)
    row = next((row for row in evening.model.rows.floor if row.code == code), None)
    if row and dice.random() < 0.7:
        on_a_booking(evening, dice, row)
    else:
        _on_the_floor(evening, dice)


def _do(evening, dice, action, *arguments, **more):
    def work(uow):
        return action(uow, *arguments, **more) or True

    done = evening.write(
        dice, "stand", work, action.__name__, arguments, more, refusals=[StaffError]
    )
    evening.reached["staff actions"] += bool(done)
    return done


def _terms(evening, dice):
    day = house.day_from(evening.now, dice.choice([0, 1, 1, 2]))
    at = dice.choice([*house.SEATINGS, "19:15"])
    area = dice.choice(["", "", "", "", "patio", "bar"])
    return Terms(day, at, dice.choice([2, 2, 3, 4, 6]), dice.choice(words.NAMES), area)


def _typed(terms):
    return PennysTerms(date.fromisoformat(terms.day), time.fromisoformat(terms.time), *terms[2:])


def on_a_booking(evening, dice, row):
    model, terms, status = evening.model, Terms.of(row), row.status
    key = row.id, row.version - (dice.random() < 0.1)  # a screen may be out of date
    overrides = dice.choice([(), OVERRIDES])
    match dice.choice(["edit", "edit", "edit", "cancel", "move", "status", "status"]):
        case "edit":
            detail = dice.choice(Terms._fields)
            terms = terms._replace(**{detail: getattr(_terms(evening, dice), detail)})
            phone = dice.choice([row.phone, row.phone, *words.NEVER_CALLED])
            more = {"phone": phone, "notes": row.notes, "overrides": overrides}
            done = _do(evening, dice, actions.edit, *key, _typed(terms), **more)
        case "cancel":
            done, status = _do(evening, dice, actions.cancel, *key), "cancelled"
        case "move":
            done = _do(evening, dice, actions.move, *key, [dice.choice(house.TABLES)])
        case _ if status == "booked":
            action, status = dice.choice([(actions.seat, "seated"), (actions.no_show, "no_show")])
            done = _do(evening, dice, action, row.id)
        case _ if status == "seated" and dice.random() < 0.7:
            done, status = _do(evening, dice, actions.finish, row.id), "finished"
        case _:
            if done := _do(evening, dice, actions.undo, *key, overrides):
                assert done.status in UNDONE[status]
                status = done.status
    if done:
        model.book[row.code] = Entry(terms, status)
    model.settle(evening.rows(), evening.now, [row.code] if done else [])


def shut_an_area(evening, dice, day=None):
    """Or open it again. A party that is moved for it has only its area altered."""
    model, area = evening.model, dice.choice(["patio", "patio", "bar"])
    day = date.fromisoformat(day or _terms(evening, dice).day)
    if shut := [closure for closure in model.rows.closures if area in closure[1]]:
        day = date.fromisoformat(min(shut)[0])
    first, then = (areas.reopen, areas.move_back) if shut else (areas.close, areas.move_out)
    keys = _do(evening, dice, first, day, area)
    model.settle(evening.rows(), evening.now)
    for key in keys if isinstance(keys, list) else ():
        if evening.write(dice, "stand", partial(then, key=key, area=area), then.__name__, key):
            [row] = [row for row in model.rows.floor if row.id == key]
            terms = Terms.of(row)._replace(area=area if shut else "")
            model.book[row.code] = Entry(terms, row.status)
            model.settle(evening.rows(), evening.now, [row.code])
    for row in (row for row in model.rows.floor if (row.day, row.area) == (str(day), area)):
        if row.status == "booked" and not shut:  # there was no room to move them, and they ring
            call = evening.dial(None)
            proof = {"confirmation_code": row.code, "last_name": row.name.split()[-1]}
            evening.use(dice, call, "verify_reservation", proof)
            for tool in ("running_late", "hangup_hook"):
                evening.use(dice, call, tool)
            evening.reached["guests left in a closed area"] += 1
            break
    evening.reached["areas closed"] += bool(keys and not shut)


def put_up_a_notice(evening, dice):
    day, notice = house.day_from(evening.now, 0), dice.choice(["", "No oysters.", "Cash only."])
    _do(evening, dice, bulletins.set_notice, date.fromisoformat(day), notice)
    evening.model.settle(evening.rows(), evening.now)


def grant_a_request(evening, dice):
    """One tap must do what it showed, to the booking that it showed, and to no other."""
    model = evening.model
    with evening.book.read() as uow:
        items = INBOX.where(uow.tx, "asked <> '' AND done_at IS NULL ORDER BY id DESC LIMIT 8")
        shown = [(item, match) for item in items for match in Matcher(uow).request(item).matches]
    if not shown:
        return
    (item, match), touched = dice.choice(shown), []
    if _do(evening, dice, granting.grant, item.id, match.seal) and "waitlist" not in item.kind:
        terms, status = model.book[code := match.party.code]
        keeps(3, status == "booked", "a request was granted on a booking that is over")
        if new := match.terms:
            terms = Terms(str(new.day), f"{new.time:%H:%M}", new.party_size, terms.name, new.area)
        model.book[code], touched = Entry(terms, status if new else "cancelled"), [code]
        evening.reached["requests granted"] += 1
    model.settle(evening.rows(), evening.now, touched)


def _on_the_floor(evening, dice):
    model, terms, made = evening.model, _terms(evening, dice), None
    day = date.fromisoformat(terms.day)
    blocks = [row.id for row in model.rows.floor if row.status == "blocked"]
    seated = [row for row in model.rows.floor if row.status == "seated"]
    match dice.choice(["add", "add", "walk in", "block", "close", "tidy", "tidy", "tidy"]):
        case "add":
            more = {"phone": dice.choice(["", *words.PHONES]), "overrides": OVERRIDES}
            made, status = _do(evening, dice, actions.add, _typed(terms), **more), "booked"
        case "walk in" if house.local(evening.now).hour >= 12:
            terms = Terms(*f"{house.local(evening.now):%Y-%m-%d %H:%M}".split(), *terms[2:4])
            made, status = _do(evening, dice, actions.walk_in, *terms[2:4]), "seated"
        case "block":
            _do(evening, dice, closing.block, day, [dice.choice(house.TABLES)], time(18), time(20))
        case "close" if dice.random() < 0.5:
            _do(evening, dice, closing.close, day)
        case "close":
            _do(evening, dice, closing.close, day, "dinner")
        case _ if model.rows.closures:
            closed, service = min(model.rows.closures)
            reopen = (closing.reopen, service) if service else (closing.reopen,)
            _do(evening, dice, reopen[0], date.fromisoformat(closed), *reopen[1:])
        case _ if seated:
            on_a_booking(evening, dice, seated[0])
        case _ if blocks:
            _do(evening, dice, closing.unblock, blocks[0])
    if made:
        model.book[made.code] = Entry(terms, status)
    model.settle(evening.rows(), evening.now, [made.code] if made else [])
