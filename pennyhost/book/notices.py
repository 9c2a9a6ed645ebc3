"""What a guest must be told before agreeing to a table."""

from pennyhost.book.bulletins import todays_notice
from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.calendar import service_near
from pennyhost.house.rules import House, Notice


def notices(uow: UnitOfWork, terms: Terms) -> list[str]:
    """In the order of the house file, then staff's notice for today. Each comes once."""
    found = [one.say for one in uow.house.notices if _applies(uow.house, one, terms)]
    if terms.day == uow.tonight and (today := todays_notice(uow)):
        found.append(today)
    # Other words follow each, so it must end as a sentence does.
    return list(dict.fromkeys(one if one[-1] in ".!?" else f"{one}." for one in found))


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
