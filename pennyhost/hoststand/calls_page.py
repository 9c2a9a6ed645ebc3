"""Calls: what came of each, and what the last weeks' calls brought in."""

from collections import Counter
from datetime import timedelta
from functools import partial
from itertools import pairwise
from typing import Any

from fastapi import APIRouter
from starlette.responses import Response

from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.hoststand.fields import Asked, Key
from pennyhost.hoststand.visit import Stand
from pennyhost.house.calendar import daybreak, instant, locate, minutes_into_day, usual_times
from pennyhost.house.rules import time_at
from pennyhost.house.spellings import WEEKDAYS
from pennyhost.ledger import trends
from pennyhost.ledger.trends import Turnaway

router = APIRouter(prefix="/stand")
DAYS_CHARTED = 28
CALLS_PER_PAGE = 40
FULLEST_SHOWN = 3
TURNED_AWAY_SHOWN = 100
FOR_A_PERSON = {
    "transfer attempted",
    "left a message",
    "left a lead",
    "left a request",
    "locked out",
    "needs a call back",
    "model failed",
}


@router.get("/calls")
def calls(stand: Stand, before: Key | None = None, call: Asked = "") -> Response:
    with stand.book.read() as uow:
        tx = uow.tx
        listed = trends.calls_before(tx, before or uow.instant + 1, call, CALLS_PER_PAGE + 1)
        values: dict[str, Any] = {
            "calls": [
                (past, trends.touched_by(tx, past.id), trends.asked_in_vain(tx, past.id))
                for past in listed[:CALLS_PER_PAGE]
            ],
            "older": len(listed) > CALLS_PER_PAGE,
        }
        if not before:
            values |= _last_weeks(uow)
    return stand.live("calls.html", values, lambda: values, every=10)


def _last_weeks(uow: UnitOfWork) -> dict[str, Any]:
    house, today = uow.house, locate(uow.house, uow.instant)[0]
    days = [today - timedelta(ago) for ago in range(DAYS_CHARTED - 1, -1, -1)]
    dawn = time_at(daybreak(house) or 0)
    edges = [instant(house, day, dawn) for day in (*days, today + timedelta(1))]
    by_day = [trends.outcomes(uow.tx, *span) for span in pairwise(edges)]
    made = [trends.bookings_and_covers(uow.tx, *span) for span in pairwise(edges)]
    ended = sum(map(Counter, by_day), Counter[str]())
    del ended[""]
    return _turned_away(uow, edges[0]) | {
        "days": days,
        "series": {
            "Calls": [sum(outcomes.values()) for outcomes in by_day],
            "Bookings": [bookings for bookings, _ in made],
            "Covers": [covers for _, covers in made],
        },
        "ended": ended.total(),
        "alone": sum(n for deeds, n in ended.items() if FOR_A_PERSON.isdisjoint(deeds.split(", "))),
        "idle": ended["no action"],
    }


def _turned_away(uow: UnitOfWork, since: int) -> dict[str, Any]:
    """A caller counts once, however often they tried: by the first time on their latest call."""
    callers: dict[str, Turnaway] = {}
    for asked in trends.turned_away(uow.tx, since):
        callers.setdefault(asked.caller or asked.call_id, asked)
    by_time = Counter(asked.time for asked in callers.values())
    by_seating = Counter((WEEKDAYS[a.day.weekday()], a.time) for a in callers.values())
    times = {*by_time, *usual_times(uow.house)}
    return {
        "full": {at: by_time[at] for at in sorted(times, key=partial(minutes_into_day, uow.house))},
        "fullest": by_seating.most_common(FULLEST_SHOWN),
        "turned_away": list(callers.values())[:TURNED_AWAY_SHOWN],
    }
