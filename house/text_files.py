"""What the files that an owner types have in common: their encodings, and lists of mistakes."""

from collections.abc import Iterable

from charset_normalizer import from_bytes

MOST_SHOWN = 20
CURLY_QUOTES = ("\u201c", "\u201d", "\u2018", "\u2019")
NOT_UNICODE = "is not UTF-8 text. Save it again as UTF-8."


def as_text(raw: bytes) -> str | None:
    """Only encodings that can't be taken for another: a guess could alter a name or a password."""
    found = from_bytes(raw, cp_isolation=["utf_8", "utf_16"], threshold=1.0).best()
    return str(found) if found is not None and (found.encoding == "utf_8" or found.bom) else None


def abridged(problems: Iterable[str]) -> list[str]:
    lines = list(dict.fromkeys(problems))
    if more := len(lines[MOST_SHOWN:]):
        lines[MOST_SHOWN:] = [f"...and {more} more."]
    return lines
