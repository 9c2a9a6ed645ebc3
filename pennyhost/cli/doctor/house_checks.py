"""What `penny doctor` says of the house that the book is kept under."""

from collections.abc import Iterator
from datetime import datetime

from pennyhost.book import misfits
from pennyhost.book.availability import Night
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.book.upkeep import house_file
from pennyhost.cli.doctor.results import Finding, fault, note, ok
from pennyhost.house.spellings import counted
from pennyhost.ledger import staff_queries


def house_findings(uow: UnitOfWork) -> Iterator[Finding]:
    if uow.kept:
        version = uow.kept.version
        since = datetime.fromtimestamp(version.created_at, uow.house.zone)
        yield ok(f"The book is kept under {uow.house.name}, as taken on {since:%Y-%m-%d %H:%M}.")
    elif not uow.settings.known_house:
        return  # the file's own fault says all there is to say
    try:
        if house_file.is_waiting(uow):
            yield note("The book has yet to take the house file. `penny serve` does that.")
    except house_file.REFUSALS as error:
        yield fault(f"The house file is not in force. {error}")
    parties = blocks = 0
    for day in staff_queries.days_booked(uow.tx, uow.tonight):
        entries = staff_queries.on_day(uow.tx, day)
        parties += len(misfits.troubles(Night(uow, day), entries))
        blocks += sum(bool(misfits.block_trouble(uow, entry)) for entry in entries)
    if parties:
        yield note(f"The house does not fit {counted(parties, 'booking')}. See the inbox.")
    if blocks:
        yield fault(f"A table is gone from under {counted(blocks, 'block')}. See the inbox.")
