"""Tonight, or any other date."""

from datetime import time, timedelta
from typing import Any, Literal

from fastapi import APIRouter
from starlette.responses import RedirectResponse, Response

from book.evening import Evening, Line
from book.night import Night
from hoststand.fields import Day
from hoststand.stand import Stand
from hoststand.timeline import Timeline

router = APIRouter(prefix="/stand")


@router.get("")
def tonight(
    stand: Stand,
    day: Day | None = None,
    show: Literal["all", "seated", "floor"] = "all",
) -> Response:
    with stand.book.read() as desk:
        night = Night(desk, day or desk.tonight)
        evening = Evening(night)

        def values() -> dict[str, Any]:
            expected: dict[time, list[Line]] = {}
            seated: list[Line] = []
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
                "timeline": Timeline(evening),
            }

        state = [(entry.id, entry.version, entry.tables, entry.name) for entry in evening.entries]
        return stand.live("tonight.html", (state, sorted(night.closures)), values)


@router.get("/")
def with_a_slash() -> Response:
    return RedirectResponse("/stand")
