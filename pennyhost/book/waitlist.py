"""Parties for whom nothing suited, and who is next when room appears.

The clock never closes an entry, since a clock can be wrong. One whose time has passed is merely
left out of what is `live`.
"""

from collections.abc import Callable
from datetime import date, time
from functools import partial
from itertools import islice
from typing import Any

from pennyhost.book import languages, offers
from pennyhost.book.availability import Night
from pennyhost.book.conversation import Conversation
from pennyhost.book.notes import merged, with_note
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.book.staff.overrides import StaffError, StaleError
from pennyhost.book.staff.typed_values import known_language
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.book.why_not import why_not
from pennyhost.house.calendar import Seating, instant, seatings
from pennyhost.house.values import Window
from pennyhost.ledger import waitlist
from pennyhost.ledger.bookings import BOOKINGS, HISTORY, Booking, Event
from pennyhost.ledger.waitlist import WAITLIST, Wait
from pennyhost.speech.names import name_key, surname_matches

UNDO_SECONDS = 30
# Callers wait while a review runs. The rest of a long list has its turn as these are dealt with.
MOST_WITH_ROOM, MOST_OFFERS = 25, 4


# Joining


def join(
    guest: Conversation,
    night: Night,
    window: Window,
    size: int,
    name: str,
    phone: str,
    text_to: str,
    area: str = "",
) -> Wait:
    uow, notes = guest.uow, guest.state.notes
    if not night.within(window):
        raise PolicyError(Reason.NO_SEATING_THEN)
    if refusal := why_not(night, window, size, area):
        raise refusal  # no cancellation could ever make room
    asked = (night.day, window.earliest, window.latest, size)
    wait = Wait(*asked, name, phone, text_to, guest.id, uow.instant, notes=notes, area=area)
    wait = wait._replace(language=guest.language)
    # The callback number is only the caller's word, so it counts against nobody.
    joined = waitlist.joined_from(uow.tx, guest.number, guest.id, uow.tonight)
    theirs = [earlier for earlier in joined if is_live(uow, earlier)]
    for earlier in theirs:
        replaced = (earlier.call_id, earlier.day) == (guest.id, night.day)
        if replaced and earlier.status == "offered" and _request(earlier) != _request(wait):
            # As with a proposal, even a refused correction lets the hold go, so they can book it.
            leave_to_staff(uow, earlier)
    if room := night.room_within(window, size, area=area):
        raise PolicyError(Reason.FREE_THEN, time=room[0].time)
    for earlier in theirs:
        kept = merged(earlier.notes, notes)
        if _request(earlier) == _request(wait):
            again: dict[str, Any] = {"notes": kept, "call_id": guest.id, "language": wait.language}
            WAITLIST.update(uow.tx, earlier.id, **again)
            return earlier._replace(**again)
        if (earlier.call_id, earlier.day) == (guest.id, night.day):
            wait = wait._replace(id=earlier.id, created_at=earlier.created_at, notes=kept)
            columns = {name: value for name, value in wait._asdict().items() if name != "id"}
            offers.release(uow, earlier, **columns)
            return wait
    if len(theirs) >= uow.house.booking.bookings_per_number:
        raise PolicyError(Reason.WAITS_AT_CAP)
    guest.did("joined the waitlist")
    return WAITLIST.add(uow.tx, wait)


def add_note(guest: Conversation, note: str) -> None:
    """Note a request on the entry that this conversation made for the night in hand, if any."""
    uow = guest.uow
    for wait in waitlist.made_by(uow.tx, guest.id):
        if wait.day == guest.task.wish.day:
            WAITLIST.update(uow.tx, wait.id, notes=with_note(wait.notes, note))
            if wait.booking_id and (booking := BOOKINGS.get(uow.tx, wait.booking_id)):
                _carry_notes(uow, booking, note)


def has_notes(guest: Conversation) -> bool:
    """Whether an entry of this conversation's holds every request that is on no booking."""
    waits = waitlist.made_by(guest.uow.tx, guest.id)
    return any(merged(wait.notes, guest.state.notes) == wait.notes for wait in waits)


def _request(wait: Wait) -> tuple[object, ...]:
    table = wait.day, window_of(wait), wait.party_size, wait.area
    return *table, wait.name, wait.phone, wait.text_to


# Waiting


def live(uow: UnitOfWork) -> list[Wait]:
    """Who is still waiting, by day and then as they joined."""
    return [wait for wait in waitlist.open_from(uow.tx, uow.tonight) if is_live(uow, wait)]


