"""Made-up guests for `penny demo`: a full night, and the four weeks that led up to it."""

import random
from collections.abc import Iterator
from dataclasses import replace
from datetime import time, timedelta
from functools import partial
from itertools import cycle, product

from pennyhost.book import bulletins, entries, inbox, unproved, waitlist
from pennyhost.book.availability import Night
from pennyhost.book.conversation import Conversation
from pennyhost.book.staff import actions
from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import Book, UnitOfWork
from pennyhost.ledger import calls, staff_queries
from pennyhost.ledger.waitlist import WAITLIST, Wait
from pennyhost.seating.floor import Plan

FIRST_NAMES = (
    "Ada Ben Chloe Dev Elena Femi Grace Hugo Inès Jon Kenji Lena Marco Nora Omar Priya Quinn Rosa "
    "Sam Tess Uma Victor Wen Yara Zoe"
)
LAST_NAMES = (
    "Okafor Lindqvist Patel Moreau Tanaka Rivera O'Brien Haddad Novak Chen Adeyemi Rossi Kim Weber "
    "Silva Cohen Nguyen Brooks Kowalski Diaz Murphy Singh Larsen Abbott Costa Ward Sato Ellis Park"
)
# Late tonight, in a house that speaks a second language.
SPEAKING_ANOTHER = ("Lucía Muñoz Ortega", "Andrés Peña")
NOTES = (
    "Birthday, bringing a cake",
    "Severe nut allergy",
    "High chair",
    "Wheelchair",
    "Anniversary; a quiet corner if possible",
    "One guest is gluten-free",
)
MESSAGES = (
    ("message", None, "I think I left a green scarf on Thursday, on the bench by the window."),
    ("lead", 18, "A retirement dinner. Is there a set menu, and can we bring our own wine?"),
    ("message", None, "Please ring me about a gift card for my parents."),
)
SIZES = (2, 2, 2, 2, 2, 3, 4, 4, 4, 4, 5, 6, 6, 8, 10)
BUSY = (0.3, 0.35, 0.45, 0.55, 0.85, 1.0, 0.6)  # by weekday
Guests = Iterator[tuple[str, str]]


def fill(book: Book) -> None:
    rng = random.Random(7)
    names = [" ".join(pair) for pair in product(FIRST_NAMES.split(), LAST_NAMES.split())]
    rng.shuffle(names)
    # 555-0100 to 555-0199 are kept for fiction in every area code.
    areas = (212, 312, 415, 617, 646, 718, 773, 917)
    numbers = [f"+1{area}55501{n:02}" for area in areas for n in range(100)]
    rng.shuffle(numbers)
    guests = cycle(zip(names, numbers, strict=False))
    for ahead in range(-27, 7):
        book.write("demo", partial(_day, ahead=ahead, rng=rng, guests=guests))
    book.write("stand", _service_so_far)
    book.write("demo", partial(_inbox, guests=guests))


