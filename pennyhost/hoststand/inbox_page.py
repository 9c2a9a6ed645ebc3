"""The inbox: what guests have left, the waitlist, the book's warnings, and who wants no texts."""

from math import ceil
from typing import Annotated, Literal

from fastapi import APIRouter, Form
from starlette.responses import PlainTextResponse, Response

from pennyhost.book.inbox import mark_done
from pennyhost.book.texts import opt_outs
from pennyhost.hoststand.fields import Asked, Key
from pennyhost.hoststand.inbox_rows import DAYS_DONE_SHOWN, listed, shown
from pennyhost.hoststand.visit import Stand, Undo
from pennyhost.house.phones import national

router = APIRouter(prefix="/stand")
PER_PAGE = 50
Mark = Literal["done", "reopen"]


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


@router.post("/inbox/{key}/{mark}")
def mark_item(stand: Stand, key: Key, mark: Mark) -> Response:
    stand.write(lambda uow: mark_done(uow, key, done=mark == "done"))
    if mark == "reopen":
        return stand.done("Back in the inbox.")
    return stand.done("Marked done.", undo=Undo(f"/stand/inbox/{key}/reopen"))


@router.get("/texts")
def texts_form(stand: Stand, number: Asked) -> Response:
    with stand.book.read() as uow:
        stopped = opt_outs.is_stopped(uow, number)
    return stand.panel("texts.html", number=number, stopped=stopped)


@router.post("/texts")
def opt_out(
    stand: Stand, number: Annotated[Asked, Form()], stop: Annotated[bool, Form()]
) -> Response:
    stand.write(lambda uow: (opt_outs.stop if stop else opt_outs.resume)(uow, number))
    does = "will send no more texts to" if stop else "may again text"
    return stand.done(f"Penny {does} {national(number, stand.house.country)}.")
