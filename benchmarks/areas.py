"""Small floors with areas, against a search of every arrangement: python -m benchmarks.areas"""

from collections import Counter
from itertools import product

import click

from benchmarks.markdown import print_table
from pennyhost.seating.reshuffle import Effort
from tests.house.test_floor_exhaustively import fill_and_compare

ANSWERS = ("seated", "seated by moves", "refused", "refused wrongly")


@click.command(help=__doc__)
@click.option("--floors", default=4000, show_default=True, help="Of each size.")
def main(floors):
    tally = Counter()
    for seed, most_tables in product(range(floors), (6, 9)):
        tally += fill_and_compare(seed, Effort(), True, most_tables)
    row = [2 * floors, *(tally[answer] for answer in ANSWERS)]
    print_table(["Floors", *map(str.capitalize, ANSWERS)], [row])


if __name__ == "__main__":
    main()
