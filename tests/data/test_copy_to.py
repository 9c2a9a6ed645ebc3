import pytest

from pennyhost.ledger.migrate import tables
from pennyhost.rehearsal.scenarios.scratch import scratch_line
from tests.data.books import everything, leave_message, messages, opened
from tests.restaurant import book_by_phone, booked

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def url(postgres):
    return postgres.fresh_url()


@pytest.fixture
def target(url):
    return {"PENNY_DATABASE_URL": url}


@pytest.fixture
def source(database, clock):
    """All that a book holds after some calls. Its server has stopped."""
    with scratch_line(database, clock) as line:
        book_by_phone(line)[0].hang_up("Booked for Zoë.")
        book_by_phone(line, time="6 PM")
        leave_message(line.book, "tab\t, line\r\n, \\N, \\., 'quote', 100% and 🍷")
    with opened(database) as book:
        return everything(book)


def test_the_whole_book_moves_and_goes_on_taking_bookings(run, source, url, target, open_line):
    assert f"Copied {sum(map(len, source.values())) + 1} rows" in run("copy-to", url).output
    with opened(target) as copy:
        assert everything(copy) == source
    line = open_line(**target)
    book_by_phone(line, time="8:30 PM", name="Bo Chen")
    assert len(booked(line.book)) == 3


def test_the_id_of_a_deleted_row_is_not_given_again(run, database, url, target):
    with opened(database) as book:
        gone = leave_message(book, "gone")
        book.write("test", lambda uow: uow.tx.run("DELETE FROM inbox"))
    run("copy-to", url)
    with opened(target) as copy:
        assert leave_message(copy, "new").id > gone.id


def test_a_book_that_was_only_started_counts_as_empty(run, source, url, target):
    with opened(target) as copy:
        assert run("copy-to", url).exit_code == 0
        assert everything(copy) == source


def test_a_target_with_anything_in_it_is_refused(run, source, url, target):
    with opened(target) as other:
        leave_message(other, "theirs")
        before = everything(other)
        assert "not empty" in run("copy-to", url).output
        assert everything(other) == before


def test_a_book_that_is_being_served_is_refused(run, line, url):
    assert "Stop Penny first" in run("copy-to", url).output


def test_a_row_that_will_not_go_leaves_the_target_untouched(run, source, database, url):
    from pennyhost.ledger.engines.postgres import Postgres

    with opened(database) as book:
        book.write("test", lambda uow: uow.tx.run("UPDATE inbox SET party_size = 'Okafor'"))
    done = run("copy-to", url)
    assert "Nothing was copied. In inbox" in done.output
    assert "Okafor" not in done.output
    engine = Postgres(url)
    with engine.reading() as tx:
        assert tables(tx) == []
    engine.close()


def test_a_copy_that_differs_is_caught(run, source, url, target):
    with opened(target) as copy:
        padded = "ALTER TABLE calls ALTER caller TYPE CHAR(20)"
        copy.write("test", lambda uow: uow.tx.run(padded))
        assert "In calls: row 1 of the copy differs" in run("copy-to", url).output
        assert booked(copy) == []


def test_a_nul_becomes_a_replacement_character(run, database, url, target):
    with opened(database) as book:
        leave_message(book, "a\0b")
    assert run("copy-to", url).exit_code == 0
    with opened(target) as copy:
        leave_message(copy, "c\0d")
        assert messages(copy) == ["a\ufffdb", "c\ufffdd"]
