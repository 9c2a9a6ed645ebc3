"""The wording of texts. Each names the restaurant and says how to opt out."""

from collections.abc import Iterable
from datetime import date, time

from house.rules import House
from speech.saying import say_table

Table = tuple[int, date, time]


def about_booking(
    house: House, news: str, code: str | None, party_size: int, day: date, moment: time
) -> str:
    return _to_guest(house, f"{news}: {say_table(party_size, day, moment)}. Code {code}.")


def codes(house: House, bookings: Iterable[tuple[str | None, int, date, time]]) -> str:
    listed = (f"Code {code}: {say_table(size, day, at)}." for code, size, day, at in bookings)
    return _to_guest(house, " ".join(listed))


def for_staff(kind: str, name: str, phone: str, body: str) -> str:
    return f"Penny took a {kind} from {name}, {phone}: {body}"


def _to_guest(house: House, news: str) -> str:
    return f"{house.name}: {news} Reply STOP to opt out."
