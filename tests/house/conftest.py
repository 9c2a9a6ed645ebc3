from contextlib import closing

import pytest

from pennyhost.book.unit_of_work import Book
from pennyhost.settings.model import load_settings


@pytest.fixture
def as_command(database, clock, cleanup):
    """Open this test's book as a command does, which takes no house file."""
    return lambda **settings: cleanup.enter_context(
        closing(Book(load_settings(database | settings), clock))
    )
