"""Signing in and out. Only signing in is throttled, so a stranger can't put out the staff."""

import re
from functools import partial
from hmac import compare_digest
from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import RedirectResponse, Response

from book.desk import Desk
from hoststand.door import LOGIN
from hoststand.stand import Stand
from ledger import logins

router = APIRouter(prefix="/stand")
WINDOW_MINUTES = 10
TRIES_FROM_ONE_ADDRESS = 5
TRIES_FROM_ANYWHERE = 100


@router.get("/login")
def form(stand: Stand, then: str = "") -> Response:
    return stand.page("login.html", then=then)


@router.post("/login")
def sign_in(
    stand: Stand, password: Annotated[str, Form()] = "", then: Annotated[str, Form()] = ""
) -> Response:
    address = stand.request.client.host[:64] if stand.request.client else ""
    right = compare_digest(password.strip().encode(), stand.book.settings.staff_password.encode())
    # A flood is turned away by a read, and never reaches the writer that callers wait on.
    with stand.book.read() as desk:
        allowed = _may_try(desk, address)
    if not (allowed and stand.write(partial(_count_try, address=address, right=right))):
        error = f"Too many wrong passwords. Try again in {WINDOW_MINUTES} minutes."
        return stand.page("login.html", 429, then=then, error=error)
    if not right:
        return stand.page("login.html", 401, then=then, error="That is not the staff password.")
    stand.request.session.clear()
    stand.request.session["staff"] = ""
    ours = re.fullmatch(r"/stand(/[\w/]*)?(\?[!-~]*)?", then, re.ASCII)
    return RedirectResponse(then if ours else "/stand", 303)


@router.post("/logout")
def sign_out(stand: Stand) -> Response:
    stand.request.session.clear()
    return RedirectResponse(LOGIN, 303)


def _may_try(desk: Desk, address: str) -> bool:
    theirs, everyone = logins.tries(desk.tx, address, desk.instant - WINDOW_MINUTES * 60)
    return theirs < TRIES_FROM_ONE_ADDRESS and everyone < TRIES_FROM_ANYWHERE


def _count_try(desk: Desk, address: str, right: bool) -> bool:
    if not _may_try(desk, address):
        return False
    logins.clear_until(desk.tx, desk.instant - WINDOW_MINUTES * 60)
    if right:
        logins.clear(desk.tx, address)
    else:
        logins.add(desk.tx, address, desk.instant)
    return True
