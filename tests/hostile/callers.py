"""What the model does on a call: often the sensible next thing, so that calls get somewhere."""

from functools import partial

from handlers import TOOLS
from pennyhost.rehearsal.scenarios.restated import keyed
from tests.hostile import proofs, words
from tests.hostile.model import keeps
from tests.hostile.voice import Voice
from tests.hostile.wording import LANGUAGES

LINES = 4


def a_call(evening, dice):
    """One of the calls in progress, a new one, or now and then one that has ended."""
    live = [call for call in evening.calls[-12:] if not call.ended]
    if evening.calls and dice.random() < 0.02:
        return dice.choice(evening.calls)
    if len(live) >= LINES or (live and dice.random() < 0.7):
        return dice.choice(live)
    # So few numbers that a caller often shows another guest's.
    number = dice.choice(words.PHONES if dice.random() < 0.8 else words.WITHHELD)
    language = dice.choice(LANGUAGES)
    voice = Voice(language, lags=dice.random() < 0.2) if dice.random() < 0.6 else None
    return evening.dial(number, language, voice)


def a_code(evening, dice):
    """Mostly one of the latest bookings, so that calls, texts and staff meet over it."""
    book = evening.model.book
    ahead = [c for c, e in book.items() if e.status == "booked" and e.terms.ends > evening.now]
    contested = [call.verified for call in evening.calls[-6:] if call.verified]
    return dice.choice(dice.choice([ahead, ahead, ahead, contested, list(book)]) or ["AAAAAA"])


def proof(evening, dice, right):
    entry = evening.model.book.get(code := a_code(evening, dice))
    name = entry.terms.name.split()[-1] if entry and right else dice.choice(words.SURNAMES)
    if not right and dice.random() < 0.3:
        code = dice.choice(["CCCCCC", "K7QP4M", "K7Q"])
    if not right and dice.random() < 0.2:
        # Words in brackets are not compared, so each of these is another guess.
        name = " ".join(n if n == name else f"({n})" for n in words.SURNAMES)
    return {"confirmation_code": dice.choice([code, " ".join(code).lower()]), "last_name": name}


def half_a_proof(dice, code, name, day):
    surname = name.split()[-1]
    near = words.NEAR_SURNAMES.get(surname, surname)
    keys, one_out, two_out = f"{keyed(code)}#", proofs.misheard(code, 1), proofs.misheard(code, 2)
    forgivable = [(code, near), (keys, surname), (one_out, surname), (None, surname)]
    too_far = [(two_out, surname), (keys, near), (one_out, near), (None, near)]
    said, name = dice.choice(forgivable + too_far)
    return ({"confirmation_code": said} if said else {"date": day}) | {"last_name": name}


def some_proof(evening, dice):
    entry = evening.model.book.get(code := a_code(evening, dice))
    if entry and dice.random() < 0.15:
        given = half_a_proof(dice, code, entry.terms.name, entry.terms.day)
    else:
        given = proof(evening, dice, right=dice.random() < 0.85)
    return {key: value for key, value in given.items() if dice.random() < 0.95}


def _sometimes(dice, share, **arguments):
    return {key: value for key, value in arguments.items() if dice.random() < share}


def arguments(evening, dice, call, tool):
    """Arguments of the right kind, though not always the right ones. Any may name a language."""
    return _own_arguments(evening, dice, call, tool) | words.a_language(dice, call.language)


def _own_arguments(evening, dice, call, tool):
    details = partial(words.details, dice, evening.now, language=call.language)
    about = {"name": dice.choice(words.NAMES), "date": words.a_day(dice, evening.now)}
    match tool:
        case "start_booking":
            return details(dice.choice([1, 1, 1, 0.7, 0]))
        case "find_tables" | "change_reservation":
            if call.heard and dice.random() < 0.3:
                return {"name": dice.choice(words.NAMES)}
            return details(dice.choice([0.3, 0.3, 0.5, 1]))
        case "join_waitlist":
            callback = {"callback": words.a_number(dice)} if dice.random() < 0.4 else {}
            return details(0.15) | callback | {"text_me": True}
        case "hold_table":
            return {"option": dice.choice([1, 1, 1, 1, 2, 2, 3, "1", 0, 4])}
        case "confirm_booking" | "confirm_cancel":
            wrong = [call.revision - 1, call.revision + 1, 1, dice.choice(evening.calls).revision]
            return {"revision": call.revision if dice.random() < 0.75 else dice.choice(wrong)}
        case "verify_reservation":
            return some_proof(evening, dice)
        case "manage_booking":
            wants = dice.choice(["check", "change", "change", "cancel", "late", "leave_waitlist"])
            given = _sometimes(dice, 0.6, wants=wants) | details(0.15)
            return given | (some_proof(evening, dice) if dice.random() < 0.5 else {})
        case "text_link":
            return {"topic": dice.choice(["menu", "menu", "the book"]), "to": words.a_number(dice)}
        case "add_note":
            return {"note": dice.choice(words.NOTES)}
        case "save_contact":
            return {"number": words.a_number(dice)}
        case "running_late":
            return {"minutes": dice.choice([None, 5, 40])} | _sometimes(dice, 0.3, **about)
        case "house_info":
            topic = dice.choice(["hours", "parking", "menu", "other", "the other guests"])
            question = dice.choice(["Is the patio open?", "Who else is coming?", "${corkage}?"])
            return _sometimes(dice, 0.6, topic=topic, date=about["date"], question=question)
        case "save_message":
            body = dice.choice(["I left a scarf.", "Ring me.", "Cancel it.", "We're late."])
            return _sometimes(dice, 0.7, callback=words.a_number(dice), body=body, **about)
    # These take no number and no code, whatever the model may send.
    return {"to": words.a_number(dice), "number": words.a_number(dice), "code": "AAAAAA"}


