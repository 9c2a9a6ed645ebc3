"""The longest that a caller waits while Penny does heavy work: python -m benchmarks.longest_wait

One caller searches the full Saturday again and again, while each job is done to a real server.
"""

import asyncio
import json
import subprocess
import sys
import time
from contextlib import aclosing, contextmanager
from datetime import time as clock
from functools import partial
from itertools import cycle

import click

from benchmarks import books
from benchmarks.books import NUMBERS, SATURDAY, copy_of, opened, settings_in
from benchmarks.callers import Caller
from benchmarks.flood import flooded
from benchmarks.markdown import ms, print_columns
from benchmarks.pages import NIGHT, signed_in
from benchmarks.servers import penny_command, run_penny, serve_penny, wait_for_backup
from benchmarks.tools import wish
from benchmarks.transcripts import talk
from pennyhost.ledger import houses
from tests.fake_signalwire import FakeSignalWire
from tests.faults.trials import paths_with_tokens, signed

BETWEEN_SEARCHES_SECONDS = 0.02


class Restaurant:
    """The heavy work that can be done to one running server."""

    def __init__(self, folder, server, screen, book):
        self.folder, self.port, self.screen, self.book = folder, server.port, screen, book
        self.settings = settings_in(folder)

    def penny(self, *arguments):
        run_penny(self.folder, *arguments, **self.settings)

    def forget(self):
        """As far as the wait for the call to end, before which the file is not rewritten."""
        command = penny_command(self.folder, "forget", "--yes", books.PAST_GUEST, **self.settings)
        with subprocess.Popen(**command, stdout=subprocess.PIPE, text=True) as forgetting:
            assert any("Waiting" in line for line in forgetting.stdout)
            forgetting.terminate()

    def report(self, request):
        """In pieces, or httpx's copies of it would hold the caller, who shares this process."""
        body = request["content"]
        pieces = (body[at : at + 65_536] for at in range(0, len(body), 65_536))
        self.screen.post(**request | {"content": pieces}).raise_for_status()

    def flood(self):
        with flooded(self.port):
            time.sleep(6)
        while not self.screen.get("/book").is_success:  # it queues behind what is left of the flood
            pass

    def post(self, path, **fields):
        assert self.screen.submit(f"/stand/{path}", day=SATURDAY, **fields).is_redirect

    def close_date(self):
        self.post("closures", closed=1)
        self.post("closures/tell")
        self.post("closures", closed=0)

    def close_patio(self):
        self.post("closures", area="patio", closed=1)
        self.post("closures", area="patio", closed=0)

    def free_half(self):
        """Behind the server's back, so that its next look at the waitlist finds it all at once."""
        half = "UPDATE bookings SET status = 'cancelled' WHERE day = :day AND code <> '' AND id % 2"
        self.book.write("benchmark", lambda uow: uow.tx.run(half, day=str(SATURDAY)))
        time.sleep(16)

    def edit(self, section, entry, **typed):
        self.screen.change(section, entry, **typed)
        while True:
            with self.book.read() as uow:
                if not houses.newest(uow.tx).next_night:
                    return
            time.sleep(0.2)

    def jobs(self, body):
        report = signed(paths_with_tokens(self.screen, "long")[1], body)
        megabytes = len(body) // 10**6
        return {
            "Start-up: the first calls, the chores and the daily backup": partial(
                wait_for_backup, self.folder
            ),
            "Nothing": partial(time.sleep, 2),
            f"An end-of-call report of {megabytes} MB": partial(self.report, report),
            "`penny backup`": partial(self.penny, "backup"),
            "`penny export`": partial(self.penny, "export"),
            "`penny forget`": self.forget,
            "Tonight is drawn for the Saturday": partial(self.screen.get, NIGHT),
            "The booking page is flooded": self.flood,
            "The Saturday is closed, its guests texted, and it is reopened": self.close_date,
            "The patio is closed that night, and reopened": self.close_patio,
            "A fact is edited on the House page": partial(
                self.edit, "facts", "parking", value="On the street."
            ),
            "Dining times are lengthened there, so that every night clashes": partial(
                self.edit, "services", "lunch", dining_minutes=[150, ""]
            ),
            "Half of the Saturday cancels at once": self.free_half,
        }


async def while_calling(port, job):
    """How long the job took, and the slowest tool call meanwhile."""
    async with aclosing(Caller(port)) as caller:
        began, longest = time.perf_counter(), 0
        doing = asyncio.create_task(asyncio.to_thread(job))
        languages = cycle(("en", "es"))
        while not doing.done():
            language = next(languages)
            await caller.dial(next(NUMBERS))
            for tool, given in (
                ("start_booking", {"language": language} | wish(4, clock(19), language)),
                ("hangup_hook", {}),
            ):
                caller.seconds = 0
                reply = await caller.post_tool(tool, given)
                assert "unknown" not in str(reply["response"]), reply
                longest = max(longest, caller.seconds)
            await asyncio.wait([doing], timeout=BETWEEN_SEARCHES_SECONDS)
    doing.result()
    return f"{ms(longest)} ms, in {time.perf_counter() - began:.1f} s"


@contextmanager
def serving(size):
    with (
        copy_of(size) as folder,
        FakeSignalWire() as rest,
        opened(folder) as book,
        serve_penny(folder, **settings_in(folder), **rest.settings) as server,
        signed_in(server) as screen,
    ):
        yield Restaurant(folder, server, screen, book)


def long_report():
    """Of a 20-minute call. It repeats every tool request, each with the transcript so far."""
    requests = [{"post_data": talk(turns).fields()} for turns in range(110)]
    return json.dumps(talk(110).fields() | {"call_id": "long", "swaig_log": requests}).encode()


def measure(size, only):
    report = long_report()
    with serving(size) as restaurant:
        return {
            name: asyncio.run(while_calling(restaurant.port, job))
            for name, job in restaurant.jobs(report).items()
            if only in name or name.startswith("Start-up")
        }


@click.command(help=__doc__)
@click.option("--only", default="", help="A word in the name of the jobs to do.")
def main(only):
    sys.setswitchinterval(0.0001)  # the caller and the jobs share this process
    sizes = (books.LARGE, books.HUGE)
    print_columns("Longest tool call, while", {size.name: measure(size, only) for size in sizes})


if __name__ == "__main__":
    main()
