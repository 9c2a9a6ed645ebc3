"""Making confirmation codes."""

import secrets

from book.desk import Desk
from house.values import CODE_ALPHABET, CODE_LENGTH
from ledger import bookings


def random_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


def new_code(desk: Desk) -> str:
    while bookings.with_code(desk.tx, code := random_code()):
        pass
    return code
