"""Changes the values in a TOML text, and leaves its comments and its layout as they are."""

import tomllib
from typing import Any

import tomlkit
from tomlkit.items import (
    AbstractTable,
    AoT,
    Comment,
    InlineTable,
    Item,
    Key,
    String,
    Table,
    Whitespace,
)

from pennyhost.house.languages import Text

Data = dict[str, Any]


def rewritten(text: str, data: Data) -> str:
    document = tomlkit.parse(text.rstrip("\n") + "\n")
    _patch(document, tomllib.loads(text), data, top=True)
    return tomlkit.dumps(document).rstrip("\n") + "\n"


def _patch(table: Any, old: Data, new: Data, *, top: bool = False) -> None:
    # A key that takes another's place keeps that place, and its comment.
    in_place = isinstance(table, AbstractTable) and len(old) == len(new)
    pairs = zip(old, new, strict=True) if in_place else ()
    renamed = {now: was for was, now in pairs if was not in new and now not in old}
    tail = _take_tail(table)
    for key in [key for key in old if key not in new and key not in renamed.values()]:
        if top and (notes := _take_tail(table[key])):
            at = max(n for n, (found, _) in enumerate(table.body) if found == key)
            del table[key]
            table.body[at] = (None, Whitespace(notes))
        else:
            del table[key]
    for name, value in new.items():
        key = renamed.get(name, name)
        if isinstance(value, Text) and [*value][:1] != [*old.get(key, ())][:1]:
            _replace(table, key, value)  # the order matters: a name is known by its first
        elif key in old and old[key] == value:
            continue
        elif isinstance(value, dict) and isinstance(old.get(key), dict):
            _patch(table[key], old[key], value)
        elif isinstance(table.get(key), AoT):
            _patch_sections(table[key], old[key], value)
        elif top and isinstance(value, dict):
            table[key] = _section(value)
        elif top and value and isinstance(value[0] if isinstance(value, list) else 0, dict):
            table[key] = _inline(value) if old.get(key) else list(map(_section, value))
        else:
            _replace(table, key, value)
    _put_tail(table, tail)
    for name, key in renamed.items():
        body: list[tuple[Key | None, Item]] = table.value.body
        body[:] = [(tomlkit.key(name) if found == key else found, item) for found, item in body]


def _replace(table: Any, key: str, value: Any) -> None:
    """A value that was spread over several lines hands their comments to its new line."""
    was, comments = table.get(key), ""
    if isinstance(was, dict) and not isinstance(was, InlineTable):
        lines = (was, *was.values(), *(item for _, item in _body(was)))
        noted = (
            line.trivia.comment for line in lines if isinstance(line, Table | String | Comment)
        )
        comments = " ".join(dict.fromkeys(filter(None, noted)))
        del table[key]
    table[key] = tomlkit.item(_inline(value)).comment(comments) if comments else _inline(value)


def _patch_sections(sections: AoT, old: list[Data], new: list[Data]) -> None:
    old = old.copy()
    while len(old) > len(new):
        at = next((n for n, entry in enumerate(new) if entry != old[n]), len(new))
        notes = _take_tail(sections[at])
        del sections[at], old[at]
        if at:
            _put_tail(sections[at - 1], _take_tail(sections[at - 1]).removesuffix("\n") + notes)
        else:
            sections[0].trivia.indent = notes.lstrip("\n")
    tail = _take_tail(sections)
    for at, entry in enumerate(new):
        if at < len(old):
            _patch(sections[at], old[at], entry)
        else:
            sections.append(_section(entry))
            sections[-1].trivia.indent = "\n"
    _put_tail(sections, tail)


def _section(values: Data) -> Table:
    section = tomlkit.table()
    section.update({key: _inline(value) for key, value in values.items()})
    return section


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(inner) for key, inner in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    return value


def _take_tail(section: Any) -> str:
    """tomlkit counts all down to the next heading as a section's, though it is about the next."""
    body = _body(section)
    last = max((at for at, (key, _) in enumerate(body) if key), default=-1)
    gaps = (at for at in range(last + 1, len(body)) if isinstance(body[at][1], Whitespace))
    start = next(gaps, len(body))
    tail = "".join(item.as_string() for _, item in body[start:])
    del body[start:]
    return tail


def _put_tail(section: Any, tail: str) -> None:
    if tail:
        _body(section).append((None, Whitespace(tail)))


def _body(section: Any) -> list[tuple[Key | None, Item]]:
    last = section[-1] if isinstance(section, AoT) else section
    body = last.value.body if isinstance(last, Table) else []
    return (body and _body(body[-1][1])) or body  # a section may end with one inside it
