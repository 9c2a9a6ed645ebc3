"""Tonight, or any other date."""

from datetime import time, timedelta
from typing import Any, Literal

from fastapi import APIRouter
from starlette.responses import RedirectResponse, Response

from pennyhost.book.availability import Night
from pennyhost.book.staff.night_sheet import Line, NightSheet
from pennyhost.book.texts import closings
from pennyhost.book.upkeep import backups
from pennyhost.hoststand.fields import Day
from pennyhost.hoststand.timeline import Timeline
from pennyhost.hoststand.visit import Stand
from pennyhost.ledger.staff_queries import misfits_on

router = APIRouter(prefix="/stand")


@router.get("")
def tonight(
    stand: Stand,
    day: Day | None = None,
    show: Literal["all", "seated", "floor"] = "all",
) -> Response:
    with stand.book.read() as uow:
        night = Night(uow, day or stand.tonight)
        evening, backup_trouble = NightSheet(night), backups.trouble(uow)
        # The house file can close one service alone, and then its parties have a warning.
        warned = night.closed or misfits_on(uow.tx, night.day)
        untold = closings.untold(uow, night.day) if warned else []

        def values() -> dict[str, Any]:
            expected: dict[time, list[Line]] = {}
            seated = [Line(booking, booking.tables) for booking in evening.from_other_days]
            gone: list[Line] = []
            for line in evening.lines:
                if line.booking.status == "booked":
                    expected.setdefault(line.booking.time, []).append(line)
                else:
                    (seated if line.booking.status == "seated" else gone).append(line)
            return {
                "day": night.day,
                "before": night.day - timedelta(1),
                "after": night.day + timedelta(1),
                "here": f"day={day}&" if day else "",  # with no date, the page follows the calendar
                "show": show,
                "night": night,
                "evening": evening,
                "expected": expected,
                "seated": seated,
                "gone": gone,
                "untold": untold,
                "backup_trouble": backup_trouble,
                "timeline": Timeline(evening),
            }

        state = (evening.entries, evening.holds, evening.from_other_days, evening.no_shows)
        return stand.live(
            "tonight.html", (state, untold, backup_trouble, sorted(night.closures)), values
        )


@router.get("/")
def with_a_slash() -> Response:
    return RedirectResponse("/stand")
