"""A caller's words to a day, a time or a party size, or else a question to ask."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from pennyhost.house.calendar import USUAL_DAYBREAK
from pennyhost.house.rules import minute_of, time_at
from pennyhost.house.values import Window
from pennyhost.speech.answers import ReadBack, hear_answer
from pennyhost.speech.catalogue import say
from pennyhost.speech.days import WHICH_DAY, Today, one_day, possible_days
from pennyhost.speech.fillers import is_filler
from pennyhost.speech.grammars import words_of
from pennyhost.speech.meanings import DAY, DayWords, Fields, TimeWords
from pennyhost.speech.parties import hear_party
from pennyhost.speech.phrases import Phrase, agree, read_phrase
from pennyhost.speech.times import WHAT_TIME, ServiceDay, window_of
from pennyhost.speech.words import LONGEST_PHRASE, Unclear

__all__ = [
    "LONGEST_PHRASE",
    "ReadBack",
    "Unclear",
    "When",
    "hear_answer",
    "hear_date",
    "hear_party",
    "hear_time",
    "hear_when",
    "is_filler",
]

TODAY = {"named": "today"}
DINNER = tuple(map(time_at, range(17 * 60, 22 * 60 + 1, 30)))


@dataclass(frozen=True, slots=True)
class When:
    """What was clear, and a question for what was not. A part not mentioned has neither."""

    day: date | None = None
    window: Window | None = None
    day_doubt: str | None = None
    time_doubt: str | None = None
    step: int = 0  # if `day` is only the first to try ("any Saturday"), the days on to the next
    any_time: bool = False  # the caller wants to hear what is free in `window`
    either: Sequence[date] = ()  # the two days that `day_doubt` asks about, if it names any


def hear_date(text: str, now: datetime, *, day_first: bool = False, language: str = "en") -> date:
    """The calendar day that the words name. Raises Unclear."""
    today = Today(now.date(), now.date(), day_first, language=language)
    phrase = read_phrase(text, language, for_day=True)
    day = _day([phrase], today, lambda delay: _after(now, delay).date())
    if day is None or "open" in phrase.day:
        raise Unclear(WHICH_DAY, language)
    return day


def hear_time(
    text: str, now: datetime, *, seatings: Sequence[time] = DINNER, language: str = "en"
) -> time:
    """The one time that the words name. Raises Unclear, for a range or a vague time too."""
    window = _window(
        [read_phrase(text, language, for_day=False)],
        now,
        ServiceDay(lambda: seatings, USUAL_DAYBREAK, language=language),
    )
    if window is None:
        raise Unclear(WHAT_TIME, language)
    if not window.exact:
        raise Unclear("unclear.vague_time", language, time=window.aim)
    return window.aim


def hear_when(
    date_words: str | None,
    time_words: str | None,
    now: datetime,
    *,
    seatings: Callable[[date | None], Sequence[time]],
    day: date | None = None,
    window: Window | None = None,
    tonight: date | None = None,
    daybreak: int = USUAL_DAYBREAK,
    day_first: bool = False,
    language: str = "en",
) -> When:
    """The service day and the times that suit, from words given for either. Never raises.

    `seatings` gives a day's seating times, or any day's for None. `day` and `window` are the ones
    in hand, which "the next day" and "later" count from. `tonight` is the service day now running,
    and `daybreak` is the house's, from `house.calendar`.
    """
    today = Today(now.date(), tonight or now.date(), day_first, day, language)
    for_day = _read(date_words, language, for_day=True)
    for_time = _read(time_words, language, for_day=False)
    phrases = for_day + for_time

    def service_day(delay: int) -> date:
        return (_after(now, delay) - timedelta(minutes=daybreak)).date()

    if any(service_day(p.time["delay"]) < today.tonight for p in phrases if "delay" in p.time):
        return When(time_doubt=say(WHAT_TIME, language))  # the small hours of a night that is over

    leans = {phrase.time.get("lean") for phrase in phrases}
    heard = times = day_doubt = time_doubt = None
    step = 0
    either: Sequence[date] = ()
    try:
        heard = _day(phrases, today, service_day)
        if any("open" in phrase.day for phrase in phrases):
            step = 7 if any("weekday" in phrase.day for phrase in phrases) else 1
        elif heard is None and "opening" in leans:
            heard, step = day or today.tonight, 1
        elif heard is None and day is None and "soonest" in leans:
            heard = today.tonight
        if heard is None and for_day and not for_day[0].time:
            raise Unclear(WHICH_DAY, language)
    except Unclear as doubt:
        day_doubt, either = doubt.question, doubt.days
    asked = None if day_doubt else heard or day
    gone = minute_of(now.time()) + DAY * (today.day - asked).days if asked else 0
    if step:  # the window must serve for whichever day has room
        asked, gone = asked if step == 7 else None, 0
    service = ServiceDay(
        lambda: seatings(asked) or seatings(None), daybreak, gone, window, language
    )
    try:
        times = _window(phrases, now, service)
        if times is None and for_time and not for_time[0].day:
            raise Unclear(WHAT_TIME, language)
    except Unclear as doubt:
        time_doubt = doubt.question
    # At a quarter past midnight, "today at half past" is the service that is still running.
    small_hours = times is not None and minute_of(times.earliest) < daybreak
    if small_hours and any(p.day == TODAY for p in phrases) and heard:
        heard = today.tonight
    vague = all(phrase.time.keys() <= {"lean", "part"} for phrase in phrases)
    left_open = times is not None and vague and leans - {None} == {"any"}
    return When(heard, times, day_doubt, time_doubt, step, left_open, either)


def any_time(language: str) -> str:
    """Words for the time that leave it open."""
    return str(words_of(language, "phrase_grammar").ANY_TIME)


def is_next_weekday(text: str, day: date, language: str = "en") -> bool:
    """Whether the words are just "next Friday", or whichever weekday `day` is."""
    said = Phrase({"weekday": day.weekday(), "which": "next"})
    return read_phrase(text, language, for_day=True) == said


def _read(words: str | None, language: str, *, for_day: bool) -> list[Phrase]:
    blank = not words or (len(words) <= LONGEST_PHRASE and words.isspace())
    return [] if blank else [read_phrase(words or "", language, for_day=for_day)]


def _day(phrases: list[Phrase], today: Today, day_after: Callable[[int], date]) -> date | None:
    """The day on which all the phrases agree."""
    readings: list[list[date]] = []
    delays = [p.time["delay"] for p in phrases if "delay" in p.time and not p.time_muddled]
    for phrase in phrases:
        if phrase.day_muddled:
            raise Unclear(WHICH_DAY, today.language)
        if delays and phrase.day == TODAY and today.tonight < today.day:
            continue  # after midnight, the delay tells which day "today" is
        if phrase.day:
            days = possible_days(DayWords(**phrase.day), today)
            if phrase.other_day:
                others = possible_days(DayWords(**phrase.other_day), today)
                days = days + others if days and others else []
            # "March 19" for the day and "Friday at 8" for the time are the same Friday.
            repeats = readings and phrase.day.keys() == {"weekday"} and not phrase.other_day
            same = (
                [d for d in readings[0] if d.weekday() == phrase.day["weekday"]] if repeats else []
            )
            readings.append(same or days)
    readings += [[day_after(delay)] for delay in delays]
    if not readings:
        return None
    if not all(readings):
        raise Unclear(WHICH_DAY, today.language)
    agreed = [day for day in readings[0] if all(day in days for days in readings)]
    return one_day(agreed or [day for days in readings for day in days], today)


def _window(phrases: list[Phrase], now: datetime, day: ServiceDay) -> Window | None:
    """The times on which the phrases agree. A clock time beats a vague one, and is read by it."""
    if any(phrase.time_muddled for phrase in phrases):
        raise Unclear(WHAT_TIME, day.language)
    vague: Fields = {}
    for phrase in phrases:
        for name in phrase.time.keys() & {"part", "lean"}:
            if not agree(vague, name, phrase.time[name]):
                raise Unclear(WHAT_TIME, day.language)
    definite = [phrase.time for phrase in phrases if phrase.time.keys() - vague.keys()]
    if len(definite) == 2 and definite[0].keys() == definite[1].keys() >= {"clock"}:
        # "At 11" and "11 AM" are one time, and the second settles the first.
        shared = tuple(set(definite[0]["clock"]) & set(definite[1]["clock"]))
        definite = [said | {"clock": shared or said["clock"]} for said in definite]
    windows = [_one_window(TimeWords(**vague | said), now, day) for said in definite]
    if not windows:
        return window_of(TimeWords(**vague), day)
    first, last = windows[0], windows[-1]
    if first == last or (last.exact and day.holds(first, last.aim)):
        return last
    if first.exact and last.exact:
        raise Unclear("unclear.two_times", day.language, first=first.aim, second=last.aim)
    raise Unclear(WHAT_TIME, day.language)


def _one_window(said: TimeWords, now: datetime, day: ServiceDay) -> Window:
    if said.delay is None:
        window = window_of(said, day)
    elif said.clock is None and said.offset is None and not said.bound:
        moment = _after(now, said.delay)
        window = Window.at(time(moment.hour, moment.minute))
    else:
        window = None
    if window is None:
        raise Unclear(WHAT_TIME, day.language)
    return window


def _after(now: datetime, minutes: int) -> datetime:
    """Real minutes from now, even on the night when the clocks change."""
    if now.tzinfo is None:
        return now + timedelta(minutes=minutes)
    return (now.astimezone(UTC) + timedelta(minutes=minutes)).astimezone(now.tzinfo)
