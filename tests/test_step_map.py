"""No step is a dead end, and the model is never told to use a tool that it lacks."""

import re
from pathlib import Path

import pytest

from handlers import TOOLS
from tests.step_map import diagram, steps_of, walk

pytestmark = pytest.mark.xdist_group("step map")


@pytest.fixture(scope="module")
def walked():
    return walk()


def named_in(text):
    return set(re.findall(r"\w+", text)) & TOOLS.keys()


def test_every_step_is_reached_and_every_tool_is_offered_somewhere(walked):
    swml, moves = walked
    assert {move.start for move in moves} == steps_of(swml).keys()
    assert TOOLS.keys() - {move.tool for move in moves} == {"hangup_hook"}


def test_every_step_can_end_the_call_and_can_lead_to_another_task(walked):
    swml, moves = walked
    assert {move.start for move in moves if move.end is None} == steps_of(swml).keys()
    for router in ("start_booking", "manage_booking"):
        offering = {move.start for move in moves if move.tool == router}
        one_move_away = {move.start for move in moves if move.end in offering}
        assert offering | one_move_away == steps_of(swml).keys()


def test_every_tool_that_a_task_or_a_reply_names_is_offered_where_it_is_read(walked):
    swml, moves = walked
    for step in steps_of(swml).values():
        assert named_in(step["text"]) <= set(step["functions"]), step["name"]
    assert any(named_in(move.prompt) for move in moves)
    for move in moves:
        assert named_in(move.prompt) <= set(move.offered), move


def test_the_docs_diagram_is_the_one_that_the_swml_gives(walked):
    page = Path(__file__).parent.parent / "docs/developers/conversation.md"
    assert f"```mermaid\n{diagram(walked[1])}\n```" in page.read_text()
