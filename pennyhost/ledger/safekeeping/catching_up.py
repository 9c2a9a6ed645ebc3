"""A book that has gone back in time must still honour what guests have asked and been told since.

That is learnt from the book that it replaces or, failing that, from the newest backup.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pennyhost.house.values import DAY
from pennyhost.ledger import imports, inbound
from pennyhost.ledger.bookings import BOOKINGS, Booking, with_code
from pennyhost.ledger.engines.files import connect, copy_out
from pennyhost.ledger.engines.sqlite import SqliteTransaction
from pennyhost.ledger.inbound import INBOUND
from pennyhost.ledger.inbox import INBOX, Item
from pennyhost.ledger.migrate import migrate
from pennyhost.ledger.outbox import OUTBOX, Text
from pennyhost.ledger.safekeeping import erasure, ids, upkeep
from pennyhost.ledger.safekeeping.backup import Backups, check, draft_in
from pennyhost.ledger.safekeeping.traces import Traces, find
from pennyhost.ledger.transaction import LedgerError, Transaction
from pennyhost.ledger.waitlist import WAITLIST

KIND = "restored"


class Since(NamedTuple):
    source: Path | None = None  # the latest copy of the book that could be read
    whole: bool = False  # whether that is the book as it last was
    forgotten: int = 0
    flagged: int = 0


def has_gone_back(tx: Transaction, backed_up: dict[str, int]) -> bool:
    """Whether the book is a copy that has been put in place, or is older than its newest backup."""
    given = ids.last_given(tx)
    behind = any(given.get(table, last) < last for table, last in backed_up.items())
    return behind or upkeep.place(tx) not in ("", tx.place())


def ids_backed_up(backups: Backups) -> dict[str, int]:
    """Backups that can't be read are no reason to leave the phone unanswered."""
    with suppress(LedgerError, OSError, sqlite3.Error):
        for newest in backups.newest_first()[:1]:
            with connect(newest.file, "mode=ro") as backup:
                return ids.last_given(SqliteTransaction(backup))
    return {}


def catch_up(tx: Transaction, backups: Backups, now: int, replaced: Path | None = None) -> Since:
    """`tx` is on the book that has gone back. Take a turn in `backups` first."""
    ids.leap(tx)
    _end_what_was_under_way(tx, now)
    since = Since()
    if replaced:
        # Even a book that is damaged elsewhere may still give these up.
        with suppress(LedgerError), connect(replaced) as damaged:
            _keep_stops(tx, SqliteTransaction(damaged))
    with _latest(backups, replaced) as (source, later):
        if source and later:
            ids.leap(tx, max(ids.last_given(later).values()))
            _keep_stops(tx, later)
            forgotten = _forget_again(tx, later)
            flagged = _keep_flags(tx, later)
            flagged += _flag_bookings(tx, later, now) + _flag_closures(tx, later, now)
            _leave_waits_to_staff(tx, later)
            _keep_texts(tx, later)
            in_use = source == replaced and upkeep.place(later) != upkeep.IN_A_BACKUP
            since = Since(source, in_use or "-rescued-" in source.name, forgotten, flagged)
    if not since.whole:
        _take_as_texted(tx, now)
    return since


def start_afresh(tx: Transaction, backups: Backups) -> None:
    """An empty book in a lost one's place has the same screens open, and the same guests."""
    ids.leap(tx)
    with backups.turn("No book was started"), _latest(backups, None) as (_, later):
        if later:
            ids.leap(tx, max(ids.last_given(later).values()))
            _keep_stops(tx, later)


@contextmanager
def _latest(
    backups: Backups, replaced: Path | None
) -> Iterator[tuple[Path, Transaction] | tuple[None, None]]:
    """The latest copy that is sound, in today's format."""
    for file in filter(None, (replaced, *(backup.file for backup in backups.newest_first()))):
        with ExitStack() as held:
            try:
                source = held.enter_context(connect(file, "mode=ro"))
                check(source)
            except (sqlite3.DatabaseError, LedgerError):
                continue
            draft = held.enter_context(draft_in(backups.folder, "later", partial(copy_out, source)))
            later = SqliteTransaction(held.enter_context(connect(draft)))
            later.run("BEGIN")
            migrate(later)
            yield file, later
            return
    yield None, None


