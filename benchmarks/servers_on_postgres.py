"""Three Pennys on one PostgreSQL book: python -m benchmarks.servers_on_postgres

Each request goes to a server picked at random. First the servers start together and take calls
while one is killed and the database crashes. Then, undisturbed, they are timed.
"""

import asyncio
import random
import time
from contextlib import aclosing, closing
from itertools import cycle, islice
from statistics import median

import click

from benchmarks.callers import Caller
from benchmarks.history import fill_history
from benchmarks.markdown import ms, p99, print_table
from benchmarks.whole_call import NUMBERS, RUSH_CALLERS, TIMED, WARM_UP
from pennyhost.ledger.database import open_postgres
from tests.faults.three_servers import three_servers, weather_storm
from tests.postgres import running_cluster


class RoamingCaller(Caller):
    """Keeps a connection to each server."""

    def __init__(self, ports):
        super().__init__(ports[0])
        self.lines = [Caller(port) for port in ports]

    async def aclose(self):
        for line in self.lines:
            await line.aclose()

    async def _post(self, path, body):
        line = random.choice(self.lines)
        line.seconds = 0
        try:
            return await line._post(path, body)
        finally:
            self.seconds += line.seconds


async def _rush(ports, seatings, callers, calls_each):
    async def ring(own):
        async with aclosing(RoamingCaller(ports)) as caller:
            wanted = islice(cycle(own), calls_each)
            return [await caller.whole_call(next(NUMBERS), day, at) for day, at in wanted]

    started = time.perf_counter()
    lines = await asyncio.gather(*(ring(seatings[n::callers]) for n in range(callers)))
    return [timing for line in lines for timing in line], time.perf_counter() - started


def time_calls(cluster, history, rounds):
    """Each round's calls a second, and every call's timing."""
    url, rates, timings = cluster.fresh_url(), [], []
    fill_history(url, history)
    with three_servers(url) as starting, closing(open_postgres(url)) as engine:
        ports = [server.result().port for server in starting]
        for _ in range(rounds):
            with engine.writing() as tx:  # so that the house never fills
                tx.run("UPDATE bookings SET status = 'cancelled' WHERE status = 'booked'")
            cluster.sql("VACUUM ANALYZE")
            asyncio.run(_rush(ports, WARM_UP, len(WARM_UP), 3))
            made, seconds = asyncio.run(_rush(ports, TIMED, RUSH_CALLERS, 10))
            rates.append(sum(not timing.failure for timing in made) / seconds)
            timings += made
    return rates, timings


@click.command(help=__doc__)
@click.option("--bookings", default=100, show_default=True, help="Before and after each fault.")
@click.option("--history", default=10_000, show_default=True, help="Past bookings, when timing.")
@click.option("--rounds", default=3, show_default=True)
def main(bookings, history, rounds):
    with running_cluster(durable=True) as cluster:
        storm = weather_storm(cluster, bookings)
        rates, timings = time_calls(cluster, history, rounds)
    figures = {
        "Calls through the faults": storm.calls,
        "Bookings confirmed": len(storm.promised),
        **{fault.capitalize(): times for fault, times in storm.faults.items()},
        "Texts cut off unsent, which are never retried": storm.unsent,
        "Whole calls a second": round(median(rates)),
        "99th percentile of a whole call, ms": ms(p99([timing.seconds for timing in timings])),
        f"Calls failed, of {len(timings):,}": sum(bool(timing.failure) for timing in timings),
    }
    print_table(["Measure", "Figure"], figures.items())
    if any(storm.faults.values()):
        raise click.ClickException("A promise was broken.")


if __name__ == "__main__":
    main()
