"""A real book and a real server for every test. Only SignalWire is a stand-in."""

from contextlib import ExitStack
from itertools import count

import pytest

from backoffice.scratch import scratch_line
from book.desk import Book
from house.file import DEFAULT_HOUSE
from house.settings import load_settings
from tests.restaurant import HOST_NUMBER, Clock


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def database(tmp_path):
    """The settings that name this test's own empty database."""
    return {"PENNY_DB_PATH": str(tmp_path / "book.sqlite3")}


@pytest.fixture
def house_file(tmp_path):
    """Write the default house with some of its text replaced, and give the setting for it."""
    numbers = count()

    def write(*replacements, more=""):
        text = DEFAULT_HOUSE.read_text()
        for old, new in replacements:
            assert old in text
            text = text.replace(old, new)
        path = tmp_path / f"house-{next(numbers)}.toml"
        path.write_text(text + more)
        return {"PENNY_HOUSE": str(path)}

    return write


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def open_book(database, clock, cleanup):
    """Open this test's book with no server. Opening it twice is like having two processes."""

    def open_it(**settings):
        book = Book(load_settings({"PENNY_HOST_NUMBER": HOST_NUMBER} | database | settings), clock)
        cleanup.callback(book.close)
        return book

    return open_it


@pytest.fixture
def book(open_book):
    return open_book()


@pytest.fixture
def open_line(database, clock, cleanup):
    """Serve this test's book over HTTP. The line has `.platform`, `.book` and `.settings`."""

    def open_it(**settings):
        given = {"PENNY_HOST_NUMBER": HOST_NUMBER} | database | settings
        return cleanup.enter_context(scratch_line(given, clock))

    return open_it


@pytest.fixture
def line(open_line):
    return open_line()
