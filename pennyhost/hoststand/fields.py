"""What the stand's forms and addresses may hold."""

import secrets
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from pennyhost.house.booking_limits import LONGEST_NAME
from pennyhost.house.values import printable
from pennyhost.server.form_values import Day, Minute, OneLine

Key = Annotated[int, Field(ge=0, lt=2**53)]
Notes = Annotated[str, AfterValidator(lambda text: printable(text.replace("\r\n", "\n")))]
Asked = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(printable)]
LABELS = {"day": "date", "party_size": "guests", "more": "larger party", "q": "search"}


class Action(BaseModel):
    version: Key = 0
    # The override button carries the rules that were shown, so no other can be overridden unseen.
    overrides: str = ""

    @property
    def rules(self) -> list[str]:
        return self.overrides.split("|")


class Placing(Action):
    tables: list[str] = Field(default_factory=list, max_length=500)
    # Made when the form is first shown, so that sending it again makes nothing more.
    token: str = Field(default_factory=secrets.token_hex, pattern="^[0-9a-f]{1,64}$")

    @property
    def chosen(self) -> tuple[str, ...]:
        """A choice that is a join has a table on each line."""
        return tuple(dict.fromkeys(name for choice in self.tables for name in choice.splitlines()))


class Party(Placing):
    party_size: int = 2
    name: OneLine = ""
    area: Asked = ""
    phone: OneLine = ""
    notes: Notes = ""
    language: Asked = ""
    wait: Key = 0  # the party on the waitlist that this books


class WalkIn(Party):
    more: int | None = None

    @property
    def size(self) -> int:
        return self.party_size if self.more is None else self.more


class Entry(Party):
    day: Day
    time: Minute
    request: Key = 0  # the unproved request that this grants, and its seal
    seal: Asked = ""


class Waiting(WalkIn):
    """A refused booking or walk-in is sent as one of these too, so the times may be missing."""

    day: Day | None = None
    time: Minute | None = None
    latest: Minute | None = None


class Block(Placing):
    day: Day
    since: Minute
    until: Minute
    reason: OneLine = ""


class Closure(BaseModel):
    day: Day
    service: OneLine = ""
    area: Asked = ""
    closed: bool
