"""Tonight, or any other date."""

from datetime import time
from typing import Any, Literal

from fastapi import APIRouter
from starlette.responses import Response

from pennyhost.book import bulletins
from pennyhost.book.availability import Night
from pennyhost.book.staff.night_sheet import Line, NightSheet
from pennyhost.book.texts import closings
from pennyhost.book.upkeep import backups
from pennyhost.hoststand.timeline import Timeline
from pennyhost.hoststand.visit import Stand
from pennyhost.house.calendar import ONE_DAY
from pennyhost.ledger.staff_queries import misfits_on
from pennyhost.server.form_values import Day

router = APIRouter(prefix="/stand")
Tab = Literal["all", "seated", "floor"]


@router.get("")
@router.get("/")
def tonight(stand: Stand, day: Day | None = None, show: Tab = "all") -> Response:
    with stand.book.read() as uow:
        night = Night(uow, day or stand.tonight)
        evening, trouble = NightSheet(night), backups.trouble(uow)
        # The house file can close one service alone, and then its parties have a warning.
        warned = night.closed or night.areas_closed_by_staff or misfits_on(uow.tx, night.day)
        untold = closings.untold(uow, night.day) if warned else []

        values: dict[str, Any] = {"day": night.day, "show": show}
        values |= {"untold": untold, "backup_trouble": trouble}
        values["here"] = f"day={day}&" if day else ""  # with no date, the page follows the calendar
        values["bulletin"] = bulletins.current(uow, night.day)
        closed = sorted(night.closures), sorted(night.stopped_online), sorted(night.closed_areas)
        state = (
            values,
            closed,
            evening.unproved,
            evening.texts,
            evening.waiting,
            evening.entries,
            evening.holds,
            evening.from_other_days,
            evening.no_shows,
        )
        return stand.live("tonight.html", state, lambda: values | _drawn(evening))


def _drawn(evening: NightSheet) -> dict[str, Any]:
    expected: dict[time, list[Line]] = {}
    seated = [Line(booking, booking.tables) for booking in evening.from_other_days]
    gone: list[Line] = []
    for line in evening.lines:
        if line.booking.status == "booked":
            expected.setdefault(line.booking.time, []).append(line)
        else:
            (seated if line.booking.status == "seated" else gone).append(line)
    lists = {"expected": expected, "seated": seated, "gone": gone}
    return lists | {"evening": evening, "timeline": Timeline(evening), "one_day": ONE_DAY}
