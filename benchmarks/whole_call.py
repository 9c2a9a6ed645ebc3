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
from collections.abc import Callable
from contextlib import AbstractContextManager, aclosing
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import count, cycle, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import click
from rich.console import Console
from rich.table import Table

from benchmarks import instant
from benchmarks.callers import Caller, CallFailed, Timing
from benchmarks.history import fill_history
from benchmarks.peer import fill_peer_history, serve_peer
from benchmarks.servers import BOOK, ROOT, Server, serve, serve_penny, wait_for_backup

# Both houses close on Mondays, and have six tables for a party of two that turn in 90 minutes.
DAYS = [day for ahead in range(2, 30) if (day := date.today() + timedelta(ahead)).weekday()]
SEATINGS = [(day.isoformat(), at) for at in ("5 PM", "6:30 PM", "8 PM") for day in DAYS]
WARM_UP, TIMED = SEATINGS[:8], SEATINGS[8:]
MOST_CALLS = len(TIMED) * 6
RUSH_CALLERS = 32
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
    client_seconds: float = 0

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


async def play_round(port: int, callers: int, calls_each: int, tally: Tally) -> None:
    require_success(await ring(port, WARM_UP, len(WARM_UP)))
    await prove_checks_are_on(port)
    started, client_started = time.perf_counter(), time.process_time()
    # Each caller has seatings of their own, so losing a race for a table is never the failure.
    lines = [ring(port, TIMED[caller::callers], calls_each) for caller in range(callers)]
    timings = [timing for line in await asyncio.gather(*lines) for timing in line]
    tally.seconds += time.perf_counter() - started
    tally.client_seconds += time.process_time() - client_started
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
                asyncio.run(play_round(server.port, callers, calls // callers, tally))
            shutil.rmtree(folder)
    return tallies


def client_floor(scratch: Path) -> float:
    """The median milliseconds of a whole call to a server that answers at once."""
    with serve(["-m", instant.__name__], scratch, PYTHONPATH=str(ROOT)) as server:
        timings = asyncio.run(ring(server.port, [(instant.DAY, "5 PM")], 500))
    require_success(timings)
    return median(timing.seconds * 1000 for timing in timings)


def add_lone_calls(table: Table, history: int, tallies: list[Tally]) -> None:
    theirs, ours = medians = [median(tally.milliseconds) for tally in tallies]
    cells = [
        f"{middle:.2f} ({min(tally.round_medians):.2f} to {max(tally.round_medians):.2f})"
        for middle, tally in zip(medians, tallies, strict=True)
    ]
    table.add_row(f"Median ms, {history:,} past bookings", *cells, f"{theirs / ours:.1f}x")
    cost = [f"{1000 * tally.client_seconds / len(tally.timings):.2f}" for tally in tallies]
    table.add_row("  client's CPU, on and off the clock", *cost)


def add_rush(table: Table, history: int, tallies: list[Tally]) -> None:
    theirs, ours = (tally.calls_a_second for tally in tallies)
    label = f"{RUSH_CALLERS} callers, {history:,}: calls a second"
    table.add_row(label, f"{theirs:.1f}", f"{ours:.1f}", f"{ours / theirs:.1f}x")
    theirs, ours = (quantiles(t.milliseconds, n=100, method="inclusive")[98] for t in tallies)
    table.add_row("  99th percentile, ms", f"{theirs:.0f}", f"{ours:.0f}", f"{theirs / ours:.1f}x")
    table.add_row("  failed calls", *(f"{t.failures.total()} of {len(t.timings)}" for t in tallies))
    busy = [f"{tally.client_seconds / tally.seconds:.0%}" for tally in tallies]
    table.add_row("  the client's share of one core", *busy)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--rounds", type=click.IntRange(1), default=4)
@click.option("--calls", type=click.IntRange(1, MOST_CALLS), default=120, help="In a lone round.")
@click.option(
    "--history",
    type=click.IntRange(0),
    multiple=True,
    default=[0, 10_000, 100_000],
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
    table = Table("Whole call", *(side.name for side in SIDES), "Gain", box=None)
    notes = [f"Rounds: {rounds}. Cores: {os.cpu_count()}. In brackets: the range of round medians."]
    with TemporaryDirectory(dir=folder) as name:
        scratch = Path(name).resolve()
        floor = client_floor(scratch)
        notes.append(f"The client alone puts {floor:.2f} ms on the clock for a whole call.")
        for size in history:
            add_lone_calls(table, size, measure(scratch, size, rounds, 1, calls))
        if rush:
            tallies = measure(scratch, rush_history, rounds, RUSH_CALLERS, rush_calls)
            add_rush(table, rush_history, tallies)
            for side, tally in zip(SIDES, tallies, strict=True):
                notes += [f"{side.name}, {n} failed: {why}" for why, n in tally.failures.items()]
    Console(width=110).print(table)
    click.echo("\n".join(notes))


if __name__ == "__main__":
    main()
