import io

import pytest

from pennyhost.rehearsal.console import play_model, show_tool_call
from pennyhost.rehearsal.model import ToolCall


@pytest.fixture
def play(call, monkeypatch, capsys):
    def play(*lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        play_model(call)
        return " ".join(capsys.readouterr().out.split())

    return play


def test_a_person_walks_a_call_and_the_end_of_input_hangs_up(stage, call, play):
    stage.will({"say": "Certainly."}, {"change_context": "booking"})
    shown = play("route", "4", "Find O'Brien", "find size=4")
    assert call.global_data["intake"] == {"size": 4, "name": "Find O'Brien"}
    for line in ("Caller hears I am an AI.", "Caller hears Certainly.", "Question How many?"):
        assert line in shown
    assert "Task Search for 4. Tools find [size=integer] [date=string]" in shown
    assert stage.arguments("hangup_hook") == [{}]


@pytest.mark.parametrize(
    ("line", "arguments"),
    [
        ('find size=4 date="next friday"', {"size": 4, "date": "next friday"}),
        ("FIND date = next friday, size = four", {"date": "next friday", "size": "four"}),
        ("find(size=4, date='the 5th')", {"size": 4, "date": "the 5th"}),
        ("fi 4 d=New Year's Eve", {"size": 4, "date": "New Year's Eve"}),
        ("find date=\u201cmay 5\u201d", {"date": "may 5"}),
        ('find date="a size=2"', {"date": "a size=2"}),
        ("find date=0412", {"date": "0412"}),
        ("find()", {}),
    ],
)
def test_typing_is_forgiving(stage, play, line, arguments):
    stage.will({"change_step": "private"})
    play("route", line)
    assert stage.arguments("find") == [arguments]


def test_a_slip_is_explained_and_sends_nothing(stage, play):
    shown = play("", "find", "(", "route now", "route colour=red", "help", "quit", "route")
    assert "There is no tool 'find' here. Choose from: route." in shown
    assert "takes no arguments" in shown
    assert "There is no argument 'colour'" in shown
    assert "The route tool." in shown
    assert stage.arguments("route") == []


def test_replies_are_not_read_as_markup(stage, call, capsys):
    stage.will({"say": "[/bold] :smile:"}, response="[red]Rivera")
    show_tool_call(ToolCall("route", {"name": "[/x]"}, call.use("route")))
    shown = capsys.readouterr().out
    for text in ('route name="[/x]"', "[red]Rivera", "[/bold] :smile:"):
        assert text in shown
