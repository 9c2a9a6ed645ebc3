"""The times that a caller's words name, by the house's seatings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import time
from typing import NamedTuple

from pennyhost.house.rules import minute_of, time_at
from pennyhost.house.values import Window
from pennyhost.speech.meanings import DAY, NOON, TimeWords
from pennyhost.speech.words import Unclear

WHAT_TIME = "unclear.time"
NEAR = 30  # a time this close to a seating is taken for that service
LONGEST_RANGE = 10 * 60

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class ServiceDay:
    """The day asked about. Its minutes run on past midnight, so that 1 AM follows 11 PM."""

    seatings: Callable[[], Sequence[time]]
    daybreak: int  # an earlier minute is at the end of the night
    gone: int = 0  # the minutes before this have passed
    chosen: Window | None = None  # the times already under discussion
    language: str = "en"

    def place(self, minute: int) -> int:
        return minute + DAY * (minute < self.daybreak)

    def served(self) -> list[int]:
        return sorted(self.place(minute_of(seating)) for seating in self.seatings())

    def holds(self, window: Window, moment: time) -> bool:
        first, at, last = (
            self.place(minute_of(t)) for t in (window.earliest, moment, window.latest)
        )
        return first <= at <= last


class Part(NamedTuple):
    """A part of the day, in hours that run past 24."""

    widest: tuple[float, float]  # a clock time outside this contradicts the part
    usual: tuple[float, float]  # what the part means on its own
    aim: float


PARTS = {
    "breakfast": Part((0, 12), (6, 10.5), 8.5),
    "morning": Part((0, 11.99), (6, 11.75), 10),
    "before lunch": Part((4, 12.99), (6, 11.75), 10),
    "brunch": Part((8, 16), (9.5, 14.5), 11.5),
    "lunch": Part((10.5, 16.5), (11, 15), 12.5),
    "afternoon": Part((12, 20.5), (12, 16.75), 14),
    "until dark": Part((12, 22), (12, 19.5), 17),
    "dinner": Part((15, 25), (16.5, 24), 19),
    "evening": Part((13, 23.99), (17, 24), 19),
    "night": Part((16, 28), (17, 36), 19),
    "tonight": Part((15, 27), (17, 36), 19),
}
ANY_TIME = Part((0, 36), (0, 36), 19)


def window_of(said: TimeWords, day: ServiceDay) -> Window | None:
    """The times meant, or None if the words give none."""
    if said.offset is not None:
        return _moved(said, day)
    if said.clock is None:
        if said.bound or said.half:
            raise Unclear(WHAT_TIME, day.language)
        if said.lean is None and said.part in (None, "tonight"):
            return None
        return _beyond(said, day) if said.lean in ("later", "earlier") else _vague(said, day)
    start, end = _choose(_spans(said, day), day)
    if not said.bound:
        return _window(start, end, (start + end) // 2)
    if said.until:
        raise Unclear(WHAT_TIME, day.language)
    served = _during(PARTS.get(said.part or "", ANY_TIME), day.served())
    if said.bound == "after":
        return _window(start, max([start + NEAR, *served]), start)
    return _window(min([start - NEAR, *served]), start, start - NEAR)


def _spans(said: TimeWords, day: ServiceDay) -> list[Span]:
    """Each reading of the clock, or of the range, that the other words allow."""
    starts = [day.place(minute) for minute in said.clock or ()]
    spans = [(start, start) for start in starts]
    if said.until is not None:
        # A range runs forwards. "Eight or seven" may run backwards, but not over midnight.
        spans = [
            (min(start, end), max(start, end))
            for start in starts
            for end in map(day.place, said.until)
            if start <= end or (said.either and start // DAY == end // DAY)
        ]
        # "6 to 7 PM" does not start at dawn.
        shortest = min((end - start for start, end in spans), default=0)
        spans = [(start, end) for start, end in spans if end - start == shortest <= LONGEST_RANGE]
    if said.half:
        spans = [span for span in spans if (span[1] % DAY >= NOON) == (said.half == "pm")]
    if not said.part:
        return spans
    low, high = (hour * 60 for hour in PARTS[said.part].widest)
    if said.part == "tonight" and len(spans) == 1:  # said loosely, for today
        low, high = NOON, DAY + day.daybreak
    fitting = [(start, end) for start, end in spans if start <= high and end >= low]
    if said.part == "morning" and not fitting:  # "one in the morning"
        return [span for span in spans if span[0] >= DAY]
    return fitting


def _choose(spans: list[Span], day: ServiceDay) -> Span:
    """Of a morning and an evening reading, the one that the house serves."""
    if len(spans) == 1:
        return spans[0]
    if len(spans) != 2:
        raise Unclear(WHAT_TIME, day.language)
    sooner, later = sorted(spans)
    served = day.served()
    gaps = [
        min((max(start - seating, seating - end, 0) for seating in served), default=DAY)
        for start, end in (sooner, later)
    ]
    if max(gaps) <= NEAR // 2 or gaps[0] == gaps[1] <= NEAR:
        if sooner[1] < day.gone:
            return later
    elif min(gaps) <= NEAR:
        return sooner if gaps[0] < gaps[1] else later
    # Neither is served. Nobody means the small hours, and a morning is never taken for granted.
    elif sooner[0] >= NOON:
        return sooner
    elif sooner[0] < 6 * 60 or (sooner[0] < 11 * 60 and gaps[0] >= gaps[1]):
        return later
    first, second = (_window(start, end, start) for start, end in (sooner, later))
    if first.exact:
        raise Unclear("unclear.two_times", day.language, first=first.aim, second=second.aim)
    raise Unclear("unclear.two_ranges", day.language, first=first, second=second)


def _in_hand(day: ServiceDay) -> list[int]:
    if day.chosen is None:
        raise Unclear(WHAT_TIME, day.language)
    return [
        day.place(minute_of(t)) for t in (day.chosen.earliest, day.chosen.latest, day.chosen.aim)
    ]


def _moved(said: TimeWords, day: ServiceDay) -> Window:
    """The times in hand, moved: "an hour later". A clock time beside that must be the same."""
    first, last, aim = (minute + (said.offset or 0) for minute in _in_hand(day))
    restated = said.clock is None or (aim, aim) in _spans(said, day)
    if said.bound or not restated or not day.daybreak <= first <= last < day.daybreak + DAY:
        raise Unclear(WHAT_TIME, day.language)
    return _window(first, last, aim)


def _beyond(said: TimeWords, day: ServiceDay) -> Window:
    """The seatings later or earlier than the times in hand, aiming for the nearest."""
    first, last, aim = _in_hand(day)
    sign, edge = (1, last) if said.lean == "later" else (-1, first)
    served = _during(PARTS.get(said.part or "", ANY_TIME), day.served())[::sign]
    # Nothing lies beyond "any time", so there it is later or earlier than the best point.
    found = [m for m in served if sign * (m - edge) > 0] or [
        m for m in served if sign * (m - aim) > 0
    ]
    nearest = found[0] if found else edge + sign * 15
    earliest, latest = sorted((nearest, found[-1] if found[1:] else nearest + sign * 15))
    return _window(earliest, latest, nearest)


def _vague(said: TimeWords, day: ServiceDay) -> Window:
    part, served = PARTS.get(said.part or "", ANY_TIME), day.served()
    if part is ANY_TIME and (said.lean or "").endswith(("early", "mid", "late")):
        # With no meal named, "early" is an early dinner wherever there is dinner.
        part = PARTS["night"] if served and served[-1] >= 18 * 60 else part
    low, high = (round(hour * 60) for hour in part.usual)
    fitting = _during(part, served)
    fitting = [minute for minute in fitting if minute >= day.gone] or fitting
    first, last = (
        (fitting[0], fitting[-1]) if fitting else (max(low, day.daybreak), min(high, DAY - NEAR))
    )
    third = (last - first) // 3 // 15 * 15
    aim = round(part.aim * 60)
    match said.lean:
        case "not early":
            first += third
        case "not late":
            last -= third
        case "early":
            last, aim = first + third, first
        case "late":
            first, aim = last - third, last - third // 30 * 15
        case "mid":
            first, last, aim = first + third, last - third, (first + last) // 2
        case "first" | "soonest" | "opening":
            aim = first
        case "last":
            aim = last
    # One seating is still a choice to offer, not a time that the caller named.
    return _window(first, max(last, first + 15), min(max(aim, first), last))


def _during(part: Part, served: list[int]) -> list[int]:
    return [minute for minute in served if part.usual[0] <= minute / 60 <= part.usual[1]]


def _window(earliest: int, latest: int, aim: int) -> Window:
    return Window(time_at(earliest), time_at(latest), time_at(aim))
