"""Making confirmation codes."""

import secrets
from collections.abc import Iterator

from book.desk import Desk
from house.values import CODE_ALPHABET, CODE_LENGTH
from ledger import bookings


def random_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


def new_code(desk: Desk) -> str:
    while bookings.with_code(desk.tx, code := random_code()):
        pass
    return code


def fresh_codes(used: set[str]) -> Iterator[str]:
    """As `random_code`, but drawing on the system's randomness in bulk."""
    letters = CODE_ALPHABET.encode() * (256 // len(CODE_ALPHABET))
    uneven = bytes(range(len(letters), 256))  # which would favour the first letters
    while True:
        drawn = secrets.token_bytes(4096).translate(letters.ljust(256), uneven).decode()
        for end in range(CODE_LENGTH, len(drawn), CODE_LENGTH):
            if (code := drawn[end - CODE_LENGTH : end]) not in used:
                used.add(code)
                yield code
