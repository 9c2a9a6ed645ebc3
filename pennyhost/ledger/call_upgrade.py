"""Brings the working state of a call that was in progress at format 1 up to format 2."""

import json
from typing import Any

from pennyhost.ledger.transaction import Transaction


def upgrade(tx: Transaction) -> None:
    for call_id, saved in tx.rows("SELECT id, state FROM calls WHERE state IS NOT NULL"):
        state = json.dumps(_with_a_task(json.loads(saved)))
        tx.run("UPDATE calls SET state = :state WHERE id = :id", id=call_id, state=state)


def _with_a_task(old: dict[str, Any]) -> dict[str, Any]:
    """Keys that format 2 does not know are ignored when the state is read."""
    draft, proposal = old.get("draft") or {}, old.get("proposal")
    kind = ("change" if draft.get("changes") else "booking") if draft else None
    task = {"kind": kind, "wish": draft, "was": draft.get("changes")}
    if proposal and proposal["kind"] == "cancellation":
        task |= {"kind": "cancellation", "was": proposal["terms"]}
    return old | {
        "task": task | {"options": old.get("options", []), "proposal": proposal},
        "proof": old.get("proof") or old.get("just_booked"),
        "notes": draft.get("notes", ""),
        **({} if old.get("takes_gathered", True) else {"gathering": []}),
    }
