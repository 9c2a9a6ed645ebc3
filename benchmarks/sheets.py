"""Times imports and exports, with the server's memory and what a caller waits meanwhile.

python -m benchmarks.sheets [--rows 100000] [--database-url URL_OF_AN_EMPTY_DATABASE]
python -m benchmarks.sheets --worst [--only WORD]      the worst files, through the page
python -m benchmarks.sheets --large-house              60 full nights for Harbor Hall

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

from benchmarks.large_sheets import coming_rows, csv, past_rows, worst
from benchmarks.servers import BOOK, ROOT, serve_penny
from pennyhost.house.file import LARGE_HOUSE, load_house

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
    waits.sort()
    print(
        f"{label:30}{time.perf_counter() - began:6.1f} s {max(held):4.0f} MB  {len(waits):5} tool "
        f"calls: 99% in {waits[len(waits) * 99 // 100] * 1000:3.0f} ms, all in "
        f"{waits[-1] * 1000:3.0f} ms\n    {said[0][:110]}",
        flush=True,
    )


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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--database-url", default="")
    parser.add_argument("--worst", action="store_true")
    parser.add_argument("--only", default="")
    parser.add_argument("--large-house", action="store_true")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        settings = {
            "PENNY_DB_PATH": f"{folder}/{BOOK}",
            "PENNY_DATABASE_URL": options.database_url,
            "PENNY_HOUSE": str(LARGE_HOUSE) if options.large_house else "",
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
            measure("no import", server, lambda: time.sleep(10) or "")
            if options.worst:
                for label, make in worst().items():
                    if options.only in label:
                        measure(label, server, partial(upload, make()))
            elif options.large_house:
                data = csv(coming_rows(60, 3 * len(load_house(LARGE_HOUSE).tables)))
                measure("60 full nights, on the page", server, lambda: upload(data))
            else:
                one, two = (csv(past_rows(options.rows, seed)) for seed in (1, 2))
                measure("import", server, lambda: command("import", "-", given=one))
                measure("the same again", server, lambda: command("import", "-", given=one))
                measure("export", server, lambda: command("export"))
                measure("as many more, on the page", server, lambda: upload(two))
                number = command("import", "--list").split()[0]
                measure("take those back", server, lambda: command("import", "--take-back", number))


if __name__ == "__main__":
    main()
