"""Times imports and exports, with the server's memory and what a caller waits meanwhile.

python -m benchmarks.sheets [--rows 10000] [--database-url URL_OF_AN_EMPTY_DATABASE]
python -m benchmarks.sheets --worst [--only WORD]      the worst files, which take minutes

Memory is read from /proc, so this needs Linux.
"""

import argparse
import html
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from datetime import date, timedelta
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from benchmarks.large_sheets import csv, past_rows, worst
from benchmarks.markdown import ms, p99, print_table
from benchmarks.servers import BOOK, ROOT, serve_penny

PASSWORD = "bench staff password"
_numbers = count(2_000_000)


def megabytes(pid):
    """What a process and its children hold now."""
    with suppress(OSError, TypeError):
        status = Path(f"/proc/{pid}/status").read_text()
        tasks = Path(f"/proc/{pid}/task").glob("*/children")
        children = [child for task in tasks for child in task.read_text().split()]
        return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1000 + sum(map(megabytes, children))
    return 0


def ring(platform, waits):
    """A call books a table, and another cancels it so that the house never fills."""

    def use(call, tool, **arguments):
        began = time.perf_counter()
        event = call.use(tool, **arguments).event
        waits.append(time.perf_counter() - began)
        return event

    day = date.today() + timedelta(2 + (date.today().weekday() == 5))  # never a Monday
    call = platform.dial(f"+1555{next(_numbers)}")
    held = use(call, "start_booking", name="Ada Okafor", party_size=2, date=str(day), time="18:00")
    code = use(call, "confirm_booking", revision=held["revision"])["code"]
    call = platform.dial(f"+1555{next(_numbers)}")
    use(call, "manage_booking")
    use(call, "verify_reservation", confirmation_code=code, last_name="Okafor")
    staged = use(call, "request_cancel")
    done = use(call, "confirm_cancel", revision=staged["revision"])
    assert done["type"] == "reservation_cancelled"


def measure(label, server, work):
    """Do `work` on a thread, with calls going on and an eye on the server's memory."""
    said, waits, held = [], [], [0]
    worker = threading.Thread(target=lambda: said.append(work()))

    def watch():
        while worker.is_alive():
            held.append(megabytes(server.process.pid))
            time.sleep(0.01)

    began = time.perf_counter()
    worker.start()
    threading.Thread(target=watch).start()
    with server.platform() as platform:
        while worker.is_alive():
            ring(platform, waits)
            worker.join(0.1)
    print(f"{label}: {said[0][:110]}", file=sys.stderr)
    seconds = f"{time.perf_counter() - began:.1f}"
    return [label, seconds, round(max(held)), len(waits), ms(p99(waits)), ms(max(waits))]


@contextmanager
def uploader(server):
    with httpx.Client(base_url=f"http://127.0.0.1:{server.port}", timeout=60) as screen:

        def token():
            return re.search('data-csrf="(.*?)"', screen.get("/stand/login").text)[1]

        def upload(data):
            fields = {"csrf": token(), "action": "import"}
            reply = screen.post("/stand/sheets", data=fields, files={"file": ("file", data)})
            assert reply.is_redirect, reply.status_code
            while "data-underway" in (page := screen.get("/stand/sheets").text):
                time.sleep(0.7)
            return html.unescape(re.search("data-say>(.*?)<", page, re.DOTALL)[1])

        screen.post("/stand/login", data={"csrf": token(), "password": PASSWORD})
        yield upload


def usual_jobs(upload, command, rows):
    one, two = (csv(past_rows(rows, seed)) for seed in (1, 2))
    yield f"Import {rows:,} rows", partial(command, "import", "-", given=one)
    yield "The same again", partial(command, "import", "-", given=one)
    yield "Export them", partial(command, "export")
    yield "As many more, on the page", partial(upload, two)
    number = command("import", "--list").split()[0]
    yield "Take those back", partial(command, "import", "--take-back", number)


def worst_jobs(upload, only):
    return ((label, partial(upload, make())) for label, make in worst().items() if only in label)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=10_000)
    parser.add_argument("--database-url", default="")
    parser.add_argument("--worst", action="store_true")
    parser.add_argument("--only", default="")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        settings = {
            "PENNY_DB_PATH": f"{folder}/{BOOK}",
            "PENNY_DATABASE_URL": options.database_url,
            "PENNY_STAFF_PASSWORD": PASSWORD,
        }

        def command(*arguments, given=None):
            program = [sys.executable, "-c", "from pennyhost.cli.main import penny; penny()"]
            environment = {"PATH": os.defpath, "PYTHONPATH": str(ROOT)} | settings
            done = subprocess.run(
                [*program, *arguments],
                input=given,
                env=environment,
                cwd=folder,
                capture_output=True,
            )
            assert done.returncode == 0, done.stderr
            return done.stdout.partition(b"\n")[0].decode()

        with serve_penny(Path(folder), **settings) as server, uploader(server) as upload:
            jobs = (
                worst_jobs(upload, options.only)
                if options.worst
                else usual_jobs(upload, command, options.rows)
            )
            table = [measure("No import", server, lambda: time.sleep(3) or "")]
            table += [measure(label, server, job) for label, job in jobs]
    heading = ["", "Seconds", "Server's MB", "Tool calls", "99% within, ms", "All within, ms"]
    print_table(heading, table)


if __name__ == "__main__":
    main()
