"""What can go wrong only with a database server."""

import os
import signal
import sys
from contextlib import closing, suppress

import httpx
import pytest

from pennyhost.ledger.database import open_postgres, take_pulse
from pennyhost.ledger.transaction import LedgerError
from tests.data.books import leave_message, messages, opened
from tests.restaurant import HOST_NUMBER, book_by_phone, booked

pytestmark = pytest.mark.postgresql_only


def ready(line):
    return httpx.get(f"{line.settings.origin}/ready", trust_env=False).status_code


def test_a_restart_between_requests_goes_unnoticed(book, postgres):
    leave_message(book, "before")
    postgres.stop()
    postgres.start()
    leave_message(book, "after")
    assert messages(book) == ["before", "after"]


def test_with_the_database_down_a_caller_gets_a_person_and_penny_recovers(line, postgres):
    postgres.stop()
    try:
        call = line.platform.dial(stand_answers=False)
        call.use("request_human")
        assert call.transfers == [HOST_NUMBER]
        assert ready(line) == 503
    finally:
        postgres.start()
    book_by_phone(line)
    assert (len(booked(line.book)), ready(line)) == (1, 200)


def test_a_database_that_stops_answering_is_given_up_on(book):
    with book.read() as uow:
        [(backend,)] = uow.tx.rows("SELECT pg_backend_pid()")
    os.kill(backend, signal.SIGSTOP)
    try:
        with pytest.raises(LedgerError, match="can't be reached"):
            for _ in range(5):  # the pool may hold other connections
                messages(book)
    finally:
        os.kill(backend, signal.SIGCONT)
    assert messages(book) == []


def test_a_frozen_server_loses_the_lock_and_its_work(book, open_book):
    other = open_book()
    with pytest.raises(LedgerError), book.ledger.engine.writing() as frozen:
        take_pulse(frozen)
        other.ledger.writer.submit(take_pulse, patience=30).result()
    assert book.write("test", lambda uow: uow.tx.rows("SELECT beats FROM pulse")) == [(1,)]


def test_restaurants_that_share_a_database_share_neither_lock_nor_rows(book, postgres):
    with (
        book.ledger.engine.writing(),
        opened({"PENNY_DATABASE_URL": postgres.fresh_url()}) as other,
    ):
        leave_message(other, "theirs")
    assert messages(book) == []


def test_the_servers_defaults_do_not_weaken_a_write(book, database):
    weak = "%20-csynchronous_commit%3Doff%20-cdefault_transaction_isolation%3Dserializable"
    with closing(open_postgres(database["PENNY_DATABASE_URL"] + weak)) as engine:
        with engine.writing() as tx:
            assert tx.rows("SHOW synchronous_commit") == [("on",)]
            assert tx.rows("SHOW transaction_isolation") == [("read committed",)]
        with pytest.raises(LedgerError, match="read-only"), engine.reading() as tx:
            take_pulse(tx)


def test_a_swallowed_error_is_not_a_commit(book):
    def careless(uow):
        take_pulse(uow.tx)
        with suppress(LedgerError):
            uow.tx.run("SELECT 1 / 0")

    with pytest.raises(LedgerError, match="nothing was done"):
        book.write("test", careless)


def test_a_refused_value_is_not_quoted(book):
    with pytest.raises(LedgerError) as refusal, book.read() as uow:
        uow.tx.rows("SELECT :name::int", name="Okafor")
    assert str(refusal.value) == "PostgreSQL refused a value (InvalidTextRepresentation)."


@pytest.mark.parametrize(
    ("password", "reason"),
    [
        ("sesame", "password authentication failed"),
        ("open@sesame", "percent-encoded"),
        ("sesame%zz", "percent-encoded"),
        ("open/sesame", "percent-encoded"),
    ],
)
def test_a_bad_password_is_explained_and_not_quoted(postgres, password, reason):
    with pytest.raises(LedgerError, match=reason) as refusal:
        open_postgres(postgres.url.replace(postgres.password, password))
    assert "sesame" not in str(refusal.value)


def test_a_missing_schema_is_named_as_the_cause(database):
    with pytest.raises(LedgerError, match="schema in search_path does not exist"):
        open_postgres(database["PENNY_DATABASE_URL"] + "_misspelt")


def test_without_the_extra_the_message_says_what_to_install(open_book, monkeypatch):
    monkeypatch.delitem(sys.modules, "pennyhost.ledger.engines.postgres", raising=False)
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(LedgerError, match=r"pip install '.\[postgres\]'"):
        open_book()
