"""The tests' fault trials at full size, with their figures: python -m benchmarks.faults"""

from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.markdown import print_table
from tests.faults.stalls import stalled
from tests.faults.trials import (
    book_is_down,
    full,
    kill_9,
    last_table,
    locked,
    oversized,
    read_only,
    sigterm,
    soak,
)

TRIALS = {
    "last-table": last_table,
    "locked": lambda folder: book_is_down(folder, locked),
    "full": lambda folder: book_is_down(folder, full),
    "read-only": lambda folder: book_is_down(folder, read_only),
    "sigterm": sigterm,
    "oversized": oversized,
    "stalled": stalled,
    "stalled-caddy": lambda folder: stalled(folder, caddy=True),
    "kill-9": kill_9,
    "soak": soak,
}


def _row(name):
    with TemporaryDirectory() as folder:
        figures = TRIALS[name](Path(folder))
    return f"`{name}`", "; ".join(f"{what}: {value}" for what, value in figures.items())


@click.command(help=__doc__)
@click.argument("trials", nargs=-1, type=click.Choice(list(TRIALS)))
def main(trials):
    print_table(["Trial", "Figures"], map(_row, trials or TRIALS))


if __name__ == "__main__":
    main()
