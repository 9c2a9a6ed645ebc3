"""Times what a transcript adds to a request: python -m benchmarks.transcripts

The same tool calls are made with and without a transcript of a dozen turns, in turns.
"""

import asyncio
import json
from contextlib import aclosing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.callers import Caller
from benchmarks.markdown import print_table
from benchmarks.servers import serve_penny
from benchmarks.whole_call import NUMBERS, TIMED
from pennyhost.rehearsal.platform_log import CallLog


def talk(turns, log=CallLog()):  # noqa: B008 (it is frozen)
    for _ in range(turns):
        log = log.caller("What is the parking like?", "Detected Speech")
        log = log.add("assistant", "Street spaces are free from six. Is there anything else?")
    return log


async def booking_ms(caller, day, at, log):
    """A search, a hold and a confirm."""
    await caller.dial(next(NUMBERS))
    caller.seconds = 0
    caller.call |= log.fields() if log else {}
    await caller.find(day, at)
    await caller.use("hold_table", "table_held", option=1)
    if log:
        log = log.add("assistant-manual", "Shall I book it?").caller("Yes.", "Detected Speech")
        caller.call |= log.fields()
    await caller.use("confirm_booking", "booking_confirmed", revision=1)
    return caller.seconds * 1000 / 3


async def measure(port):
    async with aclosing(Caller(port)) as caller:
        log, without, with_it = talk(12), [], []
        for day, at in TIMED * 2:
            without.append(await booking_ms(caller, day, at, None))
            with_it.append(await booking_ms(caller, day, at, log))
        size = len(json.dumps(log.fields())) // 1000
    rows = {"None": without, f"{size} KB": with_it}
    print_table(
        ["Transcript", "Median ms a request"], [(n, f"{median(t):.2f}") for n, t in rows.items()]
    )


if __name__ == "__main__":
    with TemporaryDirectory() as folder, serve_penny(Path(folder)) as server:
        asyncio.run(measure(server.port))
