"""Small values that every layer shares."""

import re
from dataclasses import dataclass
from datetime import time

HOUR = 3600  # in seconds, as instants are
DAY = 24 * HOUR
END_OF_TIME = 2**62

# No two of these sound or look alike on a bad line.
CODE_ALPHABET = "ACDEFHJKMNPQRTUVWXY34679"
CODE_LENGTH = 6
CODE_PATTERN = f"[{CODE_ALPHABET}]{{{CODE_LENGTH}}}"
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    return _CONTROLS.sub(" ", text).strip()


@dataclass(frozen=True, slots=True)
class Window:
    """The times that suit a party. A `latest` before `earliest` runs past midnight."""

    earliest: time
    latest: time
    aim: time

    @classmethod
    def at(cls, moment: time) -> "Window":
        return cls(moment, moment, moment)

    @property
    def exact(self) -> bool:
        return self.earliest == self.latest
