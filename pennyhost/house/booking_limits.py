"""What one booking may hold. The stand and import share these, so each can save the other's."""

import re

LONGEST_NAME = 200
LONGEST_NOTES = 10_000
MOST_GUESTS = 2000

# A booking's phone is one whole number, or none. An extension is kept in its notes.
EXTENSION = re.compile(r"[ ,;]*(?:x|ext\.?|extension|#) ?\d+$", re.IGNORECASE)


def phone_note(written: str) -> str:
    """The line of notes that keeps a phone as it was written."""
    return f"Phone: {written}"
