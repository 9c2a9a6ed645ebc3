"""Guests' questions that no fact answered."""

from typing import NamedTuple

from pennyhost.ledger.table import Table
from pennyhost.ledger.transaction import Transaction


class Question(NamedTuple):
    call_id: str
    words: str
    asked_at: int
    id: int = 0


QUESTIONS = Table("questions", Question)


def of_call(tx: Transaction, call_id: str) -> list[Question]:
    return QUESTIONS.where(tx, "call_id = :call_id", call_id=call_id)


def since(tx: Transaction, instant: int) -> list[Question]:
    """Newest first."""
    return QUESTIONS.where(tx, "asked_at >= :at ORDER BY id DESC", at=instant)


def any_before(tx: Transaction, instant: int) -> bool:
    return bool(QUESTIONS.first(tx, "asked_at < :at", at=instant))


def remove_before(tx: Transaction, instant: int) -> None:
    tx.run("DELETE FROM questions WHERE asked_at < :at", at=instant)


def keep_newest(tx: Transaction, count: int) -> None:
    first_over = "SELECT id FROM questions ORDER BY id DESC LIMIT 1 OFFSET :count"
    tx.run(f"DELETE FROM questions WHERE id <= ({first_over})", count=count)
