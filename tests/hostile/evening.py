"""A restaurant in which moves are made, each one checked against the model."""

import shutil
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from handlers import TOOLS
from pennyhost.book.unit_of_work import Book
from pennyhost.book.upkeep.house_file import HouseWatch
from pennyhost.ledger.transaction import LedgerError
from pennyhost.phoneline import guard
from pennyhost.settings.model import load_settings
from tests.hostile import house_rules as house
from tests.hostile.model import COMMITS, STAFF_NUMBER, Call, Model, keeps
from tests.hostile.wire import Fuse, InjectedError, Reply, read, read_everything, read_rows
from tests.hostile.words import languages_of
from tests.restaurant import HOST_NUMBER, Clock

# A Friday. The clocks go forward that weekend, and the house is closed on the Monday.
OPENING = datetime(2027, 3, 12, 15, 30, tzinfo=house.ZONE)
SETTINGS = {
    "PENNY_HOST_NUMBER": HOST_NUMBER,
    "PENNY_STAFF_SMS": STAFF_NUMBER,
    # Texts are read from the outbox. No sender runs, so these reach nobody.
    "PENNY_SMS_FROM": "+15555550102",
    "SIGNALWIRE_SPACE": "example.signalwire.com",
    "SIGNALWIRE_PROJECT_ID": "project",
    "SIGNALWIRE_API_TOKEN": "token",
}
RETRIED, FAILED, ANSWER_LOST = 0.15, 0.04, 0.01


class Evening:
    def __init__(self, database, reached):
        self.folder = TemporaryDirectory()
        self.house_file = Path(shutil.copy(house.FILE, self.folder.name))
        files = {"PENNY_HOUSE": str(self.house_file), "PENNY_BACKUP_DIR": f"{self.folder.name}/old"}
        self.settings = load_settings(SETTINGS | files | database)
        vars(house.IN_FORCE).update(house.AT_OPENING)
        self.backup = None
        self.clock = Clock(OPENING)
        self.reached = reached
        self.story = []
        self.calls, self.visitors = [], []
        self.numbers = count(1)
        self.open()
        self.model = Model(read_rows(self.book, 0), reached)

    def open(self):
        self.book = Book(self.settings, self.clock)
        HouseWatch(self.book).look()
        self.fuse = Fuse(self.book)

    @property
    def now(self):
        return int(self.clock().timestamp())

    def rows(self, call_id=""):
        return read_rows(self.book, self.model.last_text, call_id)

    def moved(self, *what):
        self.reached["moves"] += 1
        self.story.append((self.clock(), *what))

    def dial(self, caller_id, language="en", voice=None):
        self.calls.append(
            call := Call(f"call-{next(self.numbers)}", caller_id, language, voice=voice)
        )
        return call

    def use(self, dice, call, tool, given=None, gathered=None):
        """One tool call, which may fail or arrive twice."""
        given = given or {}
        request = {"call_id": call.id, "caller_id_num": call.caller_id}
        if call.voice:
            self.story.append((self.clock(), call.id, "hears", call.voice.talk(dice, call.heard)))
            request["raw_call_log"], call.language = call.voice.transcript(), call.voice.language
        if gathered:
            request["global_data"] = {"intake": gathered}
            call.said += repr(gathered)
        call.may_hear |= languages_of(given) | languages_of(gathered or {})

        def send():
            reply = Reply(guard.answer(self.book, TOOLS[tool], given, request).to_dict())
            self.moved(call.id, call.caller_id, tool, given, gathered, reply.fact, reply.moves)
            return reply

        def failed(reply):
            self.model.failed(call, tool, reply, self.now)

        if not self.survives(dice, send, failed):
            return None
        if dice.random() < ANSWER_LOST:
            # It was committed, but Penny was told otherwise. Only the retry can say what happened.
            self.fuse.set(None, after_commit=True)
            failed(send())
            self.reached["injected failures"] += 1
        reply = send()
        self.model.answered(call, tool, given, reply, self.rows(call.id), self.now)
        if reply.event.get("type") in COMMITS and call.ways_in.get(call.verified) == "number":
            mine = "booking_id = (SELECT id FROM bookings WHERE code = :code)"
            history = read(self.book, f"SELECT what FROM history WHERE {mine}", code=call.verified)
            keeps(3, "number" in str(history), "the history does not show how it was proved")
        if dice.random() < RETRIED:
            again = self.unchanged_by(send, "A repeat", "it changed the book")
            keeps("A repeat", call.ended or again.move == reply.move, "it made another move")
            self.reached["retries"] += 1
        return reply

    def survives(self, dice, attempt, check=lambda outcome: None):
        """Now and then, fail an attempt at each statement in turn, and at last at the commit."""
        if dice.random() >= FAILED:
            return True
        error = dice.choice([LedgerError, InjectedError])
        before = read_everything(self.book)
        for statement in count(dice.choice([0, 0, 3, 8])):
            self.fuse.set(statement, error)
            with suppress(error):
                check(attempt())
            keeps(8, read_everything(self.book) == before, "a failure left its mark")
            where = self.fuse.blew_at
            self.fuse.set(None)
            self.story.append((self.clock(), f"(failed at {where})"))
            self.reached["injected failures"] += bool(where)
            self.reached["failed commits"] += where == "the commit"
            if where != "a statement":
                break
        return dice.random() < 0.7

    def unchanged_by(self, attempt, promise, how):
        before = read_everything(self.book)
        outcome = attempt()
        changes = read_everything(self.book) ^ before
        keeps(promise, not changes, f"{how}: {changes}")
        return outcome

    def write(self, dice, actor, work, *what, refusals=()):
        """One transaction from outside a call. None if it failed, or was refused."""

        def attempt():
            self.moved(actor, *what)
            with suppress(*refusals):
                return self.book.write(actor, work)

        return attempt() if self.survives(dice, attempt) else None

    def restart(self):
        self.moved("restart")
        before = read_everything(self.book)
        self.book.close()
        self.open()
        keeps(8, read_everything(self.book) == before, "a restart lost something")
        self.reached["restarts"] += 1

    def told(self, moves=60):
        lines = (" ".join(f"{part!a:.200}" for part in what) for _, *what in self.story[-moves:])
        return "\n".join(
            f"{at:%a %d %H:%M:%S} {line}"
            for (at, *_), line in zip(self.story[-moves:], lines, strict=True)
        )
