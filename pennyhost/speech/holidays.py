"""Days that callers name instead of dating. Each grammar has its own names for them."""

from calendar import MONDAY, SUNDAY, THURSDAY, monthrange
from collections.abc import Callable
from datetime import date, timedelta

from dateutil.easter import easter


def nth_weekday(year: int, month: int, weekday: int, nth: int) -> date:
    """The nth such weekday of a month, or the last for -1. ValueError when there is none."""
    first_weekday, length = monthrange(year, month)
    first = 1 + (weekday - first_weekday) % 7
    return date(year, month, first + 7 * (nth - 1 if nth > 0 else (length - first) // 7))


def _each(month: int, day: int) -> Callable[[int], date]:
    return lambda year: date(year, month, day)


def _nth(nth: int, weekday: int, month: int) -> Callable[[int], date]:
    return lambda year: nth_weekday(year, month, weekday, nth)


# These fall on other days in other countries.
AMERICAN: dict[str, Callable[[int], date]] = {
    "martin luther king": _nth(3, MONDAY, 1),
    "presidents day": _nth(3, MONDAY, 2),
    "mothers day": _nth(2, SUNDAY, 5),
    "memorial day": _nth(-1, MONDAY, 5),
    "fathers day": _nth(3, SUNDAY, 6),
    "independence day": _each(7, 4),
    "labor day": _nth(1, MONDAY, 9),
    "columbus day": _nth(2, MONDAY, 10),
    "thanksgiving": _nth(4, THURSDAY, 11),
}
HOLIDAYS: dict[str, Callable[[int], date]] = AMERICAN | {
    "new years day": _each(1, 1),
    "groundhog day": _each(2, 2),
    "valentines": _each(2, 14),
    "patricks": _each(3, 17),
    "mardi gras": lambda year: easter(year) - timedelta(47),
    "good friday": lambda year: easter(year) - timedelta(2),
    "easter": easter,
    "easter monday": lambda year: easter(year) + timedelta(1),
    "cinco de mayo": _each(5, 5),
    "juneteenth": _each(6, 19),
    "halloween": _each(10, 31),
    "veterans day": _each(11, 11),
    "black friday": lambda year: AMERICAN["thanksgiving"](year) + timedelta(1),
    "christmas eve": _each(12, 24),
    "christmas": _each(12, 25),
    "boxing day": _each(12, 26),
    "new years eve": _each(12, 31),
}
