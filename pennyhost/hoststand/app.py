"""The host stand, at /stand.

A page is a module with a `router`, listed in PAGES. Its handlers are plain `def`, so they may wait
on the book, and take a `Stand`. The login, the CSRF check and the limit on size come before any of
them. The content security policy allows no inline script or style.
"""

from pathlib import Path

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.routing import BaseRoute, Route
from starlette.staticfiles import StaticFiles

from pennyhost.book.staff.overrides import StaffError
from pennyhost.book.unit_of_work import Book
from pennyhost.hoststand import (
    access,
    booking_pages,
    bulletin_page,
    calls_page,
    floor_pages,
    house_page,
    import_page,
    inbox_page,
    login,
    request_pages,
    search_page,
    tonight_page,
    waitlist_pages,
    web_page,
)
from pennyhost.hoststand.fields import LABELS
from pennyhost.hoststand.visit import Visit, status_of
from pennyhost.ledger.transaction import LedgerError
from pennyhost.server.log import log_failure

PAGES = (
    login,
    tonight_page,
    booking_pages,
    bulletin_page,
    floor_pages,
    request_pages,
    search_page,
    inbox_page,
    waitlist_pages,
    calls_page,
    import_page,
    house_page,
    web_page,
)


def stand_routes(book: Book) -> list[BaseRoute]:
    app = FastAPI(
        openapi_url=None, redirect_slashes=False, dependencies=[Depends(access.check_csrf)]
    )
    app.state.book = book
    for page in PAGES:
        app.include_router(page.router)
    app.mount("/stand/static", StaticFiles(directory=Path(__file__).parent / "static"))
    for kind in (HTTPException, RequestValidationError, StaffError, LedgerError, Exception):
        app.add_exception_handler(kind, _explain)
    guarded = access.Door(app, book.settings)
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
