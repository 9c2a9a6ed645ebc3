"""The opening hours in a host's words, worked out from the services."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from functools import lru_cache, reduce

from babel.dates import get_day_names

from pennyhost.house.calendar import minutes_into_day, runs, services_on
from pennyhost.house.rules import House, Service
from pennyhost.speech.catalogue import say
from pennyhost.speech.house_names import with_article
from pennyhost.speech.saying import say_list

YEAR = timedelta(365)


@lru_cache(maxsize=32)
def say_hours(house: House, today: date, language: str = "en") -> str:
    """The usual week, a year's closures, and the one-off dates that can be booked."""
    parts = _usual_week, _seasons, _exceptions
    return " ".join(sentence for part in parts for sentence in part(house, today, language))


def _usual_week(house: House, today: date, language: str) -> Iterator[str]:
    weekly = [service for service in house.services if service.days and service.in_season(today)]
    days_of: dict[str, dict[str, set[int]]] = {}
    for service in sorted(weekly, key=lambda s: minutes_into_day(house, s.first_seating)):
        by_times = days_of.setdefault(with_article(house, service.name, language), {})
        by_times.setdefault(_times(service, language), set()).update(service.days)
    for name, by_times in days_of.items():
        when = (
            say("hours.days_and_times", language, days=_weekdays(days, language), times=times)
            for times, days in by_times.items()
        )
        yield say("hours.usual", language, name=name, when=_joined(when, language))
    if not weekly:
        yield say("hours.none", language)
    elif shut := set(range(7)).difference(*(service.days for service in weekly)):
        yield say("hours.closed", language, days=_weekdays(shut, language))


def _seasons(house: House, today: date, language: str) -> Iterator[str]:
    for service in (service for service in house.services if service.days):
        if (day := service.since) and today < day:
            served = say_services(house, [service], language)
            days = _weekdays(set(service.days), language)
            yield say("hours.season_begins", language, day=day, services=served, days=days)
        if (day := service.until) and today <= day:
            name, times = with_article(house, service.name, language), _times(service, language)
            yield say("hours.season_ends", language, name=name, times=times, day=day)


def _exceptions(house: House, today: date, language: str) -> Iterator[str]:
    last = today + timedelta(house.booking.days_ahead)
    closed = sorted(day for day in house.closed if today <= day <= max(last, today + YEAR))
    special = {day for service in house.services for day in service.dates if today <= day <= last}
    if closed:
        spells = (_spell(run, language) for run in runs(map(date.toordinal, closed)))
        yield say("hours.will_close", language, days=_joined(spells, language))
    for day in sorted(special - house.closed):
        served = say_services(house, services_on(house, day), language)
        yield say("hours.one_off", language, day=day, services=served)


def say_services(house: House, services: Iterable[Service], language: str = "en") -> str:
    named = ((with_article(house, s.name, language), _times(s, language)) for s in services)
    each = (say("hours.service", language, name=name, times=times) for name, times in named)
    return say_list(each, language=language)


def _times(service: Service, language: str) -> str:
    times = service.times
    message = {1: "hours.at", 2: "hours.at_two"}.get(len(times), "hours.from_to")
    return say(message, language, first=times[0], last=times[-1])


def _spell(ordinals: list[int], language: str) -> str:
    first, last = date.fromordinal(ordinals[0]), date.fromordinal(ordinals[-1])
    if first == last:
        return say("hours.on_day", language, day=first)
    return say("hours.day_to_day", language, first=first, last=last)


def _weekdays(days: set[int], language: str) -> str:
    if len(days) == 7:
        return say("hours.every_day", language)
    spells, names = runs(sorted(days)), get_day_names(locale=language)
    if len(spells) > 1 and {0, 6} <= days:
        spells = [spells[-1] + spells[0], *spells[1:-1]]  # Sunday runs on into Monday
    words = []
    for run in spells:
        if len(run) >= 3:
            first, last = names[run[0]], names[run[-1]]
            words.append(say("hours.weekday_to_weekday", language, first=first, last=last))
        else:
            words += [say(f"weekdays.{day}", language) for day in run]
    listed = say_list(words, language=language)
    return listed if len(spells[0]) >= 3 else say("hours.on_weekdays", language, days=listed)


def _joined(parts: Iterable[str], language: str) -> str:
    """Each part may hold a list of its own."""
    return reduce(lambda one, other: say("hours.and", language, one=one, other=other), parts)
