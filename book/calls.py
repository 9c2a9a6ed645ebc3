"""What the book knows of one call. It lives in the database, so any server can take any request."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import astuple, dataclass, field
from datetime import date, time
from hashlib import sha256
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, AliasPath, Field, TypeAdapter

from book.desk import Desk
from book.refusals import PolicyError, Stage
from book.terms import Terms
from book.transcript import START, Place, Transcript
from house.phones import e164
from house.values import Window
from ledger import bookings, calls
from ledger.bookings import BOOKINGS, Booking
from speech.claims import Deed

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
    changes: Terms | None = None  # for a change: the verified booking as it stood


@dataclass(slots=True)
class Proposal:
    """What was read back to the caller, and so the only thing that they can agree to."""

    kind: Kind
    revision: int
    terms: Terms
    renamed: bool = False


@dataclass(slots=True)
class Question:
    """The latest read-back that was not committed, even if its proposal has since been voided."""

    kind: Kind
    terms: Terms
    asked_at: list[Place]  # where the transcript stood, the last two times that it was put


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


# Format 1 kept a call's notes in its draft.
_Notes = Annotated[str, Field(validation_alias=AliasChoices("notes", AliasPath("draft", "notes")))]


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
    notes: _Notes = ""  # requests that are on no booking, waitlist entry or message yet
    question: Question | None = None
    checked: Place = START  # how much of the transcript the last request held
    corrected: tuple[str, list[Deed]] | None = None  # that request, and what it found untrue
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
    withheld: bool = False  # not so for a call that the restaurant's own line forwarded
    # The rest is about this request alone.
    transcript: Transcript | None = None
    gathered: Mapping[str, str] = field(default_factory=dict)
    untrue: list[Deed] = field(default_factory=list)
    just_done: list[str] = field(default_factory=list)
    ended: bool = False

    @property
    def about(self) -> dict[str, Any]:
        """The party and the table that the caller wants, as far as known, for the inbox."""
        state, draft = self.state, self.state.draft or Draft()
        moment = draft.window.aim if draft.window else None
        wanted = (draft.day, moment, draft.party_size, draft.name or "")
        if state.question and (state.proposal or not state.draft):
            wanted = astuple(state.question.terms)
        columns = dict(zip(("day", "time", "party_size", "name"), wanted, strict=True))
        return columns | {"booking_id": state.proof and state.proof.booking_id, "call_id": self.id}

    @property
    def number_to_ring(self) -> str:
        booking = self.opens(self.state.proof or self.state.just_booked)
        given = self.state.message and self.state.message.callback
        return given or self.caller or (booking.phone if booking else "")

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
        self.state.question = Question(kind, terms, [])
        self.ask()
        return self.state.proposal

    def ask(self) -> None:
        """The proposal is being put to the caller, so what they say next answers it."""
        place = self.transcript.end if self.transcript else START
        if (question := self.state.question) and place not in question.asked_at:
            question.asked_at = [*question.asked_at[-1:], place]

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
        self.just_done.append(deed)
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
def on_call(
    desk: Desk, call_id: str, caller_id: str = "", transcript: Transcript | None = None
) -> Iterator[Call]:
    """The call as the book has it. Leaving without an exception saves what changed."""
    caller, saved = calls.load(desk.tx, call_id) or ("", "{}")
    if saved is None:
        raise PolicyError("This call has ended, so nothing was done.", "Do nothing more.")
    shown = caller or e164(caller_id, desk.house.country) or ""
    # Some carriers show a forwarded call as coming from the restaurant itself.
    number = "" if shown in desk.house.own_numbers else shown
    call = Call(desk, call_id, number, _STATE.validate_json(saved), not shown, transcript)
    yield call
    state = _STATE.dump_json(call.state).decode()
    if (state, call.caller) != (saved, caller):
        calls.save(desk.tx, call_id, call.caller, state, desk.instant, withheld=call.withheld)
    if call.ended:
        calls.end(desk.tx, call_id, ", ".join(call.state.done) or "no action", desk.instant)


def hang_up(desk: Desk, call_id: str, caller_id: str = "", summary: str = "") -> None:
    """Free the call's table and record what came of it. The summary is only a note."""
    # The hook and the report both end a call, and either may come twice.
    with suppress(PolicyError), on_call(desk, call_id, caller_id) as call:
        call.end()
    if summary:
        calls.keep_summary(desk.tx, call_id, summary)
