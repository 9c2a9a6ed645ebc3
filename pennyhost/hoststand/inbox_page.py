"""The inbox: what guests have left, the waitlist, and the book's own warnings."""

from math import ceil

from fastapi import APIRouter
from starlette.responses import PlainTextResponse, Response

from pennyhost.book import waitlist
from pennyhost.book.inbox import mark_done
from pennyhost.book.staff.overrides import StaleError
from pennyhost.hoststand.fields import Asked, Entry, Key
from pennyhost.hoststand.inbox_rows import DAYS_DONE_SHOWN, listed, shown
from pennyhost.hoststand.visit import Stand, Undo
from pennyhost.ledger.waitlist import WAITLIST

router = APIRouter(prefix="/stand")
PER_PAGE = 50


@router.get("/inbox")
def inbox(stand: Stand, q: Asked = "", done: bool = False, page: Key = 1) -> Response:
    with stand.book.read() as uow:
        rows = listed(uow, q, done=done)
        pages = ceil(len(rows) / PER_PAGE)
        page = max(1, min(page, pages))  # the last page goes when its last row is done
        on_page = shown(uow, rows[(page - 1) * PER_PAGE : page * PER_PAGE])
    values = {"rows": on_page, "q": q, "done": done, "page": page, "pages": pages}
    values |= {"total": len(rows), "days_done": DAYS_DONE_SHOWN}
    return stand.live("inbox.html", values, lambda: values)


@router.get("/unread")
def unread(stand: Stand) -> Response:
    return PlainTextResponse(str(stand.unread() or ""))


@router.post("/inbox/{key}/done")
def finish(stand: Stand, key: Key) -> Response:
    stand.write(lambda uow: mark_done(uow, key))
    return stand.done("Marked done.", undo=Undo(f"/stand/inbox/{key}/reopen"))


@router.post("/inbox/{key}/reopen")
def reopen(stand: Stand, key: Key) -> Response:
    stand.write(lambda uow: mark_done(uow, key, done=False))
    return stand.done("Back in the inbox.")


@router.post("/waitlist/{key}/done")
def remove_wait(stand: Stand, key: Key) -> Response:
    stand.write(lambda uow: waitlist.remove(uow, key))
    return stand.done("Taken off the waitlist.", undo=Undo(f"/stand/waitlist/{key}/reopen"))


@router.post("/waitlist/{key}/reopen")
def put_back(stand: Stand, key: Key) -> Response:
    stand.write(lambda uow: waitlist.put_back(uow, key))
    return stand.done("Back on the waitlist.")


@router.get("/waitlist/{key}/book")
def book_wait(stand: Stand, key: Key) -> Response:
    """The booking form, filled in. Booking takes the party off the list, whatever is changed."""
    with stand.book.read() as uow:
        wait = WAITLIST.get(uow.tx, key)
    if not wait or wait.status == "done":
        raise StaleError("That party is no longer on the waitlist.")
    form = Entry.model_construct(time=wait.room_at or wait.earliest, wait=key, **wait._asdict())
    return stand.panel("entry.html", form=form, key=None)
