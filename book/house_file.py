"""Brings the house file into the book, or tells staff why it is not in force."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from time import sleep

from book import inbox, reworking
from book.desk import Book, Desk, Kept
from book.importing import settled
from house.calendar import service_day
from house.env_file import SettingsError, warn_once
from house.file import HouseError, HouseFile
from house.settings import Settings
from ledger import bookings, houses, imports
from ledger.houses import HOUSES, Version
from ledger.inbox import INBOX
from ledger.transaction import LedgerError

LOOK_EVERY_SECONDS = 5
SETTLE_SECONDS = 0.5


class NotTakenError(Exception):
    """The file is sound, but the book keeps the house that it has."""


REFUSALS = (HouseError, SettingsError, NotTakenError)


class HouseWatch:
    """A server's eye on its house file."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._starting = True
        self._problem: str | None = None

    def start(self) -> None:
        """Raises only if neither the file nor the book has a house to serve."""
        with suppress(LedgerError):  # a locked book does not keep the phone from being answered
            self._take_up()
        self._book.settings.check_transfers(self._book.settings.house)

    def look(self) -> None:
        self._take_up()
        reworking.catch_up(self._book)

    def _take_up(self) -> None:
        book, problem = self._book, ""
        try:
            file = _sound_file(book.settings)
            with book.read() as desk:
                is_news = _is_news(desk, file, starting=self._starting)
            if is_news and (self._starting or _has_settled(book.settings, file)):
                _bring_in(book, file, starting=self._starting)
        except REFUSALS as error:
            problem = _explained(book.settings, error)
            warn_once(problem)
        # Other servers' warnings are cleared too, and any that still hold come back at next look.
        tell = partial(_tell_staff, problem=problem, clear=problem != self._problem)
        with book.read() as desk:
            told = {item.body for item in houses.file_warnings(desk.tx)}
        if (problem and problem not in told) or (problem != self._problem and told - {problem}):
            book.write("penny", tell)
        self._starting, self._problem = False, problem


def take_up(book: Book) -> None:
    """For a command that books tables: take an edit of the book's own file, and no other."""
    try:
        file = _sound_file(book.settings)
        with book.read() as desk:
            if not (_is_own(desk) and _is_news(desk, file, starting=False)):
                return
        _bring_in(book, file, starting=False)
        reworking.catch_up(book)
    except REFUSALS as error:
        warn_once(_explained(book.settings, error))


def is_waiting(desk: Desk) -> bool:
    """Whether a server that started now would take its file. If it can't, one of REFUSALS."""
    return _is_news(desk, _sound_file(desk.settings), starting=True)


def _sound_file(settings: Settings) -> HouseFile:
    file = settings.read_house_file()
    settings.check_transfers(file.house)
    return file


def _has_settled(settings: Settings, file: HouseFile) -> bool:
    """The first half of a file that is still being written can be a valid house."""
    sleep(SETTLE_SECONDS)
    return settings.read_house_file() == file


def _is_own(desk: Desk) -> bool:
    if not desk.kept:
        return bookings.is_empty(desk.tx)
    version, source = desk.kept.version, _source(desk.settings)
    if source != version.source and desk.settings.read_house_file().text != version.text:
        raise NotTakenError(
            f"This book is kept under {version.source or 'the sample house'}, "
            f"not {source or 'the sample house'}. Only `penny serve` gives it another file."
        )
    return True


def _is_news(desk: Desk, file: HouseFile, *, starting: bool) -> bool:
    version, source = houses.newest(desk.tx), _source(desk.settings)
    if not version:
        return True
    if version.text == file.text:
        return False
    if version.source and not source:
        raise NotTakenError(
            f"PENNY_HOUSE is not set, but this book is kept under {version.source}. Set it again."
        )
    # A SQLite book has one machine, so to start there on another file is to choose that file.
    if starting and source != version.source and isinstance(desk.settings.database, Path):
        return True
    taken = houses.last_saved(desk.tx, _digest(file))
    if taken is not None and (file.saved_at <= taken or file.saved_at < version.saved_at):
        raise NotTakenError(
            f"{source or 'The sample house'} is an earlier version of the house. Copy the newest "
            "one over it or, to go back to this one, save it again."
        )
    return True


def _bring_in(book: Book, file: HouseFile, *, starting: bool) -> None:
    # An import's queued rows were read under the old house, so they go in first.
    while not book.write("penny", partial(_add_version, file=file, starting=starting)):
        with settled(book):
            pass
    book.refresh()


def _add_version(desk: Desk, file: HouseFile, *, starting: bool) -> bool:
    if desk.settings.read_house_file() != file or not _is_news(desk, file, starting=starting):
        return True  # it has been saved again, or another worker was first
    if imports.queued(desk.tx):
        return False
    old, new = desk.kept and desk.kept.house, file.house
    since = min(service_day(house, desk.now) for house in (old or new, new))
    source = _source(desk.settings)
    version = Version(_digest(file), source, file.saved_at, desk.instant, since, since, file.text)
    kept = Kept(new, HOUSES.add(desk.tx, version))
    reworking.carry_over(replace(desk, kept=kept, now=desk.now.astimezone(new.zone)), old, since)
    return True


def _tell_staff(desk: Desk, problem: str, *, clear: bool) -> None:
    told = houses.file_warnings(desk.tx)
    for item in told:
        if clear and item.body != problem:
            INBOX.remove(desk.tx, item.id)
    if problem and all(item.body != problem for item in told):
        inbox.post(desk, "house_file", name="House file", body=problem)


def _explained(settings: Settings, error: Exception) -> str:
    """With no house in the book either, reading `settings.house` raises the file's own error."""
    return f"{error}\nMeanwhile Penny goes by the last good house, {settings.house.name}."


def _source(settings: Settings) -> str:
    return str(settings.house_path or "")


def _digest(file: HouseFile) -> str:
    return sha256(file.text.encode()).hexdigest()
