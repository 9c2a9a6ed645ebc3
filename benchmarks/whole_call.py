"""Times a whole call to Penny beside SignalWire's own: python -m benchmarks.whole_call

A whole call is fetch, find, hold, confirm and verify, over HTTP, with the password, tokens and
signatures checked. The two take turns, round by round. Each round starts a new server on a new
copy of the book, and warms it up, so neither book fills.
"""

import asyncio
import os
import shutil
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, aclosing, suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import count, cycle, islice
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

import click

from benchmarks import instant
from benchmarks.callers import Caller, CallFailed, Timing
from benchmarks.history import fill_history
from benchmarks.markdown import p99, print_table
from benchmarks.peer import fill_peer_history, serve_peer
from benchmarks.servers import BOOK, ROOT, Server, serve, serve_penny, wait_for_backup

# Both houses close on Mondays, and have six tables for a party of two that turn in 90 minutes.
DAYS = [day for ahead in range(2, 30) if (day := date.today() + timedelta(ahead)).weekday()]
SEATINGS = [(day.isoformat(), at) for at in ("5 PM", "6:30 PM", "8 PM") for day in DAYS]
WARM_UP, TIMED = SEATINGS[:8], SEATINGS[8:]
MOST_CALLS = len(TIMED) * 6
RUSH_CALLERS = 32
AIMS = {0: "5x", 10_000: "7x", 100_000: "24x"}
LOOP = "The event loop's processor time: HTTP, passwords, signatures and tokens"
WRITER = "The writer's processor time: hearing, the rules, SQL and four commits"
NUMBERS = (f"+1202{2_000_000 + n}" for n in count())


@dataclass(frozen=True)
class Side:
    name: str
    serve: Callable[[Path], AbstractContextManager[Server]]
    fill: Callable[[Path, int], None]


SIDES = [
    Side("SignalWire's", serve_peer, fill_peer_history),
    Side("Penny", serve_penny, lambda book, history: fill_history(str(book), history)),
]


@dataclass
class Tally:
    """One side's calls, over all the rounds of one measure."""

    timings: list[Timing] = field(default_factory=list)
    round_medians: list[float] = field(default_factory=list)
    seconds: float = 0
    processor_seconds: Counter[str] = field(default_factory=Counter)

    @property
    def failures(self) -> Counter[str]:
        return Counter(timing.failure for timing in self.timings if timing.failure)

    @property
    def milliseconds(self) -> list[float]:
        return [timing.seconds * 1000 for timing in self.timings]

    @property
    def calls_a_second(self) -> float:
        return (len(self.timings) - self.failures.total()) / self.seconds


async def prove_checks_are_on(port: int) -> None:
    """A wrong password, a wrong signature and another call's token must each be refused."""
    for check, caller in {
        "password": Caller(port, password="wrong"),
        "signature": Caller(port, signing_key="wrong"),
        "token": Caller(port),
    }.items():
        async with aclosing(caller):
            try:
                await caller.dial(next(NUMBERS))
                if check == "token":
                    earlier = caller.tool_paths
                    await caller.dial(next(NUMBERS))
                    caller.tool_paths = earlier
                await caller.find(*WARM_UP[0])
            except CallFailed:
                continue
        raise click.ClickException(f"The server accepted a wrong {check}.")


async def ring(port: int, seatings: list[tuple[str, str]], calls: int) -> list[Timing]:
    async with aclosing(Caller(port)) as caller:
        wanted = islice(cycle(seatings), calls)
        return [await caller.whole_call(next(NUMBERS), day, at) for day, at in wanted]


def require_success(timings: list[Timing]) -> None:
    for timing in timings:
        if timing.failure:
            raise click.ClickException(f"A lone call failed: {timing.failure}")


def processor_seconds(server: Server) -> Counter[str]:
    """What the server has used so far. Only Linux tells."""
    used, pid = Counter(), str(server.process.pid)
    for file in Path("/proc", pid, "task").glob("*/schedstat"):
        with suppress(OSError):  # the thread has ended
            used[LOOP if file.parent.name == pid else WRITER] += (
                int(file.read_text().split()[0]) / 1e9
            )
    return used


async def play_round(server: Server, callers: int, calls_each: int, tally: Tally) -> None:
    port = server.port
    require_success(await ring(port, WARM_UP, len(WARM_UP)))
    await prove_checks_are_on(port)
    used, started = processor_seconds(server), time.perf_counter()
    # Each caller has seatings of their own, so losing a race for a table is never the failure.
    lines = [ring(port, TIMED[caller::callers], calls_each) for caller in range(callers)]
    timings = [timing for line in await asyncio.gather(*lines) for timing in line]
    tally.seconds += time.perf_counter() - started
    tally.processor_seconds += processor_seconds(server) - used
    tally.timings += timings
    tally.round_medians.append(median(timing.seconds * 1000 for timing in timings))
    if callers == 1:
        require_success(timings)


