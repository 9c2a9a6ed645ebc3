"""What every request to the host stand must pass: a login, a limit on size, and a CSRF token."""

import hmac
from urllib.parse import urlencode

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.sessions import SessionMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from house.settings import Settings, is_loopback
from phoneline.log import log_failure

LOGIN = "/stand/login"
STATIC = "/stand/static/"
UPLOADS = "/stand/sheets"
LARGEST_FORM = 64_000
LARGEST_UPLOAD = 51_000_000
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
    """A session is a signed cookie, so any server with the same settings honours it."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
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
            app = self._sessions[self._over_https(Request(scope))]
        try:
            await app(scope, receive, send_guarded)
        except Exception as error:
            # Left to the server, its message would be logged, and that may quote a guest.
            log_failure("The host stand", error)

    def _over_https(self, request: Request) -> bool:
        """A proxy may not say that it took https, but a public address is never anything else."""
        public = self._settings.public_url.startswith("https:")
        local = is_loopback(request.url.hostname or "")
        return request.url.scheme == "https" or (public and not local)

    async def _admit(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, path = Request(scope), scope["path"]
        app: ASGIApp
        if signed_in(request) or path == LOGIN or path.startswith(STATIC):
            upload = path == UPLOADS or path.startswith(f"{UPLOADS}/")
            app = RequestBodyLimitMiddleware(self._app, LARGEST_UPLOAD if upload else LARGEST_FORM)
        elif "hx-request" in request.headers:
            app = Response(status_code=401, headers={"HX-Redirect": LOGIN})
        else:
            wanted = f"{path}?{scope['query_string'].decode('latin-1')}".rstrip("?")
            back = f"?{urlencode({'then': wanted})}" if request.method == "GET" else ""
            app = RedirectResponse(LOGIN if wanted == "/stand" else LOGIN + back, 303)
        await app(scope, receive, send)


def signed_in(request: Request) -> bool:
    return "staff" in request.session


async def check_csrf(request: Request) -> None:
    if request.method in ("GET", "HEAD"):
        return
    given = request.headers.get("x-csrf-token") or (await request.form()).get("csrf")
    expected = request.session.get("csrf")
    if not (expected and hmac.compare_digest(str(given).encode(), expected.encode())):
        raise HTTPException(403, "Nothing was done: this page is out of date. Reload it.")
