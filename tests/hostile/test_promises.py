"""Whatever the model does, the promises hold. `scripts/hostile` plays the same for far longer."""

from collections import Counter
from itertools import count

import pytest

from tests.hostile.machine import play

EVENINGS = {"sqlite": 4, "postgresql": 1}
SPARE_EVENINGS = 6
# For each evening. A machine that got nowhere would break no promise either.
AT_LEAST = {
    "moves": 800,
    "bookings": 10,
    "changes": 4,
    "cancellations": 3,
    "commits after a spoken yes": 4,
    "confirms with no yes": 4,
    "false claims put right": 1,
    "replies in Spanish": 40,
    "commits after a Spanish yes": 1,
    "texts in Spanish": 1,
    "lock-outs": 1,
    "injected failures": 40,
    "failed commits": 10,
    "retries": 50,
    "restarts": 0.5,
    "full seatings": 10,
    "joined tables": 3,
    "large parties": 3,
    "areas asked for": 5,
    "areas closed": 0.5,
    "commits under a notice": 5,
    "unproved requests": 4,
    "bookings online": 1,
    "changes and cancellations online": 0.5,
    "transfers": 0.25,
    "staff actions": 10,
    "texts": 3,
    "texts sent": 2,
    "edits of the house": 0.5,
    "dates closed under a booking": 1,
    "restores": 0.5,
    "clocks stepped back": 1,
    "cancellations by text": 1,
    "tables offered by text": 0.25,
}
# Too rare to wait for in PostgreSQL's one slow evening.
ON_SQLITE = {
    "requests granted": 0.5,
    "forms in Spanish": 0.25,
    "changes in one breath": 1,
    "opened by a near code": 0.5,
    "opened by a near name": 0.25,
    "opened by a keyed code": 0.25,
}


@pytest.mark.both_engines
def test_a_hostile_model_breaks_no_promise(engine_name, tmp_path, request):
    numbers, reached, evenings = count(), Counter(), EVENINGS[engine_name]

    def fresh_database():
        if engine_name == "postgresql":
            return {"PENNY_DATABASE_URL": request.getfixturevalue("postgres").fresh_url()}
        return {"PENNY_DB_PATH": str(tmp_path / f"book-{next(numbers)}.sqlite3")}

    def short():
        least = AT_LEAST | (ON_SQLITE if engine_name == "sqlite" else {})
        return {what: reached[what] for what, n in least.items() if reached[what] < n * evenings}

    play(fresh_database, reached, seed=0, evenings=evenings)
    # Any edit to Penny deals the moves afresh, so a quiet run goes on a little before it fails.
    for seed in range(1, SPARE_EVENINGS + 1):
        if short():
            play(fresh_database, reached, seed=seed, evenings=1)
    assert not short()
