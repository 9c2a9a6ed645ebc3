"""An edit of the house at the stand: what it would do to the book, and saving it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from time import monotonic, sleep, time_ns
from typing import NamedTuple

from pennyhost.book import misfits, questions
from pennyhost.book.availability import Night
from pennyhost.book.importing.commit import settled
from pennyhost.book.proof import is_expected
from pennyhost.book.unit_of_work import Book, Kept, UnitOfWork
from pennyhost.book.upkeep import house_file, reworking
from pennyhost.book.upkeep.writing_back import own_path
from pennyhost.house.calendar import ONE_DAY
from pennyhost.house.file import HouseError, HouseFile, parse_house
from pennyhost.house.rules import House
from pennyhost.house.stand_changes import count_in, with_count
from pennyhost.house.toml_file import MOST_BYTES
from pennyhost.ledger import house_edits, imports, staff_queries
from pennyhost.ledger.bookings import Booking
from pennyhost.settings.model import Settings


class Rename(NamedTuple):
    section: str
    old: str
    new: str


class Edit(NamedTuple):
    base: Kept
    text: str
    house: House
    rename: Rename | None = None


def propose(settings: Settings, base: Kept, text: str, rename: Rename | None = None) -> Edit:
    """Put a text through the checks that a file gets. Raises HouseError or SettingsError."""
    path, count = own_path(settings), count_in(base.version.text)
    with suppress(OSError):  # a file that has outlived its book is further on
        count = max(count, count_in(path.read_text(encoding="utf-8-sig", errors="replace")))
    if not base.version.source:  # the sample's first line says that it is the sample
        text = text.removeprefix(base.version.text.splitlines(keepends=True)[0])
    text = with_count(text, count + 1)
    if len(text.encode()) > MOST_BYTES:
        raise HouseError(path, [f"The house would be larger than {MOST_BYTES // 1024} KB."])
    house = parse_house(text, path)
    settings.check_transfers(house)
    return Edit(base, text, house, rename)


def would_not_fit(book: Book, base: Kept, house: House) -> Iterator[tuple[Booking, str]]:
    """The bookings that fit now and would not under `house`, with why. It writes nothing."""
    if reworking.seats_alike(base.house, house):
        return
    # As a house that has just come in, with every night still to be worked out.
    kept = Kept(house, base.version._replace(next_night=base.version.first_night))
    with book.read() as uow:
        days = staff_queries.days_booked(uow.tx, uow.tonight)
    for day in days:
        began = monotonic()
        with book.read() as uow:
            then = replace(uow, kept=kept, now=uow.now.astimezone(house.zone))
            entries = staff_queries.on_day(uow.tx, day)
            after = misfits.troubles(Night(then, day), entries)
            before = misfits.troubles(Night(uow, day), entries) if after else {}
        yield from ((b, after[b.id]) for b in entries if b.id in after and b.id not in before)
        sleep((monotonic() - began) / 4)  # callers share this process


def bookings_in(book: Book, language: str) -> int:
    """How many are still to come."""
    with book.read() as uow:
        days = staff_queries.days_booked(uow.tx, uow.tonight)
        ahead = (booking for day in days for booking in staff_queries.on_day(uow.tx, day))
        return sum(booking.language == language and is_expected(uow, booking) for booking in ahead)


def save(book: Book, edit: Edit, answers: questions.Asked | None = None) -> bool:
    """False if the house is no longer the one that was edited. The file follows the book."""

    def add(uow: UnitOfWork) -> bool | None:
        if not uow.kept or uow.kept.version.digest != edit.base.version.digest:
            return False
        if imports.queued(uow.tx):
            return None
        old = _renamed(uow, edit.rename, edit.house) if edit.rename else uow.house
        file = HouseFile(edit.house, edit.text, time_ns())
        house_file.add_version(uow, file, str(own_path(uow.settings)), old)
        questions.remove(uow, answers.ids if answers else [])
        return True

    while (saved := book.write("stand", add)) is None:
        with settled(book):
            pass
    book.refresh()
    return saved


def _renamed(uow: UnitOfWork, rename: Rename, house: House) -> House:
    """Give the book the new name. Return the old house with it too, so that nothing looks lost."""
    (section, old, new), since = rename, uow.tonight - ONE_DAY
    if section == "tables":
        house_edits.rename_table(uow.tx, since, old, new)
    elif section == "areas":
        reworking.rename_area(uow, old, new, since)
    else:
        return uow.house
    return uow.house.model_copy(update={section: getattr(house, section)})
