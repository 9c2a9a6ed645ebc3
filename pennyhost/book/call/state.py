"""A phone call: a conversation whose guest speaks, through a model that may mishear or invent.

Its state lives in the database, so any server can take any request.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import date, time
from typing import Any, NamedTuple, TypeVar

import msgspec

from pennyhost.book.call import answers
from pennyhost.book.call.answers import Question
from pennyhost.book.call.transcript import START, Place, Transcript
from pennyhost.book.conversation import Conversation, Progress
from pennyhost.book.languages import spoken
from pennyhost.book.proof import fingerprint
from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.book.tasks import NO_TASK, Phase, Proposal, Task, Wish
from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.phones import e164
from pennyhost.ledger import calls
from pennyhost.speech.claims import Deed
from pennyhost.speech.errands import Errand, wants_both
from pennyhost.speech.words import Unclear, heard_in

MUDDLES_BEFORE_A_PERSON = 3
LONGEST_SPEECH = 20_000
DETAILS = ("party_size", "date", "time", "name")

T = TypeVar("T")


class Said(NamedTuple):
    """Details as the caller said them; None where they said nothing."""

    party_size: str | None = None
    date: str | None = None
    time: str | None = None
    name: str | None = None
    area: str | None = None


@dataclass(slots=True)
class Purpose:
    """What a caller has said about a booking before proving it, so that it is not asked again."""

    wants: Errand | None = None
    said: Said = field(default_factory=Said)
    minutes: int | None = None
    code: str | None = None
    last_name: str | None = None
    day: str | None = None  # of the booking
    # From the caller's own words, in case the model left it out.
    overheard: Errand | None = field(default=None, compare=False)
    no_code: bool = field(default=False, compare=False)
    another: bool = field(default=False, compare=False)  # not the booking in hand


@dataclass(slots=True)
class Message:
    name: str | None = None
    callback: str | None = None
    body: str | None = None
    day: date | None = None  # of the booking that it is about
    saved_as: int | None = None  # its item in the inbox, if it went as a plain message
    kind: str = ""  # of request, if it went to staff as one about a booking that was not proved
    mark: str = ""  # of the last request that added to it

    @property
    def is_saved(self) -> bool:
        return bool(self.saved_as or self.kind)


@dataclass(slots=True)
class Breath:
    """What has come of the caller's latest words, which may lead to several requests."""

    place: Place
    language: str = ""  # of the words below
    question: str = ""  # with which the platform ended, if it now waits
    answers: list[str] = field(default_factory=list)  # that were left to the model to give
    told_by: str = ""  # the mark of the first request for which the platform spoke


class Refused(NamedTuple):
    """What came of a request that was refused. It may have voided all that a retry could go by."""

    mark: str
    fact: str
    ask: str
    say: str
    then: str | None


@dataclass(slots=True)
class State(Progress):
    gathering: tuple[str, ...] = DETAILS  # those for which a gathered answer is still news
    muddles: list[str] = field(default_factory=list)
    purpose: Purpose | None = None
    offered: list[time] = field(default_factory=list)  # the times last spoken, in that order
    either: list[date] = field(default_factory=list)  # two days that they were asked to pick from
    asked_about: date | None = None  # in a question, so that "that day" can then be booked
    heard: tuple[str, Wish, dict[str, str]] | None = None  # the last request, its wish and doubts
    refused: Refused | None = None
    message: Message | None = None
    messages_left: int = 0
    question: Question | None = None
    breath: Breath | None = None
    wait: tuple[int, bool] | None = None  # joined here, and whether it is to outlast a booking
    weighed: Place = START  # the last of the caller's words that were looked at for their language
    checked: Place = START  # how much of the transcript the last request held
    corrected: tuple[str, list[Deed]] | None = None  # that request, and what it found untrue


