"""Prints figures as docs/figures.md shows them."""

from itertools import chain
from statistics import median, quantiles


def print_table(heading, rows):
    for cells in chain([heading, ["---"] * len(heading)], rows):
        print("|", " | ".join(f"{c:,}" if isinstance(c, int) else c for c in cells), "|")
    print(flush=True)


def print_columns(corner, columns):
    """`columns` has a title for each, and under it a cell for each row's name."""
    names = dict.fromkeys(name for column in columns.values() for name in column)
    rows = ([name, *(column.get(name, "") for column in columns.values())] for name in names)
    print_table([corner, *columns], rows)


def ms(seconds):
    return f"{1000 * seconds:,.{1 if seconds < 0.01 else 0}f}"


def p99(samples):
    return quantiles(samples, n=100, method="inclusive")[98]


def spread(seconds):
    return f"{ms(median(seconds))} ({ms(p99(seconds))})"
