"""What the book knows of one call. It lives in the database, so any server can take any request."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import date, time
from hashlib import sha256
from typing import Literal

from pydantic import TypeAdapter

from book.desk import Desk
from book.refusals import PolicyError, Stage
from book.terms import Terms
from house.phones import e164
from house.values import Window
from ledger import bookings, calls
from ledger.bookings import BOOKINGS, Booking

Kind = Literal["booking", "change", "cancellation"]
MUDDLES_BEFORE_A_PERSON = 3


@dataclass(slots=True)
class Draft:
    """What the caller has asked for so far."""

    party_size: int | None = None
    day: date | None = None
    window: Window | None = None
    name: str | None = None
    doubts: dict[str, str] = field(default_factory=dict)  # a detail, and what to ask about it
    notes: str = ""
    changes: Terms | None = None  # for a change: the verified booking as it stood


@dataclass(slots=True)
class Proposal:
    """What was read back to the caller, and so the only thing that they can agree to."""

    kind: Kind
    revision: int
    terms: Terms
    renamed: bool = False


@dataclass(slots=True)
class Proof:
    """A booking, and the name under which this call knows it."""

    booking_id: int
    name: str

    @classmethod
    def of(cls, booking: Booking) -> "Proof":
        return cls(booking.id, booking.name)


@dataclass(slots=True)
class Message:
    name: str | None = None
    callback: str | None = None
    body: str | None = None
    saved_as: int | None = None


@dataclass(slots=True)
class State:
    # The task in hand.
    draft: Draft | None = None
    options: list[time] = field(default_factory=list)
    proposal: Proposal | None = None
    proof: Proof | None = None
    just_booked: Proof | None = None
    message: Message | None = None
    takes_gathered: bool = True
    # These outlast every task.
    revision: int = 0
    committed: dict[int, tuple[Kind, Proof]] = field(default_factory=dict)
    misses: list[str] = field(default_factory=list)
    muddles: list[str] = field(default_factory=list)
    messages_left: int = 0
    done: list[str] = field(default_factory=list)


_STATE = TypeAdapter(State)


@dataclass(slots=True)
class Call:
    desk: Desk
    id: str
    caller: str  # empty when withheld
    state: State
    gathered: Mapping[str, str] = field(default_factory=dict)
    ended: bool = False

    @property
    def stage(self) -> Stage | None:
        """Where the task in hand has got to, or None if there is none."""
        state, draft = self.state, self.state.draft
        if state.proposal:
            return Stage.CANCELLING if state.proposal.kind == "cancellation" else Stage.READ_BACK
        if draft and not draft.changes:
            return Stage.CHOOSING if state.options else Stage.DETAILS
        # A proof or a change that has been overtaken is kept, so that a retry is refused alike.
        if not (booking := self.opens(state.proof)):
            return Stage.MANAGING if state.proof else None
        if draft and draft.changes == Terms.of(booking) and is_expected(self.desk, booking):
            return Stage.CHANGING
        return Stage.RESERVATION

    def opens(self, proof: Proof | None) -> Booking | None:
        """The booking as it is now, unless someone else has since put it under another name."""
        booking = BOOKINGS.get(self.desk.tx, proof.booking_id) if proof else None
        return booking if booking and Proof.of(booking) == proof else None

    def propose(self, kind: Kind, terms: Terms, *, renamed: bool = False) -> Proposal:
        self.state.revision += 1
        self.state.proposal = Proposal(kind, self.state.revision, terms, renamed)
        return self.state.proposal

    def void_proposal(self) -> None:
        if self.state.proposal:
            bookings.release_hold(self.desk.tx, self.id)
            self.state.proposal = None

    def withdraw(self) -> None:
        """Any correction, even one that is refused, voids what was offered and read back."""
        self.void_proposal()
        self.state.options = []

    def withdraw_from_reservation(self) -> None:
        """Void a pending change or cancellation, but leave a new booking alone."""
        if not self.state.draft or self.state.draft.changes:
            self.withdraw()

    def drop_draft(self) -> None:
        self.withdraw()
        self.state.draft, self.state.takes_gathered = None, False

    def start_over(self) -> None:
        """Forget the last task, but never the count of misses or of revisions."""
        self.drop_draft()
        self.state.proof = self.state.just_booked = self.state.message = None

    def end(self) -> None:
        self.void_proposal()
        self.ended = True

    def did(self, deed: str) -> None:
        if deed not in self.state.done:
            self.state.done.append(deed)

    def understood(self) -> None:
        self.state.muddles.clear()

    def misunderstood(self, request: object) -> bool:
        """Count a misunderstanding, and say whether the call is getting nowhere."""
        muddles, mark = self.state.muddles, fingerprint(request)
        if muddles[-1:] != [mark]:
            self.state.muddles = muddles = [*muddles, mark][-MUDDLES_BEFORE_A_PERSON:]
        return len(muddles) == MUDDLES_BEFORE_A_PERSON


def waits_until(desk: Desk, booking: Booking) -> int:
    return booking.starts + desk.house.booking.late_minutes * 60


def is_expected(desk: Desk, booking: Booking) -> bool:
    return booking.status == "booked" and desk.instant <= waits_until(desk, booking)


def fingerprint(words: object) -> str:
    """Enough to know a repeat by, without keeping what was said."""
    return sha256(repr(words).encode()).hexdigest()[:16]


@contextmanager
def on_call(desk: Desk, call_id: str, caller_id: str = "") -> Iterator[Call]:
    """The call as the book has it. Leaving without an exception saves what changed."""
    caller, saved = calls.load(desk.tx, call_id) or ("", "{}")
    if saved is None:
        raise PolicyError("This call has ended, so nothing was done.", "Do nothing more.")
    call = Call(desk, call_id, caller or _number(desk, caller_id), _STATE.validate_json(saved))
    yield call
    state = _STATE.dump_json(call.state).decode()
    if (state, call.caller) != (saved, caller):
        calls.save(desk.tx, call_id, call.caller, state, desk.instant)
    if call.ended:
        calls.end(desk.tx, call_id, ", ".join(call.state.done) or "no action", desk.instant)


def hang_up(desk: Desk, call_id: str, caller_id: str = "", summary: str = "") -> None:
    """Free the call's table and record what came of it. The summary is only a note."""
    # The hook and the report both end a call, and either may come twice.
    with suppress(PolicyError), on_call(desk, call_id, caller_id) as call:
        call.end()
    if summary:
        calls.keep_summary(desk.tx, call_id, summary)


def _number(desk: Desk, caller_id: str) -> str:
    # Some carriers show a forwarded call as coming from the restaurant itself.
    number = e164(caller_id, desk.house.country) or ""
    return "" if number in desk.house.own_numbers else number
