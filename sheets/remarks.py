"""What an import has to say about a file."""

from collections import Counter

LINES_LISTED = 8


class SheetError(Exception):
    """The file can't be imported. Each of `problems` names a line, its value and the fix."""

    def __init__(self, message: str, problems: list[str] | None = None) -> None:
        super().__init__(message)
        self.problems = problems or []


class CellError(Exception):
    """Finishes the sentence that starts with a cell's column and value."""


class Remarks:
    """Whatever was assumed or left out: each thing said once, with the lines that it concerns."""

    def __init__(self) -> None:
        self._lines: dict[str, list[int]] = {}
        self._counts: Counter[str] = Counter()

    def add(self, remark: str, line: int | None = None) -> None:
        lines = self._lines.setdefault(remark, [])
        if line is not None:
            self._counts[remark] += 1
            if len(lines) < LINES_LISTED:
                lines.append(line)

    def sentences(self) -> list[str]:
        return [f"{remark}{self._where(remark)}." for remark in self._lines]

    def _where(self, remark: str) -> str:
        if not (lines := sorted(self._lines[remark])):
            return ""
        more = self._counts[remark] - len(lines)
        listed = ", ".join(map(str, lines)) + (f" and {more:,} more" if more else "")
        return f" (line{'s' if lines[1:] else ''} {listed})"
