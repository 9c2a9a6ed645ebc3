"""Parties for whom nothing suited, and who is next when room appears."""

from datetime import date

from book.calls import Call
from book.desk import Desk
from book.drafts import Wish
from book.night import Night
from book.refusals import OFFER_A_PERSON, PolicyError
from house.values import Window
from ledger import bookings, waitlist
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
    if room := night.room_within(window, wish.party_size):
        raise PolicyError(
            f"Nobody was added to the waitlist, because {say_time(room[0].time)} is free.",
            "Offer that time. If they want it, search for it.",
        )
    asked = (night.day, window.earliest, window.latest, wish.party_size)
    wait = Wait(*asked, name, phone, text_to, call.id, desk.instant)
    theirs = waitlist.waiting_for(desk.tx, phone, call.id, desk.tonight)
    for earlier in theirs:
        if (earlier.call_id, earlier.day) == (call.id, night.day):
            wait = wait._replace(id=earlier.id, created_at=earlier.created_at)
            WAITLIST.update(desk.tx, earlier.id, **wait._asdict())
            return wait
    if len(theirs) >= desk.house.booking.bookings_per_number:
        raise PolicyError("A person must finish this request.", OFFER_A_PERSON)
    call.did("joined the waitlist")
    return WAITLIST.add(desk.tx, wait)


def review(desk: Desk, day: date) -> None:
    """Mark, first come first served, the parties that there is now room for."""
    night = Night(desk, day)
    for wait in waitlist.waiting_on(desk.tx, day):
        room = night.room_within(window_of(wait), wait.party_size)
        if room:
            # The same room must not be promised to the next party too.
            night.pencil_in(room[0], wait.party_size, room[1])
        status = "room" if room else "done" if day < desk.tonight else "waiting"
        room_at = room[0].time if room else None
        if (status, room_at) != (wait.status, wait.room_at):
            WAITLIST.update(desk.tx, wait.id, status=status, room_at=room_at)


def review_all(desk: Desk) -> None:
    """Room also appears with no entry in the book, as when a hold lapses or the house is edited."""
    for day in waitlist.waiting_days(desk.tx):
        review(desk, day)


def booked(desk: Desk, booking: Booking) -> None:
    """A party that has got what it was waiting for waits no longer."""
    for wait in waitlist.waiting_on(desk.tx, booking.day):
        if wait.phone == booking.phone and wait.party_size == booking.party_size:
            night = Night(desk, booking.day)
            if any(seating.time == booking.time for seating in night.within(window_of(wait))):
                WAITLIST.update(desk.tx, wait.id, status="done")


def close(desk: Desk, wait_id: int) -> None:
    """Take a party off the list. Any table held for it passes on, so book the party first."""
    if (wait := WAITLIST.get(desk.tx, wait_id)) and wait.status != "done":
        bookings.release_hold(desk.tx, f"offer {wait.offer_code}")
        WAITLIST.update(desk.tx, wait.id, status="done")
        review(desk, wait.day)


def window_of(wait: Wait) -> Window:
    return Window(wait.earliest, wait.latest, wait.earliest)
