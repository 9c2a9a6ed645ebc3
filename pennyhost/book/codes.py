"""Making confirmation codes."""

import re
import secrets

from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.values import CODE_ALPHABET, CODE_LENGTH
from pennyhost.ledger import bookings

# Three letters running with a vowel among them might spell something that offends a guest.
_WORD = re.compile("(?=[A-Z]{3}).{0,2}[AEU]|DYK|FCK|KKK|WTF")


def random_code() -> str:
    base = len(CODE_ALPHABET)
    number = secrets.randbelow(base**CODE_LENGTH)  # one draw, since each is a system call
    return "".join(CODE_ALPHABET[number // base**place % base] for place in range(CODE_LENGTH))


def decent_code() -> str:
    while _WORD.search(code := random_code()):
        pass
    return code


def new_code(uow: UnitOfWork) -> str:
    while bookings.with_code(uow.tx, code := decent_code()):
        pass
    return code
