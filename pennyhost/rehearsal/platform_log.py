"""The transcript that the platform keeps of a call, in the shape and at the size of a real one."""

from dataclasses import dataclass, replace
from typing import Any, Self

from pennyhost.rehearsal.wire import Json

# In microseconds, and far from any test's clock: these can be compared only with each other.
FIRST_STAMP = 1_771_451_555_000_000
# A real log is about 40 KB after ten turns, most of it prompts, timings and events.
BULK = {"role": "system-log", "action": "timings", "content": "0123456789" * 300}


@dataclass(frozen=True)
class CallLog:
    entries: tuple[Json, ...] = ()

    @property
    def turns(self) -> int:
        return sum(entry["role"] == "user" for entry in self.entries)

    def add(self, role: str, content: str, **more: Any) -> Self:
        entry = {"role": role, "content": content, **more}
        if content:  # as in real logs, a turn that only calls a tool has no stamp
            entry["timestamp"] = FIRST_STAMP + len(self.entries) * 1_000_000
        return replace(self, entries=(*self.entries, entry))

    def caller(self, words: str, kind: str) -> Self:
        return self.add("user", f"{words} ", confidence=0.99, content_type=kind).add(**BULK)

    def tool_called(self, tool: str) -> Self:
        called = self.add("system-log", f"Calling function: {tool}", action="function_call")
        return called.add("assistant", "")

    def cut_short(self, line: str) -> Self:
        """Put this in place of the platform's last line."""
        last = max(n for n, entry in enumerate(self.entries) if entry["role"] == "assistant-manual")
        cut = self.entries[last] | {"content": line}
        return replace(self, entries=(*self.entries[:last], cut, *self.entries[last + 1 :]))

    def fields(self, *, lagging: bool = False) -> Json:
        """As a request carries it. A lagging one ends before the caller's latest words."""
        spoke = [n for n, entry in enumerate(self.entries) if entry["role"] == "user"]
        entries = list(self.entries[: spoke[-1] if lagging and spoke else None])
        return {"call_log": entries, "raw_call_log": entries}
