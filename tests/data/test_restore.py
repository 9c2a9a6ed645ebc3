"""A restore takes the book back, but not what guests have asked and been told since."""

import re
import subprocess
from unittest.mock import patch

import pytest

from pennyhost.book import waitlist
from pennyhost.book.importing import commit, file_in_hand
from pennyhost.book.staff import closing
from pennyhost.book.staff.overrides import StaffError
from pennyhost.book.texts import opt_outs
from pennyhost.ledger.inbox import INBOX
from pennyhost.ledger.safekeeping.restore import restore
from pennyhost.ledger.waitlist import WAITLIST
from pennyhost.rehearsal.scenarios.scratch import scratch_line
from pennyhost.settings.model import load_settings
from pennyhost.texting.sender import Sender
from pennyhost.texting.webhooks import remind
from tests.data.books import everything, leave_message, messages, opened, wipe
from tests.fake_signalwire import FakeSignalWire
from tests.postgres import programs
from tests.restaurant import FRIDAY, OKAFOR, book_by_phone, booked, rows
from tests.sheets.files import load
from tests.texting.guests import book_with_text, cancel, text

pytestmark = pytest.mark.both_engines
ADA, BO, CY = "+12025550143", "+12025550188", "+12025550177"


@pytest.fixture
def fake(cleanup):
    return cleanup.enter_context(FakeSignalWire())


@pytest.fixture
def serving(database, clock, fake, monkeypatch):
    monkeypatch.setattr("penny.text_chores", lambda book: [])
    monkeypatch.setattr("pennyhost.book.upkeep.backups.keep_daily_backup", lambda book: None)
    return lambda: scratch_line(database | fake.settings, clock)


@pytest.fixture
def put_back(database, clock):
    settings = load_settings(database)
    place = settings.database, settings.backup_dir
    return lambda backup: restore(backup, *place, int(clock().timestamp()))


def back_up(book):
    return book.ledger.backups.make(book.ledger.engine.copy_into, "backup")


def send(line):
    sender = Sender(line.book)
    remind(line.book)
    for _ in range(5):
        sender.send_round()


def flags(book):
    return rows(book, INBOX, "kind = 'restored'")


def test_the_whole_book_comes_back_and_the_replaced_one_is_kept(run, serving, database):
    with serving() as line:
        book_by_phone(line)[0].hang_up("Booked for Zoë.")
        leave_message(line.book, "tab\t, line\r\n, \\N, 'quote', 100% and 🍷")
        before = everything(line.book)
        backup = run("backup").output.split(": ")[1].strip()
        assert "Stop" in run("restore", backup).output
        leave_message(line.book, "later")
    kept = run("restore", backup).output.split("kept as ")[1].strip().removesuffix(".")
    with opened(database) as book:
        assert everything(book) | {"houses": before["houses"]} == before  # a chore may move that on
    run("restore", kept)
    with opened(database) as book:
        assert messages(book)[1:] == ["later"]


def test_stops_and_starts_are_kept(serving, put_back, database):
    with serving() as line:
        text(line, "STOP", BO)
        text(line, "STOP", CY)
        backup = back_up(line.book)
        text(line, "STOP", ADA)
        text(line, "START", BO)
    put_back(backup)
    with opened(database) as book:
        assert everything(book)["opt_outs"] == [(ADA,), (CY,)]
        with pytest.raises(StaffError, match="themselves"):
            book.write("stand", lambda uow: opt_outs.resume(uow, ADA))


@pytest.mark.parametrize("lost", [False, True])
def test_no_reminder_goes_twice(serving, put_back, clock, fake, database, lost):
    with serving() as line:
        book_with_text(line, ADA)
        book_with_text(line, BO, date="Saturday", name="Bo Chen")
        send(line)
        backup = back_up(line.book)
        clock.advance(hours=42)
        send(line)
    assert (len(fake.to(ADA)), len(fake.to(BO))) == (2, 1)
    if lost:
        wipe(database)
    assert put_back(backup).since.whole is not lost
    with serving() as line:
        send(line)
        clock.advance(days=1)
        send(line)
    assert (len(fake.to(ADA)), len(fake.to(BO))) == (2, 2)


def test_a_guest_who_has_cancelled_is_not_reminded_and_staff_are_told(
    serving, put_back, clock, fake
):
    with serving() as line:
        code = book_with_text(line, ADA)
        send(line)
        backup = back_up(line.book)
        cancel(line, code)
        call, _ = book_by_phone(line, BO, name="Bo Chen")
        call.force("add_note", note="Nut allergy")
        send(line)
    sent = len(fake.texts)
    assert [put_back(backup).since.flagged for _ in range(2)] == [2, 2]
    with serving() as line:
        clock.advance(hours=42)
        send(line)
        told = {item.phone: item.body for item in flags(line.book)}
    assert len(fake.texts) == sent
    assert "cancelled" in told[ADA]
    assert "not in this book" in told[BO]
    assert "Nut allergy" in told[BO]


def test_a_restore_that_is_taken_back_leaves_staff_nothing_to_mend(serving, put_back):
    with serving() as line:
        code = book_with_text(line, ADA)
        backup = back_up(line.book)
        cancel(line, code)
        book_by_phone(line, BO, name="Bo Chen")
    assert put_back(put_back(backup).kept).since.flagged == 0


