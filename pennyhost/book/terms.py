"""What a booking is to its guest."""

from dataclasses import dataclass, replace
from datetime import date, time
from typing import Any

from pennyhost.book.availability import Night
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.rules import House
from pennyhost.ledger.bookings import Booking
from pennyhost.speech.names import name_key
from pennyhost.speech.saying import say_table


@dataclass(frozen=True, slots=True)
class Terms:
    """What a guest and the restaurant agree on. The table is no part of it."""

    day: date
    time: time
    party_size: int
    name: str
    area: str = ""  # that the guest asked for or agreed to

    @classmethod
    def of(cls, booking: Booking) -> "Terms":
        return cls(booking.day, booking.time, booking.party_size, booking.name, booking.area)

    def table(self, house: House, language: str = "en", *, written: bool = False) -> str:
        table = self.party_size, self.day, self.time
        return say_table(house, *table, language, self.area, written=written)

    def same_table(self, other: "Terms") -> bool:
        return replace(self, name=other.name) == other

    def columns(self, uow: UnitOfWork) -> dict[str, Any]:
        starts, ends = Night(uow, self.day).span(self.time, self.party_size)
        own = {name: getattr(self, name) for name in self.__dataclass_fields__}
        return own | {"starts": starts, "ends": ends, "name_key": name_key(self.name)}

    def __str__(self) -> str:
        area = f", {self.area}" if self.area else ""
        return f"{self.day} {self.time:%H:%M}, party of {self.party_size}, {self.name}{area}"