@dataclass
class Call(Conversation):
    state: State = field(default_factory=State)
    # The rest is about this request alone.
    transcript: Transcript | None = None
    mark: str = ""  # the same for a retry, and new once the caller has spoken again
    gathered: Mapping[str, str] = field(default_factory=dict)
    doubts: dict[str, str] = field(default_factory=dict)  # a detail, and what to ask about it
    answer: str = ""  # to a question about the house
    untrue: list[Deed] = field(default_factory=list)
    just_done: list[str] = field(default_factory=list)
    ended: bool = False

    @property
    def live(self) -> bool:
        """Whether there is a caller to read back to. From `swaig-test` there is none."""
        return self.transcript is not None

    @property
    def languages(self) -> list[str]:
        """The call's own, then any of the house's whose words its grammars don't take."""
        mixed_in = heard_in(self.language)
        return [self.language, *(one for one in self.uow.house.languages if one not in mixed_in)]

    def hear(self, read: Callable[..., T], *words: Any, **more: Any) -> T:
        """Words may come in another of the house's languages. Any question is in the call's own."""
        try:
            return read(*words, language=self.language, **more)
        except Unclear:
            for other in self.languages[1:]:
                with suppress(Unclear):
                    return read(*words, language=other, **more)
            raise

    def finds(self, look: Callable[..., T | None], *words: Any) -> T | None:
        """The same for a reader that asks nothing: the first thing found in any of them."""
        return next(filter(None, (look(*words, language) for language in self.languages)), None)

    def shows(self, sign: Callable[[str, str], bool], words: str) -> bool:
        return bool(self.finds(sign, words))

    def words_since(self, place: Place, between: str = ". ") -> str:
        turns = self.transcript.after(place) if self.transcript else []
        said = between.join(turn.words for turn in turns if turn.speaker == "caller")
        return said[-LONGEST_SPEECH:]

    @property
    def only_waits(self) -> bool:
        """Whether the search in hand ended on the waitlist, and may yet book another time."""
        return self.task.kind == "booking" and self.state.done[-1:] == ["joined the waitlist"]

    @property
    def about(self) -> dict[str, Any]:
        """The party and the table that the caller wants, as far as known, for the inbox."""
        question, proof = self.question, self.state.proof
        wish = self.task.wish
        if question and (self.task.proposal or not self.task.kind):
            wish = Wish.of(question.terms)
        return {
            "day": wish.day,
            "time": wish.window and wish.window.aim,
            "party_size": wish.party_size,
            "name": wish.name or "",
            "booking_id": proof and proof.booking_id,
            "call_id": self.id,
            "language": self.language,
        }

    @property
    def number_to_ring(self) -> str:
        booking, message = self.opens(self.state.proof), self.state.message
        return (message and message.callback) or self.number or (booking.phone if booking else "")

    @property
    def question(self) -> Question | None:
        """The latest read-back, unless it was committed. Its proposal may have been voided."""
        return None if self.state.revision in self.state.committed else self.state.question

    def move(self, task: Task) -> None:
        super().move(task)
        if task == NO_TASK:
            self.state.gathering = ()

    def start_over(self) -> None:
        super().start_over()
        self.state.message = None

    def propose(self, task: Task, terms: Terms, *, renamed: bool = False) -> Proposal:
        assert task.kind
        self.state.question = Question(task.kind, terms, [])
        return super().propose(task, terms, renamed=renamed)

    def ask(self) -> None:
        """The proposal is being put to the caller, so what they say next answers it."""
        place = self.transcript.end if self.transcript else START
        if (question := self.question) and place not in question.asked_at:
            question.asked_at = [*question.asked_at[-1:], place]

    def agrees(self) -> bool:
        """With no transcript, as from `swaig-test`, there is no caller to hear."""
        if self.transcript is None:
            return True
        return bool(self.question and answers.said_yes(self.question, self.transcript, self.uow))

    def books_just_in_case(self) -> bool:
        wait = self.state.wait
        return bool(wait and (wait[1] or self.shows(wants_both, self.words_since(START))))

    def let_go(self) -> None:
        """The caller is turning to something else, so any table is freed for others."""
        self.move(self.task.back_to(Phase.OFFERED))

    def end(self) -> None:
        self.let_go()
        self.ended = True

    def did(self, deed: str) -> None:
        super().did(deed)
        self.just_done.append(deed)
        if deed in ("booked", "changed", "cancelled"):
            self.state.purpose = None

    def misunderstood(self, request: object) -> bool:
        """Count a misunderstanding, and say whether the call is getting nowhere."""
        muddles, mark = self.state.muddles, fingerprint(request)
        if muddles[-1:] != [mark]:
            self.state.muddles = muddles = [*muddles, mark][-MUDDLES_BEFORE_A_PERSON:]
        return len(muddles) == MUDDLES_BEFORE_A_PERSON


@contextmanager
def on_call(
    uow: UnitOfWork, call_id: str, caller_id: str = "", transcript: Transcript | None = None
) -> Iterator[Call]:
    """The call as the book has it. Leaving without an exception saves what changed."""
    caller, language, saved = calls.load(uow.tx, call_id) or ("", "", "{}")
    if saved is None:
        raise PolicyError(Reason.ENDED)
    shown = caller or e164(caller_id, uow.house.country) or ""
    # Some carriers show a forwarded call as coming from the restaurant itself.
    number = "" if shown in uow.house.own_numbers else shown
    state = msgspec.json.decode(saved, type=State)
    call = Call(uow, call_id, number, "phone", state, hidden=not shown, transcript=transcript)
    call.language = spoken(uow.house, language)
    yield call
    dumped = msgspec.json.encode(state).decode()
    if (number, call.language, dumped) != (caller, language, saved):
        language = call.language
        calls.save(
            uow.tx, call_id, number, dumped, uow.instant, withheld=call.hidden, language=language
        )
    if call.ended:
        calls.end(uow.tx, call_id, ", ".join(state.done) or "no action", uow.instant)