def _day(uow: UnitOfWork, ahead: int, rng: random.Random, guests: Guests) -> None:
    day = uow.tonight + timedelta(ahead)
    night = Night(uow, day)
    share = BUSY[day.weekday()] * (0.4 if ahead > 0 else 1) if ahead else 2
    hours = sum(seating.service.every_minutes for seating in night.seatings) / 60
    tries = int(len(uow.house.tables) * share * max(2.5, hours / 2.5)) if night.seatings else 0
    sizes = [size for size in SIZES if size <= uow.house.booking.largest_party] or [1]
    for number in range(tries):
        seating = night.seatings[int(rng.triangular(0, len(night.seatings)))]
        name, phone = next(guests)
        language = uow.house.languages[0]
        if uow.house.languages[1:] and not ahead and number < len(SPEAKING_ANOTHER):
            name, language = SPEAKING_ANOTHER[number], uow.house.languages[1]
            seating = night.seatings[-1]
        area = rng.choice(["", "", *(area.name for area in uow.house.areas)])
        terms, call_id = Terms(day, seating.time, rng.choice(sizes), name, area), f"{day}-{number}"
        earlier = timedelta(rng.randrange(7) + max(ahead, 0), minutes=rng.randrange(5, 8 * 60))
        rang = uow.now + timedelta(ahead) - earlier
        then = replace(uow, now=rang, actor=f"call {call_id}")
        origin = Conversation(uow, call_id, phone, "phone", language=language).origin(1)
        booked = None
        if ahead < 0 and rng.random() > BUSY[day.weekday()] ** 3 / 5:
            status = "no_show" if rng.random() < 0.02 else "finished"
            at = Plan((rng.choice(list(uow.house.tables)),), {})
            booked = entries.enter(then, terms, at, status=status, **origin)
        elif ahead >= 0 and (plan := night.fit(seating, terms.party_size, area=area)):
            notes = rng.choice(NOTES) if rng.random() < 0.25 else ""
            booked = entries.enter(then, terms, plan, notes=notes, **origin)
            night = Night(uow, day)
        if not booked:
            calls.add_turnaway(uow.tx, call_id, day, seating.time, terms.party_size)
        calls.save(uow.tx, call_id, phone, "{}", then.instant, language=language)
        calls.end(uow.tx, call_id, "booked" if booked else "no action", then.instant + 90)


def _service_so_far(uow: UnitOfWork) -> None:
    """Most parties have come and some have gone. A few are late, and one has failed before."""
    for table in sorted(uow.house.booking.walk_in_only)[:3]:
        actions.walk_in(uow, uow.house.tables[table], tables=[table])
    expected = [b for b in staff_queries.on_day(uow.tx, uow.tonight) if b.status == "booked"]
    due = [booking for booking in expected if booking.starts <= uow.instant]
    for booking in due[:-2]:
        status = "finished" if booking.ends <= uow.instant else "seated"
        entries.amend(uow, booking, status, status=status)
    for booking in due[-1:]:
        entries.amend(uow, booking, "running late", "by 15 minutes", late_minutes=15)
    for booking in expected[len(due) + 1 :][:1]:
        terms = replace(Terms.of(booking), day=booking.day - timedelta(35))
        plan = Plan(booking.tables, {})
        entries.enter(uow, terms, plan, status="no_show", phone=booking.phone, source="stand")
    for booking in expected[len(due) :][:1]:
        guest = Conversation(uow, "unproved", booking.phone, "phone", language=booking.language)
        name = booking.name.split()[-1]
        unproved.pass_on(guest, "cancel", name=name, day=booking.day, words="Our sitter is ill.")
        calls.save(uow.tx, guest.id, guest.number, "{}", uow.instant)
        calls.end(uow.tx, guest.id, "left a request", uow.instant)
    bulletins.set_wait(replace(uow, now=uow.now - timedelta(minutes=12)), uow.tonight, 30)


def _inbox(uow: UnitOfWork, guests: Guests) -> None:
    for ago, (kind, size, body) in enumerate(MESSAGES, start=1):
        name, phone = next(guests)
        then = replace(uow, now=uow.now - timedelta(minutes=47 * ago))
        day = uow.tonight + timedelta(13) if size else None
        wanted = {"party_size": size, "day": day, "time": time(19) if size else None}
        inbox.post(then, kind, name=name, phone=phone, body=body, **wanted)
        calls.save(uow.tx, f"message-{ago}", phone, "{}", then.instant)
        calls.end(uow.tx, f"message-{ago}", f"left a {kind}", then.instant + 90)
    spoken = uow.house.languages
    for day, language in ((uow.tonight, spoken[-1]), (uow.tonight + timedelta(6), spoken[0])):
        if ahead := Night(uow, day).open_seatings()[:2]:
            asked = (day, ahead[0].time, ahead[-1].time, 4, *next(guests))
            wait = Wait(*asked, "", f"wait-{day}", uow.instant, language=language)
            WAITLIST.add(uow.tx, wait)
            waitlist.review(uow, day)
