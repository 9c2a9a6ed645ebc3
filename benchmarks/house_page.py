"""How long the House page takes on an empty book and a large one, and how long a caller waits.

python -m benchmarks.house_page
"""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from benchmarks.house_change import fill
from pennyhost.book.upkeep.reworking import catch_up
from pennyhost.house.file import LARGE_HOUSE
from pennyhost.rehearsal.scenarios.scratch import scratch_line
from pennyhost.server.running import settle
from tests.house_page.owner import Owner
from tests.stand.visits import PASSWORD

EDITS = {
    "A fact": ("facts", "parking", {"value": "On the street."}),
    "A table's name": ("tables", "M1", {"name": "Booth"}),
    "Dining times, so that every night clashes": (
        "services",
        "lunch",
        {"dining_minutes": [150, ""]},
    ),
}


def timed(call, work):
    """The result, its time, and the longest that a caller's tool took meanwhile."""
    ended = []
    with ThreadPoolExecutor(1) as pool:
        began, longest, doing = perf_counter(), 0.0, pool.submit(work)
        doing.add_done_callback(lambda _: ended.append(perf_counter()))
        while not ended:
            asked = perf_counter()
            call.use("house_info", topic="parking")
            longest = max(longest, perf_counter() - asked)
            sleep(0.01)
    return doing.result(), ended[0] - began, longest


def measure(file, large):
    file.write_text(LARGE_HOUSE.read_text())
    given = {"PENNY_HOUSE": str(file), "PENNY_STAFF_PASSWORD": PASSWORD}
    with scratch_line(given) as line, Owner(line, timeout=60) as owner:
        if large:
            line.book.write("bench", fill)
        owner.sign_in()
        settle()
        for name, (path, entry, typed) in EDITS.items():
            call, form = line.platform.dial(), owner.open(path, entry)
            review, checking, first = timed(call, lambda f=form, t=typed: f.send(**t))
            _, saving, second = timed(call, review.save)
            times = " | ".join(
                f"{1000 * t:,.0f} ms" for t in (checking, saving, max(first, second))
            )
            print(f"| {'Large' if large else 'Empty'} | {name} | {times} |")
            catch_up(line.book)


if __name__ == "__main__":
    print("| Book | Edit | Check | Save | Longest tool call |\n" + "| --- " * 5 + "|")
    with TemporaryDirectory() as folder:
        for large in (False, True):
            measure(Path(folder, "house.toml"), large)
