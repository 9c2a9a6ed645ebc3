"""The floor and the calendar: moving a party, blocking a table, and closing."""

from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from book import staff
from book.desk import Desk
from book.evening import Evening
from book.night import Night
from book.staff_rules import StaffError, span_held
from hoststand.fields import Block, Closure, Day, Key, Placing, Words
from hoststand.stand import ResentError, Stand, Visit
from hoststand.wording import short_day
from house.calendar import locate, services_on, usual_times
from house.rules import MOST_SEATS
from ledger.stand import holds_on

router = APIRouter(prefix="/stand")
QUARTER_HOUR = 900


@router.get("/bookings/{key}/move")
def move_form(stand: Stand, key: Key) -> Response:
    return _move_form(stand, key)


@router.post("/bookings/{key}/move")
def move(stand: Stand, key: Key, form: Annotated[Placing, Form()]) -> Response:
    try:
        moved = stand.write(
            lambda desk: staff.move(desk, key, form.version, form.chosen, form.rules)
        )
    except StaffError as refusal:
        return _move_form(stand, key, refusal, form.chosen)
    return stand.done(f"{moved.name} is pinned to {' + '.join(moved.tables)}.", moved.day)


def _move_form(
    stand: Visit, key: int, refusal: StaffError | None = None, chosen: tuple[str, ...] = ()
) -> Response:
    with stand.book.read() as desk:
        booking = staff.find(desk, key)
        parties = Night(desk, booking.day).parties
        held = {hold.id for hold in holds_on(desk.tx, booking.day, desk.instant)}
        starts, ends = span_held(desk, booking)
    uses = dict.fromkeys(booking.tables, "theirs now")
    for party in sorted(parties, key=lambda party: party.fixed):
        if party.owner != key and party.starts < ends and starts < party.ends:
            use = "blocked" if not party.size else "taken" if party.fixed else "booked"
            uses |= dict.fromkeys(party.tables, "held" if party.key in held else use)
    return stand.panel("move.html", refusal, booking=booking, uses=uses, chosen=chosen)


@router.get("/night")
def night_form(stand: Stand, day: Day) -> Response:
    with stand.book.read() as desk:
        evening = Evening(night := Night(desk, day))
        closures = night.closures
    services = dict.fromkeys(service.name for service in services_on(stand.house, day))
    return stand.panel("night.html", day=day, evening=evening, closures=closures, services=services)


@router.post("/closures")
def close(stand: Stand, form: Annotated[Closure, Form()]) -> Response:
    def work(desk: Desk) -> str:
        day = short_day(form.day)
        if form.service:
            (staff.stop_service if form.closed else staff.resume_service)(
                desk, form.day, form.service
            )
            does = "has stopped taking" if form.closed else "is taking"
            return f"Penny {does} bookings for {form.service} on {day}."
        (staff.close_date if form.closed else staff.reopen_date)(desk, form.day)
        return f"{day} is {'closed' if form.closed else 'open again'}."

    return stand.done(stand.write(work), form.day)


@router.get("/block")
def block_form(stand: Stand, day: Day, table: Words = "") -> Response:
    """Offer the rest of the night."""
    with stand.book.read() as desk:
        night = Night(desk, day)
    times = [seating.time for seating in night.seatings] or usual_times(stand.house)
    starts, ends = night.span(times[0], 1)[0], night.span(times[-1], MOST_SEATS)[1]
    if starts < desk.instant < ends:
        starts = desk.instant - desk.instant % QUARTER_HOUR
    (_, since), (last_day, until) = locate(stand.house, starts), locate(stand.house, ends)
    form = Block(
        day=day, since=since, until=until if last_day == day else times[-1], tables=[table]
    )
    return stand.panel("block.html", form=form)


@router.post("/block")
def block(stand: Stand, form: Annotated[Block, Form()]) -> Response:
    asked = (form.day, form.chosen, form.since, form.until, form.reason, form.rules)
    try:
        blocked = stand.make(form.token, lambda desk: staff.block(desk, *asked))
    except ResentError as resent:
        return stand.done(str(resent), form.day)
    except StaffError as refusal:
        return stand.panel("block.html", refusal, form=form)
    return stand.done(f"Blocked {', '.join(blocked.tables)}.", form.day)


@router.post("/blocks/{key}/lift")
def unblock(stand: Stand, key: Key) -> Response:
    blocked = stand.write(lambda desk: staff.unblock(desk, key))
    return stand.done(f"Unblocked {', '.join(blocked.tables)}.", blocked.day)
