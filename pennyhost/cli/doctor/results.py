"""What `penny doctor` finds. Only a fault makes it fail."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    level: Literal["ok", "note", "FAULT"]
    words: str


def ok(words: str) -> Finding:
    return Finding("ok", words)


def note(words: str) -> Finding:
    """Penny works, but perhaps not as the owner means it to."""
    return Finding("note", words)


def fault(words: str) -> Finding:
    return Finding("FAULT", words)
