"""What a guest must be told before agreeing to a table."""

from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.calendar import service_near
from pennyhost.house.rules import House, Notice


def notices(uow: UnitOfWork, terms: Terms) -> list[str]:
    """In the order of the house file, each once."""
    house = uow.house
    return list(dict.fromkeys(one.say for one in house.notices if _applies(house, one, terms)))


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
