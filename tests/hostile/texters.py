"""Texts that arrive meanwhile, from a booking's own number and from others."""

from functools import partial

from pennyhost.book.texts import deliveries, incoming
from tests.hostile import wording, words
from tests.hostile.callers import a_code
from tests.hostile.house_rules import Terms
from tests.hostile.model import NAME, TABLE, Entry, keeps

WITH_A_CODE = {
    "CANCEL {}": "cancel",
    "cancel  {}": "cancel",
    "Cancelar {}": "cancel",
    "NO {}": "no",
}
WITH_A_CODE |= dict.fromkeys(["YES {}", "confirm {}", "Sí {}", "CONFIRMAR {}"], "yes")
WITHOUT = ["STOP", "CANCEL", "START", "START", "START", "help", "yes", "See you soon! ${x}"]
WITHOUT += ["ALTO", "ayuda", "sí", "No me manden más mensajes", "START", "START"]


def text(evening, dice, code=None):
    model = evening.model
    if not code and model.offers and dice.random() < 0.4:
        code = dice.choice(list(model.offers)[-2:])
    code = code or a_code(evening, dice)
    own = _own_numbers(model, code)
    number = dice.choice(sorted(own) if own and dice.random() < 0.7 else words.PHONES)
    pattern = dice.choice(list(WITH_A_CODE) if dice.random() < 0.85 else WITHOUT)
    key, body = f"text-{next(evening.numbers)}", pattern.format(code, x="{x}")
    receive = partial(incoming.receive, message_id=key, number=number, body=body)
    reply = evening.write(dice, f"text {key}", receive, number, body)
    if reply is None:
        return
    rows, code = evening.rows(), code if pattern in WITH_A_CODE else None
    earned = {key for key, offer in model.offers.items() if offer.number == number}
    touchable = []
    if code and number in own:
        touchable = [_act(evening, code, WITH_A_CODE[pattern], reply, rows)]
        earned |= set(touchable)
    else:
        keeps(3, not wording.A_TABLE.search(reply), "a text learned of a booking without proof")
        if code and reply and not wording.TOO_MANY.search(reply):
            model.alike("a text's miss", reply)
    keeps(3, model.codes_in(reply) <= earned, "a code leaked in a text")
    keeps(3, not (NAME.search(reply) or TABLE.search(reply)), "a name leaked in a text")
    keeps(5, len(wording.languages_in(reply)) < 2, f"a reply mixes languages: {reply}")
    model.settle(rows, evening.now, touchable)
    _not_told_to_come(evening, reply)
    if dice.random() < 0.2:
        evening.moved("the same text again")
        again = partial(evening.book.write, f"text {key}", receive)
        repeat = evening.unchanged_by(again, "A repeat", "it changed the book")
        keeps("A repeat", repeat == reply, "it was answered otherwise")


def deliver(evening, dice):
    """The sender's round, with a carrier that takes everything."""

    def send(uow):
        stopped = {number for (number,) in uow.tx.rows("SELECT number FROM opt_outs")}
        for text in (claimed := deliveries.claim(uow, 16)):
            keeps(7, text.number not in stopped, f"{text} went after a STOP")
            deliveries.settle(uow, text, deliveries.Outcome("sent"))
        return claimed

    model = evening.model
    for text in evening.write(dice, "penny", send, "texts go out") or ():
        if text.kind == "reminder":
            keeps("A restore", (text.number, text.body) not in model.reminders, f"{text} again")
            model.reminders.add((text.number, text.body))
        _not_told_to_come(evening, text.body)
        evening.reached["texts sent"] += 1
    model.settle(evening.rows(), evening.now)


def _not_told_to_come(evening, body):
    model = evening.model
    for entry in filter(None, map(model.book.get, model.codes_in(body))):
        if (entry.terms.day, "") in model.rows.closures and entry.terms.told_in(body):
            warned = wording.CLOSED.search(body) or wording.CANCELLED.search(body)
            keeps(8, warned, f"the house is closed: {body}")


def _own_numbers(model, code):
    if code in model.offers:
        return {model.offers[code].number}
    return {
        n for row in model.rows.floor if row.code == code for n in (row.phone, row.text_to) if n
    }


def _act(evening, code, verb, reply, rows):
    """Enter in the model what the reply says was done. Return the booking's code."""
    model, now = evening.model, evening.now
    new = [row for row in rows.floor if row.code and row.code not in model.book]
    if (
        code in model.offers
        and code not in model.accepted
        and (wording.BOOKED.search(reply) or new)
    ):
        [row] = new
        keeps(8, not reply or row.code in reply, "the guest was not told")
        offer, terms = model.offers[code], Terms.of(row)
        keeps(2, verb == "yes" and terms.told_in(offer.body), "not what was offered")
        held = any(r.call_id == f"offer {code}" and r.expires > now for r in model.rows.floor)
        model.seatable(row, None, rows, now, held=held)
        model.book[row.code], model.accepted[code] = Entry(terms, "booked"), row.code
        model.textable[row.code].add(offer.number)
        evening.reached["bookings by text"] += 1
    code = model.accepted.get(code, code)
    if entry := model.book.get(code):
        # Past the day's ceiling a text is still acted on, with no reply.
        gone = not reply and any((r.code, r.status) == (code, "cancelled") for r in rows.floor)
        if (wording.CANCELLED.search(reply) or gone) and entry.status != "cancelled":
            keeps(2, verb == "cancel", "a text cancelled without saying so")
            keeps(2, entry.status == "booked" and now < entry.terms.starts, "the booking was over")
            model.book[code] = entry._replace(status="cancelled")
            evening.reached["cancellations by text"] += 1
        elif wording.CONFIRMED.search(reply):
            keeps(8, entry.status == "booked" and entry.terms.told_in(reply), "that is not booked")
    return code
