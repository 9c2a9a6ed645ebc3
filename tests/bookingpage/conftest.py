from functools import partial

import pytest

from tests.bookingpage.guests import Guest, client, settings
from tests.stand.conftest import browser, screen  # noqa: F401

MORE = """
[[areas]]
name = "patio"
tables = ["T6"]
by_request = true

[[notices]]
say = "The patio has no <roof>."
areas = ["patio"]
"""


@pytest.fixture
def line(open_line, house_file):
    return open_line(**settings(house_file, more=MORE))


@pytest.fixture
def visitor(line, cleanup):
    return partial(Guest, cleanup.enter_context(client(line)))


@pytest.fixture
def guest(visitor):
    return visitor()
