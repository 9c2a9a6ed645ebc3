"""Every time that a party could book, for a page that has room to show them all."""

from datetime import date, time, timedelta
from itertools import islice
from typing import NamedTuple

from pennyhost.book import placing
from pennyhost.book.availability import NEARBY_DAYS, Night
from pennyhost.book.conversation import Conversation
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.book.why_not import why_not
from pennyhost.house.calendar import Seating
from pennyhost.house.values import Window
from pennyhost.ledger.bookings import Booking

MOST_OTHER_DAYS = 3


class FreeTimes(NamedTuple):
    free: list[Seating]
    taken: list[time]  # for which a wait could pay
    # The rest is for a day with none free.
    why: PolicyError | None = None  # unless it is simply full
    other_areas: tuple[str, ...] = ()
    other_days: tuple[date, ...] = ()


def on(guest: Conversation, day: date, size: int, area: str, own: Booking | None) -> FreeTimes:
    """`own` is the guest's hold, or the booking that they are changing."""
    night, owner = placing.night_for(guest, day), own.id if own else None
    whole_day = _whole_day(night)
    why = why_not(night, whole_day, size, area, own)
    if why and why.reason in (Reason.TOO_SOON, Reason.NO_SERVICE_THEN):
        why = PolicyError(Reason.NO_SEATING_LEFT, day=day)
    offered = [] if why else [s for s in night.open_seatings(own=own) if s.service.takes(size)]
    free = [seating for seating in offered if night.fit(seating, size, owner, area=area)]
    taken = [seating.time for seating in offered if seating not in free]
    if free:
        return FreeTimes(free, taken)
    areas = tuple(name for name, _ in night.other_areas(whole_day, size, owner, area))
    nights = (placing.night_for(guest, day + timedelta(n), brief=True) for n in NEARBY_DAYS)
    days = (other.day for other in nights if other.has_room(_whole_day(other), size, owner, area))
    return FreeTimes([], taken, why, areas, tuple(sorted(islice(days, MOST_OTHER_DAYS))))


def first_day(guest: Conversation) -> date:
    """Tonight, or if nothing can be booked then, the next day that has a seating."""
    tonight = guest.uow.tonight
    days = (tonight + timedelta(n) for n in range(min(guest.uow.house.booking.days_ahead, 31) + 1))
    return next((day for day in days if placing.night_for(guest, day).open_seatings()), tonight)


def _whole_day(night: Night) -> Window:
    times = [seating.time for seating in night.seatings] or [time(12)]
    return Window(times[0], times[-1], times[0])
