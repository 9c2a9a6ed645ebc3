"""A line in the house file counts the stand's changes, so a copy that lacks one can be told."""

import re

_LINE = "# Changes made at the host stand: {}. Keep this line, so that no edit undoes one unseen.\n"
_COUNTED = re.compile(r"^# Changes made at the host stand: (\d{1,9})\b.*\n?", re.MULTILINE)


def count_in(text: str) -> int:
    return int(found[1]) if (found := _COUNTED.search(text)) else 0


def with_count(text: str, count: int) -> str:
    return _LINE.format(count) + _COUNTED.sub("", text)
