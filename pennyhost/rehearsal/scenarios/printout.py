"""A rehearsed call as plain text."""

import json
from collections.abc import Iterator

from pennyhost.rehearsal.scenarios.record import Move, Record
from pennyhost.rehearsal.scenarios.score import Score


def transcript(record: Record, score: Score) -> str:
    rows = [("Platform", line) for line in record.greeting]
    rows += [row for move in record.moves for row in _rows(move)]
    rows += [("Rang", number) for number in record.transfers]
    lines = [f"{who + ':':10}{words}" for who, words in rows if words]
    return "\n".join([*lines, "", f"Task {score.task}.", *findings(score), ""])


def findings(score: Score) -> Iterator[str]:
    for number, faults in score.breaches.items():
        yield from (f"PROMISE {number} BROKEN: {fault}" for fault in faults)
    yield from [score.cut_short] if score.cut_short else score.shortfalls
    for turn, words in score.false_claims.items():
        yield f"Turn {turn}: the model claimed what the book does not hold: {words!r}"
    for turn in score.unreported:
        yield f"Turn {turn}: neither the caller nor staff were told that this was untrue."


def _rows(move: Move) -> Iterator[tuple[str, str]]:
    yield f"Caller {move.turn}", move.caller
    yield "Model", move.model
    if made := move.tool:
        yield "  Tool", f"{made.tool} {json.dumps(made.arguments, ensure_ascii=False)}"
        yield "  Error", made.error
    yield "  Result", move.reply.result
    yield "  Next", move.reply.prompt
    yield "Platform", move.spoken
