"""What SignalWire did on real calls, where its docs leave that open. No words are kept."""

from enum import IntFlag

from pennyhost.book.call.state import Call
from pennyhost.book.call.transcript import START
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.ledger import calls

LATEST_CALLS = 20


class Seen(IntFlag):
    """These are stored, so a value never changes its meaning."""

    SIGNED = 1
    UNSIGNED = 2
    TRANSCRIPT = 4
    NO_TRANSCRIPT = 8
    UP_TO_DATE = 16
    LAGGING = 32
    KEYPAD = 64
    HOOK = 128
    REPORT = 256
    TRANSFER = 512
    CAME_BACK = 1024
    MODEL_FAILED = 2048


def in_request(call: Call, tool: str) -> Seen:
    """Ask before the request changes anything."""
    transcript, seen = call.transcript, Seen(0)
    if "transfer attempted" in call.state.done:
        seen |= Seen.TRANSFER
        if tool not in ("request_human", "hangup_hook"):
            seen |= Seen.CAME_BACK
    if transcript is None:
        return seen if tool == "hangup_hook" else seen | Seen.NO_TRANSCRIPT
    if any(turn.speaker == "keypad" for turn in transcript.turns):
        seen |= Seen.KEYPAD
    lagged = transcript.lagged_at(call.state.checked) if call.state.checked != START else None
    if lagged is not None:
        seen |= Seen.LAGGING if lagged else Seen.UP_TO_DATE
    return seen | Seen.TRANSCRIPT


def latest(uow: UnitOfWork) -> list[Seen]:
    """Of the latest real calls that are over."""
    return [Seen(bits) for bits in calls.latest_seen(uow.tx, LATEST_CALLS)]
