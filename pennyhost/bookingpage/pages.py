"""Each page, and what follows each form. A GET has only a snapshot, so it can change nothing."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from icalendar import Calendar, Event
from starlette.responses import RedirectResponse, Response

from pennyhost.book import languages, proof
from pennyhost.book.availability import last_day
from pennyhost.book.notices import notices
from pennyhost.book.refusals import PolicyError
from pennyhost.book.terms import Terms
from pennyhost.book.texts import news
from pennyhost.book.unit_of_work import Book, UnitOfWork
from pennyhost.book.web import free_times, links
from pennyhost.book.web.visitor import UNNAMED, Visitor
from pennyhost.bookingpage import actions, language
from pennyhost.bookingpage.drawing import draw
from pennyhost.bookingpage.form import Form, UnreadableError, link
from pennyhost.house.calendar import seatings
from pennyhost.ledger.bookings import Booking

DAYS_SHOWN = 7


def times(guest: Visitor, form: Form, **told: Any) -> Response:
    """The first screen, for a new booking or for a change."""
    uow, booking = guest.uow, None
    if (
        form.visit and not told and guest.began_elsewhere
    ):  # its address was passed on, and two guests can't share one hold
        return _to(form.url(visit=None))
    if form.key:
        booking = proof.upcoming(uow, guest.open(form.key))
    form.day = day = max(form.day or free_times.first_day(guest), uow.tonight)
    if form.party > uow.house.booking.largest_party:
        return _to(form.url("/party", visit=None, key=None))
    first = day - timedelta((day - uow.tonight).days % DAYS_SHOWN)
    week = [first + timedelta(n) for n in range(DAYS_SHOWN)]
    return draw(
        guest,
        form,
        "times",
        found=free_times.on(guest, day, form.party, form.area, booking or guest.hold),
        week={one: bool(seatings(uow.house, one)) for one in week},
        earlier=first > uow.tonight and first - timedelta(DAYS_SHOWN),
        later=week[-1] < last_day(uow) and first + timedelta(DAYS_SHOWN),
        booking=booking,
        **told,
    )


def details(guest: Visitor, form: Form, **told: Any) -> Response:
    """The second screen: the read-back, and who is coming."""
    if booking := actions.made_here(guest, form):
        return _to(actions.page_of(guest, booking, "already"))
    terms, held = form.terms(UNNAMED), guest.hold
    held = held if held and guest.has_hold else None
    found = free_times.on(guest, terms.day, form.party, form.area, held)
    until = held.expires if held and Terms.of(held) == terms and not found.why else None
    free = until or terms.time in [seating.time for seating in found.free]
    told |= _read_back(guest, terms)
    return draw(guest, form, "details", found=found, held_until=until, free=free, **told)


def my_booking(guest: Visitor, form: Form, **told: Any) -> Response:
    """The third screen, which is also where a link leads."""
    uow, booking = guest.uow, guest.open(form.key)
    standing = "booked" if proof.is_expected(uow, booking) else "over"
    if booking.status == "cancelled":
        standing = "cancelled"
    elif standing == "booked" and news.of(uow, booking) == news.CLOSED:
        standing = "closed"
    told |= _read_back(guest, Terms.of(booking), booking)
    return draw(guest, form, "booking", booking=booking, standing=standing, **told)


def change(guest: Visitor, form: Form, **told: Any) -> Response:
    booking = proof.upcoming(guest.uow, guest.open(form.key))
    terms = form.terms(booking.name)
    if terms == Terms.of(booking):
        return _to(actions.page_of(guest, booking))
    return draw(guest, form, "change", booking=booking, **_read_back(guest, terms, booking), **told)


def cancel(guest: Visitor, form: Form, **told: Any) -> Response:
    booking = proof.upcoming(guest.uow, guest.open(form.key), grace=False)
    told |= _read_back(guest, Terms.of(booking), booking)
    return draw(guest, form, "cancel", booking=booking, **told)


def calendar(guest: Visitor, form: Form) -> Response:
    uow = guest.uow
    booking = proof.still_open(uow, proof.upcoming(uow, guest.open(form.key)))
    finder = uow.settings.origin + link("/find", lang=form.lang)
    about = guest.say("page.calendar", code=booking.code, link=finder)
    event = Event.new(
        uid=links.signed(uow, "event", booking.id),  # so that a newer file replaces the older
        sequence=booking.version,
        stamp=uow.now,
        start=datetime.fromtimestamp(booking.starts, UTC),
        end=datetime.fromtimestamp(booking.ends, UTC),
        summary=guest.say("page.event", size=booking.party_size, house=uow.house.name),
        description="\n".join([about, *notices(uow, Terms.of(booking), guest.language)]),
    )
    file = Calendar.new(prodid="-//Penny//EN", subcomponents=[event]).to_ical()
    name = guest.say("page.file")
    saved_as = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(file, headers=saved_as, media_type="text/calendar")


def wait(guest: Visitor, form: Form, **told: Any) -> Response:
    assert form.day
    found = free_times.on(guest, form.day, form.party, form.area, None)
    if not (found.taken or told):
        return _to(form.url(visit=None))
    # It starts as the first run of full times, since a wait can't span one that is free.
    offered = [seating.time for seating in seatings(guest.uow.house, form.day)]
    runs = (list(run) for full, run in groupby(offered, found.taken.__contains__) if full)
    return draw(guest, form, "wait", taken=found.taken, run=next(runs, []), **told)


def lead(guest: Visitor, form: Form, **told: Any) -> Response:
    return draw(guest, form, "lead", **told)


def find(guest: Visitor, form: Form, **told: Any) -> Response:
    return draw(guest, form, "find", **told)


def sent(guest: Visitor, form: Form) -> Response:
    """It speaks only of what this visit really left."""
    kind = next((kind for kind in ("wait", "lead") if guest.acts(kind)), None)
    return draw(guest, form, "sent", kind=kind) if kind else _to(link(lang=form.lang))


def _read_back(guest: Visitor, terms: Terms, was: Booking | None = None) -> dict[str, Any]:
    told = notices(guest.uow, terms, guest.language)
    return {"terms": terms, "notices": told, "seen": actions.seen(guest, terms, was)}


def _to(address: str) -> Response:
    return RedirectResponse(address, 303)


class Page(NamedTuple):
    show: Callable[..., Response]
    act: Callable[[Visitor, Form], str] | None = None
    needs: tuple[str, ...] = ()  # to be shown
    takes: tuple[str, ...] = ()  # besides, for its form to be sent


PAGES = {
    "/book": Page(times, actions.hold, takes=("day", "at", "visit")),
    "/book/details": Page(details, actions.book, ("day", "at", "visit")),
    "/book/wait": Page(wait, actions.wait, ("day",), ("at", "until", "visit")),
    "/book/party": Page(lead, actions.lead, takes=("visit",)),
    "/book/sent": Page(sent),
    "/book/find": Page(find, actions.find),
    "/book/my": Page(my_booking),
    "/book/change": Page(change, actions.change, ("day", "at")),
    "/book/cancel": Page(cancel, actions.cancel),
    "/book/calendar": Page(calendar),
}
ASK_WHO = (actions.book, actions.wait, actions.lead)


class Asked(NamedTuple):
    fields: dict[str, str]
    address: str
    posted: bool
    liked: str  # the language that the browser prefers, if the house speaks it


def answer(book: Book, page: Page, asked: Asked) -> Response:
    house = book.settings.house
    form = Form.read(asked.fields, house)
    spoken = languages.spoken(house, form.lang, _language_of_link(book, form), asked.liked)
    form.lang = language.in_address(house, spoken)
    arrives = partial(
        Visitor.arrives, token=form.visit or "", address=asked.address, language=spoken
    )
    act = page.act if asked.posted and not form.switch else None
    if any(getattr(form, name) is None for name in page.needs + (page.takes if act else ())):
        raise UnreadableError
    act = actions.hold if form.instead and act is actions.book else act
    told: dict[str, Any] = {}

    def attempt(uow: UnitOfWork) -> str | PolicyError:
        assert act
        try:
            return act(arrives(uow), form)
        except PolicyError as refusal:  # within the transaction, so that a counted miss stays
            return refusal

    if act in ASK_WHO and (mistakes := form.mistakes(house)):
        told["mistakes"] = mistakes
    elif act:
        outcome = book.write("web", attempt)
        if isinstance(outcome, PolicyError):
            told["refusal"] = outcome
        elif not form.instead:
            return _to(outcome)
    with book.read() as uow:
        guest = arrives(uow)
        try:
            return page.show(guest, form, **told)
        except PolicyError as refusal:
            if booking := links.opened_by(uow, form.key):
                return _to(actions.page_of(guest, booking, "refused"))
            return find(guest, Form(lang=form.lang), refusal=refusal)


def _language_of_link(book: Book, form: Form) -> str:
    """A link in a text names no language, and so opens in whichever its booking now has."""
    spoken = book.settings.house.languages
    if not (form.key and spoken[1:]) or form.lang in spoken:
        return ""
    with book.read() as uow:
        booking = links.opened_by(uow, form.key)
    return booking.language if booking else ""
