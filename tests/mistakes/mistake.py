"""The deliberate mistakes in mistakes.toml."""

import tomllib
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]


class StaleError(Exception):
    """The source has moved on, and the mistake can no longer be made in it."""


class Mistake(NamedTuple):
    name: str
    promise: int
    rule: str
    file: str
    edits: list[list[str]]
    test: str

    def made_in(self, root):
        """The file's text with the mistake in it."""
        if not (root / self.file).is_file():
            raise StaleError(f"there is no {self.file}")
        text = (root / self.file).read_text()
        for right, wrong in self.edits:
            if (found := text.count(right)) != 1:
                raise StaleError(f"{self.file} has {right!r} {found} times, not once")
            text = text.replace(right, wrong)
        return text


_LISTED = tomllib.loads(Path(__file__).with_name("mistakes.toml").read_text())
MISTAKES = [Mistake(name, **keys) for name, keys in _LISTED.items()]


def table():
    rows = [("Promise", "Rule", "Enforced in", "Test", "Mistake"), ("---",) * 5]
    rows += [(str(m.promise), m.rule, m.file, m.test, m.name) for m in MISTAKES]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)
