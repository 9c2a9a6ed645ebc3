"""All that the checks may see (replies and rows), and the means to make a transaction fail."""

import json
from collections import namedtuple
from contextlib import contextmanager
from typing import NamedTuple

from pennyhost.ledger.transaction import LedgerError
from pennyhost.rehearsal.scenarios.restated import CORRECTIONS

Row = namedtuple(
    "Row",
    "code status day time party_size name phone notes late_minutes text_to"
    " id starts ends tables call_id expires replaces version source area pinned language",
)
Text = namedtuple("Text", "id kind number body")
OTHER_TABLES = ("calls", "history", "inbox", "waitlist", "turnaways", "outbox", "inbound")


class Reply:
    """A tool's reply, taken apart as the platform would."""

    def __init__(self, sent):
        self.text = json.dumps(sent, ensure_ascii=False)
        self.fact = sent["response"]["tool_result"]
        self.ask = sent["response"]["tool_prompt"]
        self.event, self.said, self.moves, self.rings, self.kinds = {}, "", [], [], []
        self.verified, self.own_words = False, ""  # without any answer to an earlier question
        actions = sent.get("action", [])
        corrections = [a for a in actions if str(a.get("say")).startswith(CORRECTIONS)]
        actions = [action for action in actions if action not in corrections]
        self.correction = "".join(action["say"] for action in corrections)
        for action in actions:
            [(kind, value)] = action.items()
            if kind == "SWML":
                [(kind, value)] = value["sections"]["main"][0].items()
            self.kinds.append(kind)
            if kind == "user_event" and value["event"]["type"] == "reservation_verified":
                self.verified = True
            elif kind == "user_event":
                self.event = value["event"]
            elif kind == "say":
                self.said, self.own_words = self.said + value, value
            elif kind == "change_context":
                self.moves.append(value)
            elif kind == "connect":
                self.rings.append(value["to"])
        lasting = [action for action in actions if not action.keys() & {"unset_global_data", "say"}]
        ask = self.ask.partition(" The caller thought otherwise")[0]
        self.plain = self.fact, ask, lasting, self.own_words

    @property
    def move(self):
        return (
            self.moves,
            self.verified,
            self.event,
            self.said,
            self.correction,
            self.rings,
            "hangup" in self.kinds,
        )


class Rows(NamedTuple):
    floor: list  # bookings, holds and blocks
    closures: set
    texts: list  # those that the model has yet to see
    bulletin: dict  # the staff's notice, by its day
    in_hand: int | None  # the booking that Penny has open on the call
    proposing: bool  # a yes on the call would now commit something


def read_rows(book, last_text, call_id=""):
    with book.read() as uow:
        rows = uow.tx.rows
        texts = f"SELECT {', '.join(Text._fields)} FROM outbox WHERE id > :last ORDER BY id"
        state = rows("SELECT state FROM calls WHERE id = :id AND state IS NOT NULL", id=call_id)
        state = json.loads(state[0][0]) if state else {}
        proof = state.get("proof")
        return Rows(
            list(
                map(Row._make, rows(f"SELECT {', '.join(Row._fields)} FROM bookings ORDER BY id"))
            ),
            set(rows("SELECT day, service FROM closures")),
            list(map(Text._make, rows(texts, last=last_text))),
            dict(rows("SELECT day, notice FROM bulletins")),
            proof and proof["booking_id"],
            bool(state.get("task", {}).get("proposal")),
        )


def read(book, sql, **values):
    with book.read() as uow:
        return uow.tx.rows(sql, **values)


def read_everything(book):
    with book.read() as uow:
        tables = ("bookings", "closures", "opt_outs", "web_acts", *OTHER_TABLES)
        return {(table, row) for table in tables for row in uow.tx.rows(f"SELECT * FROM {table}")}


class InjectedError(Exception):
    """Stands for a bug, as a LedgerError stands for a full disk."""


class Fuse:
    """Fails the book's next write: at its nth statement or, if it has fewer, at the commit."""

    def __init__(self, book):
        self._writing, book.ledger.engine.writing = book.ledger.engine.writing, self._fused
        self.set(None)

    def set(self, statement, error=LedgerError, *, after_commit=False):
        self._left, self._error, self._after_commit = statement, error, after_commit
        self.blew_at = None

    @contextmanager
    def _fused(self):
        with self._writing() as self._tx:
            yield self._tx if self._left is None else self
            if self._left is not None:
                self._blow("the commit")
        if self._after_commit:
            self._blow("the commit's answer")

    def __getattr__(self, statement):
        self._left -= 1
        if self._left < 0:
            self._blow("a statement")
        return getattr(self._tx, statement)

    def _blow(self, where):
        self.blew_at, self._left, self._after_commit = where, None, False
        raise self._error("injected")
