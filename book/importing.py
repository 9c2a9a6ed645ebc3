"""Moving in: a file's bookings go into the book, all of them or none, while calls go on.

Everything is read and checked with no lock. One short transaction then commits the whole import,
as packed batches. Indexing those takes longer than a caller can wait, so they are unpacked into
the book in turns. If that is cut short, `finish_import` carries on from where it stopped.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, time
from functools import cache, partial
from secrets import token_bytes
from time import monotonic, sleep

from book import entries, inbox, recognising, waitlist
from book.desk import Book, Desk
from book.misfits import review_fit, troubles
from book.night import Night
from book.terms import Terms
from house.calendar import dining_seconds, instant
from house.floor import Party
from house.rules import Service, in_force
from house.values import CODE_ALPHABET, CODE_LENGTH
from ledger import imports, stand
from ledger.bookings import Booking
from ledger.imports import Arrival
from ledger.table import split_names
from ledger.transaction import BusyError, LedgerError
from sheets.reading import LINES_PER_REPORT, Progress, Row, read_rows, unwatched
from sheets.remarks import Remarks, SheetError, counted
from speech.names import name_key

SOURCE = "import"
WRITING = "Writing"  # the stage from which there is no going back
BATCH_ROWS = 1000
AT_ONCE_CHARACTERS = 1_000_000  # a smaller import starts unpacking in the same transaction
MOST_AHEAD_IN_A_NIGHT = 1000
TURN_SECONDS = 0.4
PAUSE_SECONDS = 0.06  # SQLite's waiters look for the lock as seldom as every 50 ms
PATIENCE_SECONDS = 30


@dataclass(frozen=True)
class Report:
    dry_run: bool
    added: int
    ahead: int  # of those added, the parties still expected
    misfits: int
    already: int
    remarks: list[str]

    @property
    def summary(self) -> str:
        verb = "Would import" if self.dry_run else "Imported"
        said = f"{verb} {counted(self.added, 'booking')}"
        said += f", {self.ahead:,} of them still to come." if self.ahead else "."
        if self.already:
            said += f" Already in the book: {self.already:,}."
        if self.misfits:
            flagged = "to be kept and flagged" if self.dry_run else "kept and flagged"
            said += f" Not fitting, {flagged} in the inbox: {self.misfits:,}."
        return said + (" Nothing was written." if self.dry_run else "")


def import_file(
    book: Book,
    data: bytes,
    *,
    dry_run: bool = False,
    day_first: bool | None = None,
    encoding: str | None = None,
    progress: Progress = unwatched,
) -> Report:
    """Raises SheetError, with nothing written, if any of the file can't be read."""
    house = book.settings.house
    read = Remarks()
    rows = read_rows(data, house, read, day_first=day_first, encoding=encoding, progress=progress)
    rows = recognising.without_repeats(rows, read)
    while True:
        remarks = Remarks()
        with settled(book) as desk:
            latest = imports.latest(desk.tx)
            arrivals = _arrivals(desk, rows, remarks, progress)
            nights = _nights_ahead(desk, arrivals)
            misfits = sum(_misfits(desk, day, night, remarks) for day, night in nights.items())
        if dry_run or not arrivals:
            break
        batches = [imports.packed(batch) for batch in _batches(nights, arrivals)]
        progress(WRITING, 0, len(batches))
        if book.write(SOURCE, partial(_commit, latest=latest, batches=batches)):
            try:
                finish_import(book, progress)
            except LedgerError as error:
                raise LedgerError(
                    f"The import is saved, but not all of it shows yet ({error}). "
                    "Run it again to finish it."
                ) from error
            break
    ahead, said = sum(map(len, nights.values())), read.sentences() + remarks.sentences()
    return Report(dry_run, len(arrivals), ahead, misfits, len(rows) - len(arrivals), said)


def finish_import(book: Book, progress: Progress = unwatched) -> None:
    """Unpack whatever has been committed, leaving the lock free between turns."""
    with book.read() as desk:
        total = left = imports.queued(desk.tx)
    deadline = monotonic() + PATIENCE_SECONDS
    while left:
        progress(WRITING, max(total - left, 0), total)
        sleep(PAUSE_SECONDS)
        try:
            left = book.write(SOURCE, take_turn)
            deadline = monotonic() + PATIENCE_SECONDS
        except BusyError:
            if monotonic() > deadline:
                raise


@contextmanager
def settled(book: Book) -> Iterator[Desk]:
    """A snapshot of the book in which every import is whole."""
    while True:
        with book.read() as desk:
            if not imports.queued(desk.tx):
                yield desk
                return
        finish_import(book)


