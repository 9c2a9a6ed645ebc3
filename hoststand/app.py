"""The host stand, at /stand.

To add a page, give a module `router = APIRouter(prefix="/stand")` and list it in PAGES:

    @router.get("/wine")
    def wine(stand: Stand) -> Response:        # Stand is in hoststand/stand.py
        with stand.book.read() as desk:
            ...
        return stand.page("wine.html", bottles=bottles)

Handlers are plain `def`, so they may wait on the book. The template extends base.html, and fills
the blocks `title` and `content`. Each POST form holds `{{ csrf_field }}`. The login, the CSRF check
and the limit on size come before any handler. The content security policy allows no inline script
or style, so use the classes in static/stand.css.
"""

from pathlib import Path

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.routing import BaseRoute, Route
from starlette.staticfiles import StaticFiles

from book.desk import Book
from book.staff_rules import StaffError
from hoststand import bookings, calls, door, floor, inbox, login, search, sheets, texts, tonight
from hoststand.fields import LABELS
from hoststand.stand import Visit, status_of
from ledger.transaction import LedgerError
from phoneline.log import log_failure

PAGES = (login, tonight, bookings, floor, search, inbox, calls, texts, sheets)


def stand_routes(book: Book) -> list[BaseRoute]:
    app = FastAPI(openapi_url=None, redirect_slashes=False, dependencies=[Depends(door.check_csrf)])
    app.state.book = book
    for page in PAGES:
        app.include_router(page.router)
    app.mount("/stand/static", StaticFiles(directory=Path(__file__).parent / "static"))
    for kind in (HTTPException, RequestValidationError, StaffError, LedgerError, Exception):
        app.add_exception_handler(kind, _explain)
    guarded = door.Door(app, book.settings)
    return [Route(path, guarded) for path in ("/", "/stand", "/stand/{page:path}")]


def _explain(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException(status_code=404):
            status, why = 404, "There is no such page."
        case HTTPException():
            status, why = error.status_code, error.detail
        case RequestValidationError():
            faults = {str(fault["loc"][1]): fault["msg"] for fault in error.errors()}
            listed = (f"Check the {LABELS.get(at, at)}: {why}." for at, why in faults.items())
            status, why = 422, f"Nothing was done. {' '.join(listed)}"
        case StaffError():
            status, why = status_of(error), str(error)
        case LedgerError():
            log_failure("The host stand", error)
            status, why = 503, "The book can't be reached just now. Try again in a moment."
        case _:
            status, why = 500, "Something went wrong. Check whether that was done."
    return Visit(request).problem(why, status)
