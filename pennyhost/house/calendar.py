"""When the house seats guests.

An instant is whole seconds since the epoch. A day is a service day: half past midnight on Friday
night belongs to Friday.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from itertools import groupby

from pennyhost.house.rules import DAY_MINUTES, House, Service, in_force, minute_of

ONE_DAY = timedelta(days=1)
USUAL_DAYBREAK = 4 * 60
NOON = 12 * 60


@dataclass(frozen=True, slots=True)
class Seating:
    day: date
    time: time
    starts: int
    service: Service


@lru_cache(maxsize=32)
def daybreak(house: House) -> int | None:
    """The minute at which one service day gives way to the next.

    It is 4 AM, or the nearest morning minute that cuts no service in two. A house with no such
    minute is refused when it is read.
    """
    spans = [service.minutes for service in house.services]
    edges = {edge % DAY_MINUTES for run in spans for edge in (run[0], run[-1] + 1)}
    for minute in sorted({USUAL_DAYBREAK, *edges}, key=lambda m: (abs(m - USUAL_DAYBREAK), m)):
        cuts = any(0 < (minute - run[0]) % DAY_MINUTES <= run[-1] - run[0] for run in spans)
        if minute <= NOON and not cuts:
            return minute
    return None


def minutes_into_day(house: House, moment: time) -> int:
    """Puts wall times in the order of a service day, the small hours last."""
    return (minute_of(moment) - (daybreak(house) or 0)) % DAY_MINUTES


def is_small_hours(house: House, moment: time) -> bool:
    """Whether a wall time falls after midnight, at the end of its service day."""
    return minute_of(moment) < (daybreak(house) or 0)


def instant(house: House, day: date, time: time) -> int:
    """Any wall time on a service day. Of an hour that the clocks repeat, this is the first."""
    if is_small_hours(house, time):
        day += ONE_DAY
    return int(datetime.combine(day, time, house.zone).timestamp())


def locate(house: House, at: int) -> tuple[date, time]:
    """The service day and the wall time of an instant, to the minute."""
    local = datetime.fromtimestamp(at, house.zone)
    moment = time(local.hour, local.minute)
    night = is_small_hours(house, moment)
    return (local.date() - ONE_DAY if night else local.date()), moment


def services_on(house: House, day: date) -> list[Service]:
    """The day's services in order, or none when the house is closed."""
    services = [] if day in house.closed else in_force(house.services, day)
    return sorted(services, key=lambda service: minutes_into_day(house, service.first_seating))


def out_of_season(house: House, day: date) -> frozenset[str]:
    """The areas that are."""
    return frozenset(area.name for area in house.areas if not area.in_season(day))


@lru_cache(maxsize=1024)
def seatings(house: House, day: date) -> tuple[Seating, ...]:
    """The day's seatings in order, without any that the clocks skip."""
    found = []
    for service in services_on(house, day):
        for moment in service.times:
            starts = instant(house, day, moment)
            if locate(house, starts) == (day, moment):
                found.append(Seating(day, moment, starts, service))
    return tuple(found)


@lru_cache(maxsize=32)
def usual_times(house: House) -> tuple[time, ...]:
    """Every time at which any service seats, in the order of a service day."""
    times = {moment for service in house.services for moment in service.times}
    return tuple(sorted(times, key=lambda moment: minutes_into_day(house, moment)))


def service_day(house: House, now: datetime) -> date:
    """Today's date, or yesterday's while its late service is still seating or dining."""
    now = _local(house, now)
    today, at = now.date(), now.timestamp()
    if at >= _last_guest_leaves(house, today - ONE_DAY):
        return today
    # In a house that never shuts, today's first seating ends last night.
    begun = any(seating.starts <= at for seating in seatings(house, today)[:1])
    return today if begun else today - ONE_DAY


@lru_cache(maxsize=64)
def _last_guest_leaves(house: House, day: date) -> int:
    return max(
        (s.starts + 60 * max(s.service.dining_minutes.values()) for s in seatings(house, day)),
        default=0,
    )


@lru_cache(maxsize=8192)
def dining_seconds(house: House, day: date, time: time, party_size: int) -> int:
    return service_near(house, day, time).dining_seconds(party_size)


def service_near(house: House, day: date, time: time) -> Service:
    """The service that a booking at that time goes by, whether or not it is open then."""
    asked = minutes_into_day(house, time)

    def distance(service: Service) -> int:
        first = minutes_into_day(house, service.first_seating)
        return max(first - asked, asked - (first + service.minutes[-1] - service.minutes[0]), 0)

    weekly = [service for service in house.services if service.days]
    services = in_force(house.services, day) or weekly or list(house.services)
    return min(services, key=distance)


def stand_is_staffed(house: House, now: datetime) -> bool:
    """Whether a person answers a transfer. Hours past midnight belong to the day they began."""
    now = _local(house, now)
    today, minute = now.date(), minute_of(now.time())
    return any(
        since_midnight in hours.minutes
        for day, since_midnight in ((today, minute), (today - ONE_DAY, minute + DAY_MINUTES))
        if day not in house.closed
        for hours in in_force(house.host_stand, day)
    )


def runs(numbers: Iterable[int]) -> list[list[int]]:
    """Splits rising weekdays or ordinals wherever one is skipped."""
    found = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    return [[number for _, number in run] for _, run in found]


def _local(house: House, now: datetime) -> datetime:
    return now.astimezone(house.zone) if now.tzinfo else now.replace(tzinfo=house.zone)
