"""A party's requests, such as an allergy, kept as one text."""

from pennyhost.book.refusals import PolicyError, Reason
from pennyhost.house.booking_limits import LONGEST_NOTES


def merged(notes: str, more: str) -> str:
    """Each request once. Nothing is cut, whatever the length."""
    for note in more.split("; "):
        if note and f"; {note}; " not in f"; {notes}; ":
            notes = f"{notes}; {note}" if notes else note
    return notes


def with_note(notes: str, note: str) -> str:
    """For a caller, who can be told that there is no room."""
    longer = merged(notes, note)
    if longer != notes and len(longer) > LONGEST_NOTES:
        raise PolicyError(Reason.NOTES_FULL)
    return longer
