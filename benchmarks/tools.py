"""Times every tool and command on a full book: python -m benchmarks.tools

The house is Harbor Hall, with 60 tables. One Saturday and the days near it are booked by simulated
callers until they are full, on top of each size of history. Tools are timed over HTTP.
"""

import asyncio
import os
import random
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import aclosing, closing, suppress
from datetime import date, timedelta
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import click
from rich.console import Console
from rich.table import Table

from benchmarks.callers import Caller, CallFailed
from benchmarks.floor import SIZES
from benchmarks.history import fill_history
from benchmarks.servers import BOOK, SETTINGS, serve_penny, wait_for_backup
from pennyhost.book import entries
from pennyhost.book.availability import NEARBY_DAYS, Night
from pennyhost.book.terms import Terms
from pennyhost.house.file import LARGE_HOUSE
from tests.fake_signalwire import FakeSignalWire
from tests.faults.guests import open_book
from tests.faults.trials import HOST_NUMBER, megabytes

HOUSE = {"PENNY_HOUSE": str(LARGE_HOUSE), "PENNY_HOST_NUMBER": HOST_NUMBER}
SATURDAY = date.today() + timedelta(7 + (5 - date.today().weekday()) % 7)
CALLERS_A_DAY = 700
COMMANDS = ["--help", "check", f"book {SATURDAY}", "export", "backup", "doctor", "call --demo"]
COMMANDS += ["forget --yes +15557000001"]


def party(rng):
    return rng.choices(list(SIZES), list(SIZES.values()))[0]


def fill_nights(folder):
    """Book Saturday, and every day that a search for it glances at. Give Saturday's count."""
    rng = random.Random(2)

    def ring(uow, day, number):
        night, size = Night(uow, day), party(rng)
        seating = rng.choice(night.seatings) if night.seatings else None
        if seating and (plan := night.fit(seating, size)):
            terms = Terms(day, seating.time, size, f"Guest {day} {number}")
            entries.enter(uow, terms, plan, source="stand")

    with closing(open_book(folder, **HOUSE)) as book:
        for day in (SATURDAY + timedelta(n) for n in (0, *NEARBY_DAYS)):
            book.write(
                "benchmark", lambda d, day=day: [ring(d, day, n) for n in range(CALLERS_A_DAY)]
            )
        with book.read() as uow:
            return len(Night(uow, SATURDAY).parties)


async def time_tools(port, calls):
    rng, seconds = random.Random(3), defaultdict(list)

    async def use(tool, expected="", /, **arguments):
        caller.seconds, event = 0, None
        with suppress(CallFailed):  # which is also what a reply with no event raises
            event = await caller.use(tool, expected, **arguments)
        seconds[tool].append(caller.seconds)
        return event

    async def dial(number):
        caller.seconds = 0
        await caller.dial(f"+1202{2_000_000 + number}")
        seconds["(fetch)"].append(caller.seconds)
        at = f"{rng.randrange(17, 24)}:{rng.choice(['00', '15', '30', '45'])}"
        return {"party_size": party(rng), "date": str(SATURDAY), "time": at, "name": "Rivera"}

    async with aclosing(Caller(port)) as caller:
        # Searches first, while no text is going out: the stand-in for that shares this process.
        for number in range(calls):
            assert await use("find_tables", "options_offered", **await dial(number))
            await use("hangup_hook")  # or `penny forget` would wait for the call to end
        for number in range(calls, 2 * calls):
            said = await dial(number)
            await use("house_info", topic="hours")
            await use("start_booking", **said)
            await use("keep_reservation")
            offer = await caller.use("find_tables", "options_offered", **said)
            if number % 10 == 0:
                await use("join_waitlist")
            held = offer["options"] and await use("hold_table", "table_held", option=1)
            if held:
                booked = await use(
                    "confirm_booking", "booking_confirmed", revision=held["revision"]
                )
                await use("add_note", note="a high chair")
                await use("save_contact", number="this number")
                await use("send_confirmation_text")
                await use("manage_booking")
                await use("text_my_code")
                await use(
                    "verify_reservation", confirmation_code=booked["code"], last_name="Rivera"
                )
                await use("running_late", minutes=5)
                await use("change_reservation", time="7 PM")
                staged = await use("request_cancel", "cancel_staged")
                assert await use(
                    "confirm_cancel", "reservation_cancelled", revision=staged["revision"]
                )
            await use("request_human")
            assert await use("save_message", "message_taken", name="Rivera", body="Please ring me.")
            await use("finish")
            await use("hangup_hook")
    return seconds


def time_command(folder, command, port):
    settings = {**SETTINGS, **HOUSE, "PENNY_DB_PATH": str(folder / BOOK), "PORT": str(port)}
    del settings["SWML_PROXY_URL_BASE"]  # or the doctor would look for it
    program = [str(Path(sys.executable).with_name("penny")), *command.split()]
    began = time.perf_counter()
    # The doctor finds a fault in the calls above, which carried no transcript.
    check = command != "doctor"
    subprocess.run(program, cwd=folder, env=settings, stdout=subprocess.DEVNULL, check=check)
    return time.perf_counter() - began


def measure(folder, history, calls):
    fill_history(str(folder / BOOK), history, str(LARGE_HOUSE))
    figures = {"Bookings on Saturday": str(fill_nights(folder))}
    os.sync()
    began = time.perf_counter()
    with FakeSignalWire() as rest, serve_penny(folder, **HOUSE, **rest.settings) as server:
        figures["Start-up, s"] = f"{time.perf_counter() - began:.2f}"
        wait_for_backup(folder)
        for tool, seconds in asyncio.run(time_tools(server.port, calls)).items():
            p99 = quantiles(seconds, n=100, method="inclusive")[98]
            figures[f"{tool}, ms"] = f"{1000 * median(seconds):.1f} / {1000 * p99:.1f}"
        figures["Server's peak MB"] = str(megabytes(server, "VmHWM"))
    click.echo(figures, err=True)  # the commands can take minutes more
    for command in COMMANDS:
        figures[f"penny {command.split()[0]}, s"] = (
            f"{time_command(folder, command, server.port):.2f}"
        )
        click.echo(list(figures.items())[-1], err=True)
    return figures


@click.command(help=__doc__)
@click.option("--history", type=int, multiple=True, default=[100_000, 1_000_000])
@click.option("--calls", type=click.IntRange(20), default=300)
def main(history, calls):
    columns = []
    for size in history:
        with TemporaryDirectory() as folder:
            columns.append(measure(Path(folder), size, calls))
    table = Table("Median / 99th percentile", *(f"{size:,} past" for size in history), box=None)
    for name in columns[0]:
        table.add_row(name, *(column[name] for column in columns))
    Console(width=110).print(table)


if __name__ == "__main__":
    main()
