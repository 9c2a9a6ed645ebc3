"""`penny doctor`: what stands between this folder and a real call, and how to mend it."""

import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import click

from pennyhost.book.call import observations
from pennyhost.book.missing_translations import missing_translations
from pennyhost.book.unit_of_work import Book
from pennyhost.book.upkeep import backups
from pennyhost.cli.doctor.house_checks import house_findings
from pennyhost.cli.doctor.probe import probe
from pennyhost.cli.doctor.real_calls import real_calls
from pennyhost.cli.doctor.results import Finding, fault, note, ok
from pennyhost.cli.init import HOUSE_FILE
from pennyhost.house.calendar import seatings
from pennyhost.house.file import HouseError
from pennyhost.house.languages import LANGUAGES, STAFF_LANGUAGE
from pennyhost.house.likely_mistakes import likely_mistakes
from pennyhost.ledger.database import take_pulse
from pennyhost.ledger.engines.files import connect, explained
from pennyhost.ledger.safekeeping import backup
from pennyhost.ledger.safekeeping.backup import Backups
from pennyhost.ledger.transaction import LedgerError
from pennyhost.rehearsal.platform import Call, PlatformError
from pennyhost.rehearsal.scenarios.scratch import Line, scratch_line
from pennyhost.seating.floor import places
from pennyhost.settings.model import Settings, SettingsError, load_settings, read_environment

COLOURS = {"ok": "green", "note": "yellow", "FAULT": "red"}
SHORTEST_SECRET = 16
SHORTEST_STAFF_PASSWORD = 10


@click.command()
def doctor() -> None:
    """Check the settings, house, book and public address, and rehearse a call.

    Nothing is booked or texted. Only Penny's own address and database are contacted. The exit
    status is 1 if there is a fault; a note does not count.
    """
    count: Counter[str] = Counter()
    for heading, findings in _examine():
        click.secho(heading, bold=True)
        for level, words in findings:
            count[level] += 1
            label = click.style(f"{level:<5}", fg=COLOURS[level])
            click.echo(f"  {label} " + words.replace("\n", "\n" + " " * 8))
    click.echo(f"\nFaults: {count['FAULT']}. Notes: {count['note']}.")
    sys.exit(1 if count["FAULT"] else 0)


def _examine() -> Iterator[tuple[str, Iterable[Finding]]]:
    skipped = note("The other checks wait until that is mended.")
    seen: list[observations.Seen] = []  # filled in by the check of the book
    try:
        given = read_environment()
        settings = load_settings(given)
    except SettingsError as error:
        yield "Settings", [*map(fault, error.problems), skipped]
        return
    try:
        settings.check_transfers(settings.read_house_file().house)
    except (HouseError, SettingsError) as error:
        yield "House", [fault(str(error))]
        yield "Settings", _settings(settings)
        yield "Database", _database(settings, seen)
        yield "Rehearsal call and address", [note("These wait for the house file.")]
        return
    yield "Settings", _settings(settings)
    house_file = given.get("PENNY_HOUSE", "").strip()
    yield "House", _house(settings, house_file)
    yield "Database", _database(settings, seen)
    # The scratch book gets no REST access, so it can send no text.
    with scratch_line({"PENNY_HOUSE": house_file}) as line:
        call = line.platform.dial()
        yield "Rehearsal call", _rehearsal(line, call)
    if any(settings.serving_problems()):
        yield "Address", [note("Not tried, since Penny won't start with these settings.")]
    else:
        yield "Address", probe(settings, call.swml)
    yield "Real calls", real_calls(settings, seen)


def _settings(settings: Settings) -> Iterator[Finding]:
    problems = list(settings.serving_problems())
    yield from map(fault, problems) if problems else [ok("Penny can start with these settings.")]
    if settings.texting_problem:
        yield fault(settings.texting_problem)
    elif settings.texting:
        yield ok(f"Texts are set to go from {settings.sms_from}. None was sent to check.")
    else:
        yield note("Texts are off. To offer them, set PENNY_SMS_FROM.")
    yield from map(note, _doubts(settings))


def _doubts(settings: Settings) -> Iterator[str]:
    if settings.model_doubt:
        yield settings.model_doubt
    if settings.rest_access_missing and not settings.texting_problem:
        yield f"For `penny connect` and texts, set {settings.rest_access_missing}."
    if not settings.host_number:
        yield "Penny can't transfer a call. Set PENNY_HOST_NUMBER to a line that a person answers."
    if not settings.staff_password:
        yield "Nobody can sign in to the host stand. Set PENNY_STAFF_PASSWORD."
    if not settings.is_public:
        return
    secrets: Mapping[str, tuple[str, int]] = {
        "SWML_BASIC_AUTH_PASSWORD": (settings.password, SHORTEST_SECRET),
        "SIGNALWIRE_SWAIG_SECRET": (settings.swaig_secret, SHORTEST_SECRET),
        "PENNY_STAFF_PASSWORD": (settings.staff_password, SHORTEST_STAFF_PASSWORD),
    }
    for name, (secret, shortest) in secrets.items():
        if 0 < len(secret) < shortest:
            yield f"{name} is short enough to guess. Use {shortest} random characters or more."
    if settings.demo_data:
        yield "PENNY_DEMO_DATA puts a booking with a well-known code into the book. Clear it."


