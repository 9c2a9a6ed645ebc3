"""What `penny doctor` finds. Only a fault makes it fail."""

from functools import partial
from typing import Literal, NamedTuple


class Finding(NamedTuple):
    level: Literal["ok", "note", "FAULT"]
    words: str


ok = partial(Finding, "ok")
note = partial(Finding, "note")  # Penny works, but perhaps not as the owner means it to
fault = partial(Finding, "FAULT")
