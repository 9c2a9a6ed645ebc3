"""Finds the map of steps by walking the served SWML, and draws it.

`python -m tests.step_map` prints the diagram that docs/developers/conversation.md holds.
"""

import re
import sqlite3
from collections import defaultdict
from contextlib import closing
from copy import copy
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from pennyhost.book.call.errands import WANTS
from pennyhost.house.file import DEFAULT_HOUSE
from pennyhost.rehearsal.scenarios.scratch import scratch_line
from tests.fake_signalwire import FakeSignalWire
from tests.restaurant import CALLER, HOST_NUMBER, Clock, book_by_phone

VERIFY = {"confirmation_code": "K7QP4M", "last_name": "Rivera"}
SAID = {"party_size": 2, "date": "Friday", "time": "7 PM", "name": "Okafor"}
FULL = {"party_size": 6, "time": "5 PM"}
SEARCHES = [{}, SAID, SAID | FULL, {"time": "6 PM"}, {"name": "Bell"}, {"party_size": 9}]
SEARCHES += [{"date": "Monday"}, {"date": "er"}, {"date": "x" * 999}]
LATEST = {"revision": "latest"}
LATE = ("manage_booking", {"wants": "late"})
TRIES = {
    "manage_booking": [{}, *({"wants": wants} for wants in WANTS), VERIFY | {"time": "6 PM"}],
    "text_link": [{"topic": "menu"}],
    "start_booking": SEARCHES,
    "find_tables": SEARCHES,
    "change_reservation": SEARCHES,
    "join_waitlist": [{}, {"time": "7:10 PM"}, FULL, {"date": "er"}],
    "hold_table": [{"option": 1}, {"option": 9}, {}],
    "confirm_booking": [LATEST, {"revision": 99}, {}],
    "confirm_cancel": [LATEST, {"revision": 99}],
    "verify_reservation": [VERIFY, VERIFY | {"last_name": "No"}, {"confirmation_code": "K"}],
    "add_note": [{"note": "a birthday"}],
    "running_late": [{"minutes": 5}, {"name": "Bell"}],
    "save_contact": [{"number": "555 555 0199"}, {"number": "er"}],
    "save_message": [{}, {"name": "Bell", "body": "Hello", "callback": "555 555 0199"}],
    "house_info": [{"topic": "hours"}, {"topic": "wine"}],
}
MISSES = [("verify_reservation", VERIFY | {"last_name": name}) for name in ("Bell", "Cole")]
BEGINNINGS = [
    (CALLER, []),
    (CALLER, [("manage_booking", {}), *MISSES]),
    (None, [("start_booking", SAID)]),
    (CALLER, [("start_booking", SAID | {"date": "tonight"}), ("confirm_booking", LATEST), LATE]),
]


class Move(NamedTuple):
    start: str
    tool: str
    end: str | None  # None once the call is over
    prompt: str
    offered: list[str]


def ai_of(swml):
    [ai] = [verb["ai"] for verb in swml["sections"]["main"] if "ai" in verb]
    return ai


def steps_of(swml):
    contexts = ai_of(swml)["prompt"]["contexts"].values()
    return {step["name"]: step for context in contexts for step in context["steps"]}


def walk():
    """Try each offered tool, in several ways, from every step that a call can reach."""
    with (
        FakeSignalWire() as rest,
        TemporaryDirectory() as folder,
        scratch_line(rest.settings | _with_a_link(Path(folder, "house.toml")), Clock()) as line,
        closing(sqlite3.connect(line.settings.database)) as live,
        closing(sqlite3.connect(":memory:")) as empty,
        closing(sqlite3.connect(":memory:")) as there,
    ):
        for _ in range(2):
            book_by_phone(line, **FULL)
        live.backup(empty)
        moves, queue, seen = [], list(BEGINNINGS), set()
        for caller, path in queue:
            empty.backup(live)
            call = line.platform.dial(caller, stand_answers=False)
            for move in path:
                _take(call, *move)
            live.backup(there)
            for tool in [*call.tools, *["gather_submit"] * bool(call.question)]:
                for arguments in TRIES.get(tool, [{}]):
                    there.backup(live)
                    prompt = _take(after := copy(call), tool, arguments)
                    end = None if after.ended else after.step
                    moves.append(Move(call.step, tool, end, prompt, after.tools))
                    # A step is walked again where a call can stand in it differently.
                    way = caller, call.step == "changing", "options" in after.global_data
                    place = end, way if end in ("changing", "read_back") else None
                    if end and place not in seen:
                        seen.add(place)
                        queue.append((caller, [*path, (tool, arguments)]))
        return call.swml, moves


def _with_a_link(house):
    house.write_text(DEFAULT_HOUSE.read_text() + '[links]\nmenu = "https://example.com/menu"')
    return {"PENNY_HOUSE": str(house), "PENNY_DEMO_DATA": "1", "PENNY_HOST_NUMBER": HOST_NUMBER}


def _take(call, tool, arguments):
    if tool == "gather_submit":
        while call.question:
            call.answer(SAID[call.question])
        return ""
    if arguments is LATEST:
        arguments = {"revision": int(re.search(r"revision (\d+)", call.task)[1])}
    return call.use(tool, **arguments).prompt


def diagram(moves):
    """In Mermaid. Tools that start a task or leave the call would join every step to the rest."""
    everywhere = {"start_booking", "manage_booking", "save_message", "request_human", "finish"}
    arrows = defaultdict(set)
    for start, tool, end, *_ in moves:
        if start != end and (tool not in everywhere or start == "triage" or tool == "save_message"):
            arrows[start, end or "[*]"].add(tool)
    lines = [f"{a} --> {b}: {', '.join(sorted(tools))}" for (a, b), tools in sorted(arrows.items())]
    return "\n    ".join(["stateDiagram-v2", "[*] --> triage", *lines])


if __name__ == "__main__":
    print(diagram(walk()[1]))