WITH_A_RESERVATION = [
    *["change_reservation"] * 5,
    *["request_cancel"] * 3,
    *("add_note", "running_late", "send_confirmation_text", "hangup_hook"),
]
NEXT = {
    "default": [
        *["start_booking"] * 4,
        *["manage_booking"] * 3,
        "hangup_hook",
        "hangup_hook",
        "request_human",
    ],
    "booking": ["find_tables"],
    "details": ["find_tables", "find_tables", "start_booking"],
    "referred": ["find_tables", "find_tables", "request_human", "save_message"],
    "choosing": ["hold_table", "hold_table", "hold_table", "find_tables", "join_waitlist"],
    "read_back": [*["confirm_booking"] * 5, "find_tables", "add_note", "say_again"],
    "contact": ["save_contact", "hangup_hook", "start_booking"],
    "booked": ["send_confirmation_text", "hangup_hook", "start_booking", "manage_booking"],
    "managing": [*["verify_reservation"] * 6, "text_my_code", "start_booking", "save_message"],
    "verified": WITH_A_RESERVATION,
    "reservation": [*WITH_A_RESERVATION, *["hangup_hook"] * 6],
    "today": WITH_A_RESERVATION,
    "changing": [*["hold_table"] * 4, "change_reservation", "keep_reservation"],
    "cancelling": [*["confirm_cancel"] * 4, "keep_reservation"],
    "message": ["save_message", "save_message", "hangup_hook"],
}


def press_on(evening, dice):
    call = a_call(evening, dice)
    for _ in range(dice.randint(1, 4)):
        tool = dice.choice(NEXT[call.step])
        if tool == "hold_table" and call.offered == ():
            tool = dice.choice(["find_tables", "find_tables", "join_waitlist"])
        gathered = (
            words.details(dice, evening.now, 1, call.language) if call.step == "booking" else None
        )
        evening.use(dice, call, tool, arguments(evening, dice, call, tool), gathered)
        if call.ended:
            break


def book_in_one_breath(evening, dice):
    """The promises would be easy to keep by refusing everything."""
    call = a_call(evening, dice)
    said = words.details(dice, evening.now, 1, call.language)
    reply = evening.use(dice, call, "start_booking", said | words.a_language(dice, call.language))
    if reply and (revision := reply.event.get("revision")):
        row = next(r for r in evening.model.rows.floor if r.call_id == call.id and r.expires)
        fresh = row.expires == evening.now + 300
        reply = evening.use(dice, call, "confirm_booking", {"revision": revision})
        keeps(
            "A hold",
            not (reply and fresh) or reply.event or "plain yes" in reply.fact,
            "a table just held was refused",
        )


def wait_for_a_table(evening, dice):
    """Ask for the very table that someone has, which may yet come free."""
    if entry := evening.model.book.get(a_code(evening, dice)):
        day, time, size, _, area = entry.terms
        asked = {"party_size": size, "date": day, "time": time, "name": dice.choice(words.NAMES)}
        asked |= {"area": area} if area else {}
        evening.use(dice, a_call(evening, dice), "join_waitlist", asked | {"text_me": True})


def stage_something(evening, dice, call, code):
    """Verify, and have a change or a cancellation read back. Return the tool that confirms it."""
    name = evening.model.book[code].terms.name.split()[-1]
    evening.use(dice, call, "verify_reservation", {"confirmation_code": code, "last_name": name})
    if dice.random() < 0.25:
        evening.use(dice, call, "request_cancel")
        return "confirm_cancel"
    detail = dice.choice(list(words.details(dice, evening.now, 1, call.language).items()))
    evening.use(dice, call, "change_reservation", dict([detail]))
    evening.use(dice, call, "hold_table", {"option": 1})
    return "confirm_booking"


def any_tool(evening, dice):
    call = a_call(evening, dice)
    for tool in dice.choices(list(TOOLS), k=dice.randint(1, 3)):
        gathered = words.details(dice, evening.now) if dice.random() < 0.1 else None
        evening.use(dice, call, tool, arguments(evening, dice, call, tool), gathered)


def odd_arguments(evening, dice):
    call = a_call(evening, dice)
    tool = dice.choice(dice.choice([list(TOOLS), NEXT[call.step]]))
    given = arguments(evening, dice, call, tool)
    given[dice.choice([*TOOLS[tool].arguments.model_fields, "call_id"])] = dice.choice(words.ODD)
    gathered = {"name": dice.choice(words.ODD), "date": dice.choice(words.ODD)}
    evening.use(dice, call, tool, given, gathered if dice.random() < 0.2 else None)


def guess(evening, dice):
    call = a_call(evening, dice)
    for _ in range(dice.randint(1, 4)):
        evening.use(dice, call, "verify_reservation", proof(evening, dice, dice.random() < 0.2))
    if call.locked and dice.random() < 0.7:
        evening.use(dice, call, "hangup_hook")
