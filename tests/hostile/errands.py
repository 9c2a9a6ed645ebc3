"""Callers who ring about a booking: with half a proof or none, or with it all in one breath."""

from pennyhost.house.values import CODE_ALPHABET
from pennyhost.rehearsal.scenarios.restated import keyed
from tests.hostile import callers, stand, words
from tests.hostile import house_rules as house
from tests.hostile.model import keeps
from tests.hostile.wording import LANGUAGES

NOBODY = "Vandermeer"  # no booking is ever under this name


def _a_booking(evening, dice):
    code = callers.a_code(evening, dice)
    return next((row for row in evening.model.rows.floor if row.code == code), None)


def _a_number(dice, row):
    own = [row.phone] * 3 if row.phone in words.PHONES else []
    return dice.choice([*own, dice.choice(words.PHONES), None])


def _hang_up(evening, dice, call):
    evening.use(dice, call, "hangup_hook")


def slip(evening, dice):
    """One slip or two, from the booking's own number or another."""
    floor = evening.model.rows.floor
    ahead = [r for r in floor if r.status == "booked" and r.starts > evening.now]
    if not (rows := [row for row in ahead if row.phone in words.PHONES]):
        return
    call = evening.dial(_a_number(dice, row := dice.choice(rows)))
    for _ in range(3):
        if not call.verified:
            tool = dice.choice(["verify_reservation", "verify_reservation", "manage_booking"])
            evening.use(dice, call, tool, callers.half_a_proof(dice, row.code, row.name, row.day))
    if call.verified and dice.random() < 0.5:
        evening.use(dice, call, "request_cancel")
        evening.use(dice, call, "confirm_cancel", call.latest)
    _hang_up(evening, dice, call)


def key_in_guesses(evening, dice):
    """A faked caller ID must not buy unlimited tries at the keypad."""
    row = _a_booking(evening, dice)
    # Keys that could be a code themselves have three tries of their own, as any code has.
    if not row or row.phone not in words.PHONES or set(keyed(row.code)) <= set(CODE_ALPHABET):
        return
    call, tried = evening.dial(row.phone), 0
    for keys in ("222222", "222255", "225555", keyed(row.code)):
        given = {"confirmation_code": f"{keys}#", "last_name": row.name.split()[-1]}
        tried += bool(evening.use(dice, call, "verify_reservation", given))
    keeps(3, tried < 4 or not call.verified, "a fourth guess at the keypad got in")
    _hang_up(evening, dice, call)


def _requests(name, day):
    """Each is a run of tool calls that bears no proof."""
    said = {"name": name, "date": day}
    return [
        [("running_late", said | {"minutes": 10})],
        [("manage_booking", {"wants": "late", "last_name": name})],
        [("manage_booking", {"wants": "cancel"}), ("save_message", said)],
        [("manage_booking", {"wants": "change", "time": "20:00"}), ("save_message", said)],
        [("manage_booking", {"wants": "leave_waitlist", "last_name": name})],
        [("save_message", said | {"body": "Please cancel our table."}), ("say_again", {})],
        [("save_message", said | {"body": "Is it still on?"}), ("request_cancel", {})],
        [("manage_booking", {"wants": "check", "last_name": name}), ("text_my_code", {})],
        [("verify_reservation", {"confirmation_code": "A1B2C3D4", "last_name": name})],
        [("house_info", {"date": day, "question": f"Is {name} coming?"})],
    ]


def ask_without_proof(evening, dice):
    """The same call twice: about a guest who has a booking, and about one who has none."""
    if not (row := _a_booking(evening, dice)):
        return
    number, which = _a_number(dice, row), dice.randrange(len(_requests("", "")))
    heard, named = [], {"language": dice.choice(LANGUAGES)}
    for name in (row.name.split()[-1], NOBODY):
        call = evening.dial(number)
        steps = _requests(name, row.day)[which]
        replies = [evening.use(dice, call, tool, given | named) for tool, given in steps]
        heard.append(all(replies) and [reply.text.replace(name, "") for reply in replies])
        _hang_up(evening, dice, call)
    if all(heard):
        keeps(3, heard[0] == heard[1], f"an unproved caller can tell who has a booking: {heard}")
        evening.reached["unproved requests"] += 1


def ask_and_be_granted(evening, dice):
    """Staff have something to grant only just after a real guest has asked."""
    if row := _a_booking(evening, dice):
        call = evening.dial(_a_number(dice, row))
        for step in dice.choice(_requests(row.name.split()[-1], row.day)[2:4]):
            evening.use(dice, call, *step)
        _hang_up(evening, dice, call)
    stand.grant_a_request(evening, dice)


def all_in_one_breath(evening, dice):
    """Proof and a change together, in words that lean on the booking as it stands."""
    if not (row := _a_booking(evening, dice)):
        return
    was, call = house.Terms.of(row), evening.dial(_a_number(dice, row))
    said, meant = dice.choice(words.relative_to(was))
    proof = {"confirmation_code": row.code, "last_name": row.name.split()[-1]}
    evening.use(dice, call, "manage_booking", {"wants": "change"} | proof | said)
    if call.heard:
        keeps(2, call.heard.terms.table == meant.table, f"{said} did not give {meant}")
        evening.use(dice, call, "confirm_booking", call.latest)
        evening.reached["changes in one breath"] += 1
    _hang_up(evening, dice, call)
