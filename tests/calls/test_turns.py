"""The common calls are done in their turns, and not before."""

from itertools import repeat

import pytest

from tests.calls.common_calls import CALLS
from tests.calls.waiting import fill_sunday, play


@pytest.mark.parametrize("name", sorted(CALLS.keys() - {"Ask about the hours"}))
def test_a_common_call_is_done_in_its_turns(open_line, name):
    line = open_line(PENNY_DEMO_DATA="1")
    fill_sunday(line)
    call, _ = play(line, CALLS[name], repeat("en"))
    assert CALLS[name].done(line.book, call)
