"""What the rest of Penny may assume holds on both engines."""

import gc
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest

from pennyhost.ledger.database import take_pulse
from pennyhost.ledger.engines.files import alone_with
from pennyhost.ledger.engines.sqlite import IDLE_READERS
from pennyhost.ledger.inbox import INBOX
from pennyhost.ledger.safekeeping.ids import last_given
from pennyhost.ledger.transaction import BusyError, LedgerError
from tests.data.books import leave_message
from tests.restaurant import book_by_phone, booked

pytestmark = pytest.mark.both_engines


def beats(tx):
    return tx.rows("SELECT beats FROM pulse")[0][0]


def test_a_call_books_a_table(line):
    _, code = book_by_phone(line)
    assert [booking.code for booking in booked(line.book)] == [code]


@pytest.mark.parametrize(
    ("sql", "values", "answer"),
    [
        ("SELECT 7 % :n, '100%', ':n', '%s'", {"n": 4}, (3, "100%", ":n", "%s")),
        ("SELECT 1 WHERE :a IS NULL AND :b IS NOT NULL", {"a": None, "b": "x"}, (1,)),
        ("SELECT coalesce(:a, :ab) -- it's :c", {"a": None, "ab": 2, "unused": 3}, (2,)),
        ("SELECT :n * :n", {"n": 30_000}, (900_000_000,)),
        ("SELECT :flag + 1", {"flag": True}, (2,)),
        ("SELECT sum(beats + 2), avg(beats + 2), count(*) FROM pulse", {}, (2, 2.0, 1)),
        ("SELECT 1 WHERE 'Okafor' LIKE :start || '%'", {"start": "oka"}, (1,)),
        ("SELECT :name", {"name": "Zoë 李'); --$1"}, ("Zoë 李'); --$1",)),
    ],
)
def test_the_same_sql_gives_the_same_values(book, sql, values, answer):
    with book.read() as uow:
        assert repr(uow.tx.rows(sql, **values)) == repr([answer])


def test_writers_on_several_servers_each_see_the_last_commit(open_book):
    books = [open_book() for _ in range(3)]

    def count_one(uow):
        uow.tx.run("UPDATE pulse SET beats = :more", more=beats(uow.tx) + 1)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda book: book.write("test", count_one), books * 30))
    with books[0].read() as uow:
        assert beats(uow.tx) == 90


def test_a_reader_keeps_its_snapshot(book):
    with book.read() as uow:
        assert beats(uow.tx) == 0
        book.ledger.writer.submit(take_pulse).result()
        assert beats(uow.tx) == 0


def test_a_locked_book_can_be_opened_and_read_but_not_written(book, open_book):
    with book.ledger.engine.writing() as tx:
        take_pulse(tx)
        other = open_book()
        with other.read() as uow:
            assert beats(uow.tx) == 0
        with pytest.raises(BusyError):
            other.ledger.writer.submit(take_pulse, patience=0).result()
    other.ledger.writer.submit(take_pulse).result()


def test_no_table_gives_an_id_twice(book):
    with book.read() as uow:
        assert {"bookings", "inbox", "outbox", "waitlist"} < last_given(uow.tx).keys()
    first = leave_message(book, "first")
    book.write("test", lambda uow: INBOX.remove(uow.tx, first.id))
    assert leave_message(book, "second").id > first.id


def test_an_error_rolls_back(book):
    with suppress(KeyError), book.ledger.engine.writing() as tx:
        take_pulse(tx)
        raise KeyError
    assert book.ledger.writer.submit(beats).result() == 0


def test_a_refused_row_is_not_quoted(book):
    with pytest.raises(LedgerError) as refusal, book.ledger.engine.writing() as tx:
        tx.run_many("INSERT INTO closures VALUES (:day, '')", [{"day": "Okafor"}] * 2)
    assert "closures" in str(refusal.value)
    assert "Okafor" not in str(refusal.value)


def test_work_that_is_committed_together_fails_alone(book, open_book):
    def spoil(tx):
        take_pulse(tx)
        tx.run("DELETE FROM no_such_table")

    with open_book().ledger.engine.writing():  # so that the work queues up
        jobs = [book.ledger.writer.submit(work, 30) for work in [take_pulse, spoil, take_pulse] * 8]
    assert [isinstance(job.exception(), LedgerError) for job in jobs] == [False, True, False] * 8
    assert book.ledger.writer.submit(beats).result() == 16


@pytest.mark.sqlite_only
def test_a_closed_book_is_free_however_many_were_reading(book, cleanup):
    cleanup.callback(gc.enable)
    gc.disable()  # which would sooner or later close a connection that was merely dropped
    with ExitStack() as still_reading:
        assert beats(still_reading.enter_context(book.read()).tx) == 0
        with ExitStack() as crowd:
            for _ in range(IDLE_READERS + 2):
                crowd.enter_context(book.read())
        book.close()
    with pytest.raises(LedgerError, match="closed"):
        book.refresh()
    with alone_with(book.settings.database) as connection:
        assert connection.execute("SELECT beats FROM pulse").fetchall() == [(0,)]
