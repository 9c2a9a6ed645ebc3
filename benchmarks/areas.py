"""Floors with areas: against an exhaustive search, and what they cost a large house in time.

From the repository's root: python -m benchmarks.areas
"""

import random
from collections import Counter
from statistics import median, quantiles
from time import process_time

import click

from benchmarks.floor import request
from pennyhost.house.file import LARGE_HOUSE, parse_house
from pennyhost.seating.floor import Floor, Party
from pennyhost.seating.reshuffle import Effort
from tests.house.test_floor_exhaustively import any_wish, fill_and_compare


def with_areas(text):
    """Harbor Hall, with every fourth table that is in no join on a patio or in a bar."""
    house = parse_house(text, LARGE_HOUSE)
    lone = [name for name in house.tables if all(name not in j.tables for j in house.joins)]
    return (
        f'{text}\n[[areas]]\nname = "patio"\nby_request = true\ntables = {lone[::8]}\n'
        f'[[areas]]\nname = "bar"\ntables = {lone[4::8]}\n'
    )


def milliseconds(house, calls=720):
    """Processor time to read a Saturday's floor and answer one caller, as the day fills."""
    rng, wishes, parties, took = random.Random(0), random.Random(1), [], []
    for key in range(calls):
        (size, (span, *_)), area = request(house, rng), any_wish(wishes, house)
        began = process_time()
        plan = Floor(house, parties).seat(size, *span, area=area)
        took.append(1000 * (process_time() - began))
        if plan:
            parties = [p._replace(tables=plan.moves.get(p.key, p.tables)) for p in parties]
            parties.append(Party(key, size, *span, plan.tables, False, key, area))
    slow = quantiles(took, n=100)[-1]
    return f"median {median(took):.2f} ms, 99th percentile {slow:.2f}, most {max(took):.2f}"


@click.command(help=__doc__)
@click.option("--floors", default=4000, show_default=True)
def main(floors):
    for most in (6, 9):
        tallies = (fill_and_compare(seed, Effort(), True, most) for seed in range(floors))
        tally = sum(tallies, Counter())
        wrongly = tally.pop("refused wrongly", 0)
        print(f"{floors} floors of {most - 2} to {most} tables: {dict(tally)}, wrongly {wrongly}")
    text = LARGE_HOUSE.read_text(encoding="utf-8")
    for name, version in {"no areas": text, "two areas": with_areas(text)}.items():
        print(f"Harbor Hall, {name}: {milliseconds(parse_house(version, LARGE_HOUSE))}")


if __name__ == "__main__":
    main()
