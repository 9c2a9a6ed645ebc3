"""A waiting party: putting it on the list, giving it a table, and taking it off."""

from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from pennyhost.book import waitlist
from pennyhost.book.availability import Night
from pennyhost.book.staff import waiting
from pennyhost.book.staff.overrides import StaffError
from pennyhost.book.terms import Terms
from pennyhost.hoststand.fields import Asked, Entry, Key, Waiting, WalkIn
from pennyhost.hoststand.inbox_page import Mark
from pennyhost.hoststand.visit import Stand, Undo, Visit
from pennyhost.hoststand.wording import short_day
from pennyhost.house.calendar import usual_times
from pennyhost.house.languages import LANGUAGES

router = APIRouter(prefix="/stand")


@router.get("/waitlist/new")
def new_form(stand: Stand) -> Response:
    return _form(stand, Waiting())


@router.post("/waitlist/instead")
def form_instead(stand: Stand, form: Annotated[Waiting, Form()]) -> Response:
    """The form, filled in from a booking or a walk-in for which there was no table."""
    return _form(stand, form)


@router.post("/waitlist/new")
def add(stand: Stand, form: Annotated[Waiting, Form()]) -> Response:
    if not (form.day and form.time and (latest := form.latest)):
        return _form(stand, form, StaffError("Give a date, and the times that would suit."))
    terms = Terms(form.day, form.time, form.size, form.name, form.area)
    details = form.model_dump(include={"phone", "notes", "language"})
    try:
        wait = stand.write(lambda uow: waiting.add(uow, form.token, terms, latest, **details))
    except StaffError as refusal:
        return _form(stand, form, refusal)
    words = f"{wait.name} is on the waitlist for {short_day(wait.day)}."
    return stand.done(words, undo=Undo(f"/stand/waitlist/{wait.id}/done"))


def _form(stand: Visit, form: Waiting, refusal: StaffError | None = None) -> Response:
    with stand.book.read() as uow:
        night = Night(uow, form.day or stand.tonight)
        ahead = [seating.time for seating in night.open_seatings()] or usual_times(stand.house)
    filled = {"day": night.day, "time": form.time or ahead[0]}
    filled["latest"] = form.latest or form.time or ahead[-1]
    return stand.panel("wait.html", refusal, form=form.model_copy(update=filled))


@router.post("/waitlist/{key}/{mark}")
def mark_wait(stand: Stand, key: Key, mark: Mark) -> Response:
    stand.write(lambda uow: (waitlist.remove if mark == "done" else waitlist.put_back)(uow, key))
    if mark == "reopen":
        return stand.done("Back on the waitlist.")
    return stand.done("Taken off the waitlist.", undo=Undo(f"/stand/waitlist/{key}/reopen"))


@router.get("/waitlist/{key}/book")
def book_wait(stand: Stand, key: Key) -> Response:
    """The booking form, filled in. Booking takes the party off the list, whatever is changed."""
    with stand.book.read() as uow:
        wait = waitlist.find(uow, key)
    form = Entry.model_construct(time=wait.room_at or wait.earliest, wait=key, **wait._asdict())
    return stand.panel("entry.html", form=form, key=None)


@router.get("/waitlist/{key}/walk-in")
def seat_wait(stand: Stand, key: Key) -> Response:
    """The walk-in form, filled in, for a party that is at the door."""
    with stand.book.read() as uow:
        wait = waitlist.find(uow, key)
    return stand.panel("walk_in.html", form=WalkIn.model_construct(wait=key, **wait._asdict()))


@router.get("/waitlist/{key}/language")
def language_form(stand: Stand, key: Key) -> Response:
    with stand.book.read() as uow:
        wait = waitlist.find(uow, key)
    return stand.panel("language.html", wait=wait)


@router.post("/waitlist/{key}/language/{language}")
def set_language(stand: Stand, key: Key, language: Asked) -> Response:
    was = stand.write(lambda uow: waitlist.set_language(uow, key, language))
    undo = Undo(f"/stand/waitlist/{key}/language/{was.language}")
    words = f"{was.name} speaks {LANGUAGES[language]}."
    return stand.done(words, undo=undo if language != was.language else None)
