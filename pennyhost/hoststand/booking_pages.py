"""One booking: making it, reading it, editing it, and the taps that see it through the night."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form
from starlette.responses import Response

from pennyhost.book import waitlist
from pennyhost.book.availability import Night
from pennyhost.book.staff import actions, granting
from pennyhost.book.staff.night_sheet import NightSheet
from pennyhost.book.staff.overrides import RulesError, StaffError, StaleError
from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.hoststand.fields import Action, Asked, Entry, Key, WalkIn
from pennyhost.hoststand.history_wording import notices_told, told
from pennyhost.hoststand.visit import Stand, Undo, Visit
from pennyhost.hoststand.wording import clock, short_day
from pennyhost.house.calendar import Seating, locate, usual_times
from pennyhost.house.languages import LANGUAGES
from pennyhost.house.values import Window
from pennyhost.ledger.bookings import Booking
from pennyhost.ledger.staff_queries import history
from pennyhost.server.form_values import Day

router = APIRouter(prefix="/stand")
Tap = Literal["seat", "finish", "no-show", "cancel", "undo", "unpin"]
FREE_TIMES_SHOWN = 4


@router.get("/new")
def new_form(stand: Stand, day: Day | None = None) -> Response:
    with stand.book.read() as uow:
        night = Night(uow, day or stand.tonight)
    ahead = [seating.time for seating in night.seatings if seating.starts >= uow.instant]
    return entry_form(stand, Entry(day=night.day, time=(ahead or usual_times(stand.house))[0]))


@router.post("/new")
def add(stand: Stand, form: Annotated[Entry, Form()]) -> Response:
    try:
        booking = _make(stand, form, partial(actions.add, terms=_terms(form)))
    except StaffError as refusal:
        return entry_form(stand, form, refusal)
    where = " + ".join(booking.tables) or "no table"
    return stand.done(f"Booked {summary(booking)}, {where}. Code {booking.code}.", booking.day)


@router.get("/walk-in")
def walk_in_form(stand: Stand) -> Response:
    return stand.panel("walk_in.html", form=WalkIn())


@router.post("/walk-in")
def walk_in(stand: Stand, form: Annotated[WalkIn, Form()]) -> Response:
    size = form.size
    try:
        seat = partial(actions.walk_in, party_size=size, name=form.name, area=form.area)
        booking = _make(stand, form, seat)
    except StaffError as refusal:
        now = Terms(*locate(stand.house, int(stand.now.timestamp())), size, form.name, form.area)
        return stand.panel("walk_in.html", refusal, form=form, free=_free(stand, refusal, now))
    return _say_standing(stand, booking, undo=True)


@router.get("/bookings/{key}")
def show(stand: Stand, key: Key) -> Response:
    return _card(stand, key)


@router.get("/bookings/{key}/edit")
def edit_form(stand: Stand, key: Key) -> Response:
    return _fresh_form(stand, key)


@router.post("/bookings/{key}/edit")
def edit(stand: Stand, key: Key, form: Annotated[Entry, Form()]) -> Response:
    def work(uow: UnitOfWork) -> tuple[Booking, Booking]:
        old = actions.find(uow, key)
        if form.request:
            granting.take(uow, form.request, form.seal)
        return old, actions.edit(uow, key, form.version, _terms(form), **_details(form))

    try:
        old, booking = stand.write(work)
    except StaleError as refusal:
        # Start again from the book, so that saving can't wipe out the other change.
        return _fresh_form(stand, key, refusal, typed=form)
    except StaffError as refusal:
        return entry_form(stand, form, refusal, key)
    only_language = booking != old == booking._replace(language=old.language, version=old.version)
    if only_language and old.language:
        undo = Undo(f"/stand/bookings/{key}/language/{old.language}", booking.version)
        return _say_language(stand, booking, undo)
    granted = form.request and Terms.of(booking) != Terms.of(old)
    back = Undo(f"/stand/requests/{form.request}/undo", booking.version) if granted else None
    return stand.done(f"Saved {summary(booking)}.", booking.day, back)


@router.post("/bookings/{key}/language/{language}")
def set_language(
    stand: Stand, key: Key, language: Asked, form: Annotated[Action, Form()]
) -> Response:
    booking = stand.write(lambda uow: actions.set_language(uow, key, form.version, language))
    return _say_language(stand, booking)


@router.post("/bookings/{key}/do/{tap}")
def act(stand: Stand, key: Key, tap: Tap, form: Annotated[Action, Form()]) -> Response:
    action = getattr(actions, tap.replace("-", "_"))
    more = [form.rules] if tap in ("seat", "undo") else []  # no other tap can break a rule
    try:
        booking = stand.write(lambda uow: action(uow, key, form.version, *more))
    except (RulesError, StaleError) as refusal:
        return _card(stand, key, refusal, tap)
    if tap == "unpin":
        return stand.done(f"{booking.name} is no longer pinned.", booking.day)
    return _say_standing(stand, booking, undo=tap != "undo")


def _make(stand: Visit, form: Entry | WalkIn, action: Callable[..., Booking]) -> Booking:
    def work(uow: UnitOfWork) -> Booking:
        make = partial(action, uow, tables=form.chosen, **_details(form))
        return waitlist.book(uow, form.wait, make) if form.wait else make()

    return stand.make(form.token, work)


def _card(stand: Visit, key: int, refusal: StaffError | None = None, tap: str = "") -> Response:
    with stand.book.read() as uow:
        lines = NightSheet(Night(uow, actions.find(uow, key).day)).lines
        line = next(line for line in lines if line.booking.id == key)
        events = [(event, told(uow, event)) for event in history(uow.tx, key)]
        notices = notices_told(uow, line.booking, [event for event, _ in events])
    return stand.panel("booking.html", refusal, line=line, events=events, notices=notices, tap=tap)


def _fresh_form(stand: Visit, key: int, refusal: StaffError | None = None, **more: Any) -> Response:
    with stand.book.read() as uow:
        booking = actions.find(uow, key)
    if booking.status == "cancelled":
        return _card(stand, key, StaleError("This booking is cancelled. Restore it to edit it."))
    return entry_form(stand, Entry.model_construct(**booking._asdict()), refusal, key, **more)


def entry_form(
    stand: Visit, form: Entry, refusal: StaffError | None = None, key: int = 0, **more: Any
) -> Response:
    free = _free(stand, refusal, _terms(form), key or None)
    return stand.panel("entry.html", refusal, form=form, key=key, free=free, **more)


def _free(
    stand: Visit, refusal: StaffError | None, terms: Terms, key: int | None = None
) -> list[Seating]:
    """The nearest seatings with room, for a party whose own time breaks a rule."""
    if not isinstance(refusal, RulesError):
        return []
    with stand.book.read() as uow:
        night = Night(uow, terms.day)
        nearest = (seating for _, seating in night.nearest(Window.at(terms.time)))
        free = (s for s in nearest if night.fit(s, terms.party_size, key, area=terms.area))
        return sorted(islice(free, FREE_TIMES_SHOWN), key=lambda seating: seating.starts)


def _terms(form: Entry) -> Terms:
    return Terms(form.day, form.time, form.party_size, form.name, form.area)


def _details(form: Entry | WalkIn) -> dict[str, Any]:
    return form.model_dump(include={"phone", "notes", "language"}) | {"overrides": form.rules}


def summary(booking: Booking) -> str:
    when = f"{short_day(booking.day)} at {clock(booking.time)}"
    parts = booking.name, f"party of {booking.party_size}", when, booking.area
    return ", ".join(filter(None, parts))


def _say_language(stand: Visit, booking: Booking, undo: Undo | None = None) -> Response:
    return stand.done(f"{booking.name} speaks {LANGUAGES[booking.language]}.", booking.day, undo)


def _say_standing(stand: Visit, booking: Booking, *, undo: bool) -> Response:
    words = f"{booking.name} is {actions.STANDINGS[booking.status]}"
    if booking.status in ("booked", "seated"):
        words += f" at {' + '.join(booking.tables) or 'no table'}"
    back = Undo(f"/stand/bookings/{booking.id}/do/undo", booking.version)
    return stand.done(f"{words}.", booking.day, back if undo else None)
