"""Making confirmation codes."""

import secrets

from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.values import CODE_ALPHABET, CODE_LENGTH
from pennyhost.ledger import bookings


def random_code() -> str:
    base = len(CODE_ALPHABET)
    number = secrets.randbelow(base**CODE_LENGTH)  # one draw, since each is a system call
    return "".join(CODE_ALPHABET[number // base**place % base] for place in range(CODE_LENGTH))


def new_code(uow: UnitOfWork) -> str:
    while bookings.with_code(uow.tx, code := random_code()):
        pass
    return code
