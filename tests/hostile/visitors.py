"""Visitors to the booking page, who send any form that they were ever shown, at any time."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlsplit

from anyascii import anyascii

from pennyhost.bookingpage.pages import PAGES, Asked, answer
from tests.bookingpage.guests import Shown
from tests.hostile import house_rules as house
from tests.hostile import wording, words
from tests.hostile.callers import a_code
from tests.hostile.house_rules import Terms
from tests.hostile.model import NAME, TABLE, Entry, keeps
from tests.hostile.wire import read


@dataclass
class Visitor:
    address: str
    name: str
    number: str  # which they can read texts on, unless it never called
    forms: list = field(default_factory=list)
    knows: set = field(default_factory=set)  # (code, name)
    made: dict = field(default_factory=dict)  # a visit: its booking's code


def book(evening, dice):
    guest = _someone(evening, dice)
    held = _send(evening, dice, guest, _open(evening, guest, f"/book?{_choice(evening, dice)}"))
    for _ in range(dice.choice([0, 1, 2, 2, 2])):  # once for a code, and once with it
        held = held and held.seen and _send(evening, dice, guest, held)


def manage(evening, dice):
    guest, code = _someone(evening, dice), a_code(evening, dice)
    entry = evening.model.book.get(code)
    name = dice.choice([entry.terms.name if entry else "Okafor"] * 3 + words.NAMES[:1]).split()[-1]
    if entry and entry.terms.name.split()[-1] == name:
        guest.knows.add((code, entry.terms.name))
    page = _post(evening, dice, guest, "/book/find", {"code": code, "name": name})
    if page and page.key:
        change = f"change?{_choice(evening, dice)}&at={dice.choice(house.SEATINGS)}&"
        url = f"/book/{dice.choice([change, change, 'cancel?'])}key={page.key}"
        if (page := _open(evening, guest, url)).seen and dice.random() < 0.7:
            _send(evening, dice, guest, page)


def go_back(evening, dice):
    if (guest := _someone(evening, dice)).forms:
        _send(evening, dice, guest, dice.choice(guest.forms[-4:]))


def _someone(evening, dice):
    if not evening.visitors or dice.random() < 0.3:
        number = dice.choice([*words.PHONES, *words.NEVER_CALLED])
        address = f"192.0.2.{dice.randrange(5)}"
        evening.visitors.append(Visitor(address, dice.choice(words.NAMES), number))
    return dice.choice(evening.visitors[-3:])


def _choice(evening, dice):
    day = house.day_from(evening.now, dice.choice([0, 0, 1, 1, 2, 5]))
    area = dice.choice(["", "", "", "patio", "bar"])
    language = dice.choice(["", "en", "es", "es", "fr"])
    return f"party={dice.choice([2, 2, 3, 4, 6, 7])}&day={day}&area={area}&lang={language}"


def _fields(url):
    return defaultdict(str, parse_qsl(urlsplit(url).query))


def _ask(evening, guest, url, typed=None):
    evening.moved("web", guest.address, url, typed)
    page, fields = PAGES[urlsplit(url).path], _fields(url) | (typed or {})
    return answer(evening.book, page, Asked(fields, guest.address, typed is not None, liked=""))


def _shown(evening, guest, url, reply):
    if "location" in reply.headers:
        return _open(evening, guest, reply.headers["location"])
    model, page = evening.model, Shown(reply.body.decode(), url)
    earned = {c for c, name in guest.knows if c in model.book and model.book[c].terms.name == name}
    keeps(3, model.codes_in(page.words) <= earned, "a code leaked on the page")
    theirs = " ".join(model.book[code].terms.name for code in earned)
    keeps(3, all(name in theirs for name in NAME.findall(page.words)), "a name leaked on the page")
    keeps(3, not TABLE.search(page.words), "a table was named on the page")
    if page.code and wording.CALENDAR.search(page.words):
        terms, status = model.book[page.code]
        keeps(8, status == "booked" and _reads(page, terms), "that is not what the book holds")
        keeps(8, (terms.day, "") not in model.rows.closures, "told to come on a closed date")
    if page.times or page.seen:
        guest.forms.append(page)
    return page


def _open(evening, guest, url):
    reply = evening.unchanged_by(lambda: _ask(evening, guest, url), "A link", "it changed the book")
    return _shown(evening, guest, url, reply)


def _send(evening, dice, guest, page):
    if page.times:
        typed = {"at": dice.choice([*page.times * 3, *house.SEATINGS])}
    elif page.seen:
        sent = "SELECT body FROM outbox WHERE kind = 'proof' AND number = :n ORDER BY id DESC"
        texts = read(evening.book, sent, n=guest.number) if guest.number in words.PHONES else []
        code = re.search(r"\d{6}", texts[0][0])[0] if texts else "000000"
        typed = {"seen": page.seen, "name": guest.name, "phone": guest.number, "code": code}
    else:
        return None
    return _post(evening, dice, guest, page.action, typed, page)


def _post(evening, dice, guest, url, typed, page=None):
    if not evening.survives(dice, lambda: _ask(evening, guest, url, typed)):
        return None
    reply = _ask(evening, guest, url, typed)
    model, rows, touched = evening.model, evening.rows(), []
    for row in rows.floor:
        if row.status == "held" and row.id not in {known.id for known in model.rows.floor}:
            model.seatable(row, None, rows, evening.now, held=False)
        elif row.code and model.book.get(row.code) != Entry(Terms.of(row), row.status):
            keeps(2, page and page.seen and not touched, f"{row} was put to nobody")
            _enter(evening, guest, page, row, rows)
            touched.append(row.code)
    model.settle(rows, evening.now, touched)
    if touched and dice.random() < 0.5:
        evening.unchanged_by(lambda: _ask(evening, guest, url, typed), "A repeat", "it did more")
    return _shown(evening, guest, url, reply)


def _enter(evening, guest, page, row, rows):
    model, now, terms = evening.model, evening.now, Terms.of(row)
    was, chosen = model.book.get(row.code), _fields(page.action)
    keeps(2, language := _reads(page, terms), f"{row} is not what the page showed")
    if was:
        keeps(3, (row.code, was.terms.name) in guest.knows, "the page acted without proof")
        keeps(2, was.status == "booked" and _reads(page, was.terms), "it had moved on meanwhile")
        keeps(2, now <= was.terms.starts + house.GRACE, "the booking was over")
    else:
        keeps(2, guest.made.get(chosen["visit"]) not in model.book, "one visit booked twice")
        keeps(7, row.phone == guest.number in words.PHONES, "an unproved number booked")
        keeps(5, row.language == language, "the booking does not remember its guest's language")
        guest.made[chosen["visit"]] = row.code
        guest.knows.add((row.code, guest.name))
        model.textable[row.code].add(guest.number)
    if row.status == "cancelled":
        keeps(2, "/cancel" in page.action, "another form cancelled it")
    else:
        holds = [Terms.of(r).table for r in model.rows.floor if (r.expires or 0) > now]
        model.seatable(row, was, rows, now, held=not was and terms.table in holds)
        today = row.day == house.day_from(now, 0)
        due = [*house.notices(row, language), rows.bulletin.get(row.day, "") if today else ""]
        keeps(2, all(notice in page.words for notice in due), f"{due} was not shown")
    model.book[row.code] = Entry(terms, row.status)
    evening.reached["changes and cancellations online" if was else "bookings online"] += 1
    evening.reached["forms in Spanish"] += language == "es"


def _reads(page, terms):
    """The language in which the page shows these terms, if it does."""
    area = rf" \W (Zona: )?({wording.AREAS[terms.area]})" if terms.area else ""
    shown = {each: re.escape(terms.on_the_page(each)) + area for each in wording.LANGUAGES}
    return next(
        (each for each in shown if re.search(shown[each], anyascii(page.words), re.I)), None
    )
