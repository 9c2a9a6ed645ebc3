"""The house's rules and Penny's wording, restated for the rehearsals and the hostile model.

Only the house file's values are used. Nothing here calls Penny's own calendar, floor or catalogue,
so a mistake in one of those cannot vouch for itself.
"""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from string import ascii_uppercase
from typing import TypeVar

from anyascii import anyascii

from pennyhost.house.languages import LANGUAGES, Text
from pennyhost.house.rules import House, Recurring, Seasonal, Service
from pennyhost.speech.grammars import words_of

R = TypeVar("R", bound=Recurring)
DAY = 24 * 60
WORDING = {language: words_of(language, "rehearsing") for language in LANGUAGES}
_TOLD_THE_MODEL = {
    "booked": "Booked:",
    "changed": "Changed to",
    "cancelled": "Cancelled:",
    "message": "The message is saved|The staff have it",
    "waitlist": "On the waitlist",
}
SUCCESS_WORDS = {
    deed: re.compile("|".join([told, *(wording.SUCCESS[deed] for wording in WORDING.values())]))
    for deed, told in _TOLD_THE_MODEL.items()
}
CORRECTIONS = tuple(wording.CORRECTION for wording in WORDING.values())


def service_at(house: House, day: date, at: time) -> Service | None:
    """The one that has a seating then."""
    for service in _on(house, house.services, day):
        since, last = _span(service.first_seating, at), service.last_seating
        if since % service.every_minutes == 0 and since <= _span(service.first_seating, last):
            return service
    return None


def has_opened(house: House, service: Service, day: date, today: date) -> bool:
    within = day <= today + timedelta(house.booking.days_ahead)
    return service.opens_on <= today if service.opens_on else within


def stand_is_staffed(house: House, now: datetime) -> bool:
    minute = _span(time(), now.time())
    return any(
        0 <= since_midnight - _span(time(), hours.opens) < (_span(hours.opens, hours.closes) or DAY)
        for day, since_midnight in ((now.date(), minute), (now.date() - timedelta(1), minute + DAY))
        for hours in _on(house, house.host_stand, day)
    )


def seats_at(house: House, tables: Iterable[str]) -> int:
    """None at all, unless the tables are one table or one of the house's joins."""
    seats = {frozenset([name]): size for name, size in house.tables.items()}
    seats |= {frozenset(join.tables): join.seats for join in house.joins}
    return seats.get(frozenset(tables), 0)


def area_of(house: House, table: str) -> str:
    return next((area.name for area in house.areas if table in area.tables), "inside")


def may_sit(house: House, day: date, table: str, wanted: str) -> bool:
    """In the area that the party chose, or else in any that is not by request, and in season."""
    areas = [area for area in house.areas if table in area.tables]
    chosen = wanted == area_of(house, table) if wanted else not any(a.by_request for a in areas)
    return chosen and all(_in_season(area, day) for area in areas)


def notices(
    house: House, day: date, at: time, party_size: int, tables: Iterable[str]
) -> list[Text]:
    areas = {area_of(house, table) for table in tables}
    service = service_at(house, day, at)
    return [
        notice.say
        for notice in house.notices
        if party_size >= (notice.party_from or 0)
        and (not notice.dates or day in notice.dates)
        and (not notice.areas or areas & notice.areas)
        and (not notice.services or (service and service.name in notice.services))
    ]


def keyed(code: str) -> str:
    return code.translate(str.maketrans(ascii_uppercase, "22233344455566677778889999"))


def table_words(party_size: int, day: date, at: time, language: str) -> list[str]:
    """Each way that it may be put, the usual one first."""
    wording = WORDING[language]
    values = {"size": party_size, "day": wording.day_words(day), "time": wording.time_words(at)}
    return [way.format_map(values) for way in wording.TABLE]


def languages_in(words: str, quoted: Iterable[str] = ()) -> set[str]:
    """Those whose own words these are, apart from what they quote, such as a name or a note."""
    words = anyascii(words).lower()
    for quote in sorted(filter(None, quoted), key=len, reverse=True):
        words = re.sub(rf"(?<!\w){re.escape(anyascii(quote).lower())}(?!\w)", "", words)
    own = {language: rf"\b({wording.OWN_WORDS})\b" for language, wording in WORDING.items()}
    return {language for language, pattern in own.items() if re.search(pattern, words)}


def _span(since: time, until: time) -> int:
    return ((until.hour - since.hour) * 60 + until.minute - since.minute) % DAY


def _in_season(section: Seasonal, day: date) -> bool:
    return (section.since or date.min) <= day <= (section.until or date.max)


def _on(house: House, sections: tuple[R, ...], day: date) -> list[R]:
    one_offs = [section for section in sections if day in section.dates]
    weekly = [s for s in sections if day.weekday() in s.days and _in_season(s, day)]
    return [] if day in house.closed else one_offs or weekly
