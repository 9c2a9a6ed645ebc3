"""What a file's rows would do to the book, worked out with no lock and nothing written."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from pennyhost.book.availability import Night
from pennyhost.book.importing import matching
from pennyhost.book.importing.batching import batches
from pennyhost.book.importing.matching import Match
from pennyhost.book.importing.row_bookings import Arrival, as_booking, is_ahead, revised
from pennyhost.book.misfits import troubles
from pennyhost.book.unit_of_work import UnitOfWork
from pennyhost.house.booking_limits import LONGEST_NOTES
from pennyhost.house.rules import House
from pennyhost.house.spellings import counted
from pennyhost.imports.reading import ROWS_PER_REPORT, Progress
from pennyhost.imports.remarks import Remarks, SheetError
from pennyhost.imports.rows import Row
from pennyhost.ledger import imports
from pennyhost.ledger.bookings import BOOKINGS, Booking
from pennyhost.seating.floor import Party

MOST_IN_A_NIGHT, MOST_AHEAD_IN_A_NIGHT = 5000, 1000
SHOWN = 12  # of the new bookings, and of the updates
DIFFERING_SHOWN = 100  # since staff must see to these by hand
_NEW_KEYS = 2**60  # above any booking's, so that a newcomer gives way


class Shown(NamedTuple):
    """A booking in the preview. A new one was as it is now."""

    place: str
    was: Booking
    now: Booking


@dataclass
class Report:
    house: str
    first: date  # the file's first night
    last: date
    dry_run: bool = True
    number: int = 0  # the import's, once it has written anything
    added: int = 0
    ahead: int = 0  # of those added, the parties still expected
    updated: int = 0
    left: int = 0  # rows that differ from their bookings, and change nothing
    already: int = 0
    misfits: int = 0
    new: list[Shown] = field(default_factory=list)
    changes: list[Shown] = field(default_factory=list)
    differing: list[Shown] = field(default_factory=list)  # of those left
    remarks: list[str] = field(default_factory=list)

    @property
    def summary(self) -> str:
        verb = "Would import" if self.dry_run else "Imported"
        said = f"{verb} {counted(self.added, 'booking')}"
        said += f", {self.ahead:,} of them still to come." if self.ahead else "."
        flagged = "to be kept and flagged" if self.dry_run else "kept and flagged"
        counts = {
            "To be updated" if self.dry_run else "Updated": self.updated,
            "Already in the book": self.already,
            "Different in the book, and left as they are": self.left,
            f"Not fitting, {flagged} in the inbox": self.misfits,
        }
        said += "".join(f" {what}: {count:,}." for what, count in counts.items() if count)
        return said + (" Nothing has gone in yet." if self.dry_run else "")


class Plan:
    def __init__(
        self, uow: UnitOfWork, rows: list[Row], digest: str, remarks: Remarks, progress: Progress
    ) -> None:
        self._uow, self._remarks = uow, remarks
        self._superseded = imports.updated_since(uow.tx, digest)
        self._nights: dict[date, list[Arrival]] = defaultdict(list)  # of parties still expected
        self._leaving: list[Arrival] = []  # updates that expect nobody, and so may free a table
        self._over: list[Arrival] = []
        self._updated: set[int] = set()
        days = Counter(row.day for row in rows)
        [(busiest, most)] = days.most_common(1)
        if most > MOST_IN_A_NIGHT:
            raise SheetError(f"Over {MOST_IN_A_NIGHT:,} rows are for {busiest}. Check the dates.")
        self.report = Report(uow.house.name, min(days), max(days))
        for done, match in enumerate(matching.matches(uow, rows, remarks)):
            if not done % ROWS_PER_REPORT:
                progress("Comparing with the book", done, len(rows))
            if match.booking:
                self._update(match, match.booking)
            else:
                self._add(match.row)
        for done, day in enumerate(sorted(self._nights)):
            progress("Finding tables", done, len(self._nights))
            self._nights[day] = self._seated(day, self._nights[day])
        self.report.new = sorted(map(self._shown, self._sample()), key=lambda one: one.now.starts)
        updates = [arrival for arrival in self._arrivals if arrival.updates]
        self.report.changes = list(map(self._shown, updates[:SHOWN]))

    @property
    def _arrivals(self) -> list[Arrival]:
        """The nights to come go first, since callers are competing for their tables."""
        ahead = (arrival for day in sorted(self._nights) for arrival in self._nights[day])
        return [*self._leaving, *ahead, *self._over]

    def batches(self) -> list[list[Arrival]]:
        def nights_of(arrival: Arrival) -> set[date]:
            return {day for day in (arrival.row.day, arrival.was_on) if day and day >= tonight}

        tonight = self._uow.tonight
        return list(batches(self._arrivals, nights_of))

    def _add(self, row: Row) -> None:
        code = matching.penny_code(row.code)
        arrival = Arrival(row, matching.mark(row), imports.reference(row.code))
        booking = as_booking(self._uow, row, code)
        if len(booking.notes) > LONGEST_NOTES:
            raise SheetError(f"{row.place}: the note leaves no room for the old code. Shorten it.")
        if row.code and not code:
            self._remarks.add("The old system's confirmation numbers are kept in the notes")
        self.report.added += 1
        self.report.ahead += self._file(arrival, booking, self._over)

    def _update(self, match: Match, old: Booking) -> None:
        row, uow, report = match.row, self._uow, self.report
        if (wanted := revised(uow, old, row)) == old:
            report.already += 1
            return
        new, why = wanted, ""
        if not match.origin:
            why = "was made in Penny"
        elif old.version != match.origin.version or old.text_to:
            why = "has been changed in Penny"
        elif old.id in self._superseded:
            why = "has been updated by a later file"
        elif len(new.notes) > LONGEST_NOTES:
            why = "has no room for more notes"
        elif not match.by_number and new._replace(notes=old.notes, tables=old.tables) != old:
            # Without a number it may be a lookalike, so it can only gain notes.
            row = Row(row.place, old.day, old.time, old.party_size, old.name, notes=row.notes)
            new = revised(uow, old, row)
            why = "has no confirmation number to update it by"
            if new != old:
                self._remarks.add(f"Only notes are added to a booking that {why}", row.place)
                why = ""
        if why:
            self._remarks.add(
                f"The row differs from a booking that {why}, which is left as it is", row.place
            )
            report.left += 1
            if len(report.differing) < DIFFERING_SHOWN:
                report.differing.append(Shown(str(row.place), old, wanted))
            return
        report.updated += 1
        self._updated.add(old.id)
        was_on = old.day if is_ahead(uow, old) else None
        arrival = Arrival(row, updates=old.id, version=old.version, was_on=was_on)
        self._file(arrival, new, self._leaving if was_on else self._over)

    def _file(self, arrival: Arrival, booking: Booking, otherwise: list[Arrival]) -> bool:
        """Put the row with its night if the party is still expected, and say whether it is."""
        if not is_ahead(self._uow, booking):
            otherwise.append(arrival)
            return False
        night = self._nights[booking.day]
        night.append(arrival)
        if len(night) > MOST_AHEAD_IN_A_NIGHT:
            raise SheetError(
                f"Over {MOST_AHEAD_IN_A_NIGHT:,} parties are expected on {booking.day}. "
                "Check the dates, or split the file."
            )
        if not self._uow.house.tables.keys() >= set((row := arrival.row).tables):
            self._remarks.add("The house has no such table, so Penny looks for another", row.place)
        return True

    def _seated(self, day: date, arrivals: list[Arrival]) -> list[Arrival]:
        """Find the night's tables now, so that little is left to work out under the lock."""
        night = Night(self._uow, day)
        night.parties = [party for party in night.parties if party.owner not in self._updated]
        parties = []
        arrivals = [one._replace(row=_with_area(night.house, one.row)) for one in arrivals]
        for key, arrival in enumerate(arrivals, start=_NEW_KEYS):
            b = self._shown(arrival).now._replace(id=arrival.updates or key)
            fixed = b.status == "seated"
            party = Party(b.id, b.party_size, b.starts, b.ends, b.tables, fixed, b.id, b.area)
            night.parties.append(party)
            parties.append(b)
        found, tables = troubles(night, parties), night.floor.repairs()
        self.report.misfits += len(found)
        fitting: list[Arrival] = []
        misfits: list[Arrival] = []
        for booking, arrival in zip(parties, arrivals, strict=True):
            row = arrival.row._replace(tables=tables.get(booking.id, arrival.row.tables))
            if why := found.get(booking.id):
                self._remarks.add(f"Does not fit. {why.removesuffix('.')}", row.place)
            (misfits if why else fitting).append(arrival._replace(row=row))
        return fitting + misfits

    def _sample(self) -> list[Arrival]:
        """New bookings from the first to the last, with their share of those still to come."""
        ahead = [one for night in self._nights.values() for one in night if not one.updates]
        over = [one for one in self._over if not one.updates]
        picked = _spread(over, max(SHOWN // 3, SHOWN - len(ahead)))
        return picked + _spread(ahead, SHOWN - len(picked))

    def _shown(self, arrival: Arrival) -> Shown:
        uow, row = self._uow, arrival.row
        if arrival.updates and (old := BOOKINGS.get(uow.tx, arrival.updates)):
            return Shown(str(row.place), old, revised(uow, old, row))
        new = as_booking(uow, row, matching.penny_code(row.code))
        return Shown(str(row.place), new, new)


def _with_area(house: House, row: Row) -> Row:
    """A party at a table that is given only by request has agreed to that table's area."""
    named = {house.area_of(table) for table in row.tables}
    agreed = (area.name for area in house.areas if area.by_request and area.name in named)
    return row._replace(area=row.area or next(agreed, ""))


def _spread(arrivals: list[Arrival], count: int) -> list[Arrival]:
    if len(arrivals) <= count:
        return arrivals
    arrivals = sorted(arrivals, key=lambda arrival: arrival.row.day)
    return [arrivals[n * (len(arrivals) - 1) // (count - 1)] for n in range(count)]
