"""Calls: what came of each, and the last weeks in charts."""

from collections import Counter
from datetime import time, timedelta
from itertools import pairwise

from fastapi import APIRouter
from starlette.responses import Response

from hoststand.fields import Key
from hoststand.stand import Stand
from house.calendar import daybreak, instant, minutes_into_day, usual_times
from house.rules import time_at
from house.spellings import WEEKDAYS
from ledger import trends
from phoneline.arguments import printable

router = APIRouter(prefix="/stand")
DAYS_CHARTED = 28
CALLS_PER_PAGE = 40
FULLEST_SHOWN = 3


@router.get("/calls")
def calls(stand: Stand, before: Key | None = None, call: str = "") -> Response:
    house = stand.house
    days = [stand.tonight - timedelta(ago) for ago in range(DAYS_CHARTED - 1, -1, -1)]
    dawn = time_at(daybreak(house) or 0)
    edges = [instant(house, day, dawn) for day in (*days, stand.tonight + timedelta(1))]
    with stand.book.read() as desk:
        tx = desk.tx
        counts = [trends.count_calls(tx, since, until) for since, until in pairwise(edges)]
        totals = trends.bookings_and_covers(tx, days[0], days[-1])
        full = trends.full_times(tx, days[0])
        listed = trends.calls_before(
            tx, before or desk.instant + 1, printable(call), CALLS_PER_PAGE + 1
        )
        made = {past.id: trends.booked_on(tx, past.id) for past in listed}
    by_time: Counter[time] = Counter()
    by_seating: Counter[tuple[str, time]] = Counter()
    for day, moment, callers in full:
        by_time[moment] += callers
        by_seating[WEEKDAYS[day.weekday()], moment] += callers
    times = sorted({*by_time, *usual_times(house)}, key=lambda at: minutes_into_day(house, at))
    return stand.page(
        "calls.html",
        days=days,
        series={
            "Calls": counts,
            "Bookings": [totals.get(day, (0, 0))[0] for day in days],
            "Covers": [totals.get(day, (0, 0))[1] for day in days],
        },
        full={moment: by_time[moment] for moment in times},
        fullest=by_seating.most_common(FULLEST_SHOWN),
        calls=listed[:CALLS_PER_PAGE],
        made=made,
        older=len(listed) > CALLS_PER_PAGE,
        first_page=not before,
    )
