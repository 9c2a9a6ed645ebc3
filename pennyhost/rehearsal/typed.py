"""Reads a tool call as a person types it: `find_tables party_size=4 date=next friday`."""

import re
from typing import Any

from pennyhost.rehearsal.wire import Json

QUOTES = {'"': '"', "'": "'", "\u201c": "\u201d", "\u2018": "\u2019"}
# Quoted values are matched too, so that a `key=` inside one starts no new argument.
KEY = re.compile(r"""(?:^|(?<=[\s,]))(\w+)\s*=\s*("[^"]*"|'[^']*'|\u201c[^\u201d]*\u201d)?""")
BOOLEANS = {"true": True, "yes": True, "y": True, "false": False, "no": False, "n": False}


class Mistyped(Exception):
    """The line is no tool call. The message says what would be."""


def split_call(line: str) -> tuple[str, str]:
    """A line's first word, as a tool's name, and the rest."""
    name, rest = re.split(r"(?=[\s(])|$", line.strip(), maxsplit=1)
    rest = rest.strip()
    if rest.startswith("(") and rest.endswith(")"):
        rest = rest[1:-1].strip()
    return name.lower().replace("-", "_"), rest


def pick(word: str, names: list[str], kind: str) -> str:
    """The name that a word spells out, or is the start of."""
    begun = [name for name in names if word and name.startswith(word)]
    matches = [word] if word in names else begun
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise Mistyped(f"{word!r} could be {' or '.join(matches)}.")
    raise Mistyped(f"There is no {kind} {word!r} here. Choose from: {', '.join(names) or 'none'}.")


def read_arguments(text: str, properties: Json) -> Json:
    """`key=value` pairs. A value with no key goes to the tool's first argument."""
    keys = list(KEY.finditer(text))
    starts = [key.start() for key in keys] + [len(text)]
    typed = {}
    if bare := text[: starts[0]].strip(" ,"):
        if not properties:
            raise Mistyped("That tool takes no arguments.")
        typed[next(iter(properties))] = bare
    for key, end in zip(keys, starts[1:], strict=True):
        name = pick(key[1].lower(), list(properties), "argument")
        typed[name] = text[key.start() : end].partition("=")[2].strip(" ,")
    return {name: read_value(value, properties[name]) for name, value in typed.items()}


def json_types(schema: Json) -> list[str]:
    """The types that a JSON schema allows, other than null."""
    names: list[str] = []
    for choice in schema.get("anyOf", [schema]):
        kind = choice.get("type", "string")
        names += [kind] if isinstance(kind, str) else kind
    return [name for name in names if name != "null"]


def read_value(text: str, schema: Json) -> Any:
    """A value of the schema's type if the text is one, or else the text, for the tool to judge."""
    if len(text) > 1 and QUOTES.get(text[0]) == text[-1]:
        text = text[1:-1]
    types = json_types(schema)
    if "integer" in types and re.fullmatch(r"-?\d{1,18}", text):
        return int(text)
    return BOOLEANS.get(text.lower(), text) if "boolean" in types else text
