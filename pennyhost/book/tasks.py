"""What a guest is in the middle of: one task, in one phase."""

from dataclasses import dataclass, fields, replace
from datetime import date, time
from enum import IntEnum
from typing import Literal, Self

from pennyhost.book.terms import Terms
from pennyhost.house.values import Window

Kind = Literal["booking", "change", "cancellation"]


class Phase(IntEnum):
    COLLECTING = 0
    OFFERED = 1
    HELD = 2


@dataclass(frozen=True, slots=True)
class Wish:
    """What the guest has asked for so far."""

    party_size: int | None = None
    day: date | None = None
    window: Window | None = None
    name: str | None = None
    area: str = ""
    any_time: bool = False  # they asked what is free that day
    step: int = 0  # days to go on by, until one has room

    @classmethod
    def of(cls, terms: Terms) -> Self:
        return cls(terms.party_size, terms.day, Window.at(terms.time), terms.name, terms.area)

    @property
    def missing(self) -> list[str]:
        return [detail.name for detail in fields(self) if getattr(self, detail.name) is None]


@dataclass(frozen=True, slots=True)
class Proposal:
    """What was put to the guest, and so the only thing that they can agree to."""

    revision: int
    terms: Terms
    renamed: bool = False
    small_hours: bool = False  # its time was after midnight, and so on the date after its day
    notices: tuple[str, ...] = ()
    reread: bool = False  # it is the last revision again, with a notice that has come since


@dataclass(frozen=True, slots=True)
class Task:
    kind: Kind | None = None
    wish: Wish = Wish()
    was: Terms | None = None  # the booking to be changed or cancelled, as it stood
    options: tuple[time, ...] = ()
    proposal: Proposal | None = None

    @property
    def phase(self) -> Phase:
        return Phase.HELD if self.proposal else Phase.OFFERED if self.options else Phase.COLLECTING

    @property
    def search(self) -> Wish:
        """What a correction starts from. A chosen time replaces the one first asked for."""
        if self.kind == "cancellation":
            return Wish()
        return Wish.of(self.proposal.terms) if self.proposal else self.wish

    def back_to(self, phase: Phase) -> "Task":
        """A cancellation is nothing but its proposal."""
        if self.kind == "cancellation":
            return NO_TASK
        return replace(self, options=self.options if phase is Phase.OFFERED else (), proposal=None)


NO_TASK = Task()
