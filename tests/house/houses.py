"""Houses for tests."""

from pennyhost.house.file import DEFAULT_HOUSE, load_house
from pennyhost.house.rules import House

COPPER_POT = DEFAULT_HOUSE.read_text()
BOOKING = load_house(None).booking.model_dump()
EVERY_DAY = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]


def service(first="17:00", last="20:30", **keys):
    when = {} if "dates" in keys else {"days": EVERY_DAY}
    usual = {"name": "dinner", "every_minutes": 30, "dining_minutes": 90}
    return usual | when | {"first_seating": first, "last_seating": last} | keys


def house_with(*, spare_seats=2, walk_in_only=(), **keys):
    usual = {
        "name": "Test",
        "timezone": "America/New_York",
        "country": "US",
        "booking": BOOKING | {"spare_seats": spare_seats, "walk_in_only": list(walk_in_only)},
        "tables": {"A": 6},
        "services": [service()],
    }
    return House.model_validate(usual | keys)
