"""What to offer a guest: free times on the day that they asked for, or else the next best."""

from dataclasses import dataclass, field, replace
from datetime import date, time, timedelta
from itertools import groupby, islice

from pennyhost.book.availability import Night
from pennyhost.book.conversation import Conversation
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.book.tasks import Wish
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.book.why_not import why_not
from pennyhost.house.values import Window
from pennyhost.ledger import calls
from pennyhost.ledger.bookings import Booking

MOST_OPTIONS = 3
MOST_OTHER_DAYS = 2
MOST_DAYS_TRIED = 12


@dataclass(frozen=True, slots=True)
class Offer:
    """Free times on the asked day, nearest first. None of them is held."""

    day: date
    window: Window
    party_size: int
    area: str
    times: list[time]
    as_asked: bool  # the first time is within the window
    stretches: list[Window] = field(default_factory=list)  # all that is free, if any time will do
    # The rest is for a window with no table.
    other_days: list[date] = field(default_factory=list)
    other_areas: list[str] = field(default_factory=list)
    full: bool = False  # it has seatings and all are taken, so a wait could pay
    why: PolicyError | None = None  # or why it has none

    @property
    def exact(self) -> bool:
        return self.as_asked and self.window.exact


def offer(guest: Conversation, night: Night, wish: Wish, own: Booking | None) -> Offer:
    window, size, area, owner = wish.window, wish.party_size, wish.area, own.id if own else None
    assert window and size
    asked = (night.day, window, size, area)
    if own and asked == (own.day, Window.at(own.time), own.party_size, own.area):
        # Only the name is changing, which needs no table and no notice.
        return Offer(*asked, [own.time], as_asked=True)
    ranked = night.nearest(window, own=own)
    free = list(
        islice((p for p in ranked if night.fit(p[1], size, owner, area=area)), MOST_OPTIONS)
    )
    times = [seating.time for _, seating in free]
    if free and not free[0][0]:
        runs = stretches(night, wish, own, known=times) if wish.any_time else []
        return Offer(*asked, times, as_asked=True, stretches=runs)
    if ranked and not ranked[0][0] and guest.source == "phone":
        calls.add_turnaway(guest.uow.tx, guest.id, night.day, ranked[0][1].time, size)
    why = why_not(night, window, size, area, own)
    at_the_door = why and why.reason is Reason.TOO_SOON
    days = () if at_the_door else night.nearby_days(window, size, owner, area)
    return Offer(
        *asked,
        times,
        as_asked=False,
        other_days=sorted(islice(days, MOST_OTHER_DAYS)),
        other_areas=[name for name, _ in night.other_areas(window, size, owner, area)],
        full=not why and bool(night.within(window)),
        why=why,
    )


def stretches(night: Night, wish: Wish, own: Booking | None, known: list[time]) -> list[Window]:
    """Each run of free seatings in a service. Only a glance is taken, beyond the `known` times."""
    size, area = wish.party_size or 1, wish.area
    assert wish.window
    glance, owner = Night(night.uow, night.day, brief=True), own.id if own else None
    runs = groupby(
        sorted(glance.within(wish.window), key=lambda seating: seating.starts),
        lambda s: (s.time in known or glance.fit(s, size, owner, area=area)) and s.service,
    )
    spans = [[seating.time for seating in run] for free, run in runs if free]
    return [Window(span[0], span[-1], span[0]) for span in spans]


def first_with_room(uow: UnitOfWork, wish: Wish, owner: int | None) -> Wish:
    """Settle "the next Saturday you have". If none has room, the first is the one to speak of."""
    if not (wish.day and wish.window and wish.party_size):
        return wish
    for n in range(MOST_DAYS_TRIED):
        night = Night(uow, wish.day + timedelta(n * wish.step), brief=True)
        if night.has_room(wish.window, wish.party_size, owner, wish.area):
            return replace(wish, day=night.day, step=0)
    return replace(wish, step=0)
