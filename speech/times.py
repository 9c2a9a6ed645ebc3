"""The times that a caller's words name, by the house's seatings."""

from collections.abc import Callable, Sequence
from datetime import time
from typing import NamedTuple

from house.values import Window
from speech.saying import say_time
from speech.time_grammar import DAY, NOON, TimeWords
from speech.words import Unclear

WHAT_TIME = "What time would you like?"
DAWN = 5 * 60  # earlier than this belongs to the night before
NEAR = 30  # a time this close to a seating is taken for that service
LONGEST_RANGE = 10 * 60

Seatings = Callable[[], Sequence[time]]
Span = tuple[int, int]


class Part(NamedTuple):
    """A part of the day, in hours that run past 24."""

    widest: tuple[float, float]  # a clock time outside this contradicts the part
    usual: tuple[float, float]  # what the part means on its own
    aim: float


PARTS = {
    "breakfast": Part((5, 12), (6, 10.5), 8.5),
    "morning": Part((5, 11.99), (6, 11.75), 10),
    "brunch": Part((8, 16), (9.5, 14.5), 11.5),
    "lunch": Part((10.5, 16.5), (11, 15), 12.5),
    "afternoon": Part((12, 20.5), (12, 16.75), 14),
    "dinner": Part((15, 25), (16.5, 24), 19),
    "evening": Part((13, 23.99), (17, 24), 19),
    "night": Part((16, 28), (17, 29), 19),
    "tonight": Part((15, 27), (17, 29), 19),
}
ANY_TIME = Part((5, 29), (5, 29), 19)


def window_of(said: TimeWords, seatings: Seatings, gone: int) -> Window | None:
    """The times meant, or None if the words give none. Minutes before `gone` have passed."""
    if said.clock is None:
        if said.bound or said.half:
            raise Unclear(WHAT_TIME)
        if said.lean is None and said.part in (None, "tonight"):
            return None
        return _vague(said, _minutes(seatings()), gone)
    start, end = _choose(_spans(said), seatings, gone)
    if not said.bound:
        return _window(start, end, (start + end) // 2)
    if said.until:
        raise Unclear(WHAT_TIME)
    served = _during(PARTS.get(said.part or "", ANY_TIME), _minutes(seatings()))
    if said.bound == "after":
        return _window(start, max([start + NEAR, *served]), start)
    return _window(min([start - NEAR, *served]), start, start - NEAR)


def in_service_day(moment: time) -> int:
    """Minutes since the service day's first midnight, so that 1 AM follows 11 PM."""
    return _after_dawn(moment.hour * 60 + moment.minute)


def _spans(said: TimeWords) -> list[Span]:
    """Each reading of the clock, or of the range, that the other words allow."""
    starts = [_after_dawn(minute) for minute in said.clock or ()]
    spans = [(start, start) for start in starts]
    if said.until is not None:
        ends = [_after_dawn(minute) for minute in said.until]
        pairs = [(start, end) for start in starts for end in ends]
        # "Eight or seven" runs backwards, and "6 to 7 PM" does not start at dawn.
        shortest = min((abs(end - start) for start, end in pairs), default=0)
        spans = [(min(p), max(p)) for p in pairs if abs(p[1] - p[0]) == shortest <= LONGEST_RANGE]
    if said.half:
        spans = [span for span in spans if (span[1] % DAY >= NOON) == (said.half == "pm")]
    if not said.part:
        return spans
    low, high = (hour * 60 for hour in PARTS[said.part].widest)
    if said.part == "tonight" and len(spans) == 1:  # said loosely, for today
        low, high = NOON, DAY + DAWN
    fitting = [(start, end) for start, end in spans if start <= high and end >= low]
    if said.part == "morning" and not fitting:  # "one in the morning"
        return [span for span in spans if span[0] >= DAY]
    return fitting


def _choose(spans: list[Span], seatings: Seatings, gone: int) -> Span:
    """Of a morning and an evening reading, the one that the house serves."""
    if len(spans) == 1:
        return spans[0]
    if len(spans) != 2:
        raise Unclear(WHAT_TIME)
    sooner, later = sorted(spans)
    served = _minutes(seatings())
    gaps = [
        min((max(start - seating, seating - end, 0) for seating in served), default=DAY)
        for start, end in (sooner, later)
    ]
    if max(gaps) <= NEAR // 2 or gaps[0] == gaps[1] <= NEAR:
        if sooner[1] < gone:
            return later
    elif min(gaps) <= NEAR or (6 * 60 <= sooner[0] < 11 * 60 and gaps[0] != gaps[1]):
        return sooner if gaps[0] < gaps[1] else later
    elif not 11 * 60 <= sooner[0] < NOON:  # neither is served: nobody means the small hours
        return sooner if sooner[0] >= NOON else later
    raise Unclear(f"Do you mean {_say(sooner)} or {_say(later)}?")


def _vague(said: TimeWords, served: list[int], gone: int) -> Window:
    part = PARTS.get(said.part or "", ANY_TIME)
    if part is ANY_TIME and (said.lean or "").endswith(("early", "mid", "late")):
        # With no meal named, "early" is an early dinner wherever there is dinner.
        part = PARTS["night"] if served and served[-1] >= 18 * 60 else part
    low, high = (round(hour * 60) for hour in part.usual)
    fitting = _during(part, served)
    fitting = [minute for minute in fitting if minute >= gone] or fitting
    first, last = (fitting[0], fitting[-1]) if fitting else (low, min(high, DAY - NEAR))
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
        case "first" | "soonest":
            aim = first
        case "last":
            aim = last
    # One seating is still a choice to offer, not a time that the caller named.
    return _window(first, max(last, first + 15), min(max(aim, first), last))


def _during(part: Part, served: list[int]) -> list[int]:
    return [minute for minute in served if part.usual[0] <= minute / 60 <= part.usual[1]]


def _after_dawn(minute: int) -> int:
    return minute + DAY * (minute < DAWN)


def _minutes(seatings: Sequence[time]) -> list[int]:
    return sorted(map(in_service_day, seatings))


def _time(minute: int) -> time:
    return time(*divmod(minute % DAY, 60))


def _window(earliest: int, latest: int, aim: int) -> Window:
    return Window(_time(earliest), _time(latest), _time(aim))


def _say(span: Span) -> str:
    start, end = (say_time(_time(minute)) for minute in span)
    return start if start == end else f"between {start} and {end}"
