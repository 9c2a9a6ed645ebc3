"""What a valid house can say, and its owner can hardly mean."""

import re
from collections.abc import Iterator
from datetime import time

from pennyhost.house.file import load_house
from pennyhost.house.rules import House, Service

# No meal of these names begins in the morning before this.
_NOT_BEFORE = {
    "dinner|supper|evening|cena|abend|soir": time(11),
    "lunch|tea": time(9),
    "almuerzo|comida": time(6),  # in Mexico an almuerzo may be a breakfast
}
_HOURS_TO_SET_UP = 10


def likely_mistakes(house: House) -> Iterator[str]:
    for number, service in enumerate(house.services, 1):
        if _meant_for_later(service):
            first = service.first_seating
            yield (
                f"services[{number}].first_seating: {first.hour}:{first:%M} is in the morning. "
                f'For the afternoon or evening, write "{first.hour + 12}:{first:%M}".'
            )
    first_hour = min(service.first_seating.hour for service in house.services)
    for number, hours in enumerate(house.host_stand, 1):
        # Staffed from hours before the first seating, as when 4:00 is written for 16:00.
        if 1 <= hours.opens.hour < min(first_hour - _HOURS_TO_SET_UP, 12):
            yield (
                f"host_stand[{number}].opens: {hours.opens.hour}:{hours.opens:%M} is in the "
                f'morning. For the afternoon, write "{hours.opens.hour + 12}:{hours.opens:%M}".'
            )
    sample = load_house(None)
    if house.name != sample.name:
        examples = {words for fact in sample.facts.values() for words in fact.values()}
        for topic, fact in house.facts.items():
            for words in sorted(examples.intersection(fact.values())):
                yield (
                    f"facts.{topic}: callers would be told the sample restaurant's words, "
                    f'"{words}" Write your own, or delete the line.'
                )


def _meant_for_later(service: Service) -> bool:
    return any(
        time(1) <= service.first_seating < earliest
        and re.search(rf"(?<!late )\b({names})\b", name, re.IGNORECASE)
        for name in service.called.values()
        for names, earliest in _NOT_BEFORE.items()
    )
