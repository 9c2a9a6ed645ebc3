"""Plays one scenario on a scratch book, with the clock stopped at the moment of the call."""

import re
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pennyhost.book import entries
from pennyhost.book.availability import Night
from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import Book, Clock, UnitOfWork
from pennyhost.house.phones import e164
from pennyhost.house.rules import House
from pennyhost.house.spellings import shown
from pennyhost.ledger.imports import ORIGINS, Origin
from pennyhost.rehearsal.carrier import carrier
from pennyhost.rehearsal.model import Conversation, Model, ModelError
from pennyhost.rehearsal.platform import PlatformError
from pennyhost.rehearsal.scenarios.caller import Caller
from pennyhost.rehearsal.scenarios.record import Move, Pages, Record
from pennyhost.rehearsal.scenarios.scenario import (
    SHIPPED,
    Booked,
    Scenario,
    ScenarioError,
    load_scenario,
)
from pennyhost.rehearsal.scenarios.scratch import scratch_line
from pennyhost.rehearsal.unknowns import LIKELY, Unknowns
from pennyhost.settings.model import load_settings

HOST_NUMBER = "+15555550100"
WITHHELD = "anonymous"
OUT_OF_TIME = "The time ran out."


@dataclass(frozen=True)
class Rehearsal:
    """A scenario that has been checked against its house."""

    path: Path
    scenario: Scenario
    house: House
    settings: dict[str, str]

    @property
    def clock(self) -> Clock:
        return partial(self.scenario.moment, self.house.zone)


def prepare(path: Path, house_file: str) -> Rehearsal:
    """Find every mistake now, rather than after minutes of a model's time."""
    scenario = load_scenario(path)
    shipped = path.resolve().parent == SHIPPED.resolve()
    given = {"PENNY_HOUSE": "" if shipped else house_file, "PENNY_HOST_NUMBER": HOST_NUMBER}
    with TemporaryDirectory() as folder:
        settings = load_settings(given | {"PENNY_DB_PATH": str(Path(folder, "trial.sqlite3"))})
        rehearsal = Rehearsal(path, scenario, settings.house, given)
        with closing(Book(settings, rehearsal.clock)) as book:
            problems = [*_house_problems(scenario, settings.house), *_fill(book, scenario)]
    if problems:
        raise ScenarioError(path, problems)
    return rehearsal


def play(
    rehearsal: Rehearsal, model: Model, deadline: float = float("inf"), unknowns: Unknowns = LIKELY
) -> Record:
    """`deadline` is on the monotonic clock. A call that is cut short is still recorded."""
    scenario = rehearsal.scenario
    with carrier() as texting, scratch_line(rehearsal.settings | texting, rehearsal.clock) as line:
        _fill(line.book, scenario)
        number = e164(scenario.caller, rehearsal.house.country)
        call = line.platform.dial(number, unknowns=unknowns)
        start = Pages.of(line.book)
        record = Record(rehearsal.house, rehearsal.clock(), number, HOST_NUMBER, call.heard, start)
        turn, record.lagging = 0, unknowns.transcript_lags

        def note(**what: Any) -> None:
            record.moves.append(Move(turn, record.end, Pages.of(line.book), **what))

        talk = Conversation(
            call,
            model,
            on_tool_call=lambda made: note(tool=made),
            on_words=lambda words: note(model=words),
            deadline=deadline,
        )
        caller, heard = Caller(scenario), list[str]()
        try:
            while turn < scenario.most_turns and not call.ended:
                events = [m for m in record.moves if m.turn == turn and m.reply.events]
                words = caller.speak(heard, read_back=bool(events and events[-1].read_back))
                if words is None:
                    break
                turn += 1
                note(caller=words)
                heard = talk.say(words)
            call.hang_up()
        except (ModelError, PlatformError) as error:
            record.cut_short = OUT_OF_TIME if time.monotonic() >= deadline else str(error)
        note()
        record.transfers = call.transfers
        record.texted = [text.get("to_number", "") for text in call.texts]
    return record


def _fill(book: Book, scenario: Scenario) -> list[str]:
    """Enter the bookings that the scenario starts with, and name any that do not fit."""

    def enter_all(uow: UnitOfWork) -> list[str]:
        problems = ((n, _enter(uow, booked)) for n, booked in enumerate(scenario.booked, 1))
        return [f"booked[{number}]: {problem}" for number, problem in problems if problem]

    return book.write("scenario", enter_all)


def _enter(uow: UnitOfWork, booked: Booked) -> str | None:
    house, night, size = uow.house, Night(uow, booked.date), booked.party_size
    when = f"{booked.date:%A} {booked.date} at {booked.time:%H:%M}"
    if not (seating := next((s for s in night.seatings if s.time == booked.time), None)):
        return f"{house.name} has no seating on {when}."
    if not (area := house.area_named(booked.area or "") or "") and booked.area:
        return f"{house.name} has no area called {shown(booked.area)}."
    if not (plan := night.fit(seating, size, area=area, paced=False)):
        return f"no table is left for {size} on {when}."
    phone = e164(booked.phone or "", house.country) or ""
    columns: dict[str, Any] = {"code": booked.code, "source": booked.source, "phone": phone}
    terms = Terms(booked.date, booked.time, size, booked.name, area)
    called = bool(phone) and booked.source == "phone"
    made = entries.enter(uow, terms, plan, phone_called=called, **columns)
    if booked.confirmation:
        number = re.sub("[^A-Z0-9]", "", booked.confirmation.upper())
        ORIGINS.add_many(uow.tx, [Origin(made.id, made.day, 0, 0, 0, made.version, number)])
    return None


def _house_problems(scenario: Scenario, house: House) -> Iterator[str]:
    numbers = {"caller": None if scenario.caller.lower() == WITHHELD else scenario.caller}
    numbers |= {f"booked[{n}].phone": row.phone for n, row in enumerate(scenario.booked, 1)}
    after = enumerate(scenario.after.bookings, 1)
    numbers |= {f"after.bookings[{n}].phone": row.phone for n, row in after}
    for n, row in enumerate(scenario.after.bookings, 1):
        if row.area and not house.area_named(row.area):
            yield f"after.bookings[{n}].area: {house.name} has no area called {shown(row.area)}."
    for key, number in numbers.items():
        if number and not e164(number, house.country):
            yield f"{key}: {shown(number)} is not a whole phone number with its area code."
