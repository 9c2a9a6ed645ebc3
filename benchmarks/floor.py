"""How often the bound on the search for a table costs one, on full days.

From the repository's root: python -m benchmarks.floor [--exact]
"""

import random
from collections import Counter
from datetime import date

import click

from benchmarks.markdown import print_table
from pennyhost.house.calendar import seatings
from pennyhost.house.file import DEFAULT_HOUSE, LARGE_HOUSE, load_house
from pennyhost.seating.floor import Floor, Party
from pennyhost.seating.reshuffle import Effort

SATURDAY = date(2027, 3, 6)
SIZES = {1: 3, 2: 42, 3: 12, 4: 22, 5: 7, 6: 8, 7: 2, 8: 2, 9: 1, 10: 1}
PINNED = 0.03
NO_SEARCH = Effort(0, 0, 0)


def party_size(house, rng):
    sizes = [size for size in SIZES if size <= house.booking.largest_party]
    return rng.choices(sizes, [SIZES[size] for size in sizes])[0]


def request(house, rng):
    """A party's size, and the span that it asks for."""
    size, day = party_size(house, rng), seatings(house, SATURDAY)
    asked = rng.choices(day, [3 if 18 <= seating.time.hour <= 20 else 1 for seating in day])[0]
    return size, (asked.starts, asked.starts + asked.service.dining_seconds(size))


def fill(house, seed, calls, effort):
    """Books a day for callers who each want one time only. Pacing is left out."""
    rng, parties, refused = random.Random(seed), [], []
    for key in range(calls):
        size, span = request(house, rng)
        pinned = rng.random() < PINNED
        if plan := Floor(house, parties, effort=effort).seat(size, *span):
            parties = [p._replace(tables=plan.moves.get(p.key, p.tables)) for p in parties]
            parties.append(Party(key, size, *span, plan.tables, pinned, key))
        else:
            refused.append((size, *span))
    return parties, refused


def report(path, days, calls, exact):
    house, tally = load_house(path), Counter()
    for seed in range(days):
        parties, refused = fill(house, seed, calls, Effort())
        tally["seated"] += len(parties)
        tally["unshuffled"] += len(fill(house, seed, calls, NO_SEARCH)[0])
        if exact:
            from benchmarks.exact_floor import most_seated

            tally["lost"] += most_seated(house, parties, refused)
    lost = f"{tally['lost']} ({tally['lost'] / tally['seated']:.1%})" if exact else ""
    return house.name, days, calls, tally["unshuffled"], tally["seated"], lost


@click.command(help=__doc__)
@click.option("--days", default=10, show_default=True)
@click.option("--exact", is_flag=True, help="Count the tables lost. Needs highspy, and minutes.")
def main(days, exact):
    runs = ((DEFAULT_HOUSE, days * 5, 60), (LARGE_HOUSE, days, 360), (LARGE_HOUSE, days, 720))
    heading = [
        "House",
        "Days",
        "Callers a day",
        "Seated with no reshuffling",
        "Seated",
        "Tables lost",
    ]
    print_table(heading, [report(*run, exact) for run in runs])


if __name__ == "__main__":
    main()