def take_turn(desk: Desk) -> int:
    """Unpack batches for as long as a caller can easily wait. Return how many are left."""
    deadline = monotonic() + TURN_SECONDS
    imports.set_pace(desk.tx, True)
    while batch := imports.take_batch(desk.tx):
        _enter(desk, batch)
        if monotonic() > deadline:
            return imports.queued(desk.tx)
    imports.set_pace(desk.tx, False)
    return 0


def _commit(desk: Desk, latest: int | None, batches: list[str]) -> bool:
    """Refuse if another import has come between, since it may have brought the same rows."""
    if imports.queued(desk.tx) or imports.latest(desk.tx) != latest:
        return False
    imports.queue(desk.tx, batches)
    if sum(map(len, batches)) < AT_ONCE_CHARACTERS:
        take_turn(desk)
    return True


def _enter(desk: Desk, batch: list[Arrival]) -> None:
    codes = {arrival.code for arrival in batch}
    taken = imports.with_codes(desk.tx, codes)  # by chance, or by a caller since the check
    for index, arrival in enumerate(batch):
        if arrival.code in taken:
            while (code := entries.new_code(desk)) in codes:
                pass
            codes.add(code)
            own = arrival.reference == recognising.reference(arrival.code)
            notes = _with_old_code(arrival.notes, arrival.code) if own else arrival.notes
            batch[index] = arrival._replace(code=code, notes=notes)
    keys = set(imports.add(desk.tx, batch, SOURCE, desk.instant))
    for day in map(date.fromisoformat, {a.day for a in batch if _is_ahead(desk, a)}):
        review_fit(desk, day)
        for booking in stand.on_day(desk.tx, day):
            if booking.id in keys and booking.status == "booked":
                inbox.flag_duplicate(desk, booking)
                waitlist.booked(desk, booking)


def _arrivals(
    desk: Desk, rows: list[Row], remarks: Remarks, progress: Progress
) -> dict[int, Arrival]:
    """The bookings to make, by their line in the file."""
    house, now = desk.house, desk.instant
    wanted = set(filter(None, map(recognising.penny_code, rows)))
    coded = imports.with_codes(desk.tx, wanted)
    rows = recognising.new_rows(desk, rows, coded, remarks)
    free, fresh = wanted - coded.keys(), _fresh_codes(wanted)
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
                notes = _with_old_code(notes, row.code)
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


def _fresh_codes(used: set[str]) -> Iterator[str]:
    """As `entries.random_code`, but drawing on the system's randomness in bulk."""
    letters = CODE_ALPHABET.encode() * (256 // len(CODE_ALPHABET))
    uneven = bytes(range(len(letters), 256))  # which would favour the first letters
    while True:
        drawn = token_bytes(4096).translate(letters.ljust(256), uneven).decode()
        for end in range(CODE_LENGTH, len(drawn), CODE_LENGTH):
            if (code := drawn[end - CODE_LENGTH : end]) not in used:
                used.add(code)
                yield code


def _with_old_code(notes: str, code: str) -> str:
    return "\n".join(filter(None, (notes, f"Old code: {code}")))


def _is_ahead(desk: Desk, arrival: Arrival) -> bool:
    return arrival.status in ("booked", "seated") and arrival.ends > desk.instant


def _nights_ahead(desk: Desk, arrivals: dict[int, Arrival]) -> dict[str, dict[int, Arrival]]:
    nights: dict[str, dict[int, Arrival]] = {}
    for line, arrival in arrivals.items():
        if _is_ahead(desk, arrival):
            night = nights.setdefault(arrival.day, {})
            night[line] = arrival
            if len(night) > MOST_AHEAD_IN_A_NIGHT:
                raise SheetError(
                    f"By line {line}, over {MOST_AHEAD_IN_A_NIGHT:,} parties are expected on "
                    f"{arrival.day}. Check the dates, or split the file."
                )
    return nights


def _misfits(desk: Desk, day: str, arrivals: dict[int, Arrival], remarks: Remarks) -> int:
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


def _batches(
    nights: dict[str, dict[int, Arrival]], arrivals: dict[int, Arrival]
) -> Iterator[list[Arrival]]:
    """The nights to come go first, each whole, since callers are competing for their tables."""
    for day in sorted(nights):
        yield list(nights[day].values())
    rest = [a for line, a in arrivals.items() if line not in nights.get(a.day, ())]
    rest.sort(key=lambda arrival: arrival.starts)
    for start in range(0, len(rest), BATCH_ROWS):
        yield rest[start : start + BATCH_ROWS]
