"""What an import has to say about a file."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

ROWS_LISTED = 8


class Place(NamedTuple):
    """A row, as a spreadsheet numbers it. The worksheet is named only if there are several."""

    sheet: str
    row: int

    def __str__(self) -> str:
        return f"{self.sheet}, row {self.row}" if self.sheet else f"Row {self.row}"


class SheetError(Exception):
    """The file can't be imported. Each of `problems` names a row, its value and the fix."""

    def __init__(self, message: str, problems: list[str] | None = None) -> None:
        super().__init__(message)
        self.problems = problems or []


class CellError(Exception):
    """Finishes the sentence that starts with a cell's column and value."""


class Remarks:
    """Whatever was assumed or left out: each thing said once, with the rows that it concerns."""

    def __init__(self) -> None:
        self._places: dict[str, list[Place]] = {}
        self._counts: Counter[str] = Counter()

    def add(self, remark: str, place: Place | None = None) -> None:
        places = self._places.setdefault(remark, [])
        if place:
            self._counts[remark] += 1
            if len(places) < ROWS_LISTED:
                places.append(place)

    def sentences(self) -> list[str]:
        return [f"{remark}{self._where(remark)}." for remark in self._places]

    def _where(self, remark: str) -> str:
        listed = []
        for sheet, places in groupby(sorted(self._places[remark]), lambda place: place.sheet):
            rows = [str(place.row) for place in places]
            listed.append(f"{sheet and f'{sheet}, '}row{'s' * bool(rows[1:])} {', '.join(rows)}")
        more = self._counts[remark] - len(self._places[remark])
        return f" ({'; '.join(listed)}{f' and {more:,} more' if more else ''})" if listed else ""
