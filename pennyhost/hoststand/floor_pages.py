"""The floor and the calendar: moving a party, blocking a table, and closing."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from pennyhost.book import waitlist
from pennyhost.book.availability import Night
from pennyhost.book.staff import actions, areas, closing
from pennyhost.book.staff.night_sheet import NightSheet
from pennyhost.book.staff.overrides import StaffError, span_held
from pennyhost.book.texts import closings
from pennyhost.hoststand.fields import Block, Closure, Key, Placing
from pennyhost.hoststand.visit import Stand, Visit
from pennyhost.hoststand.wording import short_day
from pennyhost.house.calendar import locate, out_of_season, services_on, usual_times
from pennyhost.house.rules import MOST_SEATS
from pennyhost.house.spellings import counted
from pennyhost.ledger.staff_queries import holds_on
from pennyhost.server.form_values import Day, OneLine

router = APIRouter(prefix="/stand")
QUARTER_HOUR = 900


@router.get("/bookings/{key}/move")
def move_form(stand: Stand, key: Key) -> Response:
    return _move_form(stand, key)


@router.post("/bookings/{key}/move")
def move(stand: Stand, key: Key, form: Annotated[Placing, Form()]) -> Response:
    try:
        moved = stand.write(
            lambda uow: actions.move(uow, key, form.version, form.chosen, form.rules)
        )
    except StaffError as refusal:
        return _move_form(stand, key, refusal, form.chosen)
    return stand.done(f"{moved.name} is pinned to {' + '.join(moved.tables)}.", moved.day)


def _move_form(
    stand: Visit, key: int, refusal: StaffError | None = None, chosen: tuple[str, ...] = ()
) -> Response:
    with stand.book.read() as uow:
        booking = actions.find(uow, key)
        night = Night(uow, booking.day)
        parties, closed = night.parties, night.closed_areas
        held = {hold.id for hold in holds_on(uow.tx, booking.day, uow.instant)}
        starts, ends = span_held(uow, booking)
    uses = dict.fromkeys(booking.tables, "theirs now")
    for party in sorted(parties, key=lambda party: party.fixed):
        if party.owner != key and party.starts < ends and starts < party.ends:
            use = "blocked" if not party.size else "taken" if party.fixed else "booked"
            uses |= dict.fromkeys(party.tables, "held" if party.key in held else use)
    uses |= {name: "closed" for name in uow.house.tables if uow.house.area_of(name) in closed}
    return stand.panel("move.html", refusal, booking=booking, uses=uses, chosen=chosen)


@router.get("/night")
def night_form(stand: Stand, day: Day) -> Response:
    with stand.book.read() as uow:
        evening = NightSheet(night := Night(uow, day))
        closures, shut = night.closures, night.areas_closed_by_staff
    services = dict.fromkeys(service.name for service in services_on(stand.house, day))
    values = {"evening": evening, "closures": closures, "services": services, "shut": shut}
    return stand.panel(
        "night.html", day=day, out_of_season=out_of_season(stand.house, day), **values
    )


@router.post("/closures")
def close(stand: Stand, form: Annotated[Closure, Form()]) -> Response:
    if form.area:
        return _close_area(stand, form)
    action, day = closing.close if form.closed else closing.reopen, short_day(form.day)
    stand.write(lambda uow: action(uow, form.day, form.service))
    if form.service:
        does = "has stopped taking" if form.closed else "is taking"
        return stand.done(f"Penny {does} bookings for {form.service} on {day}.", form.day)
    return stand.done(f"{day} is {'closed' if form.closed else 'open again'}.", form.day)


def _close_area(stand: Visit, form: Closure) -> Response:
    day, area = form.day, form.area
    begin, move = (areas.close, areas.move_out) if form.closed else (areas.reopen, areas.move_back)
    keys = stand.write(lambda uow: begin(uow, day, area))
    moved = sum(stand.write(partial(move, key=key, area=area)) for key in keys)
    stand.write(lambda uow: waitlist.review(uow, day))
    words = f"The {area} area is {'closed' if form.closed else 'open again'} on {short_day(day)}."
    if keys:
        way = "out of it" if form.closed else "back"
        words += f" Moved {moved} of {counted(len(keys), 'party', 'parties')} {way}."
    return stand.done(words, day)


@router.post("/closures/tell")
def tell(stand: Stand, day: Annotated[Day, Form()]) -> Response:
    told = closings.tell_in_batches(stand.book, day)
    words = f"Texting {counted(told, 'party', 'parties')}." if told else "Nobody is left to text."
    return stand.done(words, day)


@router.get("/block")
def block_form(stand: Stand, day: Day, table: OneLine = "") -> Response:
    """Offer the rest of the night."""
    with stand.book.read() as uow:
        night = Night(uow, day)
    times = [seating.time for seating in night.seatings] or usual_times(stand.house)
    starts, ends = night.span(times[0], 1)[0], night.span(times[-1], MOST_SEATS)[1]
    if starts < uow.instant < ends:
        starts = uow.instant - uow.instant % QUARTER_HOUR
    (_, since), (last_day, until) = locate(stand.house, starts), locate(stand.house, ends)
    form = Block(
        day=day, since=since, until=until if last_day == day else times[-1], tables=[table]
    )
    return stand.panel("block.html", form=form)


@router.post("/block")
def block(stand: Stand, form: Annotated[Block, Form()]) -> Response:
    asked = (form.day, form.chosen, form.since, form.until, form.reason, form.rules)
    try:
        blocked = stand.make(form.token, lambda uow: closing.block(uow, *asked))
    except StaffError as refusal:
        return stand.panel("block.html", refusal, form=form)
    return stand.done(f"Blocked {', '.join(blocked.tables)}.", form.day)


@router.post("/blocks/{key}/lift")
def unblock(stand: Stand, key: Key) -> Response:
    blocked = stand.write(lambda uow: closing.unblock(uow, key))
    return stand.done(f"Unblocked {', '.join(blocked.tables)}.", blocked.day)
