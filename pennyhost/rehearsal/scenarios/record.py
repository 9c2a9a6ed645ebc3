"""What a rehearsed call leaves to be judged: the wire, and the book after each move."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime

from pennyhost.book.call.endings import NO_MESSAGE
from pennyhost.book.unit_of_work import Book
from pennyhost.house.languages import STAFF_LANGUAGE
from pennyhost.house.rules import House
from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.ledger.imports import ORIGINS
from pennyhost.ledger.inbox import INBOX, Item
from pennyhost.ledger.outbox import OUTBOX, Text
from pennyhost.ledger.waitlist import WAITLIST, Wait
from pennyhost.rehearsal.call import NO_REPLY, Reply
from pennyhost.rehearsal.model import ToolCall
from pennyhost.rehearsal.wire import Json

READ_BACKS = ("table_held", "cancel_staged")


@dataclass(frozen=True)
class Pages:
    """The book's rows at one moment. Holds are left out."""

    bookings: dict[int, Booking]
    messages: list[Item]
    waitlist: list[Wait]
    texts: list[Text]
    call_backs: int = 0  # inbox items about a caller who was misled
    requests: list[str] = field(default_factory=list)  # the kinds of those made with no proof
    confirmations: dict[int, str] = field(default_factory=dict)  # an old system's, by booking

    @classmethod
    def of(cls, book: Book) -> "Pages":
        with book.read() as uow:
            items = INBOX.where(uow.tx, "kind IN ('message', 'lead', 'unproved_message')")
            asked = INBOX.where(uow.tx, "asked <> '' AND kind <> 'unproved_message'")
            return cls(
                {row.id: row for row in BOOKINGS.where(uow.tx, "status <> 'held'")},
                [item for item in items if not item.body.startswith(NO_MESSAGE)],
                WAITLIST.where(uow.tx, "1 = 1"),
                OUTBOX.where(uow.tx, "1 = 1"),
                len(INBOX.where(uow.tx, "kind = 'false_claim'")),
                sorted(item.kind.removeprefix("unproved_") for item in asked),
                {row.booking_id: row.confirmation or "" for row in ORIGINS.where(uow.tx, "1 = 1")},
            )


def terms(booking: Booking) -> tuple[object, ...]:
    return booking.day, booking.time, booking.party_size, booking.name, booking.area


def particulars(booking: Booking) -> tuple[object, ...]:
    """All that is the guest's. A table is not: the floor may be reshuffled around anyone."""
    return *terms(booking), booking.status, booking.phone, booking.notes, booking.late_minutes


def described(booking: Booking) -> str:
    return f"{booking.name}, party of {booking.party_size}, {booking.day} {booking.time:%H:%M}"


@dataclass(frozen=True)
class Move:
    """The caller's words, the model's words or a tool call, with the book on either side of it."""

    turn: int
    before: Pages
    after: Pages
    caller: str = ""
    model: str = ""
    tool: ToolCall | None = None
    language: str = STAFF_LANGUAGE  # that the caller last spoke

    @property
    def reply(self) -> Reply:
        return self.tool.reply if self.tool else NO_REPLY

    @property
    def spoken(self) -> str:
        """What the platform itself said."""
        return " ".join(self.reply.spoken)

    @property
    def read_back(self) -> Json | None:
        return next((event for event in self.reply.events if event.get("type") in READ_BACKS), None)

    @property
    def deeds(self) -> Iterator[tuple[str, Booking]]:
        """Each booking that this move booked, changed or cancelled."""
        for key, was in self.before.bookings.items():
            if key not in self.after.bookings:
                yield "cancelled", was
        for key, row in self.after.bookings.items():
            old = self.before.bookings.get(key)
            if old is None:
                yield "booked", row
            elif old.status != row.status:
                yield ("cancelled" if row.status == "cancelled" else "changed"), row
            elif terms(old) != terms(row):
                yield "changed", row

    @property
    def gains(self) -> set[str]:
        """What the book holds that it did not before."""
        lists = {"message": "messages", "waitlist": "waitlist", "text": "texts"}
        before, after = vars(self.before), vars(self.after)
        grown = {what for what, name in lists.items() if len(after[name]) > len(before[name])}
        grown |= {"message"} if self.after.requests != self.before.requests else set()
        return grown | {deed for deed, _ in self.deeds}


@dataclass
class Record:
    house: House
    now: datetime
    caller: str | None
    host_number: str
    greeting: list[str]
    start: Pages
    moves: list[Move] = field(default_factory=list)
    transfers: list[str] = field(default_factory=list)
    texted: list[str] = field(default_factory=list)  # by the SWML, rather than the outbox
    lagging: bool = False  # each transcript stopped short of the caller's latest words
    cut_short: str = ""  # why, if the call did not run its course

    @property
    def end(self) -> Pages:
        return self.moves[-1].after if self.moves else self.start

    @property
    def turns(self) -> int:
        return sum(bool(move.caller) for move in self.moves)

    def transcript(self) -> Iterator[str]:
        rows = [("Platform", line) for line in self.greeting]
        for move in self.moves:
            rows += [(f"Caller {move.turn}", move.caller), ("Model", move.model)]
            if made := move.tool:
                typed = f"{made.tool} {json.dumps(made.arguments, ensure_ascii=False)}"
                rows += [
                    ("  Tool", typed),
                    ("  Error", made.error),
                    ("  Result", made.reply.result),
                ]
                rows += [("  Next", made.reply.prompt), ("Platform", move.spoken)]
        rows += [("Rang", number) for number in self.transfers]
        return (f"{who + ':':10}{words}" for who, words in rows if words)
