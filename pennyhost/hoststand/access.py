"""What every request to the host stand must pass: a login, a limit on size, and a CSRF token."""

import hmac
import re
from urllib.parse import urlencode

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.sessions import SessionMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pennyhost.book.unit_of_work import Book
from pennyhost.ledger import logins
from pennyhost.ledger.transaction import LedgerError
from pennyhost.server.connections import trust
from pennyhost.settings.model import Settings, is_loopback

LOGIN = "/stand/login"
STATIC = "/stand/static/"
UPLOADS = "/stand/sheets"
LARGEST_FORM = 128_000  # the longest notes, at 12 bytes a character
LARGEST_UPLOAD = 11_000_000
SESSION_SECONDS = 14 * 24 * 3600
OFF = "The host stand is off. To turn it on, set PENNY_STAFF_PASSWORD and restart Penny.\n"
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Door:
    """A session is a signed cookie that the book knows, so any server on the book honours it."""

    def __init__(self, app: Starlette, settings: Settings) -> None:
        self._app = app
        self._book: Book = app.state.book
        self._settings = settings
        # The password voids old cookies; the secret stops anyone guessing it from a cookie.
        key = hmac.digest(
            settings.swaig_secret.encode(), f"stand {settings.staff_password}".encode(), "sha256"
        ).hex()
        self._sessions = {
            secure: SessionMiddleware(
                self._admit, key, "penny_stand", SESSION_SECONDS, "/stand", https_only=secure
            )
            for secure in (False, True)
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                static = scope["path"].startswith(STATIC)
                headers["Cache-Control"] = "no-cache" if static else "no-store"
            await send(message)

        app: ASGIApp = PlainTextResponse(OFF, 404)
        if self._settings.staff_password:
            app = self._sessions[over_https(Request(scope), self._settings)]
        await app(scope, receive, send_guarded)

    async def _admit(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        try:
            app = await self._choose(request, scope["path"])
        except LedgerError as error:
            app = self._app.exception_handlers[LedgerError](request, error)
        await app(scope, receive, send)

    async def _choose(self, request: Request, path: str) -> ASGIApp:
        if path == "/":
            return RedirectResponse("/stand", 303)
        static = path.startswith(STATIC)
        if signed_in(request) and not static:
            if await run_in_threadpool(self._is_open, request.session.get("id", "")):
                trust(request.scope)
            else:
                request.session.clear()
        if signed_in(request) or path == LOGIN or static:
            upload = path == UPLOADS or path.startswith(f"{UPLOADS}/")
            return RequestBodyLimitMiddleware(self._app, LARGEST_UPLOAD if upload else LARGEST_FORM)
        if "hx-request" in request.headers:
            back = _login_then(request.headers.get("hx-current-url", ""))
            return Response(status_code=401, headers={"HX-Redirect": back})
        wanted = f"{path}?{request.scope['query_string'].decode('latin-1')}"
        return RedirectResponse(_login_then(wanted if request.method == "GET" else ""), 303)

    def _is_open(self, session: str) -> bool:
        with self._book.read() as uow:
            return logins.knows(uow.tx, "session", session)


def _login_then(url: str) -> str:
    """The sign-in page, leading back to this one."""
    page = re.sub(r"^https?://[^/]*", "", url).rstrip("?")
    return LOGIN if page in ("", "/stand") else f"{LOGIN}?{urlencode({'then': page})}"


def over_https(request: Request, settings: Settings) -> bool:
    """A proxy may not say that it took https, but a public address is never anything else."""
    public = settings.public_url.startswith("https:")
    local = is_loopback(request.url.hostname or "")
    return request.url.scheme == "https" or (public and not local)


def signed_in(request: Request) -> bool:
    return "staff" in request.session


async def check_csrf(request: Request) -> None:
    """A browser's word that the form is ours will do, however old the page. So will the token."""
    sender = request.headers.get("sec-fetch-site")
    if request.method in ("GET", "HEAD") or sender == "same-origin":
        return
    if request.scope["path"] == LOGIN and sender is None:
        return  # the password is its own proof
    given = request.headers.get("x-csrf-token") or (await request.form()).get("csrf")
    expected = request.session.get("csrf")
    if not (expected and hmac.compare_digest(str(given).encode(), expected.encode())):
        raise HTTPException(403, "Nothing was done: this page is out of date. Open it again.")
