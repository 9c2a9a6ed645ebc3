"""One guest's dealings with the book, by any channel: a call, a waitlist offer, a form."""

from dataclasses import dataclass, field, replace
from typing import Any

from pennyhost.book.notes import with_note
from pennyhost.book.notices import on_record
from pennyhost.book.tasks import NO_TASK, Kind, Proposal, Task
from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.calendar import is_small_hours
from pennyhost.ledger import bookings
from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.speech.catalogue import say
from pennyhost.speech.house_names import called


@dataclass(frozen=True, slots=True)
class Proof:
    """A booking, and the name under which this conversation knows it."""

    booking_id: int
    name: str

    @classmethod
    def of(cls, booking: Booking) -> "Proof":
        return cls(booking.id, booking.name)


@dataclass(slots=True)
class Progress:
    """All that a channel must keep between two requests."""

    task: Task = NO_TASK
    proof: Proof | None = None  # of a booking that was made here, or opened with its code
    # These outlast every task.
    notes: str = ""  # requests that are on no booking or message yet
    revision: int = 0
    committed: dict[int, tuple[Kind, Proof]] = field(default_factory=dict)
    misses: list[str] = field(default_factory=list)
    odd_misses: list[str] = field(default_factory=list)  # with what is not one of Penny's codes
    by_number: list[int] = field(default_factory=list)  # bookings opened with no code
    done: list[str] = field(default_factory=list)


@dataclass
class Conversation:
    uow: UnitOfWork
    id: str
    number: str  # the guest's, if the channel itself gave it
    source: str
    state: Progress = field(default_factory=Progress)
    hidden: bool = False  # the guest chose to show no number
    language: str = "en"

    @property
    def task(self) -> Task:
        return self.state.task

    @property
    def has_hold(self) -> bool:
        return bookings.has_hold(self.uow.tx, self.id, self.uow.instant)

    def move(self, task: Task) -> None:
        """The only way that the task changes. A table stays held only while it is proposed."""
        old, new = self.task.proposal, task.proposal
        if old and not (new and new.terms.same_table(old.terms) and task.kind == self.task.kind):
            bookings.release_hold(self.uow.tx, self.id)
        self.state.task = task

    def start_over(self) -> None:
        self.move(NO_TASK)
        self.state.proof = None

    def propose(self, task: Task, terms: Terms, *, renamed: bool = False) -> Proposal:
        self.state.revision += 1
        late = is_small_hours(self.uow.house, terms.time)
        told = () if task.kind == "cancellation" else tuple(on_record(self.uow, terms))
        proposal = Proposal(self.state.revision, terms, renamed, late, told)
        self.move(replace(task, proposal=proposal))
        return proposal

    def agrees(self) -> bool:
        """Whether the guest said yes to the proposal. On most channels, the request is the yes."""
        return True

    def books_just_in_case(self) -> bool:
        """Whether the guest means to stay on the waitlist, with the table that they are booking."""
        return False

    def opens(self, proof: Proof | None) -> Booking | None:
        """The booking as it is now, unless someone else has since put it under another name."""
        booking = BOOKINGS.get(self.uow.tx, proof.booking_id) if proof else None
        return booking if booking and Proof.of(booking) == proof else None

    def note(self, words: str | None) -> None:
        """A request, to go with whatever the conversation comes to."""
        self.state.notes = with_note(self.state.notes, words or "")

    def did(self, deed: str) -> None:
        if deed not in self.state.done:
            self.state.done.append(deed)

    def origin(self, revision: int | None = None) -> dict[str, Any]:
        """The columns that say where a booking or a hold came from."""
        return {
            "source": self.source,
            "phone": self.number,
            "phone_called": bool(self.number),
            "call_id": self.id,
            "revision": revision,
            "language": self.language,
        }

    def called(self, name: str) -> str:
        """One of the house's names, such as an area's, in the guest's language."""
        return called(self.uow.house, name, self.language)

    def say(self, message: str, **values: Any) -> str:
        """A message from the catalogue, in the guest's language."""
        for name, value in values.items():
            if isinstance(value, Terms):
                values[name] = value.table(self.uow.house, self.language)
        return say(message, self.language, **values)
