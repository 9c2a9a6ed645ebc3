"""Times `penny import` and `penny export`, and what a caller waits during an import.

python -m benchmarks.sheets [--rows 100000] [--database-url URL_OF_AN_EMPTY_DATABASE]
"""

import argparse
import os
import random
import subprocess
import sys
import time
from datetime import date, timedelta
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from backoffice.scratch import scratch_line
from benchmarks.history import FIRST_NAMES, SYLLABLES
from book.night import Night

# The command itself, with a stopwatch round each write transaction.
TIMED = """
import atexit, contextlib, resource, sys, time
from backoffice.cli import penny
from ledger.writer import Writer

holds, start = [0], Writer.__init__

def timed(self, engine):
    writing = engine.writing

    @contextlib.contextmanager
    def stopwatch():
        with writing() as tx:
            began = time.perf_counter()
            yield tx
        holds.append(time.perf_counter() - began)

    engine.writing = stopwatch
    start(self, engine)

Writer.__init__ = timed
atexit.register(lambda: print(
    f"{time.process_time():.1f} s of CPU, longest lock {max(holds):.2f} s, "
    f"in all {sum(holds):.1f} s, "
    f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB", file=sys.stderr))
penny()
"""


def past_bookings(rows: int, seed: int) -> str:
    """Ten years of another system's export, in which no two rows share a phone."""
    rng = random.Random(seed)
    lines = ["Visit Date,Visit Time,Guest Name,Phone Number,Size,Status,Table,Guest Requests"]
    for number in rng.sample(range(2_000_000, 9_999_999), rows):
        day = date.today() - timedelta(rng.randint(2, 3650))
        name = f"{rng.choice(FIRST_NAMES)} {''.join(rng.choices(SYLLABLES, k=3)).title()}"
        status = rng.choices(["Done", "Canceled", "No Show"], [90, 7, 3])[0]
        lines.append(
            f"{day:%m/%d/%Y},{rng.randint(5, 8)}:{rng.choice(['00', '30'])} PM,{name},"
            f"(555) {number // 10000}-{number % 10000:04},{rng.randint(1, 6)},{status},"
            f"T{rng.randint(1, 8)},{rng.choice(['', '', 'A quiet table by the window'])}"
        )
    return "\n".join(lines) + "\n"


def run(label, settings, folder, *arguments, meanwhile=None):
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", TIMED, *arguments],
        env={"PATH": os.environ["PATH"], "PYTHONPATH": str(Path(__file__).parents[1])} | settings,
        cwd=folder,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as command:
        while meanwhile and command.poll() is None:
            meanwhile()
        said = command.stderr.read().strip()
    assert command.returncode == 0, said
    print(f"{label:24}{time.perf_counter() - began:5.1f} s  ({said})")


def caller(line, waits):
    """Each call books a table, and cancels it so that the house never fills."""
    with line.book.read() as desk:
        nights = (Night(desk, desk.tonight + timedelta(ahead)) for ahead in count(2))
        seating = next(night for night in nights if night.open_seatings()).open_seatings()[0]
    wanted = {"party_size": 2, "date": str(seating.day), "time": f"{seating.time:%H:%M}"}
    numbers = count(1000)

    def use(call, tool, **arguments):
        began = time.perf_counter()
        event = call.use(tool, **arguments).event
        waits.append(time.perf_counter() - began)
        return event

    def ring():
        call = line.platform.dial(f"+1555100{next(numbers)}")
        held = use(call, "start_booking", name="Ada Okafor", **wanted)
        code = use(call, "confirm_booking", revision=held["revision"])["code"]
        call = line.platform.dial(f"+1555100{next(numbers)}")
        use(call, "manage_booking")
        use(call, "verify_reservation", confirmation_code=code, last_name="Okafor")
        staged = use(call, "request_cancel")
        done = use(call, "confirm_cancel", revision=staged["revision"])
        assert done["type"] == "reservation_cancelled"
        time.sleep(0.1)

    return ring


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--database-url")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        settings = {"PENNY_DB_PATH": f"{folder}/book.sqlite3"}
        if options.database_url:
            settings = {"PENNY_DATABASE_URL": options.database_url}
        for seed in (1, 2):
            Path(folder, f"{seed}.csv").write_text(past_bookings(options.rows, seed))
        run("import", settings, folder, "import", "1.csv")
        run("the same again", settings, folder, "import", "1.csv")
        run("export", settings, folder, "export")
        waits = []
        with scratch_line(settings) as line:
            ring = caller(line, waits)
            run("as many more, with calls", settings, folder, "import", "2.csv", meanwhile=ring)
        print(f"{len(waits)} tool calls, none failed; the slowest took {max(waits):.2f} s")


if __name__ == "__main__":
    main()
