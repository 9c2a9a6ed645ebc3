"""Staff put a party on the waitlist. It is rung, and never texted, when a table comes free."""

from dataclasses import replace
from datetime import time

from pennyhost.book import waitlist
from pennyhost.book.availability import Night
from pennyhost.book.conversation import Conversation, Progress
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.book.staff.overrides import StaffError
from pennyhost.book.staff.typed_values import check_terms, contact
from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.calendar import minutes_into_day
from pennyhost.house.values import Window
from pennyhost.ledger.waitlist import Wait, made_by, waiting_on
from pennyhost.seating.floor import places
from pennyhost.speech.names import name_key
from pennyhost.speech.saying import say_time

NO_SEATING = "No seating at those times is open to bookings. Give other times."
TOO_LARGE = "Penny can't find a table for a party of that size. Book them yourself."
WHY_NOT = {
    Reason.TOO_LARGE_FOR_SERVICE: TOO_LARGE,
    Reason.NO_TABLE_IN_AREA: "That area has no table for a party of that size.",
    **dict.fromkeys(
        (Reason.AREA_CLOSED, Reason.BEFORE_SEASON, Reason.AFTER_SEASON), "That area is closed then."
    ),
}


def add(
    uow: UnitOfWork,
    token: str,
    terms: Terms,
    latest: time,
    *,
    phone: str = "",
    notes: str = "",
    language: str = "",
) -> Wait:
    """Any time from that of `terms` to `latest` would suit. A `token` makes one entry at most."""
    house, size, form = uow.house, terms.party_size, f"stand {token}"
    for made in made_by(uow.tx, form):
        return waitlist.find(uow, made.id)
    check_terms(uow, terms)
    check_terms(uow, replace(terms, time=latest))
    given = contact(uow, phone, notes, language)
    if minutes_into_day(house, latest) < minutes_into_day(house, terms.time):
        raise StaffError("The latest time is before the earliest.")
    if not (terms.area or places(house, size, "")):
        raise StaffError(TOO_LARGE)
    for other in waiting_on(uow.tx, terms.day):
        same = (name_key(other.name), other.phone) == (name_key(terms.name), given["phone"])
        if same and waitlist.is_live(uow, other):
            raise StaffError(f"{other.name} is on that day's waitlist already.")
    guest = Conversation(uow, form, "", "stand", Progress(notes=given["notes"]))
    guest.language = given["language"]
    night, window = Night(uow, terms.day), Window(terms.time, latest, terms.time)
    try:
        return waitlist.join(guest, night, window, size, terms.name, given["phone"], "", terms.area)
    except PolicyError as refusal:
        if refusal.reason == Reason.FREE_THEN:
            free = say_time(refusal.values["time"])
            raise StaffError(f"A table is free at {free}. Book it, or give other times.") from None
        raise StaffError(WHY_NOT.get(refusal.reason, NO_SEATING)) from None