def _end_what_was_under_way(tx: Transaction, now: int) -> None:
    tx.run("UPDATE outbox SET status = 'dropped', due_at = NULL WHERE due_at IS NOT NULL")
    upkeep.note_backup(tx, "")  # so that the restored book gets a backup of its own
    tx.run("UPDATE stand_devices SET session = NULL")  # any may have signed out since
    tx.run("DELETE FROM bookings WHERE expires IS NOT NULL")
    imports.forget(tx, [], erasure.FORGOTTEN)  # a file in hand may hold one forgotten since
    tx.run(
        "UPDATE calls SET ended_at = :now, state = NULL, outcome = 'not known'"
        " WHERE ended_at IS NULL",
        now=now,
    )


def _keep_stops(tx: Transaction, later: Transaction) -> None:
    stopped = {number for (number,) in later.rows("SELECT number FROM opt_outs")}
    for number in stopped:
        inbound.opt_out(tx, number)
    # The guest's own word decides whether staff may undo a STOP, so it is kept as well.
    for word in INBOUND.where(later, "kind IN ('stop', 'start') ORDER BY id"):
        if not inbound.with_id(tx, word.message_id):
            INBOUND.add(tx, word)
            if word.kind == "start" and word.number not in stopped:
                inbound.opt_in(tx, word.number)


def _keep_texts(tx: Transaction, later: Transaction) -> None:
    """The record of a text is what keeps it from being sent again, and counts it toward limits."""
    known = {secret for (secret,) in tx.rows("SELECT secret FROM outbox")}
    texted = "SELECT code, id FROM bookings WHERE code IS NOT NULL AND text_to <> ''"
    ours: dict[str | None, int] = dict(tx.rows(texted))
    codes: dict[int | None, str] = {key: code for code, key in later.rows(texted)}
    sent = OUTBOX.where(
        later, "kind <> 'staff' AND status <> 'waiting' AND number <> '' ORDER BY id"
    )
    OUTBOX.add_many(
        tx,
        (
            text._replace(
                booking_id=ours.get(codes.get(text.booking_id)),
                status="unknown" if text.due_at else text.status,
                due_at=None,
                inbox_id=None,
            )
            for text in sent
            if text.secret not in known
        ),
    )


def _forget_again(tx: Transaction, later: Transaction) -> int:
    guests = [Traces(number) for number in erasure.forgotten_since(tx, later)]
    for traces in guests:
        find(tx, traces)
        erasure.erase(tx, traces)
    erasure.mask_queued_rows(tx, later)
    # These had no number, or another one, when the backup was made.
    erased = "SELECT code FROM bookings WHERE name = :name AND code IS NOT NULL"
    name, rest = erasure.FORGOTTEN, Traces(None)
    for (code,) in set(later.rows(erased, name=name)) - set(tx.rows(erased, name=name)):
        rest.bookings |= {booking.id: booking} if (booking := with_code(tx, code)) else {}
    if rest.bookings:
        find(tx, rest)
        erasure.erase(tx, rest)
    return len(guests) + len(rest.bookings)


def _flag_bookings(tx: Transaction, later: Transaction, now: int) -> int:
    """Tell staff of each booking still to come that its guest knows otherwise than this book."""
    ahead = "SELECT code FROM bookings WHERE code IS NOT NULL AND ends > :now"
    count = 0
    for (code,) in sorted({*later.rows(ahead, now=now), *tx.rows(ahead, now=now)}):
        ours, theirs = with_code(tx, code), with_code(later, code)
        if not theirs or (ours and theirs.version < ours.version):
            continue
        changed = _terms(ours) != _terms(theirs) if ours else theirs.status in ("booked", "seated")
        if ours and ours.language != theirs.language:
            BOOKINGS.update(tx, ours.id, language=theirs.language)
        if ours and (changed or ours.text_to != theirs.text_to):
            # A reminder would give the old terms, or go to one who has cancelled.
            BOOKINGS.update(tx, ours.id, text_to="", version=theirs.version)
        if changed and not (ours and ours.version == theirs.version):
            INBOX.add(tx, _flag(theirs, ours, now))
            count += 1
    return count


