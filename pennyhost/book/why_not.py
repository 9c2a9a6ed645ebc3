"""Why a time can't be booked, when the reason is not that its tables are taken."""

from pennyhost.book.availability import Night, last_day
from pennyhost.book.placing import area_refusal, season_refusal, size_refusal
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.house.calendar import Seating, minutes_into_day
from pennyhost.house.rules import House, Service
from pennyhost.house.values import Window
from pennyhost.ledger import closures
from pennyhost.ledger.bookings import Booking


def why_not(
    night: Night, window: Window, party_size: int, area: str = "", own: Booking | None = None
) -> PolicyError | None:
    """Why nothing in the window could be booked, even with every table free. None if it could."""
    house, day = night.house, night.day
    if day in house.closed or closures.WHOLE_DAY in night.closures:
        return PolicyError(Reason.CLOSED, day=day)
    ranked = night.ranked(window, list(night.seatings))
    asked = [seating for distance, seating in ranked if not distance]
    # A time between two seatings goes by the nearer.
    asked = asked or [s for _, s in ranked if _runs_in(house, s.service, window)][:1]
    if not asked:
        return _no_service(night, window)
    if refusal := area_refusal(night, party_size, area):
        return refusal
    offered = night.open_seatings(own=own)
    refusals = [
        size_refusal(seating.service, party_size) if seating in offered else _shut(night, seating)
        for seating in asked
    ]
    return refusals[0] if all(refusals) else None


def _no_service(night: Night, window: Window) -> PolicyError:
    house, day = night.house, night.day
    resting = [
        service
        for service in house.services
        if day.weekday() in service.days and not service.in_season(day)
        if not night.seatings or _runs_in(house, service, window)
    ]
    if resting and not any(seating.service.dates for seating in night.seatings):
        # A season that is still to come is of more use to the guest than one that is over.
        service = min(resting, key=lambda s: (not (s.since and day < s.since), s.since or day))
        return season_refusal(service, day)
    return PolicyError(Reason.NO_SERVICE_THEN if night.seatings else Reason.CLOSED, day=day)


def _runs_in(house: House, service: Service, window: Window) -> bool:
    times = service.times[0], service.times[-1], window.earliest, window.latest
    first, last, earliest, latest = (minutes_into_day(house, moment) for moment in times)
    return first <= latest and earliest <= last


def _shut(night: Night, seating: Seating) -> PolicyError:
    """Why a seating is not among the open ones."""
    uow, service = night.uow, seating.service
    if service.name in night.closures:
        return PolicyError(Reason.SERVICE_STOPPED, name=service.name, day=night.day)
    if service.opens_on and uow.now.date() < service.opens_on:
        return PolicyError(Reason.NOT_OPEN_YET, name=service.name, opens_on=service.opens_on)
    if not night.has_opened(service):
        return PolicyError(Reason.TOO_FAR_AHEAD, last_day=last_day(uow))
    return PolicyError(Reason.TOO_SOON)
