"""The day that a caller's words name, by the calendar."""

from calendar import SATURDAY, SUNDAY, monthrange
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta

from babel.dates import get_day_names

from pennyhost.house.figures import date_figures
from pennyhost.speech.grammars import words_of
from pennyhost.speech.holidays import AMERICAN, HOLIDAYS, nth_weekday
from pennyhost.speech.meanings import DayWords
from pennyhost.speech.words import Unclear

WHICH_DAY = "unclear.day"
WEEK = timedelta(7)


@dataclass(slots=True)
class Today:
    """Where the caller stands in the calendar."""

    day: date
    tonight: date  # yesterday, while last night's service still runs
    day_first: bool
    chosen: date | None = None  # the day already under discussion
    language: str = "en"


def one_day(days: list[date], today: Today) -> date:
    """The day, if there is just one; else the question that settles it."""
    days = sorted(set(days))
    if len(days) == 1:
        return days[0]
    if len(days) != 2:
        raise Unclear(WHICH_DAY, today.language)
    first, second = days
    if second - first != WEEK or not today.tonight <= first < today.day + WEEK:
        raise Unclear("unclear.two_days", today.language, days, first=first, second=second)
    sooner = "this_week" if first > today.day else "today" if first == today.day else "tonight"
    monthday = words_of(today.language, "day_grammar").say_monthday
    raise Unclear(
        f"unclear.week.{sooner}",
        today.language,
        days,
        weekday=get_day_names(locale=today.language)[first.weekday()],
        first=monthday(first.day),
        second=monthday(second.day),
    )


def possible_days(said: DayWords, today: Today) -> list[date]:
    """Every day that the words might mean."""
    if said.otherwise:
        first = replace(said, otherwise=())
        both = [
            possible_days(each, today) for each in (first, replace(first, **dict(said.otherwise)))
        ]
        # A weekday may tell the two readings apart.
        told = [days for days in both if [day.weekday() for day in days] == [said.weekday]]
        return [day for days in told or both for day in days] if all(both) else []
    try:
        return _possible_days(said, today)
    except (ValueError, OverflowError):  # no such day, like the 30th of February
        return []


def _possible_days(said: DayWords, today: Today) -> list[date]:
    if said.adrift and today.chosen:
        return []
    if said.open:
        return _first_to_try(said, today)
    dated = _dated(said, today)
    days = dated or _by_weekday(said, today)
    days = [day for day in days if _within(day, said, today)]
    if said.shift:
        days = [_add(day, *said.shift) for day in days]
    if said.beside:
        weekday, sign = said.beside
        days = [d + sign * timedelta((sign * (weekday - d.weekday())) % 7 or 7) for d in days]
    if not dated or said.weekday is None:
        return days
    agreed = [day for day in days if day.weekday() == said.weekday]
    if agreed and len(days) > 1 and not (said.named == "tomorrow" and said.monthday is None):
        return days
    if agreed or len(days) != 1:
        return agreed
    # The weekday contradicts the date: offer the date, and the nearest such weekday.
    nearest = _coming(said.weekday, max(days[0] - timedelta(3), today.day))
    return [days[0], nearest]


def _first_to_try(said: DayWords, today: Today) -> list[date]:
    """Where a search for "any Saturday" or "the next day you have" begins."""
    if said != DayWords(open=said.open, weekday=said.weekday):
        return []  # "any Saturday in June" has an end, which the search would run past
    start, chosen = today.tonight, today.chosen
    if said.open == "next" and chosen and said.weekday in (None, chosen.weekday()):
        start = chosen + timedelta(1)
    return [start if said.weekday is None else _coming(said.weekday, start)]


def _dated(said: DayWords, today: Today) -> list[date]:
    """The days given outright. Two ways of giving one day should agree."""
    days = []
    if said.moved:
        if today.chosen is None:
            raise ValueError("no day in hand")
        days.append(_add(today.chosen, *said.moved))
    if said.figures:
        days.append(_from_figures(said, today))
    if said.holiday:
        if today.day_first and said.holiday in AMERICAN:
            raise ValueError("an American holiday, away from America")
        days.append(_yearly(HOLIDAYS[said.holiday], said, today))
    if said.monthday is not None or said.nth is not None:
        days.append(_in_month(said, today))
    if said.ahead and (said.weekday is None or days or not _whole_weeks(said.ahead)):
        days.append(_add(today.day, *said.ahead))
    if said.named:
        named = _named(said.named, today)
        days += [day for day in named if day in days] or named
    return days


def _named(name: str, today: Today) -> list[date]:
    if name == "tomorrow":  # after midnight, the day after which?
        return sorted({today.tonight + timedelta(1), today.day + timedelta(1)})
    return [today.tonight if name == "tonight" else today.day]