def test_nobody_is_reminded_of_a_date_that_has_been_closed(serving, put_back, clock, fake):
    with serving() as line:
        book_with_text(line, ADA)
        send(line)
        backup = back_up(line.book)
        line.book.write("stand", lambda uow: closing.close(uow, FRIDAY))
    put_back(backup)
    with serving() as line:
        clock.advance(hours=42)
        send(line)
        assert ["was closed" in item.body for item in flags(line.book)] == [True]
    assert len(fake.texts) == 1


def test_no_offer_goes_twice(serving, put_back, fake):
    with serving() as line:
        codes = [book_by_phone(line, party_size=6)[1] for _ in range(2)]
        call = line.platform.dial(BO)
        call.use("start_booking", **OKAFOR | {"party_size": 6, "name": "Bo Chen"})
        call.use("join_waitlist", text_me=True)
        backup = back_up(line.book)
        cancel(line, codes[0])
        send(line)
    put_back(backup)
    with serving() as line:
        cancel(line, codes[0])
        line.book.write("test", lambda uow: waitlist.review(uow, FRIDAY))
        send(line)
        assert [wait.status for wait in rows(line.book, WAITLIST)] == ["room"]
    assert len(fake.to(BO)) == 1


@pytest.mark.sqlite_only
def test_staff_are_told_of_an_area_agreed_and_a_service_stopped_since(serving, put_back, database):
    with serving() as line:
        book_by_phone(line)
        backup = back_up(line.book)
        move = "UPDATE bookings SET area = 'patio', version = version + 1"
        line.book.write("test", lambda uow: uow.tx.run(move))
        line.book.write("test", lambda uow: closing.close(uow, FRIDAY, "dinner"))
    put_back(backup)
    with opened(database) as book:
        area, service = flags(book)
    assert "(patio)" in area.body
    assert f"dinner on {FRIDAY} was closed" in service.body


def test_a_forgotten_guest_stays_forgotten(run, serving, put_back, database):
    with serving() as line:
        book_by_phone(line, ADA)[0].hang_up("Ada Okafor booked.")
        line.platform.dial(CY).force("save_message", name="Cy Twombly", body="My umbrella")
        _, code = book_by_phone(line, None, name="Di Nameless")
        book_by_phone(line, BO, name="Bo Chen")[0].force("add_note", note="With 202 555 0143")
        backups = [back_up(line.book), back_up(line.book)]
        for guest in ([ADA], [CY], ["--booking", code]):
            run("forget", *guest, "--yes")
    for backup in backups:
        put_back(backup)
        with opened(database) as book:
            held = repr(everything(book))
        if isinstance(file := book.settings.database, type(backup)):
            held += file.read_bytes().decode("latin-1")
        assert [
            w for w in ("Okafor", "555 0143", ADA, "umbrella", CY, "Nameless") if w in held
        ] == []
        assert "Bo Chen" in held


@pytest.mark.sqlite_only
def test_so_does_one_who_was_on_the_way_in_from_a_file(run, put_back, database):
    sheet = f"""date,time,name,phone,size,notes,confirmation number
2099-03-12,19:00,Ada Okafor,{ADA},2,shellfish,OT-77123
2099-03-12,19:00,Bo Chen,{BO},2,With Ada Okafor,"""
    with opened(database) as book:
        file_in_hand.receive(book, "Okafor.csv", sheet.encode(), importing=False)
        with patch.object(commit, "finish_import"):
            load(book, sheet.encode())
        backup = back_up(book)
        run("forget", ADA, "--yes")
    put_back(backup)
    with opened(database) as book:
        commit.finish_import(book)
        assert [(b.name, b.notes) for b in booked(book)] == [("***", ""), ("Bo Chen", "With ***")]
        assert not re.search(f"Okafor|{ADA[1:]}|77123", repr(everything(book)))


def test_a_number_that_was_corrected_does_not_get_its_owner_forgotten(
    run, serving, put_back, database
):
    with serving() as line:
        book_by_phone(line, BO, name="Bo Chen")
        book_by_phone(line, None)
        hers = booked(line.book)[1].id
        number = "UPDATE bookings SET phone = :phone WHERE id = :id"
        line.book.write("test", lambda uow: uow.tx.run(number, phone=BO, id=hers))
        backup = back_up(line.book)
        line.book.write("test", lambda uow: uow.tx.run(number, phone=ADA, id=hers))
        run("forget", ADA, "--yes")
    put_back(backup)
    with opened(database) as book:
        assert [booking.name for booking in booked(book)] == ["Bo Chen", "***"]


def test_no_id_is_given_twice_however_often_the_book_is_lost(put_back, database):
    with opened(database) as book:
        backup, given = back_up(book), [leave_message(book, "first").id]
    for lost in (False, True, True):
        if lost:
            wipe(database)
        put_back(backup)
        with opened(database) as book:
            given.append(leave_message(book, "next").id)
    assert given == sorted(set(given))


@pytest.mark.postgresql_only
def test_a_book_from_pg_restore_is_taken_as_a_restore(serving, database, postgres):
    url = database["PENNY_DATABASE_URL"]
    with serving() as line:
        schema = f"--schema={url.rpartition('%3D')[2]}"
        dump = subprocess.check_output([programs() / "pg_dump", "-Fc", schema, postgres.url])
        text(line, "STOP", ADA)
        last = leave_message(line.book, "later")
        back_up(line.book)
    wipe(database)
    subprocess.run([programs() / "pg_restore", schema, "-d", postgres.url], input=dump, check=True)
    with opened(database) as book:
        assert everything(book)["opt_outs"] == [(ADA,)]
        assert leave_message(book, "next").id > last.id
