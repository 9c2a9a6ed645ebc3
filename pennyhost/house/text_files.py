"""What the files that an owner types have in common: their encodings, and lists of mistakes."""

from collections.abc import Iterable

from charset_normalizer import from_bytes

MOST_SHOWN = 20
CURLY_QUOTES = ("\u201c", "\u201d", "\u2018", "\u2019")
NOT_UNICODE = "is not UTF-8 text. Save it again as UTF-8."
# Told apart by their bytes, in this order. The old code pages can't be told from each other.
WINDOWS = "cp1252"
ENCODINGS = ["utf_8", "utf_16", "utf_32", WINDOWS]


def encoding_of(raw: bytes) -> str | None:
    # Odd names must not count against an encoding, so every reading that decodes is let through.
    readings = from_bytes(raw, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False)
    return min((one.encoding for one in readings), key=ENCODINGS.index, default=None)


def as_text(raw: bytes) -> str | None:
    """Only encodings that can't be taken for another: a guess could alter a name or a password."""
    found = encoding_of(raw)
    return raw.decode(found).removeprefix("\ufeff") if found and found != WINDOWS else None


def abridged(problems: Iterable[str]) -> list[str]:
    lines = list(dict.fromkeys(problems))
    if more := len(lines[MOST_SHOWN:]):
        lines[MOST_SHOWN:] = [f"...and {more} more."]
    return lines
