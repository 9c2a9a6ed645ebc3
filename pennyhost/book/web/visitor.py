"""A visitor to the booking page, and the limits on what a stranger may do there.

Each request brings all that the guest has chosen or typed, so no draft is stored.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

from pennyhost.book import proof
from pennyhost.book.conversation import Conversation, Proof
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.book.tasks import Task, Wish
from pennyhost.book.terms import Terms
from pennyhost.book.texts.ceilings import CLOCKS_DIFFER
from pennyhost.book.unit_of_work import Book, UnitOfWork
from pennyhost.book.web import links
from pennyhost.house.values import DAY, HOUR
from pennyhost.ledger import bookings, web
from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.ledger.web import ACTS, Act


class Limit(NamedTuple):
    seconds: int
    each: int  # address
    in_all: int | None = None


LIMITS = {
    "hold": Limit(HOUR, 20),
    "booking": Limit(DAY, 20),
    "change": Limit(HOUR, 10),
    "miss": Limit(HOUR, 10, 300),
    "code": Limit(DAY, 20),
    "wrong code": Limit(HOUR, 20),
    "wait": Limit(DAY, 4, 200),
    "lead": Limit(DAY, 4, 50),
}
HOLDS_AT_ONCE = 2
NUMBERS_PER_ADDRESS = 3  # when each is proved, as an office or a hotel shares one address
UNNAMED = "A guest online"  # on a hold, until they have typed a name


@dataclass
class Visitor(Conversation):
    address: str = ""
    contact: str = ""  # the number that they typed. It is their `number` only once it is proved

    @classmethod
    def arrives(cls, uow: UnitOfWork, token: str, address: str, language: str) -> "Visitor":
        """The token is a secret, so the book keeps only its hash. No call's id has a space."""
        visit, address = links.signed(uow, "visit", token), links.signed(uow, "address", address)
        return cls(uow, f"web {visit}", "", "web", language=language, address=address)

    @property
    def hold(self) -> Booking | None:
        """Even one that has lapsed."""
        return bookings.hold_of(self.uow.tx, self.id)

    @property
    def began_elsewhere(self) -> bool:
        addresses = {act.address for act in self.acts("hold") + self.acts("booking")}
        return bool(addresses) and self.address not in addresses

    def origin(self, revision: int | None = None) -> dict[str, Any]:
        return super().origin(revision) | {"phone": self.contact}

    def resume(self) -> None:
        """A hold is all that there is of a booking in progress."""
        if held := self.hold:
            self.state.revision = held.revision or 0
            self.propose(Task("booking", Wish.of(Terms.of(held))), Terms.of(held))

    def open(self, key: str) -> Booking:
        if booking := links.opened_by(self.uow, key):
            self.state.proof = Proof.of(booking)
        return proof.proven(self)

    def acts(self, kind: str) -> list[Act]:
        return web.of_visit(self.uow.tx, self.id, kind)

    def mark(self, *values: object) -> str:
        return links.signed(self.uow, self.id, *values)

    def count(self, kind: str, mark: str = "") -> None:
        ACTS.add(self.uow.tx, Act(kind, self.id, self.address, mark, self.uow.instant))

    def lately(self, kind: str, address: str | None = None) -> int:
        now = self.uow.instant
        return web.count(
            self.uow.tx, kind, now - LIMITS[kind].seconds, now + CLOCKS_DIFFER, address
        )

    def check(self, kind: str) -> None:
        _, each, in_all = LIMITS[kind]
        if self.lately(kind, self.address) >= each or (in_all and self.lately(kind) >= in_all):
            raise PolicyError(Reason.TOO_OFTEN)

    def check_tables(self, terms: Terms, phone: str = "") -> None:
        """An address has only so many tables ahead, and no guest has one twice from two tabs."""
        uow = self.uow
        self.check("booking")
        ahead = web.booked_from(uow.tx, self.address, uow.instant)
        new = terms.columns(uow)
        proved = web.booked_by(uow.tx, self.number, uow.instant) if self.number else []
        for booking in ahead + proved:
            same = (booking.name_key, booking.phone) == (new["name_key"], phone)
            if same and booking.starts < new["ends"] and new["starts"] < booking.ends:
                raise PolicyError(Reason.BOOKED_ALREADY)
        numbers = NUMBERS_PER_ADDRESS if uow.settings.texting else 1
        if len(ahead) >= numbers * uow.house.booking.bookings_per_number:
            raise PolicyError(Reason.AT_CAP)

    def let_older_holds_go(self) -> None:
        """They are most likely this guest's own, left behind with Back."""
        for held in web.holds_from(self.uow.tx, self.address, self.uow.instant)[HOLDS_AT_ONCE:]:
            BOOKINGS.remove(self.uow.tx, held.id)


def tidy(book: Book) -> None:
    """A visit has no hang-up, so its lapsed hold and what it did are cleared by the clock."""
    with book.read() as uow:
        holds, acts = web.lapsed_holds(uow.tx, uow.instant), web.stale(uow.tx, uow.instant - DAY)

    def remove(uow: UnitOfWork) -> None:
        for held in holds:
            BOOKINGS.remove(uow.tx, held.id)
        for act in acts:
            ACTS.remove(uow.tx, act.id)

    if holds or acts:
        book.write("penny", remove)
