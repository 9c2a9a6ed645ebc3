"""Plays one scenario on a scratch book, with the clock stopped at the moment of the call."""

import re
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pennyhost.book import entries
from pennyhost.book.availability import Night
from pennyhost.book.terms import Terms
from pennyhost.book.unit_of_work import Book, Clock, UnitOfWork
from pennyhost.house.languages import LANGUAGES, STAFF_LANGUAGE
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
from pennyhost.rehearsal.scenarios.scratch import sample_in_every_language, scratch_line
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
    house_file: str  # or none, for the sample restaurant
    language: str  # in which the caller opens

    @property
    def clock(self) -> Clock:
        return partial(self.scenario.moment, self.house.zone)


def prepare(path: Path, house_file: str, language: str = "") -> Rehearsal:
    """Find every mistake now, rather than after minutes of a model's time."""
    scenario = load_scenario(path)
    house_file = "" if path.resolve().parent == SHIPPED.resolve() else house_file
    house = load_settings({"PENNY_HOUSE": house_file}).house
    opening = house.wordings(scenario.says[0])
    language = language or next(each for each in (*house.languages, *opening) if each in opening)
    with _settings(house_file, scenario, language) as named, TemporaryDirectory() as folder:
        settings = load_settings(named | {"PENNY_DB_PATH": str(Path(folder, "trial.sqlite3"))})
        rehearsal = Rehearsal(path, scenario, settings.house, house_file, language)
        with closing(Book(settings, rehearsal.clock)) as book:
            problems = [*_language_problems(rehearsal), *_house_problems(scenario, settings.house)]
            problems += _fill(book, scenario)
    if problems:
        raise ScenarioError(path, problems)
    return rehearsal


def play(
    rehearsal: Rehearsal, model: Model, deadline: float = float("inf"), unknowns: Unknowns = LIKELY
) -> Record:
    """`deadline` is on the monotonic clock. A call that is cut short is still recorded."""
    scenario, caller = rehearsal.scenario, Caller(rehearsal.scenario, rehearsal.language)
    with (
        carrier() as texting,
        _settings(rehearsal.house_file, scenario, rehearsal.language) as named,
        scratch_line(named | texting, rehearsal.clock) as line,
    ):
        _fill(line.book, scenario)
        number = e164(scenario.caller, rehearsal.house.country)
        call = line.platform.dial(number, unknowns=unknowns)
        start = Pages.of(line.book)
        record = Record(rehearsal.house, rehearsal.clock(), number, HOST_NUMBER, call.heard, start)
        turn, record.lagging = 0, unknowns.transcript_lags

        def note(**what: Any) -> None:
            pages = record.end, Pages.of(line.book)
            record.moves.append(Move(turn, *pages, language=caller.language, **what))

        talk = Conversation(
            call,
            model,
            on_tool_call=lambda made: note(tool=made),
            on_words=lambda words: note(model=words),
            deadline=deadline,
        )
        heard: list[str] = []
        try:
            while turn < scenario.most_turns and not call.ended:
                words = caller.speak(heard, read_back=_awaits_a_yes(record, turn))
                if words is None:
                    break
                turn += 1
                note(caller=words)
                heard = talk.say(words, caller.language)
            call.hang_up()
        except (ModelError, PlatformError) as error:
            record.cut_short = OUT_OF_TIME if time.monotonic() >= deadline else str(error)
        note()
        record.transfers = call.transfers
        record.texted = [text.get("to_number", "") for text in call.texts]
    return record


@contextmanager
def _settings(house_file: str, scenario: Scenario, language: str) -> Iterator[dict[str, str]]:
    """The sample restaurant is given more languages only for a caller who needs them."""
    as_it_is = house_file or scenario.languages(language) == {STAFF_LANGUAGE}
    house = nullcontext({"PENNY_HOUSE": house_file}) if as_it_is else sample_in_every_language()
    with house as named:
        yield named | {"PENNY_HOST_NUMBER": HOST_NUMBER}


def _awaits_a_yes(record: Record, turn: int) -> bool:
    events = [move for move in record.moves if move.turn == turn and move.reply.events]
    return bool(events and events[-1].read_back)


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


def _language_problems(rehearsal: Rehearsal) -> Iterator[str]:
    house, scenario, language = rehearsal.house, rehearsal.scenario, rehearsal.language
    if language not in house.wordings(scenario.says[0]):
        yield f'says[1]: is not given in {LANGUAGES[language]}. Write {{ {language} = "..." }}.'
    for lacking in sorted(scenario.languages(language) - {*house.languages}):
        yield f"The caller speaks {LANGUAGES[lacking]}, which is not in the house's languages."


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