def is_live(uow: UnitOfWork, wait: Wait) -> bool:
    """Whether the latest time that would suit has yet to pass."""
    last = [seating.starts for seating in seatings(uow.house, wait.day)[-1:]]
    latest = min([instant(uow.house, wait.day, wait.latest), *last])
    return uow.instant <= latest + uow.house.booking.late_minutes * 60


def find(uow: UnitOfWork, wait_id: int) -> Wait:
    """For staff, whose screen may be behind."""
    wait = WAITLIST.get(uow.tx, wait_id)
    if not wait or wait.status == "done":
        why = "has been booked already" if wait and wait.booking_id else "is not on the waitlist"
        raise StaleError(f"Nothing was done: that party {why}.")
    return wait


def set_language(uow: UnitOfWork, wait_id: int, language: str) -> Wait:
    """Gives the entry as it was."""
    wait = find(uow, wait_id)
    WAITLIST.update(uow.tx, wait.id, language=known_language(language))
    return wait


def window_of(wait: Wait) -> Window:
    return Window(wait.earliest, wait.latest, wait.earliest)


def review(uow: UnitOfWork, day: date) -> None:
    """Find room, first come first served. Offer it by text, or else mark it for staff to ring."""
    for wait in waitlist.waiting_on(uow.tx, day):
        if wait.status == "offered":
            _review_offer(uow, wait)
    waits = waitlist.waiting_on(uow.tx, day)
    texted = {wait.text_to for wait in waits if wait.offer_at is not None}
    waits = [wait for wait in waits if wait.status != "offered"]
    if not waits:
        return
    # Room is not passed on while staff may still undo taking its party off the list.
    gone = (wait for wait in waitlist.removed_from(uow.tx, day) if wait.day == day)
    waits += [w for w in gone if 0 <= uow.instant - (w.removed_at or 0) < UNDO_SECONDS]
    waits.sort(key=lambda wait: (wait.lapsed, wait.id))
    rooms, offered = _rooms(Night(uow, day), waits), 0
    for wait in waits:
        room_at = rooms.get(wait.id)
        if wait.status == "done":
            continue
        if room_at is not None and wait.text_to not in texted and offers.make(uow, wait, room_at):
            texted.add(wait.text_to)
            if (offered := offered + 1) == MOST_OFFERS:
                return
            continue
        status = "waiting" if room_at is None else "room"
        if (status, room_at) != (wait.status, wait.room_at):
            WAITLIST.update(uow.tx, wait.id, status=status, room_at=room_at)


def _review_offer(uow: UnitOfWork, wait: Wait) -> None:
    if offers.is_closed(uow, wait):
        # That was not the party's one chance: it may have another if the date reopens.
        offers.release(uow, wait, status="waiting", room_at=None, offer_at=None)
    elif not (left := offers.seconds_held(uow, wait)):
        offers.release(uow, wait, status="waiting", room_at=None, lapsed=True)
    elif left > offers.HOLD_MINUTES * 60:
        offers.restart_hold(uow, wait)  # it was made by a clock that was fast


def _rooms(night: Night, waits: list[Wait]) -> dict[int, time]:
    """The time that each party can have, by id, once those ahead of it have had theirs."""
    suits: dict[Window, list[Seating]] = {}
    # The night only fills up from here, so a long list asks each question once.
    full: set[tuple[int, int, str]] = set()

    def room_for(size: int, window: Window, area: str) -> time | None:
        if window not in suits:
            suits[window] = night.within(window)
        for seating in suits[window]:
            question = seating.starts, size, area
            if question not in full and (plan := night.fit(seating, size, area=area)):
                night.pencil_in(seating, size, plan, area)
                return seating.time
            full.add(question)
        return None

    found = ((wait.id, room_for(wait.party_size, window_of(wait), wait.area)) for wait in waits)
    return dict(islice(((key, at) for key, at in found if at is not None), MOST_WITH_ROOM))


def leave_to_staff(uow: UnitOfWork, wait: Wait) -> None:
    """The offer can't go by text. The table is let go, and the party keeps its place."""
    offers.release(uow, wait, status="room")


# Getting a table


def book(uow: UnitOfWork, wait_id: int, make: Callable[[], Booking]) -> Booking:
    """Have staff `make` a waiting party's booking, on any terms, with any table held for it."""
    wait = find(uow, wait_id)
    offers.release(uow, wait, status="done")
    return became(uow, wait, make())


