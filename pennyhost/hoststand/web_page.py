"""Online bookings: stopping them for a service, and cancelling a burst."""

from contextlib import suppress
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Query
from starlette.responses import Response

from pennyhost.book.availability import Night
from pennyhost.book.staff import actions, closing
from pennyhost.book.staff.overrides import StaffError
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.hoststand.fields import Closure, Key
from pennyhost.hoststand.visit import Stand
from pennyhost.house.calendar import services_on
from pennyhost.house.spellings import counted
from pennyhost.ledger import web
from pennyhost.server.form_values import Day

router = APIRouter(prefix="/stand/web")
SPANS = {15: "15 minutes", 60: "hour", 6 * 60: "6 hours", 24 * 60: "day", 7 * 24 * 60: "week"}
MOST_LISTED = 500


@router.get("")
def page(
    stand: Stand,
    day: Day | None = None,
    minutes: Annotated[int, Query(ge=0, le=max(SPANS))] = 0,
) -> Response:
    """No booking is listed until a span is chosen, so that a stray tap cancels none."""
    day = day or stand.tonight
    with stand.book.read() as uow:
        stopped = Night(uow, day).stopped_online
        made = web.booked_since(uow.tx, uow.instant - minutes * 60) if minutes else []
    networks = {address: n for n, address in enumerate(dict.fromkeys(a for _, a in made), 1)}
    return stand.page(
        "web.html",
        day=day,
        services={s.name: s.name in stopped for s in services_on(stand.house, day)},
        made=[(booking, networks[address]) for booking, address in made[:MOST_LISTED]],
        more=len(made[MOST_LISTED:]),
        minutes=minutes,
        spans=SPANS,
    )


@router.post("/stop")
def stop(stand: Stand, form: Annotated[Closure, Form()]) -> Response:
    stand.write(lambda uow: closing.stop_online(uow, form.day, form.service, stopped=form.closed))
    now = "stopped" if form.closed else "open again"
    return stand.done(f"Online bookings for {form.service} are {now}.", form.day)


@router.post("/cancel")
def cancel(
    stand: Stand, key: Annotated[list[Key] | None, Form(max_length=MOST_LISTED)] = None
) -> Response:
    done = 0
    for one in key or ():  # a transaction each, so that no caller waits for them all
        with suppress(StaffError):  # seated or cancelled since the list was shown
            stand.write(partial(_cancel, key=one))
            done += 1
    words = f"Cancelled {counted(done, 'online booking')}. Each can be undone on its own night."
    return stand.done(words if done else "Nothing was cancelled.", stand.tonight)


def _cancel(uow: UnitOfWork, key: int) -> None:
    actions.cancel(uow, actions.find(uow, key, "booked").id)
