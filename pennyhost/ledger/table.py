"""Stores a NamedTuple as a row, so that each table's columns are listed once."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date, time
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar, get_args, get_type_hints

from pennyhost.ledger.transaction import Transaction

Record = TypeVar("Record", bound=NamedTuple)


@lru_cache(maxsize=4096)
def split_names(text: str) -> tuple[str, ...]:
    return tuple(text.split("\n")) if text else ()


_READERS: dict[Any, Callable[[Any], Any]] = {
    date: date.fromisoformat,
    time: time.fromisoformat,
    bool: bool,
    tuple[str, ...]: split_names,
}
_WRITERS: dict[type, Callable[[Any], Any]] = {
    date: date.isoformat,
    time: lambda moment: moment.isoformat("minutes"),
    bool: int,
    tuple: "\n".join,
}


def stored(values: dict[str, Any]) -> dict[str, Any]:
    """Python values as the columns hold them."""
    return {
        name: write(value) if (write := _WRITERS.get(type(value))) else value
        for name, value in values.items()
    }


class Table(Generic[Record]):
    """A table whose columns are the fields of `record`, among them a serial `id`."""

    def __init__(self, name: str, record: type[Record]) -> None:
        self.name = name
        self._record = record
        self._select = f"SELECT {', '.join(record._fields)} FROM {name} WHERE "
        columns = [field for field in record._fields if field != "id"]
        self._insert = f"INSERT INTO {name} ({', '.join(columns)}) VALUES (:{', :'.join(columns)})"
        self._readers = [
            (index, _READERS[kind])
            for index, hint in enumerate(get_type_hints(record).values())
            for kind in (hint, *get_args(hint))
            if kind in _READERS
        ]
        self._converted = [record._fields[index] for index, _ in self._readers]

    def where(self, tx: Transaction, condition: str, /, **values: Any) -> list[Record]:
        return [self._read(row) for row in tx.rows(self._select + condition, **stored(values))]

    def many(self, tx: Transaction, condition: str, /, **values: Any) -> list[Record]:
        """As `where`, in any order, for thousands of rows that a caller may be waiting on."""
        rows = tx.many_rows(self._select + condition, len(self._record._fields), **stored(values))
        return [self._read(row) for row in rows]

    def first(self, tx: Transaction, condition: str, /, **values: Any) -> Record | None:
        return next(iter(self.where(tx, f"{condition} LIMIT 1", **values)), None)

    def get(self, tx: Transaction, key: int) -> Record | None:
        return self.first(tx, "id = :id", id=key)

    def add(self, tx: Transaction, record: Record) -> Record:
        [(key,)] = tx.rows(f"{self._insert} RETURNING id", **self._columns(record))
        return record._replace(id=key)

    def add_many(self, tx: Transaction, records: Iterable[Record]) -> None:
        tx.run_many(self._insert, map(self._columns, records))

    def update(self, tx: Transaction, key: int, /, **changes: Any) -> None:
        columns = ", ".join(f"{column} = :{column}" for column in changes)
        tx.run(f"UPDATE {self.name} SET {columns} WHERE id = :id", id=key, **stored(changes))

    def remove(self, tx: Transaction, key: int) -> None:
        tx.run(f"DELETE FROM {self.name} WHERE id = :id", id=key)

    def _columns(self, record: Record) -> dict[str, Any]:
        values = record._asdict()
        return values | stored({name: values[name] for name in self._converted})

    def _read(self, row: Sequence[Any]) -> Record:
        values = list(row)
        for index, read in self._readers:
            if values[index] is not None:
                values[index] = read(values[index])
        return self._record._make(values)
