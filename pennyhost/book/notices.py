"""What a guest must be told before agreeing to a table."""

from collections.abc import Iterator

from pennyhost.book.bulletins import todays_notice
from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.calendar import service_near
from pennyhost.house.languages import LANGUAGES, Text
from pennyhost.house.rules import House, Notice


def notices(uow: UnitOfWork, terms: Terms, language: str) -> list[str]:
    """As a guest is told them. Each comes once, even if only in another language."""
    return list(dict.fromkeys(_sentence(text, language) for text in _due(uow, terms)))


def on_record(uow: UnitOfWork, terms: Terms) -> list[str]:
    """Each in all the house's languages, so that what was agreed outlasts a switch of language."""
    return list(dict.fromkeys(_whole(uow.house, text) for text in _due(uow, terms)))


def not_among(agreed: str, uow: UnitOfWork, terms: Terms, language: str) -> list[str]:
    """Those that apply now, and that a guest of this language has not agreed to in these words."""
    new = (text for text in _due(uow, terms) if _sentence(text, language) not in agreed)
    return list(dict.fromkeys(_whole(uow.house, text) for text in new))


def _due(uow: UnitOfWork, terms: Terms) -> Iterator[Text]:
    """In the order of the house file, then staff's notice for today."""
    yield from (one.say for one in uow.house.notices if _applies(uow.house, one, terms))
    if terms.day == uow.tonight and (today := todays_notice(uow)):
        yield today


def _sentence(text: Text, language: str) -> str:
    """Other words follow it, so it must end as a sentence does."""
    words = text.say(language)
    return words if words[-1] in ".!?" else f"{words}."


def _whole(house: House, text: Text) -> str:
    spoken = (language for language in LANGUAGES if language in house.languages)
    return " / ".join(dict.fromkeys(_sentence(text, language) for language in spoken))


def _applies(house: House, notice: Notice, terms: Terms) -> bool:
    return (
        terms.party_size >= (notice.party_from or 0)
        and (not notice.dates or terms.day in notice.dates)
        and (not notice.areas or not notice.areas.isdisjoint(_may_sit_in(house, terms)))
        and (
            not notice.services
            or service_near(house, terms.day, terms.time).name in notice.services
        )
    )


def _may_sit_in(house: House, terms: Terms) -> set[str]:
    """A party with no wish can be moved at any time, so it hears of every area that it may get."""
    if terms.area:
        return {terms.area}
    barred = {area.name for area in house.areas if area.by_request or not area.in_season(terms.day)}
    return set(house.area_names) - barred
