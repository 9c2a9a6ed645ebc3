"""A call in the terminal: a person plays the model, or plays the caller to a real one."""

import json
import re
import sys
from collections.abc import Callable
from functools import partial

from rich.console import Console
from rich.table import Table
from rich.text import Text

from pennyhost.rehearsal.call import Call
from pennyhost.rehearsal.model import Conversation, Model, ToolCall
from pennyhost.rehearsal.place import GATHER_SUBMIT
from pennyhost.rehearsal.typed import (
    Mistyped,
    json_types,
    pick,
    read_arguments,
    read_value,
    split_call,
)
from pennyhost.rehearsal.wire import Json, PlatformError

HELP = """\
You are the model. Type a tool, or the start of its name, and then its arguments:
    find_tables party_size=4 date="next friday"
    hold 1           a value with no name goes to the first argument
While a question is open, type the caller's answer, or a tool's whole name.
    caller WORDS     give the caller a voice; from then on, only their yes confirms
    press KEYS       the caller presses keys
    help             this, and what each tool on offer does
    prompt           the instructions that come before the task
    quit             hang up; so does Ctrl-D"""
QUIT = {"quit", "exit", "hangup", "hang up"}


def harmless(text: str) -> str:
    """A model's words, without the control characters that a terminal would obey."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", text)


def show_heard(lines: list[str]) -> None:
    for line in lines:
        _show("Caller hears", line, "bold green")


def show_tool_call(made: ToolCall) -> None:
    """Print a tool call, what the model is told, and what the caller hears."""
    typed = [f"{k}={json.dumps(value, ensure_ascii=False)}" for k, value in made.arguments.items()]
    _show("Model calls", " ".join([made.tool, *typed]), "cyan")
    _show("Result", made.error or made.reply.result)
    _show("Next", made.reply.prompt, "yellow")
    show_heard(made.reply.spoken)


def play_model(call: Call, language: str = "") -> None:
    """Take tool calls from standard input until the call ends, or the input does."""
    _print("You are the model. Type help for how, or quit to hang up.", "dim")
    show_heard(call.heard)
    shown = None
    while not call.ended:
        if shown != (step := (call.context, call.step, call.task, call.tools)):
            shown = step
            _show_step(call)
        try:
            _take_turn(call, "model> ", lambda line: _play(call, line, language))
        except (Mistyped, PlatformError) as error:
            _print(str(error), "red")


def play_caller(call: Call, model: Model, language: str = "") -> None:
    """Take the caller's words from standard input, and show all that the model does with them."""
    _print("You are the caller. Type what you would say, or quit to hang up.", "dim")
    show_heard(call.heard)
    show_words = partial(_show, "Model says", style="bold green")
    talk = Conversation(call, model, on_tool_call=show_tool_call, on_words=show_words)
    while not call.ended:
        _take_turn(call, "caller> ", partial(talk.say, language=language))


def _take_turn(call: Call, prompt: str, play: Callable[[str], object]) -> None:
    try:
        line = input(prompt).strip()
        if not sys.stdin.isatty():
            _print(line)
    except (EOFError, KeyboardInterrupt):
        _print(line := "quit")
    dialled = len(call.transfers)
    if line.lower() in QUIT:
        call.hang_up()
    elif line:
        play(line)
    for number in call.transfers[dialled:]:
        _show("Ringing", number)
    if call.ended:
        _print("The call has ended.", "dim")


def _play(call: Call, line: str, language: str) -> None:
    word, rest = split_call(line)
    if line.lower() in ("help", "?"):
        _print("\n".join([HELP, *(f"{t}: {call.describe(t)['description']}" for t in call.tools)]))
    elif line.lower() == "prompt":
        _print(call.base_prompt)
    elif word == "caller" and rest:
        call.hear(rest, language)
    elif word == "press" and rest:
        call.press(rest)
    elif call.question and word not in call.tools:
        call.answer(read_value(line, _properties(call, GATHER_SUBMIT)["answer"]))
    else:
        tool = pick(word, call.tools, "tool")
        arguments = read_arguments(rest, _properties(call, tool))
        show_tool_call(ToolCall(tool, arguments, call.use(tool, **arguments)))


def _properties(call: Call, tool: str) -> Json:
    return dict(call.describe(tool)["parameters"]["properties"])


def _signature(call: Call, tool: str) -> str:
    required = call.describe(tool)["parameters"].get("required", [])
    words = [tool]
    for name, schema in _properties(call, tool).items():
        argument = f"{name}={'|'.join(map(str, schema.get('enum') or json_types(schema)))}"
        words.append(argument if name in required else f"[{argument}]")
    return " ".join(words)


def _show_step(call: Call) -> None:
    _print("")
    if call.step:
        Console().rule(Text(f"{call.context} / {call.step}"), align="left")
    _show("Question" if call.question else "Task", call.task, "bold")
    _show("Tools", "\n".join(_signature(call, tool) for tool in call.tools), "cyan")


def _show(label: str, text: str, style: str = "") -> None:
    if text:
        row = Table.grid(padding=(0, 2))
        row.add_column(min_width=12, no_wrap=True)
        row.add_column(overflow="fold")
        row.add_row(Text(label, "dim"), Text(harmless(text), style))
        Console().print(row)


def _print(text: str, style: str = "") -> None:
    Console().print(Text(text, style))  # Text, unlike str, is never read as markup
