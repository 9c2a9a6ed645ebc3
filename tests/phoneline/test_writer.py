"""Work that is committed together still succeeds or fails alone."""

import threading
from contextlib import contextmanager

import pytest

from pennyhost.ledger.database import take_pulse
from pennyhost.ledger.transaction import LedgerError

pytestmark = pytest.mark.both_engines


def beats(book):
    with book.read() as uow:
        return uow.tx.rows("SELECT beats FROM pulse")[0][0]


@contextmanager
def busy(writer):
    """Keep the writer occupied, so that whatever is submitted meanwhile forms one batch."""
    begun, go_on = threading.Event(), threading.Event()
    writer.submit(lambda tx: (begun.set(), go_on.wait(10)))
    begun.wait(10)
    yield
    go_on.set()


def fail(tx):
    take_pulse(tx)
    tx.run("SELECT * FROM no_such_table")


def test_one_failure_in_a_batch_undoes_only_itself(book):
    writer = book.ledger.writer
    with busy(writer):
        first, failed, last = (writer.submit(work) for work in (take_pulse, fail, take_pulse))
    assert (first.exception(), last.exception()) == (None, None)
    assert isinstance(failed.exception(), LedgerError)
    assert beats(book) == 2


def test_no_result_is_given_before_its_batch_is_committed(book):
    writer = book.ledger.writer
    with busy(writer):
        first = writer.submit(take_pulse)
        lost = writer.submit(lambda tx: (tx.run("ROLLBACK"), 1 / 0))  # as a full disk can do
    assert first.exception() and lost.exception()
    assert beats(book) == 0


def test_work_that_was_given_up_on_is_not_done_later(book):
    with busy(book.ledger.writer):
        assert book.ledger.writer.submit(take_pulse).cancel()
    book.ledger.writer.submit(take_pulse).result()
    assert beats(book) == 1


def test_closing_finishes_what_was_submitted(open_book):
    book = open_book()
    for _ in range(200):
        book.ledger.writer.submit(take_pulse)
    book.close()
    assert beats(open_book()) == 200
    with pytest.raises(LedgerError, match="closed"):
        book.ledger.writer.submit(take_pulse)
