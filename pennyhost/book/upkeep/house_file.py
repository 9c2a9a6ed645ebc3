"""Keeps the house file and the book in step, or tells staff why they are not.

An edit of the file is brought into the book. A change at the stand goes into the book first, and
each server then writes it to its own file, so a crash between the two loses nothing.
"""

import os
from contextlib import suppress
from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from time import sleep

from pennyhost.book import inbox
from pennyhost.book.importing.commit import settled
from pennyhost.book.unit_of_work import Book, Kept, UnitOfWork
from pennyhost.book.upkeep import reworking
from pennyhost.book.upkeep.writing_back import WriteError, own_path, write_back
from pennyhost.house.calendar import service_day
from pennyhost.house.file import HouseError, HouseFile
from pennyhost.house.rules import House
from pennyhost.house.stand_changes import count_in
from pennyhost.ledger import bookings, houses, imports
from pennyhost.ledger.houses import HOUSES, Version
from pennyhost.ledger.inbox import INBOX
from pennyhost.ledger.transaction import LedgerError
from pennyhost.settings.env_file import SettingsError, warn_once
from pennyhost.settings.model import Settings

LOOK_EVERY_SECONDS = 5
SETTLE_SECONDS = 0.5


class NotTakenError(Exception):
    """The file is sound, but the book keeps the house that it has."""


class BehindError(NotTakenError):
    """The file holds nothing that the book lacks, and is due to be written again."""


REFUSALS = (HouseError, SettingsError, NotTakenError, WriteError)


class HouseWatch:
    """A server's eye on its house file."""

    def __init__(self, book: Book, *, starting: bool = True) -> None:
        self._book = book
        self._starting = starting
        self._problem: str | None = None

    def start(self) -> None:
        """Raises only if neither the file nor the book has a house to serve."""
        with suppress(LedgerError):  # a locked book does not keep the phone from being answered
            self.compare()
        self._book.settings.check_transfers(self._book.settings.house)

    def look(self) -> None:
        self.compare()
        reworking.catch_up(self._book)

    def compare(self) -> str:
        """Return what keeps the file and the book apart, if anything does."""
        book, problem = self._book, ""
        try:
            self._follow()
        except REFUSALS as error:
            problem = _explained(book.settings, error)
            warn_once(problem)
        # Other servers' warnings are cleared too, and any that still hold come back at next look.
        tell = partial(_tell_staff, problem=problem, clear=problem != self._problem)
        with book.read() as uow:
            told = {item.body for item in houses.file_warnings(uow.tx)}
        if (problem and problem not in told) or (problem != self._problem and told - {problem}):
            book.write("penny", tell)
        self._starting, self._problem = False, problem
        return problem

    def _follow(self) -> None:
        book = self._book
        try:
            with book.read() as uow:
                file = _sound_file(uow)
                is_news = _is_news(uow, file, starting=self._starting)
            if is_news and (self._starting or _has_settled(book.settings, file)):
                _bring_in(book, file, starting=self._starting)
        except BehindError:
            write_back(book, _is_behind)


def take_up(book: Book) -> None:
    """For a command that books tables: take an edit of the book's own file, and no other."""
    try:
        with book.read() as uow:
            file = _sound_file(uow)
            if not (_is_own(uow) and _is_news(uow, file, starting=False)):
                return
        _bring_in(book, file, starting=False)
        reworking.catch_up(book)
    except REFUSALS as error:
        warn_once(_explained(book.settings, error))


def is_waiting(uow: UnitOfWork) -> bool:
    """Whether a server that started now would take its file. If it can't, one of REFUSALS."""
    return _is_news(uow, _sound_file(uow), starting=True)


def _is_behind(uow: UnitOfWork) -> bool:
    try:
        _is_news(uow, _sound_file(uow), starting=False)
    except BehindError:
        return True
    return False


def _sound_file(uow: UnitOfWork) -> HouseFile:
    settings = uow.settings
    if uow.kept and count_in(uow.kept.version.text):
        source = Path(uow.kept.version.source)
        if settings.house_path != own_path(settings):
            settings.house_path = source  # the stand has given the sample a file of its own
        if settings.house_path == source and not os.path.lexists(source):
            raise BehindError(f"{source} is missing. `penny serve` writes it again.")
    file = settings.read_house_file()
    settings.check_transfers(file.house)
    return file


