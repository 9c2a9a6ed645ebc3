"""A real book and a real server for every test. Only SignalWire is a stand-in."""

import gc
import os
from contextlib import ExitStack
from itertools import count

import pytest

from pennyhost.book.unit_of_work import Book
from pennyhost.book.upkeep.house_file import HouseWatch
from pennyhost.house.file import DEFAULT_HOUSE
from pennyhost.rehearsal.scenarios.scratch import scratch_line
from pennyhost.settings.model import load_settings
from tests.restaurant import HOST_NUMBER, Clock

ENGINES = ("sqlite", "postgresql")


def pytest_collection_finish():
    """As a server does: most of the heap is imports, which the collector need not sweep."""
    gc.collect()
    gc.freeze()


def pytest_configure(config):
    gc.set_threshold(20_000)
    config.addinivalue_line("markers", "both_engines: run on SQLite and again on PostgreSQL")
    config.addinivalue_line("markers", "sqlite_only: is about the book as a file")
    config.addinivalue_line("markers", "postgresql_only: is about the book on a server")
    if os.environ.get("PENNY_TEST_ENGINE", "sqlite") not in ENGINES:
        raise pytest.UsageError(f"PENNY_TEST_ENGINE must be one of {ENGINES}")


def pytest_generate_tests(metafunc):
    if "engine_name" in metafunc.fixturenames:
        marked = metafunc.definition.get_closest_marker
        if only := [name for name in ENGINES if marked(f"{name}_only")]:
            metafunc.parametrize("engine_name", only)
        elif marked("both_engines"):
            metafunc.parametrize("engine_name", ENGINES)


@pytest.fixture
def engine_name():
    """`PENNY_TEST_ENGINE=postgresql` moves every unmarked test to PostgreSQL."""
    return os.environ.get("PENNY_TEST_ENGINE", "sqlite")


@pytest.fixture(scope="session")
def postgres():
    """This test process's own PostgreSQL server, started when it is first needed."""
    lacking = pytest.fail if os.environ.get("CI") else pytest.skip
    try:
        from tests.postgres import programs, running_cluster
    except ImportError:
        lacking("the postgres extra is not installed")
    if not programs():
        lacking("PostgreSQL is not installed")
    with running_cluster() as cluster:
        yield cluster


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def database(engine_name, tmp_path, request):
    """The settings that name this test's own empty database."""
    if engine_name == "postgresql":
        url = request.getfixturevalue("postgres").fresh_url()
        return {"PENNY_DATABASE_URL": url, "PENNY_BACKUP_DIR": str(tmp_path / "backups")}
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
        HouseWatch(book).start()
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
