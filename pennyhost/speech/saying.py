"""Values as a host would say them."""

from collections.abc import Iterable
from datetime import date, time

from pennyhost.house.calendar import is_small_hours
from pennyhost.house.rules import House
from pennyhost.house.spellings import WEEKDAYS
from pennyhost.house.values import Window

# Spelled out because strftime follows the server's locale, and Penny speaks English.
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)


def ordinal(n: int) -> str:
    ending = "th" if 11 <= n % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(n % 10, "th")
    return f"{n}{ending}"


def say_list(items: Iterable[str], joiner: str = "and") -> str:
    *others, last = list(items) or [""]
    return f"{', '.join(others)} {joiner} {last}" if others else last


def say_day(day: date) -> str:
    return f"{WEEKDAYS[day.weekday()]}, {MONTHS[day.month - 1]} {day.day}"


def say_time(moment: time) -> str:
    minutes = f":{moment.minute:02}" if moment.minute else ""
    return f"{moment.hour % 12 or 12}{minutes} {'AM' if moment.hour < 12 else 'PM'}"


def say_window(window: Window) -> str:
    if window.exact:
        return f"at {say_time(window.aim)}"
    return f"between {say_time(window.earliest)} and {say_time(window.latest)}"


def say_table(house: House, party_size: int, day: date, moment: time) -> str:
    # "Friday at 12:30 AM" alone could be either end of Friday.
    night = " that night" if is_small_hours(house, moment) else ""
    return f"a table for {party_size} on {say_day(day)} at {say_time(moment)}{night}"
