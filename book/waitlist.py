"""Parties for whom nothing suited, and who is next when room appears."""

from datetime import date, time

from book import offers
from book.calls import Call
from book.desk import Desk
from book.drafts import Wish
from book.night import Night
from book.refusals import OFFER_A_PERSON, PolicyError
from house.calendar import Seating
from house.values import Window
from ledger import waitlist
from ledger.bookings import Booking
from ledger.waitlist import WAITLIST, Wait
from speech.saying import say_time


def join(call: Call, wish: Wish, name: str, phone: str, text_to: str) -> Wait:
    desk, night, window = call.desk, wish.night, wish.window
    if not night.within(window):
        raise PolicyError(
            "Nobody was added to the waitlist: there is no seating in those times.",
            "Ask for a wider range of times.",
        )
    asked = (night.day, window.earliest, window.latest, wish.party_size)
    wait = Wait(*asked, name, phone, text_to, call.id, desk.instant)
    theirs = waitlist.waiting_for(desk.tx, phone, call.id, desk.tonight)
    for earlier in theirs:
        replaced = (earlier.call_id, earlier.day) == (call.id, night.day)
        if replaced and earlier.status == "offered" and _request(earlier) != _request(wait):
            # As with a proposal, even a refused correction lets the hold go, so they can book it.
            leave_to_staff(desk, earlier)
    if room := night.room_within(window, wish.party_size):
        raise PolicyError(
            f"Nobody was added to the waitlist, because {say_time(room[0].time)} is free.",
            "Offer that time. If they want it, search for it.",
        )
    for earlier in theirs:
        if _request(earlier) == _request(wait):
            return earlier
        if (earlier.call_id, earlier.day) == (call.id, night.day):
            wait = wait._replace(id=earlier.id, created_at=earlier.created_at)
            columns = {name: value for name, value in wait._asdict().items() if name != "id"}
            offers.release(desk, earlier, **columns)
            return wait
    if len(theirs) >= desk.house.booking.bookings_per_number:
        raise PolicyError("A person must finish this request.", OFFER_A_PERSON)
    call.did("joined the waitlist")
    return WAITLIST.add(desk.tx, wait)


def review(desk: Desk, day: date) -> None:
    """Find room, first come first served. Offer it by text, or else mark it for staff to ring."""
    waits = waitlist.waiting_on(desk.tx, day)
    if lapsed := [w for w in waits if w.status == "offered" and not offers.is_held(desk, w)]:
        for wait in lapsed:
            offers.release(desk, wait, status="waiting", room_at=None, lapsed=True)
        waits = waitlist.waiting_on(desk.tx, day)
    texted = {wait.text_to for wait in waits if wait.offer_code}
    waits = [wait for wait in waits if wait.status != "offered"]
    if not waits:
        return
    no_room = "done" if day < desk.tonight else "waiting"
    for wait, room_at in zip(waits, _rooms(Night(desk, day), waits), strict=True):
        if room_at is not None and wait.text_to not in texted and offers.make(desk, wait, room_at):
            texted.add(wait.text_to)
            continue
        status = no_room if room_at is None else "room"
        if (status, room_at) != (wait.status, wait.room_at):
            WAITLIST.update(desk.tx, wait.id, status=status, room_at=room_at)


def _rooms(night: Night, waits: list[Wait]) -> list[time | None]:
    """The time that each party can have, once those ahead of it have had theirs."""
    suits: dict[Window, list[Seating]] = {}
    # The night only fills up from here, so a long list asks each question once.
    full: set[tuple[int, int]] = set()

    def room_for(size: int, window: Window) -> time | None:
        if window not in suits:
            suits[window] = night.within(window)
        for seating in suits[window]:
            if (seating.starts, size) not in full and (plan := night.fit(seating, size)):
                night.pencil_in(seating, size, plan)
                return seating.time
            full.add((seating.starts, size))
        return None

    return [room_for(wait.party_size, window_of(wait)) for wait in waits]


def booked(desk: Desk, booking: Booking) -> None:
    """A party that has got what it was waiting for waits no longer."""
    for wait in waitlist.waiting_on(desk.tx, booking.day):
        theirs = booking.phone and booking.phone in (wait.phone, wait.text_to)
        if theirs and wait.party_size == booking.party_size:
            night = Night(desk, booking.day)
            if any(seating.time == booking.time for seating in night.within(window_of(wait))):
                offers.release(desk, wait, status="done")


def close(desk: Desk, wait_id: int) -> None:
    """Take a party off the list. Any table held for it passes on, so book the party first."""
    if (wait := WAITLIST.get(desk.tx, wait_id)) and wait.status != "done":
        offers.release(desk, wait, status="done")
        review(desk, wait.day)


def leave_to_staff(desk: Desk, wait: Wait) -> None:
    """The offer can't go by text. The table is let go, and the party keeps its place."""
    offers.release(desk, wait, status="room")


def window_of(wait: Wait) -> Window:
    return Window(wait.earliest, wait.latest, wait.earliest)


def _request(wait: Wait) -> tuple[object, ...]:
    return wait.day, window_of(wait), wait.party_size, wait.name, wait.phone, wait.text_to