def _house(settings: Settings, file: str) -> Iterator[Finding]:
    house = settings.house
    if file:
        yield ok(f"{house.name} ({house.timezone}), from {file}. `penny check` shows its week.")
    elif HOUSE_FILE.exists():
        yield note(f"Penny serves the sample house, not {HOUSE_FILE}. Run `penny init` to use it.")
    else:
        yield note(f"Penny serves the sample house, {house.name}. `penny init` starts your own.")
    yield from map(fault, likely_mistakes(house))
    yield from map(note, missing_translations(house))
    if settings.voice != Settings.model_fields["voice"].default:
        for code in house.languages:
            if code != STAFF_LANGUAGE and settings.voice_for(code) == settings.voice:
                yield note(
                    f"Check that PENNY_VOICE speaks {LANGUAGES[code]}: many voices have only one "
                    "language. If not, set PENNY_LANGUAGE_VOICES."
                )
    if settings.is_public and not house.own_numbers:
        yield note(
            "If you forward your own number to Penny, list it under own_numbers in the house "
            "file, so that it is never taken for a guest's or rung for a transfer."
        )


def _database(settings: Settings, seen: list[observations.Seen]) -> Iterator[Finding]:
    file = settings.database if isinstance(settings.database, Path) else None
    try:
        if file and not file.exists():
            Backups(file, settings.backup_dir).refuse_an_empty_book()
            # Made here, it might belong to another user than the one who runs Penny.
            _require_room_for(file.parent)
            yield ok(f"There is no book yet. Penny will start one at {file}.")
        else:
            with closing(Book(settings)) as book:
                with book.read() as uow:
                    seen += observations.latest(uow)
                    yield from house_findings(uow)
                    if trouble := backups.trouble(uow):
                        yield fault(trouble)
                book.ledger.writer.submit(take_pulse).result()
            if file:
                with explained(str(file)), connect(file) as connection:
                    backup.check(connection)
            yield ok(f"The book {f'at {file}' if file else 'in PostgreSQL'} takes a write.")
    except (LedgerError, OSError) as error:
        fix = (
            "Check PENNY_DB_PATH, its permissions and the free disk space. "
            "For a damaged book, use `penny restore`."
            if file
            else "Check PENNY_DATABASE_URL, and that the database server is up."
        )
        yield fault(f"{error}\n{fix}")
        return
    try:
        _require_room_for(settings.backup_dir)
    except (LedgerError, OSError) as error:
        yield fault(f"No backup can be made. {error}\nSet PENNY_BACKUP_DIR to another folder.")


def _require_room_for(folder: Path) -> None:
    folder = folder.absolute()
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        raise LedgerError(f"{nearest} is not a folder in which this user can write.")


def _rehearsal(line: Line, call: Call) -> Iterator[Finding]:
    house, today = line.settings.house, line.book.now().date()
    days = [today + timedelta(n) for n in (*range(1, house.booking.days_ahead + 1), 0)]
    asks = ((day, times[-1].time) for day in days if (times := seatings(house, day)))
    sizes = (n for n in range(1, house.booking.largest_party + 1) if places(house, n))
    ask, size = next(asks, None), next(sizes, None)
    if not (ask and size):
        yield fault(
            f"No table can be booked by phone in the next {house.booking.days_ahead} days. "
            "`penny check` shows the seatings and closed dates as Penny reads them."
        )
        return
    day, time = ask[0].isoformat(), f"{ask[1]:%H:%M}"
    try:
        call.hear("A table, please.")
        reply = call.use("start_booking", party_size=size, date=day, time=time, name="Rehearsal")
        if (reply.event or {}).get("options"):
            call.hear("The first.")
            reply = call.use("hold_table", option=1)
        if revision := (reply.event or {}).get("revision"):
            call.hear("Yes, please.")
            reply = call.use("confirm_booking", revision=revision)
        call.hang_up()
    except PlatformError as error:
        yield fault(f"The call broke off: {error} Install Penny again from requirements.txt.")
        return
    if (booked := reply.event or {}).get("code"):
        when = f"{booked['day']} at {booked['time']}"
        yield ok(f"Booked a table for {size} on {when}, in a scratch book that was thrown away.")
    elif ask[0] == today:
        yield note(f"Only tonight can be booked, and it is too late to try: {reply.result}")
    else:
        yield fault(f"Nothing was booked. {reply.result}\nCompare that with `penny check`.")
