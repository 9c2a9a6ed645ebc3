"""The opening hours in a host's words, worked out from the services."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from functools import lru_cache
from itertools import groupby

from pennyhost.house.calendar import minutes_into_day, services_on
from pennyhost.house.rules import House, Service
from pennyhost.house.spellings import WEEKDAYS
from pennyhost.speech.saying import say_day, say_list, say_time

YEAR = timedelta(365)


@lru_cache(maxsize=32)
def say_hours(house: House, today: date) -> str:
    """The usual week, a year's closures, and the one-off dates that can be booked."""
    return " ".join(
        [*_usual_week(house, today), *_seasons(house, today), *_exceptions(house, today)]
    )


def _seasons(house: House, today: date) -> Iterator[str]:
    for service in (service for service in house.services if service.days):
        if service.since and today < service.since:
            served = f"{say_services([service])} {_weekdays(set(service.days))}"
            yield f"From {say_day(service.since)}, we seat {served}."
        if service.until and today <= service.until:
            yield f"The last day for {service.name} {_times(service)} is {say_day(service.until)}."


def _usual_week(house: House, today: date) -> list[str]:
    weekly = [service for service in house.services if service.days and service.in_season(today)]
    days_of: dict[str, dict[str, set[int]]] = {}
    for service in sorted(weekly, key=lambda s: minutes_into_day(house, s.first_seating)):
        days_of.setdefault(service.name, {}).setdefault(_times(service), set()).update(service.days)
    sentences = [
        f"We seat for {name} "
        + ", and ".join(f"{_weekdays(days)} {times}" for times, days in by_times.items())
        + "."
        for name, by_times in days_of.items()
    ]
    if not weekly:
        return ["We have no weekly hours just now."]
    if shut := set(range(7)).difference(*(service.days for service in weekly)):
        sentences.append(f"We're closed {_weekdays(shut)}.")
    return sentences


def _exceptions(house: House, today: date) -> list[str]:
    last = today + timedelta(house.booking.days_ahead)
    closed = sorted(day for day in house.closed if today <= day <= max(last, today + YEAR))
    special = {day for service in house.services for day in service.dates if today <= day <= last}
    sentences = []
    if closed:
        spells = [
            _spell([date.fromordinal(n) for n in run]) for run in _runs(map(date.toordinal, closed))
        ]
        sentences.append(f"We'll be closed {', and '.join(spells)}.")
    for day in sorted(special - house.closed):
        sentences.append(
            f"On {say_day(day)}, we seat only {say_services(services_on(house, day))}."
        )
    return sentences


def say_services(services: Iterable[Service]) -> str:
    return say_list(f"for {service.name} {_times(service)}" for service in services)


def _times(service: Service) -> str:
    times = [say_time(moment) for moment in service.times]
    return f"at {say_list(times)}" if len(times) <= 2 else f"from {times[0]} to {times[-1]}"


def _spell(days: list[date]) -> str:
    if len(days) == 1:
        return f"on {say_day(days[0])}"
    return f"from {say_day(days[0])} through {say_day(days[-1])}"


def _weekdays(days: set[int]) -> str:
    if len(days) == 7:
        return "every day"
    runs = _runs(sorted(days))
    if len(runs) > 1 and {0, 6} <= days:
        runs = [runs[-1] + runs[0], *runs[1:-1]]  # Sunday runs on into Monday
    words = []
    for run in runs:
        if len(run) >= 3:
            words.append(f"{WEEKDAYS[run[0]]} through {WEEKDAYS[run[-1]]}")
        else:
            words += [f"{WEEKDAYS[day]}s" for day in run]
    return say_list(words) if len(runs[0]) >= 3 else f"on {say_list(words)}"


def _runs(numbers: Iterable[int]) -> list[list[int]]:
    """Splits rising numbers wherever one is skipped."""
    runs = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    return [[number for _, number in run] for _, run in runs]