def booked(
    uow: UnitOfWork, booking: Booking, before: Booking | None = None, *, just_in_case: bool = False
) -> Booking:
    """A party with a new booking for its night waits no longer. Gives the booking as it now is.

    For a booking that has been altered, give it as it was `before`. One that is made
    `just_in_case` ends only a wait for that very table.
    """
    if booking.status not in ("booked", "seated") or not (waits := _entries_of(uow, booking)):
        return booking
    for wait in waits:
        if before and wait in _entries_of(uow, before):
            # A party that had this table already was waiting for a better time, or for an area.
            ends = _grants(uow, wait, booking) and not _grants(uow, wait, before)
        else:
            ends = not just_in_case or _grants(uow, wait, booking)
        if ends:
            booking = became(uow, wait, languages.inherit(uow, booking, wait))
    return booking


def ended_by(guest: Conversation, booking: Booking) -> bool:
    """Whether the booking took the guest off a waitlist that they joined in this conversation."""
    return any(wait.booking_id == booking.id for wait in waitlist.made_by(guest.uow.tx, guest.id))


def became(uow: UnitOfWork, wait: Wait, booking: Booking) -> Booking:
    offers.release(uow, wait, status="done", booking_id=booking.id, removed_at=None)
    return _carry_notes(uow, booking, wait.notes)


def _entries_of(uow: UnitOfWork, booking: Booking) -> list[Wait]:
    # Anyone can ring and give a name, but staff and their files are trusted with a full one.
    by_name = not booking.phone and booking.source != "phone" and " " in booking.name
    name = booking.name if by_name else None
    phone = "" if booking.is_unproved else booking.phone
    found = waitlist.like(uow.tx, booking.day, phone, booking.call_id, name)
    # One number, such as a hotel's, may speak for several parties.
    return [w for w in found if _same_name(w, booking.name) or _suits(uow, w, booking)]


def _same_name(wait: Wait, other: str) -> bool:
    one, matches = wait.name, partial(surname_matches, language=wait.language)
    shorter, longer = sorted((name_key(one).split(), name_key(other).split()), key=len)
    return shorter == longer[:1] or matches(one, other) or matches(other, one)


def _suits(uow: UnitOfWork, wait: Wait, booking: Booking) -> bool:
    earliest, latest = (instant(uow.house, wait.day, at) for at in (wait.earliest, wait.latest))
    return wait.party_size == booking.party_size and earliest <= booking.starts <= latest


def _grants(uow: UnitOfWork, wait: Wait, booking: Booking) -> bool:
    return wait.area in ("", booking.area) and _suits(uow, wait, booking)


def _carry_notes(uow: UnitOfWork, booking: Booking, notes: str) -> Booking:
    [booking] = BOOKINGS.where(uow.tx, "id = :id", id=booking.id)
    if (longer := merged(booking.notes, notes)) == booking.notes:
        return booking
    BOOKINGS.update(uow.tx, booking.id, notes=longer, version=booking.version + 1)
    HISTORY.add(uow.tx, Event(booking.id, uow.instant, uow.actor, "noted", notes))
    return booking._replace(notes=longer, version=booking.version + 1)


# Leaving without one


def close(uow: UnitOfWork, wait_id: int) -> None:
    """The party has left for good. Any table held for it passes on."""
    if wait := WAITLIST.get(uow.tx, wait_id):
        offers.release(uow, wait, status="done", removed_at=None)
        review(uow, wait.day)


def remove(uow: UnitOfWork, wait_id: int) -> None:
    """Staff take a party off the list. Its table passes on once they have had time to undo it."""
    if (wait := WAITLIST.get(uow.tx, wait_id)) and wait.status != "done":
        held_at = wait.offer_at if offers.is_held(uow, wait) else None
        offers.release(uow, wait, status="done", removed_at=uow.instant, room_at=held_at)


def removed(uow: UnitOfWork) -> list[Wait]:
    """Parties that staff took off and could put back, the latest first."""
    return [wait for wait in waitlist.removed_from(uow.tx, uow.tonight) if is_live(uow, wait)]


def put_back(uow: UnitOfWork, wait_id: int) -> None:
    """Undo `remove`. The party has its old place, and its table if that has not passed on."""
    wait = WAITLIST.get(uow.tx, wait_id)
    if not wait or (wait.status == "done" and wait.removed_at is None):
        raise StaleError("Nothing was done: that party has been booked, or has left the list.")
    if not is_live(uow, wait):
        raise StaffError("Nothing was done: the time that party was waiting for has passed.")
    if wait.status == "done":
        WAITLIST.update(uow.tx, wait.id, status="waiting", removed_at=None)
        if wait.room_at is not None and wait.offer_code:
            offers.hold(uow, wait, wait.room_at, wait.offer_code)
        review(uow, wait.day)
