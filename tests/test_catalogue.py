"""The source and the catalogue agree on every message, and values are worded as a host would."""

import ast
import re
from datetime import date, time
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from pennyhost.house.values import Window
from pennyhost.speech.catalogue import say
from pennyhost.speech.saying import say_list

ROOT = Path(__file__).parent.parent
ENTRIES = [
    (message.id, message.string)
    for file in sorted(ROOT.glob("pennyhost/speech/en/*.po"))
    for message in read_po(file.read_text(encoding="utf-8").splitlines())
    if message.id
]
MESSAGES = dict(ENTRIES)


@pytest.fixture(scope="module")
def nodes():
    """Every node of the source. A page's quoted words and calls of `say` count as code."""
    code = [file.read_text() for file in (*ROOT.glob("*.py"), *ROOT.glob("pennyhost/**/*.py"))]
    for page in ROOT.glob("pennyhost/**/templates/*.html"):
        for tag in re.findall(r"\{[{%].*?[%}]\}", page.read_text(), re.DOTALL):
            code += re.findall(r"\"[\w.]+\"|'[\w.]+'", tag)
            starts = re.findall(r"[\"']([\w.]+\.)[\"'] ?~", tag)
            code += [f"f'{start}{{_}}'" for start in starts]
    return [node for text in code for node in ast.walk(ast.parse(text))]


def named_by(node):
    """The messages that a string may name, or None if it does not look like an id."""
    match node:
        case ast.Constant(str(words)) if re.fullmatch(r"\w+(\.\w+)*", words):
            return {words} & MESSAGES.keys()
        case ast.JoinedStr([ast.Constant(str(start)), *rest]) if re.fullmatch(r"(\w+\.)+", start):
            more = (re.escape(p.value) if isinstance(p, ast.Constant) else r"\w+" for p in rest)
            pattern = re.escape(start) + "".join(more)
            return {message for message in MESSAGES if re.fullmatch(pattern, message)}
        case ast.IfExp(_, one, other) if named_by(one) and named_by(other):
            return named_by(one) | named_by(other)
    return None


def placeholders(message):
    return {name for _, name, _, _ in Formatter().parse(MESSAGES[message]) if name}


def test_each_message_is_defined_once_and_used(nodes):
    assert len(ENTRIES) == len(MESSAGES)
    assert set(MESSAGES) - {message for node in nodes for message in named_by(node) or ()} == set()


def test_each_message_that_is_asked_for_exists_and_is_given_its_values(nodes):
    wrong, checked = [], 0
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        if not ast.unparse(call.func).endswith("say"):
            continue
        given = {keyword.arg for keyword in call.keywords}
        for named in map(named_by, call.args[:1]):
            checked += bool(named)
            # Of the messages that an f-string could name, some are never meant.
            lacking = None not in given and named and all(placeholders(m) - given for m in named)
            if named == set() or lacking:
                wrong.append(ast.unparse(call))
    assert not wrong and checked > 30


def test_each_text_exists_and_is_given_its_values(nodes):
    """These ids reach `say` through other functions, which add a booking's table and code."""
    strings = (node.value for node in nodes if isinstance(node, ast.Constant))
    assert {s for s in strings if re.fullmatch(r"text\.\w+", str(s))} - MESSAGES.keys() == set()
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        given = {"table", "code", *(keyword.arg for keyword in call.keywords)}
        for message in (m for arg in call.args for m in named_by(arg) or ()):
            assert not message.startswith("text.") or placeholders(message) <= given


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (date(2027, 3, 5), "Friday, March 5"),
        (time(0), "12 AM"),
        (time(12, 5), "12:05 PM"),
        (Window.at(time(19)), "at 7 PM"),
        (Window(time(18), time(20, 30), time(19)), "between 6 PM and 8:30 PM"),
        ([time(17), time(18), time(19)], "5 PM, 6 PM or 7 PM"),
    ],
)
def test_values_in_words(value, words):
    assert say("standing.booked", table=value) == words


def test_lists():
    lists = [say_list(items) for items in ("", "a", "ab", "a{}")]
    assert lists == ["", "a", "a and b", "a, { and }"]
