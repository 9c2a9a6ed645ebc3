"""The options of `penny import` that say how to read a file, and its questions in their terms."""

from collections import defaultdict
from functools import partial
from shlex import quote
from typing import Any

import click
from click import Option

from pennyhost.house.spellings import shown
from pennyhost.imports.choices import Choice, Choices
from pennyhost.imports.columns import FIELDS

_many = partial(Option, multiple=True)
_hours = partial(_many, type=click.IntRange(1, 12), metavar="HOUR")
_FIELDS = f"Which column gives one of: {', '.join(FIELDS)}, notes. With no HEADER, none does."
_HEADER = "The row that names the columns, or 0 if none does."
OPTIONS = (
    _many(["--sheet"], metavar="NAME", help="Read only this worksheet, and any other so named."),
    Option(["--header-row"], type=click.IntRange(0), metavar="ROW", help=_HEADER),
    _many(["--column"], metavar="FIELD=HEADER", help=_FIELDS),
    _many(["--leave-out"], metavar="HEADER", help="Do not read this column."),
    Option(["--date"], metavar="DATE", help="The date of a one-day list that has none."),
    Option(["--year"], metavar="YEAR", help="For dates that have none: a year, or 'nearest'."),
    Option(["--day-first/--month-first"], default=None, help="How to read 03/05/2027."),
    _hours(["--am"], help="Doubtful times in this hour are AM."),
    _hours(["--pm"], help="Doubtful times in this hour are PM."),
    Option(["--24-hour", "as_written"], is_flag=True, help="Take 7:30 as written: in the morning."),
    _many(["--status"], metavar="WORD=STATUS", help="What a status word means, or 'skip'."),
    Option(["--struck"], metavar="STATUS", help="What a struck-through row is, or 'skip'."),
    Option(["--encoding"], help="Such as shift_jis, if not Unicode or Windows-1252."),
)


def answers_from(**given: Any) -> dict[str, str]:
    answers = {key: given[key] for key in ("date", "year", "struck", "encoding")}
    answers |= {
        "header": given["header_row"],
        "order": {None: None, True: "day", False: "month"}[given["day_first"]],
        "clock": "24" if given["as_written"] else None,
        "sheet": "no" if given["sheet"] else None,
    }
    answers |= {f"sheet:{name}": "yes" for name in given["sheet"]}
    answers |= {f"keep:{header}": "no" for header in given["leave_out"]}
    answers |= {f"hour:{hour}": half for half in ("am", "pm") for hour in given[half]}
    answers |= {f"status:{word}": status for word, status in map(_pair, given["status"])}
    for field, header in map(_pair, given["column"]):
        if field == "notes":
            answers[f"keep:{header}"] = "yes"
        elif field.rpartition("/")[2] in FIELDS:
            answers[f"column:{field}"] = header
        else:
            raise click.UsageError(
                f"--column takes {', '.join(FIELDS)} or notes, not {shown(field)}."
            )
    return {key: str(answer) for key, answer in answers.items() if answer is not None}


def questions(choices: Choices) -> list[str]:
    return [f"{choice.label}\n    Answer with {_way(choice)}" for choice in choices.questions]


def how_it_was_read(choices: Choices) -> list[str]:
    settled = [choice for choice in choices.made.values() if choice.value]
    lists: dict[str, list[str]] = defaultdict(list)
    others = []
    for choice in settled:
        about = choice.key.partition(":")[2]
        if choice.kind == "column":
            lists["Columns"].append(f"{about} from {shown(choice.value)}")
        elif choice.kind == "keep":
            lists["In the notes" if choice.value == "yes" else "Left out"].append(shown(about))
        elif choice.kind == "sheet":
            lists["Worksheets"] += [shown(about)] * (choice.value == "yes")
        else:
            others.append(f"{choice.label.rstrip('?')}: {choice.options[choice.value or '']}")
    return [f"{heading}: {', '.join(some)}" for heading, some in lists.items() if some] + others


def _way(choice: Choice) -> str:
    about, among = choice.key.partition(":")[2], ", ".join(filter(None, choice.options))
    return {
        "sheet": "--sheet NAME for each worksheet to read",
        "header": "--header-row ROW",
        "column": f"--column {quote(about)}=HEADER, one of: {among}",
        "date": "--date 2027-03-05",
        "year": "--year YEAR, or --year nearest",
        "hour": f"--am {about} or --pm {about}",
        "status": f"--status {quote(about)}=STATUS, one of: {among}",
        "struck": f"--struck STATUS, one of: {among}",
    }[choice.kind]


def _pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise click.UsageError(f"{shown(text)} needs an equals sign, as in --column date=Visit.")
    return name.strip(), value