def _has_settled(settings: Settings, file: HouseFile) -> bool:
    """The first half of a file that is still being written can be a valid house."""
    sleep(SETTLE_SECONDS)
    return settings.read_house_file() == file


def _is_own(uow: UnitOfWork) -> bool:
    if not uow.kept:
        return bookings.is_empty(uow.tx)
    version, source = uow.kept.version, _source(uow.settings)
    if source != version.source and uow.settings.read_house_file().text != version.text:
        raise NotTakenError(
            f"This book is kept under {version.source or 'the sample house'}, "
            f"not {source or 'the sample house'}. Only `penny serve` gives it another file."
        )
    return True


def _is_news(uow: UnitOfWork, file: HouseFile, *, starting: bool) -> bool:
    version, source = houses.newest(uow.tx), _source(uow.settings)
    if not version:
        return True
    if version.text == file.text:
        return False
    if version.source and not source:
        raise NotTakenError(
            f"PENNY_HOUSE is not set, but this book is kept under {version.source}. Set it again."
        )
    # A SQLite book has one machine, so to start there on another file is to choose that file.
    if starting and source != version.source and isinstance(uow.settings.database, Path):
        return True
    taken = houses.last_saved(uow.tx, digest(file.text))
    is_earlier = taken is not None and (file.saved_at <= taken or file.saved_at < version.saved_at)
    if count_in(file.text) < count_in(version.text):
        if is_earlier:
            raise BehindError(f"{source} lacks a change made at the stand. `penny serve` adds it.")
        raise NotTakenError(
            f"{source} was saved without a change that was made at the stand. Choose between them "
            "on the House page, or move the file away and Penny will write it again."
        )
    if is_earlier:
        raise NotTakenError(
            f"{source or 'The sample house'} is an earlier version of the house. Copy the newest "
            "one over it or, to go back to this one, save it again."
        )
    return True


def _bring_in(book: Book, file: HouseFile, *, starting: bool) -> None:
    # An import's queued rows were read under the old house, so they go in first.
    while not book.write("penny", partial(_take_file, file=file, starting=starting)):
        with settled(book):
            pass
    book.refresh()


def _take_file(uow: UnitOfWork, file: HouseFile, *, starting: bool) -> bool:
    if uow.settings.read_house_file() != file or not _is_news(uow, file, starting=starting):
        return True  # it has been saved again, or another worker was first
    if imports.queued(uow.tx):
        return False
    add_version(uow, file, _source(uow.settings), uow.kept and uow.kept.house)
    return True


def add_version(uow: UnitOfWork, file: HouseFile, source: str, old: House | None) -> None:
    new, text = file.house, file.text
    since = min(service_day(house, uow.now) for house in (old or new, new))
    version = Version(digest(text), source, file.saved_at, uow.instant, since, since, text)
    if uow.kept and reworking.seats_alike(uow.kept.house, new):  # no night needs working out again
        first, following = uow.kept.version.first_night, uow.kept.version.next_night
        HOUSES.add(uow.tx, version._replace(first_night=first, next_night=following))
        return
    kept = Kept(new, HOUSES.add(uow.tx, version))
    reworking.carry_over(replace(uow, kept=kept, now=uow.now.astimezone(new.zone)), old, since)


def _tell_staff(uow: UnitOfWork, problem: str, *, clear: bool) -> None:
    told = houses.file_warnings(uow.tx)
    for item in told:
        if clear and item.body != problem:
            INBOX.remove(uow.tx, item.id)
    if problem and all(item.body != problem for item in told):
        inbox.post(uow, "house_file", name="House file", body=problem)


def _explained(settings: Settings, error: Exception) -> str:
    """With no house in the book either, reading `settings.house` raises the file's own error."""
    return f"{error}\nMeanwhile Penny goes by the last good house, {settings.house.name}."


def _source(settings: Settings) -> str:
    return str(settings.house_path or "")


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()
