"""Makes PostgreSQL take the book's SQL, and its values, as SQLite does."""

import re
from functools import lru_cache
from typing import Any

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import AdaptersMap, Loader
from psycopg.types.numeric import Int8Dumper
from psycopg.types.string import StrDumper

from ledger.transaction import Values

# Strings, quoted names, comments and casts are matched so that nothing inside them is.
_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|--.*|::|:(\w+)|\b(?:TEXT|LIKE)\b""")
_DEFINES_COLUMNS = re.compile(r"\s*(CREATE|ALTER) TABLE")


class _Number(Loader):
    """PostgreSQL sums and averages as `numeric`, which would arrive as a Decimal."""

    def load(self, data: Buffer) -> int | float:
        digits = bytes(data)
        return float(digits) if b"." in digits else int(digits)


ADAPTERS = AdaptersMap(psycopg.adapters)
ADAPTERS.register_dumper(int, Int8Dumper)  # or `:hours * :seconds` overflows a smallint
ADAPTERS.register_dumper(str, StrDumper)  # or `:name IS NULL` has no type
ADAPTERS.register_loader("numeric", _Number)


def translate(sql: str, values: Values) -> tuple[str, list[Any]]:
    """The statement with `$1` parameters, and their values. A `%` means nothing special."""
    nulls = tuple(name for name, value in values.items() if value is None)
    statement, names = _numbered(sql, nulls)
    return statement, [storable(values[name]) for name in names]


def storable(value: Any) -> Any:
    """PostgreSQL's text can't hold a NUL, and its integers don't take a boolean."""
    if isinstance(value, str):
        return value.replace("\0", "\N{REPLACEMENT CHARACTER}")
    return int(value) if isinstance(value, bool) else value


@lru_cache(maxsize=1024)
def _numbered(sql: str, nulls: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    numbers: dict[str, int] = {}
    words = {"LIKE": "ILIKE"}
    if _DEFINES_COLUMNS.match(sql):
        words["TEXT"] = 'TEXT COLLATE "C"'  # sorts by code point, whatever the server's locale

    def rewrite(token: re.Match[str]) -> str:
        if (name := token[1]) is None:
            return words.get(token[0], token[0])
        # A NULL parameter has no type, which PostgreSQL minds only when it is a parameter.
        return "NULL" if name in nulls else f"${numbers.setdefault(name, len(numbers) + 1)}"

    return _TOKEN.sub(rewrite, sql), tuple(numbers)
