"""A house with brunch, a bar, a patio and notices, and callers who speak to it."""

from datetime import time
from pathlib import Path

from pennyhost.book.staff import actions
from pennyhost.book.terms import Terms
from pennyhost.ledger.inbox import INBOX
from tests.restaurant import CALLER, FRIDAY, booked, rows

HOUSE = Path(__file__).with_name("bistro.toml")
BISTRO = {"PENNY_HOUSE": str(HOUSE)}


class Guest:
    """Every request is sent twice, and the second must be answered as the first was."""

    def __init__(self, line, number=CALLER):
        self.call, self.turns = line.platform.dial(number), 0

    def says(self, words, tool, /, **arguments):
        """One turn, and the tool that it leads to. Gives what the platform then says."""
        self.turns += 1
        self.call.hear(words)
        return self.then(tool, **arguments)

    def then(self, tool, /, **arguments):
        self.reply = self.call.use(tool, **arguments)
        assert self.call.resend().body == self.reply.body
        return " ".join(self.reply.spoken)

    def asks(self, **details):
        return self.says("A table, please.", "start_booking", **{"name": "Ada Okafor"} | details)

    def agrees(self):
        tool = "confirm_cancel" if self.call.step == "cancelling" else "confirm_booking"
        return self.says("Yes, please.", tool, revision=self.reply.events[-1]["revision"])

    @property
    def verified(self):
        return {"type": "reservation_verified"} in self.reply.events


def typed_in(line, name="Maria Lopez", phone=CALLER, day=FRIDAY, at=time(19), size=4, **more):
    """A booking that staff took."""
    terms = Terms(day, at, size, name, **more)
    return line.book.write("stand", lambda uow: actions.add(uow, terms, phone=phone))


def standing(line):
    return [(b.day, f"{b.time:%H:%M}", b.party_size) for b in booked(line.book)]


def inbox(line):
    return rows(line.book, INBOX)
