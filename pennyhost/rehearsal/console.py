"""A call in the terminal: a person plays the model, or plays the caller to a real one."""

import json
import re
import sys
from dataclasses import replace

from rich.console import Console
from rich.table import Table
from rich.text import Text

from pennyhost.rehearsal.call import NO_REPLY, Call, Reply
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


def show_heard(lines: list[str], console: Console | None = None) -> None:
    """Print what the caller hears."""
    for line in lines:
        _show(console or Console(), "Caller hears", line, "bold green")


def show_tool_call(
    tool: str, arguments: Json, reply: Reply, console: Console | None = None
) -> None:
    """Print a tool call, what the model is told, and what the caller hears."""
    console = console or Console()
    typed = [f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in arguments.items()]
    _show(console, "Model calls", " ".join([tool, *typed]), "cyan")
    _show_reply(console, reply)
    show_heard(reply.spoken, console)


def play_model(call: Call, console: Console | None = None) -> None:
    """Take tool calls from standard input until the call ends, or the input does."""
    console = console or Console()
    console.print(Text("You are the model. Type help for how, or quit to hang up.", "dim"))
    show_heard(call.heard, console)
    shown = None
    while not call.ended:
        if shown != (step := (call.context, call.step, call.task, call.tools)):
            shown = step
            _show_step(console, call)
        line = _read_line(console, "model> ")
        if line is None or line.lower() in QUIT:
            call.hang_up()
        elif line.lower() in ("help", "?"):
            console.print(Text(HELP))
            for tool in call.tools:
                console.print(
                    Text.assemble((tool, "cyan"), " ", call.describe(tool)["description"])
                )
        elif line.lower() == "prompt":
            console.print(Text(call.base_prompt))
        elif line:
            try:
                _play(console, call, line)
            except (Mistyped, PlatformError) as error:
                console.print(Text(str(error), "red"))
    console.print(Text("The call has ended.", "dim"))


def play_caller(call: Call, model: Model, console: Console | None = None) -> None:
    """Take the caller's words from standard input, and show all that the model does with them."""
    console = console or Console()

    def show(made: ToolCall) -> None:
        reply = made.reply or replace(NO_REPLY, result=made.error or "")
        show_tool_call(made.tool, made.arguments, reply, console)

    console.print(Text("You are the caller. Type what you would say, or quit to hang up.", "dim"))
    show_heard(call.heard, console)
    talk = Conversation(
        call,
        model,
        on_tool_call=show,
        on_words=lambda words: _show(console, "Model says", words, "bold green"),
    )
    while not call.ended:
        line = _read_line(console, "caller> ")
        if line is None or line.lower() in QUIT:
            call.hang_up()
        elif line:
            dialled = len(call.transfers)
            talk.say(line)
            for number in call.transfers[dialled:]:
                _show(console, "Ringing", number)
    console.print(Text("The call has ended.", "dim"))


def _read_line(console: Console, prompt: str) -> str | None:
    try:
        line = input(prompt)
    except (EOFError, KeyboardInterrupt):
        console.print()
        return None
    if not sys.stdin.isatty():
        console.print(Text(line))
    return line.strip()


def _play(console: Console, call: Call, line: str) -> None:
    word, rest = split_call(line)
    if word in ("caller", "press") and rest:
        (call.hear if word == "caller" else call.press)(rest)
        return
    if call.question and word not in call.tools:
        call.answer(read_value(line, _properties(call, GATHER_SUBMIT)["answer"]))
        return
    tool = pick(word, call.tools, "tool")
    dialled = len(call.transfers)
    reply = call.use(tool, **read_arguments(rest, _properties(call, tool)))
    call.finish_talking()
    _show_reply(console, reply)
    show_heard(reply.spoken, console)
    for number in call.transfers[dialled:]:
        _show(console, "Ringing", number)


def _properties(call: Call, tool: str) -> Json:
    return dict(call.describe(tool)["parameters"].get("properties", {}))


def _signature(call: Call, tool: str) -> str:
    required = call.describe(tool)["parameters"].get("required", [])
    words = [tool]
    for name, schema in _properties(call, tool).items():
        argument = f"{name}={'|'.join(map(str, schema.get('enum') or json_types(schema)))}"
        words.append(argument if name in required else f"[{argument}]")
    return " ".join(words)


def _show_step(console: Console, call: Call) -> None:
    console.print()
    if call.step:
        console.rule(Text(f"{call.context} / {call.step}"), align="left")
    _show(console, "Question" if call.question else "Task", call.task, "bold")
    _show(console, "Tools", "\n".join(_signature(call, tool) for tool in call.tools), "cyan")


def _show_reply(console: Console, reply: Reply) -> None:
    _show(console, "Result", reply.result)
    _show(console, "Next", reply.prompt, "yellow")


def _show(console: Console, label: str, text: str, style: str = "") -> None:
    # Text, unlike str, is never read as markup.
    if text:
        row = Table.grid(padding=(0, 2))
        row.add_column(min_width=12, no_wrap=True)
        row.add_column(overflow="fold")
        row.add_row(Text(label, "dim"), Text(harmless(text), style))
        console.print(row)