def _flag(theirs: Booking, ours: Booking | None, now: int) -> Item:
    news = "had changed, and this book has it as it was" if ours else "is not in this book"
    body = (
        f"Booking {theirs.code} {news}. Before the restore it was "
        f"{theirs.status.replace('_', '-')}: {theirs.party_size} on {theirs.day} "
        f"at {theirs.time:%H:%M}{theirs.area and f' ({theirs.area})'}. {theirs.notes}"
    )
    party = theirs.party_size, theirs.day, theirs.time
    flag = Item(KIND, now, theirs.name, theirs.phone, body.strip(), *party)
    return flag._replace(booking_id=ours.id if ours else None, language=theirs.language)


def _keep_flags(tx: Transaction, later: Transaction) -> int:
    """What an earlier restore found, and staff have not yet put right, may still be so."""
    count = 0
    for flag in INBOX.where(later, "kind = :kind AND done_at IS NULL", kind=KIND):
        code = flag.body.split()[1]
        ours, theirs = with_code(tx, code), with_code(later, code)
        mended = ours and (not theirs or ours.version >= theirs.version)
        if not (mended or INBOX.first(tx, "body = :body", body=flag.body)):
            INBOX.add(tx, flag._replace(booking_id=ours.id if ours else None))
            count += 1
    return count


def _terms(booking: Booking) -> tuple[object, ...]:
    when = booking.status, booking.day, booking.time, booking.party_size, booking.area
    return *when, booking.name, booking.phone, booking.notes


def _flag_closures(tx: Transaction, later: Transaction, now: int) -> int:
    closed = "SELECT day, service FROM closures WHERE day >= :since"
    since = str(date.fromtimestamp(now - DAY))  # noqa: DTZ012 (a day's slack covers any zone)
    theirs = set(later.rows(closed, since=since))
    changed = theirs ^ set(tx.rows(closed, since=since))
    for day, part in sorted(changed):
        was = "closed" if (day, part) in theirs else "open"
        if part:  # a service or an area
            body = f"Before the restore, {part.strip()} on {day} was {was} to new bookings."
        else:
            tx.run("UPDATE bookings SET text_to = '' WHERE day = :day", day=day)
            body = f"Before the restore, {day} was {was}. "
            body += "Its guests get no more texts, so ring them."
        INBOX.add(tx, Item(KIND, now, body=body, day=date.fromisoformat(day)))
    return len(changed)


def _leave_waits_to_staff(tx: Transaction, later: Transaction) -> None:
    """A party that has since had its offer, or left the list, is not texted again."""
    for wait in WAITLIST.where(tx, "status <> 'done'"):
        theirs = WAITLIST.get(later, wait.id)
        if theirs and theirs.language != wait.language:
            WAITLIST.update(tx, wait.id, language=theirs.language)
        if theirs and (theirs.offer_code or theirs.status == "done" or not theirs.text_to):
            WAITLIST.update(tx, wait.id, text_to="")


def _take_as_texted(tx: Transaction, now: int) -> None:
    """With the book's last hours lost, any reminder or offer that could have gone may have."""
    tx.run("UPDATE waitlist SET text_to = '' WHERE status <> 'done'")
    due = "status = 'booked' AND text_to <> '' AND starts BETWEEN :now AND :until"
    for booking in BOOKINGS.where(tx, due, now=now, until=now + DAY):
        reminder = Text("reminder", booking.text_to, "", now, booking.id, "dropped")
        OUTBOX.add(tx, reminder._replace(news=str(booking.day)))