def _from_figures(said: DayWords, today: Today) -> date:
    if not (figures := date_figures(said.figures or "")):
        raise ValueError("not a date")
    month, day, year, either_way = figures
    if either_way and (month > 12 or ((today.day_first or said.day_first) and day <= 12)):
        month, day = day, month
    if year is None:
        return _yearly(lambda year: date(year, month, day), said, today)
    return date(year, month, day)


def _yearly(in_year: Callable[[int], date], said: DayWords, today: Today) -> date:
    """In the year that was said, or else the next time it comes round."""
    year = today.tonight.year
    if said.year or said.years_on is not None:
        return in_year(said.year or today.day.year + (said.years_on or 0))
    with suppress(ValueError):  # next year may have a 29th of February
        if (day := in_year(year)) >= today.tonight:
            return day
    day = in_year(year + 1)
    if day > _add(today.day, 12, 7):
        raise ValueError("not in the coming year")
    return day


def _in_month(said: DayWords, today: Today) -> date:
    def of(year: int, month: int) -> date:
        if said.nth is not None:
            return nth_weekday(year, month, said.weekday or 0, said.nth)
        last = monthrange(year, month)[1]
        return date(year, month, last if said.monthday == -1 else said.monthday or 0)

    if month := said.month:
        return _yearly(lambda year: of(year, month), said, today)
    if said.months_on is not None:
        start = _add(today.day, said.months_on, 0)
        return of(start.year, start.month)
    for months in range(3):  # a short month has no 31st
        start = _add(today.tonight, months, 0)
        with suppress(ValueError):
            if (day := of(start.year, start.month)) >= today.tonight:
                return day
    raise ValueError("no month has such a day")


def _by_weekday(said: DayWords, today: Today) -> list[date]:
    if said.month or said.year or said.months_on is not None or said.years_on is not None:
        return []
    now = today.day
    if said.weekday is None:
        if not (said.weekend and said.which == "this"):
            return []
        return [_coming(SATURDAY, now), _coming(SUNDAY, now)] if now.weekday() < SUNDAY else []
    coming = _coming(said.weekday, now)
    later = _coming(said.weekday, now + timedelta(1))
    this_week = now + timedelta(said.weekday - now.weekday())
    if said.count is not None:
        return [later + WEEK * (said.count - 1)] if said.count else []
    if said.ahead:
        return [day + timedelta(said.ahead[1]) for day in (this_week, coming)]
    if said.weeks_on is not None:
        day = this_week + WEEK * said.weeks_on
        # On a Sunday, some count the new week as begun.
        days = [day, day + WEEK] if now.weekday() == SUNDAY != said.weekday else [day]
        return [day for day in days if day >= now]
    if said.which == "after next":
        return [later + WEEK, later + WEEK * 2] if _next_is_two_way(later, now) else [later + WEEK]
    if said.which == "following" and today.chosen:
        return [_coming(said.weekday, today.chosen + timedelta(1))]
    if said.which in ("next", "following"):
        return [later, later + WEEK] if _next_is_two_way(later, now) else [later]
    if said.which == "coming":
        return [later]
    if not said.which and today.chosen and today.chosen >= now + WEEK:
        # With a day weeks away in hand, "Friday" may well be the one beside it.
        return [later, _coming(said.weekday, today.chosen - timedelta(3))]
    return [_coming(said.weekday, today.tonight), later]


def _next_is_two_way(day: date, now: date) -> bool:
    """Whether "next Friday" might skip this Friday, because it is so near."""
    off = (day - now).days
    return off < 7 and (off <= 2 or day.weekday() > now.weekday() or now.weekday() == SUNDAY)


def _within(day: date, said: DayWords, today: Today) -> bool:
    """Whether the day lies in any week, month or year that was also said."""
    now = today.day
    weeks_on = ((day - now).days + now.weekday()) // 7
    return (
        said.month in (None, day.month)
        and said.year in (None, day.year)
        and said.years_on in (None, day.year - now.year)
        and said.months_on in (None, (day.year - now.year) * 12 + day.month - now.month)
        and said.weeks_on in (None, weeks_on, weeks_on - (now.weekday() == SUNDAY))
        and (not said.weekend or day.weekday() >= SATURDAY - 1)
    )


def _whole_weeks(span: tuple[int, int]) -> bool:
    return not span[0] and not span[1] % 7


def _coming(weekday: int, start: date) -> date:
    return start + timedelta((weekday - start.weekday()) % 7)


def _add(day: date, months: int, days: int) -> date:
    if months:
        year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
        day = date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))
    return day + timedelta(days)
