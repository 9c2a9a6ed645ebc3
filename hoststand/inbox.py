"""The inbox: what guests have left, the waitlist, and the book's own warnings."""

from fastapi import APIRouter
from starlette.responses import PlainTextResponse, Response

from book import staff, waitlist
from book.staff_rules import StaffError
from hoststand.fields import Entry, Key
from hoststand.stand import Stand, Undo
from ledger.bookings import BOOKINGS
from ledger.stand import done_items, open_items, open_waits
from ledger.waitlist import WAITLIST

router = APIRouter(prefix="/stand")
MOST_SHOWN = 100
KINDS = {
    "message": ("Message", "booked"),
    "lead": ("Large party", "good"),
    "duplicate": ("Likely duplicate", "warn"),
    "misfit": ("No longer fits", "bad"),
    "text": ("Text", "booked"),
    "text_failed": ("Text not delivered", "warn"),
}


@router.get("/inbox")
def inbox(stand: Stand, done: bool = False) -> Response:
    with stand.book.read() as desk:
        tx = desk.tx
        items = done_items(tx, MOST_SHOWN) if done else open_items(tx, desk.instant, MOST_SHOWN)
        waits = [] if done else open_waits(tx, desk.tonight)
        about = {item.id: BOOKINGS.get(tx, item.booking_id) for item in items if item.booking_id}
    values = {"items": items, "waits": waits, "about": about, "done": done, "kinds": KINDS}
    return stand.live("inbox.html", values, lambda: values | {"most": MOST_SHOWN})


@router.get("/unread")
def unread(stand: Stand) -> Response:
    return PlainTextResponse(str(stand.unread() or ""))


@router.post("/inbox/{key}/done")
def mark_done(stand: Stand, key: Key) -> Response:
    stand.write(lambda desk: staff.mark_done(desk, key))
    return stand.done("Marked done.", undo=Undo(f"/stand/inbox/{key}/reopen"))


@router.post("/inbox/{key}/reopen")
def reopen(stand: Stand, key: Key) -> Response:
    stand.write(lambda desk: staff.mark_done(desk, key, done=False))
    return stand.done("Back in the inbox.")


@router.post("/waitlist/{key}/done")
def close_wait(stand: Stand, key: Key) -> Response:
    stand.write(lambda desk: waitlist.close(desk, key))
    return stand.done("Taken off the waitlist.")


@router.get("/waitlist/{key}/book")
def book_wait(stand: Stand, key: Key) -> Response:
    """The booking form, filled in. Booking a party within its times takes it off the list."""
    with stand.book.read() as desk:
        wait = WAITLIST.get(desk.tx, key)
    if not wait:
        raise StaffError("That party is not on the waitlist.")
    form = Entry.model_construct(time=wait.room_at or wait.earliest, **wait._asdict())
    return stand.panel("entry.html", form=form, key=None)
