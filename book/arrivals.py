"""What a file's rows would add to the book, worked out with no lock and nothing written."""

from datetime import date, time
from functools import cache, partial

from book import recognising
from book.codes import fresh_codes
from book.desk import Desk
from book.misfits import troubles
from book.night import Night
from book.terms import Terms
from house.calendar import dining_seconds, instant
from house.floor import Party
from house.rules import Service, in_force
from ledger import imports
from ledger.bookings import Booking
from ledger.imports import Arrival
from ledger.table import split_names
from sheets.reading import LINES_PER_REPORT, Progress, Row
from sheets.remarks import Remarks, SheetError
from speech.names import name_key

SOURCE = "import"
MOST_AHEAD_IN_A_NIGHT = 1000


def arrivals_of(
    desk: Desk, rows: list[Row], remarks: Remarks, progress: Progress
) -> dict[int, Arrival]:
    """The bookings to make, by their line in the file."""
    house, now = desk.house, desk.instant
    wanted = set(filter(None, map(recognising.penny_code, rows)))
    coded = imports.with_codes(desk.tx, wanted)
    rows = recognising.new_rows(desk, rows, coded, remarks)
    free, fresh = wanted - coded.keys(), fresh_codes(wanted)
    starts_at, key_of = cache(partial(instant, house)), cache(name_key)
    # Days with the same services have the same dining times, so one stands for them all.
    firsts: dict[tuple[Service, ...], date] = {}
    like = cache(lambda day: firsts.setdefault(tuple(in_force(house.services, day)), day))
    arrivals = {}
    for done, row in enumerate(rows):
        if not done % LINES_PER_REPORT:
            progress("Preparing", done, len(rows))
        notes = row.notes
        if (code := recognising.penny_code(row)) in free:
            free.remove(code)
        else:
            code = next(fresh)
            if row.code:
                notes = with_old_code(notes, row.code)
                remarks.add("A code that Penny can't use was kept in the notes", row.line)
        starts = starts_at(row.day, row.time)
        ends = starts + dining_seconds(house, like(row.day), row.time, row.party_size)
        status = row.status or ("finished" if ends <= now else "booked")
        detail = str(Terms(row.day, row.time, row.party_size, row.name))
        if row.tables and ends > now and status in ("booked", "seated"):
            detail += f"; table {', '.join(row.tables)} in the file"
            if not house.tables.keys() >= set(row.tables):
                remarks.add("The house has no such table, so Penny looks for another", row.line)
        arrivals[row.line] = Arrival(
            code=code,
            status=status,
            day=row.day.isoformat(),
            time=row.time.isoformat("minutes"),
            starts=starts,
            ends=ends,
            party_size=row.party_size,
            name=row.name,
            name_key=key_of(row.name),
            phone=row.phone,
            notes=notes,
            tables="\n".join(row.tables),
            detail=detail,
            mark=recognising.mark(row),
            reference=recognising.reference(row.code),
        )
    return arrivals


def with_old_code(notes: str, code: str) -> str:
    return "\n".join(filter(None, (notes, f"Old code: {code}")))


def is_ahead(desk: Desk, arrival: Arrival) -> bool:
    return arrival.status in ("booked", "seated") and arrival.ends > desk.instant


def nights_ahead(desk: Desk, arrivals: dict[int, Arrival]) -> dict[str, dict[int, Arrival]]:
    nights: dict[str, dict[int, Arrival]] = {}
    for line, arrival in arrivals.items():
        if is_ahead(desk, arrival):
            night = nights.setdefault(arrival.day, {})
            night[line] = arrival
            if len(night) > MOST_AHEAD_IN_A_NIGHT:
                raise SheetError(
                    f"By line {line}, over {MOST_AHEAD_IN_A_NIGHT:,} parties are expected on "
                    f"{arrival.day}. Check the dates, or split the file."
                )
    return nights


def count_misfits(desk: Desk, day: str, arrivals: dict[int, Arrival], remarks: Remarks) -> int:
    """Try a night's newcomers on its floor, and say which will be flagged."""
    night = Night(desk, date.fromisoformat(day))
    last = max((party.key for party in night.parties), default=0)
    newcomers = []
    for line, a in arrivals.items():
        key, tables, moment = last + line, split_names(a.tables), time.fromisoformat(a.time)
        size, span = a.party_size, (a.starts, a.ends)
        night.parties.append(Party(key, size, *span, tables, a.status == "seated", key))
        newcomers.append(
            Booking(a.status, night.day, moment, *span, size, "", "", SOURCE, 0, id=key)
        )
    found = troubles(night, newcomers)
    for key, why in found.items():
        remarks.add(f"Does not fit. {why.removesuffix('.')}", key - last)
    return len(found)
