"""Small floors with areas, against a search of every arrangement: python -m benchmarks.areas"""

from collections import Counter

import click

from benchmarks.markdown import print_table
from pennyhost.seating.reshuffle import Effort
from tests.house.test_floor_exhaustively import fill_and_compare

ANSWERS = ("seated", "seated by moves", "refused", "refused wrongly")


@click.command(help=__doc__)
@click.option("--floors", default=4000, show_default=True, help="Of each size.")
def main(floors):
    rows = []
    for most in (6, 9):
        tallies = (fill_and_compare(seed, Effort(), True, most) for seed in range(floors))
        tally = sum(tallies, Counter())
        rows.append([f"{most - 2} to {most}", floors, *(tally[answer] for answer in ANSWERS)])
    print_table(["Tables", "Floors", *map(str.capitalize, ANSWERS)], rows)


if __name__ == "__main__":
    main()
