"""What `penny doctor` says of the house that the book is kept under."""

from collections.abc import Iterator
from datetime import datetime

from backoffice.findings import Finding, fault, note, ok
from book import house_file, misfits
from book.desk import Desk
from book.night import Night
from house.spellings import counted
from ledger import stand


def house_findings(desk: Desk) -> Iterator[Finding]:
    if desk.kept:
        version = desk.kept.version
        since = datetime.fromtimestamp(version.created_at, desk.house.zone)
        yield ok(f"The book is kept under {desk.house.name}, as taken on {since:%Y-%m-%d %H:%M}.")
    elif not desk.settings.known_house:
        return  # the file's own fault says all there is to say
    try:
        if house_file.is_waiting(desk):
            yield note("The book has yet to take the house file. `penny serve` does that.")
    except house_file.REFUSALS as error:
        yield fault(f"The house file is not in force. {error}")
    parties = blocks = 0
    for day in stand.days_booked(desk.tx, desk.tonight):
        entries = stand.on_day(desk.tx, day)
        parties += len(misfits.troubles(Night(desk, day), entries))
        blocks += sum(bool(misfits.block_trouble(desk, entry)) for entry in entries)
    if parties:
        yield note(f"The house does not fit {counted(parties, 'booking')}. See the inbox.")
    if blocks:
        yield fault(f"A table is gone from under {counted(blocks, 'block')}. See the inbox.")
