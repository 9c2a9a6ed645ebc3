"""A call's time while the booking page is flooded: python -m benchmarks.flood"""

import asyncio
import secrets
import time
from collections import Counter
from datetime import date, timedelta
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.callers import CONTENT_LENGTH, Caller
from benchmarks.servers import serve_penny, wait_for_backup
from pennyhost.house.file import LARGE_HOUSE

CALLS = 300
# Connections, the addresses that they claim to come from, and the share that hold a table.
FLOODS = {
    "none": (0, 1, 0),
    "one address": (200, 1, 0),
    "many addresses": (200, 60_000, 0),
    "many addresses, holding tables": (200, 60_000, 0.5),
}


def _day(dice):
    """Tuesday to Saturday, in the next four weeks."""
    today = date.today()
    return today + timedelta(7 * dice.randrange(1, 4) - today.weekday() + dice.randrange(1, 6))


async def _flood(port, connections, addresses, holding, stop, results):
    statuses, dice = Counter(), Random(0)

    async def stranger():
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        while not stop.is_set():
            n, method = dice.randrange(addresses), "POST" if dice.random() < holding else "GET"
            query = f"party=4&day={_day(dice)}&at=18:00&visit={secrets.token_urlsafe(16)}"
            came_from = f"X-Forwarded-For: 198.18.{n // 256}.{n % 256}"
            writer.write(
                f"{method} /book?{query} HTTP/1.1\r\nHost: x\r\n{came_from}\r\n\r\n".encode()
            )
            head = await reader.readuntil(b"\r\n\r\n")
            await reader.readexactly(int(CONTENT_LENGTH.search(head)[1]))
            statuses[int(head[9:12])] += 1
        writer.close()

    began = time.monotonic()
    await asyncio.gather(*(stranger() for _ in range(connections)))
    results.put({status: round(n / (time.monotonic() - began)) for status, n in statuses.items()})


def _flooder(*arguments):
    asyncio.run(_flood(*arguments))


async def _calls(port):
    caller, dice, seconds = Caller(port), Random(1), []
    for n in range(CALLS):
        timing = await caller.whole_call(f"+1555557{n:04}", str(_day(dice)), "8 PM")
        assert not timing.failure, timing.failure
        seconds.append(1000 * timing.seconds)
        await asyncio.sleep(0.02)
    await caller.aclose()
    return seconds


def measure(flood):
    spawn = get_context("spawn")
    stop, results = spawn.Event(), spawn.Queue()
    with TemporaryDirectory() as name:
        house = Path(name, "house.toml")
        house.write_text(LARGE_HOUSE.read_text() + "\n[web]\n")
        with serve_penny(Path(name), PENNY_HOUSE=str(house)) as server:
            wait_for_backup(Path(name))
            flooder = spawn.Process(target=_flooder, args=[server.port, *flood, stop, results])
            flooder.start()
            try:
                time.sleep(3)
                calls = asyncio.run(_calls(server.port))
            finally:
                stop.set()
                flooder.join()
    return calls, results.get(timeout=1)


if __name__ == "__main__":
    for title, flood in FLOODS.items():
        calls, pages = measure(flood)
        figures = f"median {median(calls):.0f} ms, 99th {quantiles(calls, n=100)[98]:.0f} ms"
        print(f"{title}: a call's five requests take {figures}; pages a second by status: {pages}")
