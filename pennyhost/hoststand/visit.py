"""One visit to the host stand: the book, and the ways of answering.

With JavaScript, a form opens in a panel over the night, and a result appears as a toast. Without
it, the same templates are whole pages.
"""

import secrets
from collections.abc import Callable
from datetime import date
from hashlib import sha256
from typing import Annotated, Any, NamedTuple, TypeVar

from fastapi import Depends, Request
from markupsafe import Markup
from starlette.responses import HTMLResponse, RedirectResponse, Response

from pennyhost.book import waitlist
from pennyhost.book.staff.overrides import RulesError, StaffError, StaleError, stand_night
from pennyhost.book.unit_of_work import Book, UnitOfWork
from pennyhost.hoststand.access import signed_in
from pennyhost.hoststand.history_wording import few, table_news
from pennyhost.hoststand.wording import templates
from pennyhost.ledger import inbox, staff_queries
from pennyhost.ledger.bookings import Booking

T = TypeVar("T")
RESENT = "That form had already gone through, so nothing more was done."


class Undo(NamedTuple):
    """What to post to take an action back."""

    action: str
    version: int = 0


class Visit:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.book: Book = request.app.state.book
        self.house = self.book.settings.house
        self.now = self.book.now()
        self.tonight = stand_night(self.house, self.now)
        self.in_place = "hx-request" in request.headers
        self._news: list[str] = []

    def write(self, work: Callable[[UnitOfWork], T]) -> T:
        """Whatever this does to anyone's table or pin is added to the toast."""

        def watched(uow: UnitOfWork) -> T:
            before = staff_queries.last_event(uow.tx)
            result = work(uow)
            self._news += table_news(uow, staff_queries.events_after(uow.tx, before))
            return result

        return self.book.write("stand", watched)

    def make(self, token: str, work: Callable[[UnitOfWork], Booking]) -> Booking:
        """Write a new booking or block, or give the one that this form has already made."""

        def once(uow: UnitOfWork) -> Booking:
            if made := staff_queries.made_by_form(uow.tx, token):
                for booking in staff_queries.with_ids(uow.tx, made):
                    self._news.append(RESENT)
                    return booking
                raise StaleError(RESENT)
            booking = work(uow)
            staff_queries.keep_form(uow.tx, token, booking.id, uow.instant)
            return booking

        return self.write(once)

    def unread(self) -> int:
        with self.book.read() as uow:
            return inbox.count_open(uow.tx, uow.instant, uow.tonight) + len(waitlist.live(uow))

    def page(self, template: str, status: int = 200, /, **values: Any) -> Response:
        """A whole page."""
        session, inside = self.request.session, signed_in(self.request)
        if inside:
            values = {"unread": self.unread(), "toast": session.pop("toast", None)} | values
            if session["staff"] != str(self.tonight):
                session["staff"] = str(self.tonight)  # a screen in daily use stays signed in
        return self._render(template, status, inside=inside, **values)

    def live(
        self, template: str, state: object, values: Callable[[], dict[str, Any]], every: int = 2
    ) -> Response:
        """A page that asks for itself `every` few seconds, and is redrawn if `state` is new."""
        seen = sha256(repr((state, self.now.replace(second=0, microsecond=0))).encode()).hexdigest()
        if not self.in_place:
            return self.page(template, seen=seen, every=every, **values())
        if self.request.headers.get("x-seen") == seen:
            return Response(status_code=204)
        return self._render(template, 200, bare=True, seen=seen, **values())

    def panel(self, template: str, refusal: StaffError | None = None, /, **values: Any) -> Response:
        """A form or a booking, with the book's reason if it has just refused."""
        status = status_of(refusal) if refusal else 200
        if isinstance(refusal, RulesError):
            values["broken"] = refusal.broken
        elif refusal:
            values["error"] = str(refusal)
        if not self.in_place:
            return self.page(template, status, narrow=True, **values)
        return self._into("#panel-body", self._render(template, status, bare=True, **values))

    def done(self, words: str, day: date | None = None, undo: Undo | None = None) -> Response:
        """Say what was done. Without JavaScript, go to `day`'s page, or else to the inbox."""
        words = " ".join([words, *few(list(dict.fromkeys(self._news)))])
        if self.in_place:
            toast = self._render("toast.html", 200, toast=(words, undo))
            toast.headers["HX-Trigger"] = "changed"
            return self._into("#toast", toast)
        self.request.session["toast"] = (words[:900], undo)
        return RedirectResponse(f"/stand?day={day}" if day else "/stand/inbox", 303)

    def problem(self, why: str, status: int) -> Response:
        """Say what went wrong, without the book, and without closing a form."""
        if self.in_place:
            return self._into(
                "#toast", self._render("toast.html", status, toast=(why, None), bad=1)
            )
        return self._render("problem.html", status, why=why)

    def _into(self, target: str, response: Response) -> Response:
        swap = "beforeend" if target == "#toast" else "innerHTML"
        response.headers.update({"HX-Retarget": target, "HX-Reswap": swap})
        return response

    def _render(self, template: str, status: int, /, **values: Any) -> Response:
        if "csrf" not in self.request.session:
            self.request.session["csrf"] = secrets.token_urlsafe(24)
        csrf = self.request.session["csrf"]
        shared = {
            "house": self.house,
            "now": int(self.now.timestamp()),
            "tonight": self.tonight,
            "texting": self.book.settings.texting,
            "path": self.request.scope["path"],
            "csrf": csrf,
            "csrf_field": Markup('<input type="hidden" name="csrf" value="{}">').format(csrf),
        }
        return HTMLResponse(
            templates(self.house).get_template(template).render(shared | values), status
        )


def status_of(refusal: StaffError) -> int:
    return 409 if isinstance(refusal, RulesError | StaleError) else 422


async def _visit(request: Request) -> Visit:
    return Visit(request)


Stand = Annotated[Visit, Depends(_visit)]
