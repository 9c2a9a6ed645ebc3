"""What an edit of the house does that its owner may not have noticed. The review points it out."""

from collections.abc import Iterator
from datetime import date

from pennyhost.book.unit_of_work import Book
from pennyhost.book.upkeep.house_edits import bookings_in
from pennyhost.hoststand.house_wording import paired
from pennyhost.hoststand.wording import dates_in_words
from pennyhost.house.calendar import services_on
from pennyhost.house.languages import LANGUAGES
from pennyhost.house.rules import House, Service
from pennyhost.house.spellings import counted
from pennyhost.speech.saying import say_list


def oversights(book: Book, old: House, new: House, tonight: date) -> Iterator[str]:
    if (first := min(_dates(new) - _dates(old), default=tonight)) < tonight:
        yield dates_in_words(f"{first} has already passed. Check the year.")
    yield from map(dates_in_words, _services_replaced(old, new))
    for name in sorted(_unstaffed(new) - _unstaffed(old)):
        yield f"No call is put through during {name}. To change that, see Staffed hours."
    yield from _translations_left(old, new)
    for language in old.languages:
        if language not in new.languages and (count := bookings_in(book, language)):
            yield (
                f"{LANGUAGES[language]} is the language of {counted(count, 'booking')} to come. "
                f"Any texts to those guests will be in {LANGUAGES[new.languages[0]]}."
            )


def _dates(house: House) -> frozenset[date]:
    dated = (house.services, house.notices, house.host_stand)
    return house.closed.union(*(one.dates for part in dated for one in part))


def _services_replaced(old: House, new: House) -> Iterator[str]:
    """A service on a date takes the place of all that date's weekly ones."""
    for day in sorted({day for service in new.services for day in service.dates} - new.closed):
        now = services_on(new, day)
        weekly = (one for one in services_on(old, day) if one.days)
        if lost := [one.name for one in weekly if not any(_overlap(one.minutes, n) for n in now)]:
            yield (
                f"On {day} there will be no {say_list(lost, 'or')}. "
                "To keep it, add it as a service for that date."
            )


def _unstaffed(house: House) -> set[str]:
    """The weekly services that are wholly outside the staffed hours, in a house that has any."""
    return {
        service.name
        for service in house.services
        for day in (service.days if house.host_stand else ())
        if not any(day in h.days and _overlap(h.minutes, service) for h in house.host_stand)
    }


def _overlap(minutes: range, service: Service) -> bool:
    return minutes[0] <= service.minutes[-1] and service.minutes[0] <= minutes[-1]


def _translations_left(old: House, new: House) -> Iterator[str]:
    """Guests would agree to one price in English, and to another in Spanish."""
    for was, now in paired(old, new):
        if not (was and now):
            continue
        for field in (f for f in now.section.fields if f.kind.translated):
            boxes = zip(
                LANGUAGES.values(), was.values[field.key], now.values[field.key], strict=False
            )
            same = {language: a == b for language, a, b in boxes if a and b}
            if any(same.values()) and not all(same.values()):
                left = say_list(language for language in same if same[language])
                yield f"The {left} is as it was. Check that it still says the same."
