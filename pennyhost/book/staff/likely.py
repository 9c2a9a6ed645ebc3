"""Which bookings, or waiting parties, an unproved request is likely to be about."""

from dataclasses import replace
from datetime import date
from functools import cache, lru_cache, partial
from hashlib import sha256
from typing import NamedTuple

from pennyhost.book import waitlist
from pennyhost.book.availability import Night
from pennyhost.book.staff.overrides import stand_night
from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.book.unproved import CANCEL, CHANGE, LATE, LEAVE_WAITLIST, Asked
from pennyhost.house.calendar import minutes_into_day
from pennyhost.house.values import Window
from pennyhost.ledger import calls, inbox, search
from pennyhost.ledger.bookings import Booking
from pennyhost.ledger.inbox import INBOX, Item
from pennyhost.ledger.waitlist import Wait
from pennyhost.speech.names import name_key, surname_is_near, surname_matches

SAME, NEARLY = 2, 1


class Match(NamedTuple):
    party: Booking | Wait
    number: int  # SAME if its number rang, and NEARLY if the caller only gave that number
    name: int
    day: int
    terms: Terms | None = None  # that a change would give it
    seal: str = ""  # of all that staff are shown, so that a tap does only what they saw

    @property
    def points(self) -> int:
        return self.number + self.name + self.day


class Request(NamedTuple):
    item: Item
    asked: Asked
    rang: str
    matches: list[Match]  # the likeliest first

    @property
    def likeliest(self) -> list[Booking | Wait]:
        return [match.party for match in self.matches if match.points == self.matches[0].points]


class Matcher:
    """It keeps what it has read, so make a new one after writing to the book."""

    def __init__(self, uow: UnitOfWork) -> None:
        self.uow = uow
        self._expected = cache(partial(search.expected, uow.tx, stand_night(uow.house, uow.now)))

    def request(self, item: Item) -> Request:
        rang = self._rang(item)
        found = [_match(item, rang, party) for party in self._candidates(item, rang)]
        found = [match for match in found if match.number or match.name]
        found.sort(key=lambda match: (-match.points, match.party.day, match.party.id))
        close = [self._sealed(item, m) for m in found if m.points >= found[0].points - NEARLY]
        return Request(item, Asked.of(item), rang, close)

    def points_to(self, item: Item, booking: Booking) -> bool:
        """Whether it alone is the likeliest. Most are ruled out with no look at the other names."""
        match = _match(item, self._rang(item), booking)
        return bool(match.number or match.name) and self.request(item).likeliest == [booking]

    def _rang(self, item: Item) -> str:
        rang, *_ = calls.load(self.uow.tx, item.call_id or "") or ("",)
        return str(rang)

    def _candidates(self, item: Item, rang: str) -> set[Booking] | set[Wait]:
        if item.kind == LEAVE_WAITLIST:
            return set(waitlist.live(self.uow))
        found = set(self._expected("day", item.day) if item.day else ())
        if item.kind != LATE:
            for number in {rang, item.phone} - {""}:  # they may have the day wrong
                found.update(self._expected("phone", number))
        if not item.day:
            for word in name_key(item.name).split()[-2:]:
                found.update(self._expected("initial", word[0]))
        return found

    def _sealed(self, item: Item, match: Match) -> Match:
        party, terms = match.party, None
        if item.kind == CHANGE and isinstance(party, Booking):
            terms = self._changed(party, Asked.of(item))
        version = party.version if isinstance(party, Booking) else 0
        seal = sha256(repr((item, party.id, version, terms)).encode()).hexdigest()[:16]
        return match._replace(terms=terms, seal=seal)

    def _changed(self, booking: Booking, asked: Asked) -> Terms | None:
        old = Terms.of(booking)
        new = replace(old, **asked.exact_terms)
        if asked.window:
            window, night = Window(*asked.window), Night(self.uow, new.day, brief=True)
            wanted = window, new.party_size, booking.id, new.area
            room = None if window.exact else night.room_within(*wanted)
            new = replace(new, time=room[0].time if room else window.aim)
        return None if new == old else new


def _match(item: Item, rang: str, party: Booking | Wait) -> Match:
    numbers = {party.phone, party.text_to} - {""}
    number = SAME if rang in numbers else NEARLY * (item.phone in numbers)
    name = _likeness(item.name, party.name, item.language or party.language or "en")
    return Match(party, number, name, SAME * (item.day == party.day))


@lru_cache(maxsize=16384)  # every screen asks again each time that it looks for changes
def _likeness(heard: str, booked: str, language: str) -> int:
    names = heard, booked, language
    return SAME if surname_matches(*names) else NEARLY * surname_is_near(*names)


def answered(uow: UnitOfWork, booking: Booking, status: str) -> None:
    """Clear what seating or cancelling the booking deals with: lateness, or a wish to cancel.

    Left open, that wish would next be shown beside the guest's other booking.
    """
    matcher, kinds = Matcher(uow), (LATE, CANCEL) if status == "cancelled" else (LATE,)
    for item in about_night(uow, booking.day):
        if item.kind in kinds and not item.done_at and matcher.points_to(item, booking):
            about = booking.id if item.kind == CANCEL else None
            INBOX.update(uow.tx, item.id, done_at=uow.instant, booking_id=about)


def changed(uow: UnitOfWork, booking: Booking, terms: Terms) -> None:
    """Clear a request for the very change that the booking is about to have, whoever makes it."""
    matcher = Matcher(uow)
    for item in inbox.open_of(uow.tx, CHANGE):
        gives = _gives(uow, Asked.of(item), Terms.of(booking), terms)
        if gives and matcher.points_to(item, booking):
            INBOX.update(uow.tx, item.id, done_at=uow.instant, booking_id=booking.id)


def _gives(uow: UnitOfWork, asked: Asked, old: Terms, new: Terms) -> bool:
    """A request in the guest's own words alone may be for anything, so it is left to staff."""
    if asked.window:
        earliest, latest, at = (
            minutes_into_day(uow.house, moment) for moment in (*asked.window[:2], new.time)
        )
        if not earliest <= at <= latest:
            return False
    if asked.renames and new.name == old.name:
        return False
    return asked != Asked() and replace(new, **asked.exact_terms) == new


def unanswered(uow: UnitOfWork, booking: Booking, kind: str, since: int = 0) -> None:
    """A cancellation or a change has been taken back, so a request for it is open again."""
    for item in inbox.about(uow.tx, kind, booking.id):
        if (item.done_at or 0) >= since:
            INBOX.update(uow.tx, item.id, done_at=None, booking_id=None)


def about_night(uow: UnitOfWork, day: date) -> list[Item]:
    """Requests that staff have yet to see to, and word of lateness even once they have read it."""
    waiting = inbox.open_of(uow.tx, CANCEL, CHANGE)
    return inbox.lateness_on(uow.tx, day) + [item for item in waiting if item.day in (day, None)]
