"""Counts what a caller waits for: python -m benchmarks.waiting [LANGUAGE | SWML_FILE]

These are counts through the stand-in, so any machine gives the same. Given a file of SWML, it
prints only the size of each step's prompt.
"""

import json
import sys
from pathlib import Path

from pennyhost.house.languages import LANGUAGES
from pennyhost.rehearsal.call import Call
from pennyhost.rehearsal.carrier import carrier
from pennyhost.rehearsal.scenarios.scratch import sample_in_every_language, scratch_line
from pennyhost.rehearsal.unknowns import LIKELY
from tests.calls.common_calls import CALLS
from tests.calls.waiting import fill_sunday, play, released_size, step_sizes
from tests.restaurant import HOST_NUMBER, Clock

USUAL = {"PENNY_HOST_NUMBER": HOST_NUMBER, "PENNY_DEMO_DATA": "1"}


def row(*cells):
    print("|", " | ".join(f"{c:,}" if isinstance(c, int) else c for c in cells), "|")


def heading(*titles):
    row(*titles)
    row("---", *["---:"] * (len(titles) - 1))


def calls(settings, language):
    heading(
        *("Call", "Caller's turns", "Model requests", "Largest prompt", "All prompts"),
        *("Words spoken", "Replies left to the model"),
    )
    for name, common in CALLS.items():
        with scratch_line(USUAL | settings, Clock()) as line:
            fill_sunday(line)
            call, (requests, prompts, *rest) = play(line, common, language)
            name += "" if common.done(line.book, call) else " (NOT DONE)"
            row(name, len(requests), sum(requests), max(prompts), sum(prompts), *rest)


def sizes(settings):
    with scratch_line(USUAL | settings) as line:
        return step_sizes(line.platform.dial())


def steps(every_language):
    heading(
        *("Step", "Released", "Now", "Released, with texting", "Now, with texting"),
        "Now, with texting and every language",
    )
    with carrier() as texting:
        plain, texts, both = map(sizes, ({}, texting, texting | every_language))
    for step in plain:
        was = [released_size(step, texting) for texting in (False, True)]
        row(f"`{step}`", was[0], plain[step], was[1], texts[step], both[step])


def main(language="en"):
    with sample_in_every_language() as every_language:
        calls({} if language == "en" else every_language, language)
        print()
        steps(every_language)


if __name__ == "__main__":
    if sys.argv[1:] and sys.argv[1] not in LANGUAGES:
        swml = json.loads(Path(sys.argv[1]).read_text())
        print(step_sizes(Call(None, "sizes", None, swml, "nobody", LIKELY)))
    else:
        main(*sys.argv[1:])
