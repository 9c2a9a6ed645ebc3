"""What a house may say, but seldom means. Unlike a likely mistake, none fails `penny check`."""

from collections.abc import Iterator
from datetime import date

from pennyhost.book.missing_translations import missing_translations
from pennyhost.house.calendar import services_on
from pennyhost.house.rules import INSIDE, House, Notice, Seasonal
from pennyhost.seating.floor import has_table_for, places
from pennyhost.speech.saying import say_list, say_time


def doubts(house: House, today: date) -> Iterator[str]:
    """Each as `key: words`."""
    sizes = range(1, house.booking.largest_party + 1)
    if unseated := [str(size) for size in sizes if not has_table_for(house, size)]:
        yield (
            f"booking.spare_seats: the phone can never book a party of {say_list(unseated, 'or')}. "
            "See booking.walk_in_only too."
        )
    for number, service in enumerate(house.services, 1):
        if (last := service.times[-1]) != service.last_seating:
            yield (
                f"services[{number}].last_seating: is not on the {service.every_minutes}-minute "
                f"step, so the last seating is at {say_time(last)}."
            )
        if (most := service.guests_per_seating) and most < (service.largest_party or sizes[-1]):
            yield f"services[{number}].guests_per_seating: turns away every party above {most}."
    if not house.host_stand:
        yield "host_stand: there is no [[host_stand]], so Penny never transfers a call."
    for number, area in enumerate(house.areas, 1):
        if not any(places(house, size, area.name) for size in sizes):
            yield f"areas[{number}].tables: the phone can book none of them."
    if not house.has_area(INSIDE) and all(area.by_request for area in house.areas):
        yield "areas: every table is by_request, so every guest must choose an area."
    seasonal: dict[str, tuple[Seasonal, ...]] = {
        "areas": house.areas,
        "services": house.services,
        "host_stand": house.host_stand,
    }
    for key, sections in seasonal.items():
        for number, section in enumerate(sections, 1):
            if section.until and section.until < today:
                yield f"{key}[{number}].until: has passed, and a season does not come round again."
    for number, notice in enumerate(house.notices, 1):
        yield from (f"notices[{number}].{doubt}" for doubt in _of_notice(house, notice))
    yield from missing_translations(house)


def _of_notice(house: House, notice: Notice) -> Iterator[str]:
    if (notice.party_from or 0) > house.booking.largest_party:
        yield "party_from: is above booking.largest_party, so no caller hears this notice."
    for day in sorted(notice.dates):
        served = {service.name for service in services_on(house, day)}
        if not served & (notice.services or served):
            yield f"dates: there is no service on {day} that this notice applies to."
    for area in house.areas:
        if area.name in notice.areas and not area.by_request:
            yield (
                f"areas: any party may be put in {area.name}, so those that ask for no area hear "
                "this notice too. Make the area by_request to tell only those who choose it."
            )
