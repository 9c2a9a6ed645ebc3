"""The long mode, which `scripts/hostile` starts."""

import logging
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tests.hostile.machine import play

EVENINGS_PER_ROUND = 10
HEADLINES = ("moves", "bookings", "changes", "cancellations", "lock-outs", "injected failures")
MEMORY = Path("/dev/shm")


@click.command()
@click.argument("moves", type=click.IntRange(min=1), default=1_000_000)
@click.option("--seed", type=click.IntRange(min=0), default=1, show_default=True)
def main(moves, seed):
    """Make at least MOVES hostile moves (a million by default), checking the promises after each.

    Each round takes the next seed, so the seed of a round that fails replays it first.
    """
    logging.getLogger("penny").addFilter(lambda line: "injected" not in line.getMessage().lower())
    reached, started = Counter(), time.monotonic()
    with TemporaryDirectory(dir=MEMORY if MEMORY.is_dir() else None) as folder:

        def fresh_database():
            for file in Path(folder).iterdir():
                file.unlink()
            return {"PENNY_DB_PATH": f"{folder}/book.sqlite3"}

        while reached["moves"] < moves:
            try:
                play(fresh_database, reached, seed=seed, evenings=EVENINGS_PER_ROUND)
            except Exception as error:
                error.add_note(f"To see it again: scripts/hostile 1 --seed {seed}")
                raise
            counts = ", ".join(f"{reached[what]:,} {what}" for what in HEADLINES)
            rate = reached["moves"] / (time.monotonic() - started)
            click.echo(f"seed {seed}: {counts} ({rate:,.0f} moves a second)")
            seed += 1
    click.echo(f"\nNo promise was broken in {time.monotonic() - started:,.0f} seconds.")
    for what in dict.fromkeys([*HEADLINES, *sorted(reached)]):
        click.echo(f"{reached[what]:>10,}  {what}")


if __name__ == "__main__":
    main(prog_name="scripts/hostile")
