"""Signing in and out. Guessing is throttled in a way that a stranger can't turn on the staff.

A device that has signed in before has tries of its own. Any other shares its address's. Strangers
together get only half of all tries, and the rest are kept for devices and addresses that staff use.
"""

import re
import secrets
from hmac import compare_digest
from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import RedirectResponse, Response

from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.hoststand.access import LOGIN, UPLOADS, over_https
from pennyhost.hoststand.visit import Stand
from pennyhost.ledger import logins
from pennyhost.server.request_checks import client_address

router = APIRouter(prefix="/stand")
WINDOW_MINUTES = 10
TRIES_EACH = 5
TRIES_BY_STRANGERS = 100
TRIES_IN_ALL = 200
DEVICE_COOKIE = "penny_device"
TOO_MANY = (
    f"Too many wrong passwords. Try again in {WINDOW_MINUTES} minutes, "
    "or on a device that has signed in before."
)


@router.get("/login")
def form(stand: Stand, then: str = "") -> Response:
    return stand.page("login.html", then=then)


@router.post("/login")
def sign_in(
    stand: Stand, password: Annotated[str, Form()] = "", then: Annotated[str, Form()] = ""
) -> Response:
    request, settings = stand.request, stand.book.settings
    right = compare_digest(password.strip().encode(), settings.staff_password.encode())
    address, device = client_address(request), request.cookies.get(DEVICE_COOKIE, "")
    session, since = secrets.token_hex(16), int(stand.now.timestamp()) - WINDOW_MINUTES * 60

    def may_try(uow: UnitOfWork) -> bool:
        theirs, everyone = logins.tries(uow.tx, who, since)
        return theirs < TRIES_EACH and everyone < (TRIES_IN_ALL if known else TRIES_BY_STRANGERS)

    def count_try(uow: UnitOfWork) -> bool:
        if not may_try(uow):
            return False
        if right:
            logins.clear(uow.tx, who, since)
            logins.open_session(uow.tx, device, session, address, uow.instant)
        else:
            logins.add(uow.tx, who, uow.instant, since)
        return True

    # A flood is turned away by a read, and never reaches the writer that callers wait on.
    with stand.book.read() as uow:
        if logins.knows(uow.tx, "id", device):
            who, known = f"device {device}", True
        else:
            who, known = address, logins.knows(uow.tx, "address", address)
            device = secrets.token_hex(16)
        allowed = may_try(uow)
    if not (allowed and stand.write(count_try)):
        return stand.page("login.html", 429, then=then, error=TOO_MANY)
    if not right:
        return stand.page("login.html", 401, then=then, error="That is not the staff password.")
    request.session.clear()
    request.session.update(staff="", id=session)
    reply = RedirectResponse(_page(then), 303)
    secure = over_https(request, settings)
    reply.set_cookie(
        DEVICE_COOKIE, device, logins.DEVICE_SECONDS, path=LOGIN, secure=secure, httponly=True
    )
    return reply


@router.post("/logout")
def sign_out(stand: Stand) -> Response:
    session = stand.request.session
    stand.write(lambda uow: logins.end_session(uow.tx, session["id"]))
    session.clear()
    return RedirectResponse(LOGIN, 303)


def _page(then: str) -> str:
    """Only a page of the stand: a download would leave the sign-in form on the screen."""
    if then.startswith(f"{UPLOADS}/"):
        return UPLOADS
    ours = re.fullmatch(r"/stand(?!/log(in|out))(/[\w/-]*)?(\?[!-~]*)?", then, re.ASCII)
    return then if ours else "/stand"
