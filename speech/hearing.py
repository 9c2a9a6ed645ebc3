"""A caller's words to a day, a time or a party size, or else a question to ask."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from house.values import Window
from speech.words import LONGEST_PHRASE, Unclear, plain

__all__ = ["LONGEST_PHRASE", "Unclear", "When", "hear_date", "hear_party", "hear_time", "hear_when"]


@dataclass(frozen=True, slots=True)
class When:
    day: date | None = None
    window: Window | None = None
    day_doubt: str | None = None
    time_doubt: str | None = None


def hear_date(text: str, now: datetime) -> date:
    words = plain(text, "Which day would you like?").strip()
    if words in ("today", "tonight", "tomorrow"):
        return now.date() + timedelta(words == "tomorrow")
    with suppress(ValueError):
        return date.fromisoformat(words)
    raise Unclear("Which day would you like?")


def hear_time(text: str, now: datetime) -> time:
    words = plain(text, "What time would you like?").strip()
    for form in ("%H:%M", "%I:%M %p", "%I %p"):
        with suppress(ValueError):
            return datetime.strptime(words, form).time()
    raise Unclear("What time would you like?")


def hear_party(text: str) -> int:
    words = plain(text, "How many people in all?").strip()
    if words.isdigit() and int(words):
        return int(words)
    raise Unclear("How many people in all?")


def hear_when(
    date_words: str | None,
    time_words: str | None,
    now: datetime,
    *,
    seatings: Callable[[date | None], Sequence[time]],
    day: date | None = None,
    tonight: date | None = None,
    day_first: bool = False,
) -> When:
    heard = window = day_doubt = time_doubt = None
    try:
        heard = hear_date(date_words, now) if date_words else None
    except Unclear as doubt:
        day_doubt = doubt.question
    try:
        window = Window.at(hear_time(time_words, now)) if time_words else None
    except Unclear as doubt:
        time_doubt = doubt.question
    return When(heard, window, day_doubt, time_doubt)