def measure(scratch: Path, history: int, rounds: int, callers: int, calls: int) -> list[Tally]:
    """A tally for each side."""
    tallies = [Tally() for _ in SIDES]
    for number in range(rounds):
        turns = list(zip(SIDES, tallies, strict=True))
        for side, tally in reversed(turns) if number % 2 else turns:
            click.echo(
                f"{history:,} past bookings, {callers} at once, round {number + 1}: {side.name}",
                err=True,
            )
            original, folder = scratch / f"{SIDES.index(side)}-{history}", scratch / "round"
            if not original.exists():
                original.mkdir()
                side.fill(original / BOOK, history)
            shutil.copytree(original, folder)
            os.sync()  # Or the first commits would pay for writing the copy out.
            with side.serve(folder) as server:
                if side.serve is serve_penny:
                    wait_for_backup(folder)
                asyncio.run(play_round(server, callers, calls // callers, tally))
            shutil.rmtree(folder)
    return tallies


def client_floor(scratch: Path) -> float:
    """The median milliseconds of a whole call to a server that answers at once."""
    with serve(["-m", instant.__name__], scratch, PYTHONPATH=str(ROOT)) as server:
        timings = asyncio.run(ring(server.port, [(instant.DAY, "5 PM")], 500))
    require_success(timings)
    return median(timing.seconds * 1000 for timing in timings)


def lone_calls(history: int, tallies: list[Tally]) -> list[str]:
    theirs, ours = medians = [median(tally.milliseconds) for tally in tallies]
    cells = [
        f"{middle:.2f} ({min(tally.round_medians):.2f} to {max(tally.round_medians):.2f})"
        for middle, tally in zip(medians, tallies, strict=True)
    ]
    name = f"Median ms, {history:,} past bookings"
    return [name, *cells, f"{theirs / ours:.1f}x", AIMS.get(history, "")]


def in_a_rush(history: int, tallies: list[Tally]) -> Iterator[list[str]]:
    theirs, ours = (tally.calls_a_second for tally in tallies)
    name = f"{RUSH_CALLERS} callers, {history:,} past bookings: calls a second"
    yield [name, f"{theirs:.1f}", f"{ours:.0f}", f"{ours / theirs:.1f}x", ""]
    theirs, ours = (p99(tally.milliseconds) for tally in tallies)
    name = "The same: 99th percentile, ms"
    yield [name, f"{theirs:,.0f}", f"{ours:.0f}", f"{theirs / ours:.1f}x", "50x"]
    name = f"The same: failed calls, of {len(tallies[0].timings):,}"
    yield [name, *(str(tally.failures.total()) for tally in tallies), "", "0"]
    for side, tally in zip(SIDES, tallies, strict=True):
        for why, times in tally.failures.items():
            click.echo(f"{side.name}, {times} failed: {why}", err=True)


def shares(tally: Tally, floor: float) -> list[tuple[str, str]]:
    """Where the mean call's time goes."""
    parts = {
        name: 1000 * used / len(tally.timings) for name, used in tally.processor_seconds.items()
    }
    parts["The client and the loopback, as timed against a server that does nothing"] = floor
    whole = mean(tally.milliseconds)
    parts["The rest: waiting for the disk, and for threads to wake"] = whole - sum(parts.values())
    return [(name, f"{part:.2f}") for name, part in (parts | {"A whole call": whole}).items()]


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--rounds", type=click.IntRange(1), default=4)
@click.option("--calls", type=click.IntRange(1, MOST_CALLS), default=120, help="In a lone round.")
@click.option(
    "--history",
    type=click.IntRange(0),
    multiple=True,
    default=list(AIMS),
    help="Past bookings. Repeat it for several sizes.",
)
@click.option("--rush/--no-rush", default=True, help=f"Also ring with {RUSH_CALLERS} at once.")
@click.option("--rush-history", type=click.IntRange(0), default=10_000)
@click.option("--rush-calls", type=click.IntRange(RUSH_CALLERS, MOST_CALLS), default=320)
@click.option(
    "--folder",
    type=click.Path(exists=True, file_okay=False),
    help="Where the books go. Choose a real disk if the temporary folder is in memory.",
)
def main(
    rounds: int,
    calls: int,
    history: tuple[int, ...],
    rush: bool,
    rush_history: int,
    rush_calls: int,
    folder: str | None,
) -> None:
    with TemporaryDirectory(dir=folder) as name:
        scratch = Path(name).resolve()
        floor = client_floor(scratch)
        alone = {size: measure(scratch, size, rounds, 1, calls) for size in history}
        rows = [lone_calls(size, tallies) for size, tallies in alone.items()]
        if rush:
            tallies = measure(scratch, rush_history, rounds, RUSH_CALLERS, rush_calls)
            rows += in_a_rush(rush_history, tallies)
    print_table(["A whole call", *(side.name for side in SIDES), "Gain", "Aim"], rows)
    print_table(["Part", "Mean ms"], shares(alone[history[0]][-1], floor))


if __name__ == "__main__":
    main()
