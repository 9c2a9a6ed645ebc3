"""Run by the released Penny, never by this one. README.md says how."""

import gzip
import os
import re
import subprocess
import sys
from datetime import date, time, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import httpx

from backoffice.scratch import scratch_line
from book import importing, staff
from ledger.migrate import MIGRATIONS
from tests.fake_signalwire import FakeSignalWire, eventually
from tests.postgres import programs, running_cluster
from tests.restaurant import FRIDAY, NOW, OKAFOR, Clock, book_by_phone, ring_and_verify

HERE = Path(__file__).resolve().parent
SHEET = "date,time,name,phone,size\n2027-03-{},18:00,{},,2\n"


def penny(*arguments):
    command = [sys.executable, "-c", "from backoffice.cli import penny; penny()", *arguments]
    subprocess.run(command, check=True)


def play(database, halfway=lambda: None):
    given = database | {"PENNY_HOUSE": "house.toml", "PENNY_STAFF_PASSWORD": "sample password"}
    clock = Clock(NOW - timedelta(1))
    with FakeSignalWire() as fake, scratch_line(given | fake.settings, clock) as line:
        book, platform = line.book, line.platform
        call, _ = book_by_phone(line, "+12025550155", date="tomorrow")
        call.force("send_confirmation_text")
        call.hang_up("Booked, and to be reminded.")
        eventually(lambda: fake.texts)
        clock.advance(days=1)
        call, hers = book_by_phone(line, "+12025550143", name="Zoë Xanthippe", party_size=6)
        call.force("add_note", note="Coeliac")
        call.force("send_confirmation_text")
        call.force("save_message", name="Zoë Xanthippe", body="Is there parking?")
        call.hang_up("Booked for six.")
        call, his = book_by_phone(line, "+12025550188", name="Bo Chen", party_size=6)
        call.force("send_confirmation_text")
        call.hang_up("Booked.")
        ring_and_verify(line, hers, "Xanthippe", None).hang_up("Ms Xanthippe's; she is coeliac.")
        ring_and_verify(line, his, "Chen", None).hang_up("Checked Mr Chen's table.")
        call = platform.dial("+12025550177")
        call.use("start_booking", **OKAFOR | {"party_size": 6})
        call.use("join_waitlist")
        call.hang_up("Waiting.")
        book.write("stand", lambda d: staff.block(d, FRIDAY, ("T1",), time(17), time(19), "Leak"))
        book.write("stand", lambda desk: staff.close_date(desk, date(2027, 3, 9)))
        importing.import_file(book, SHEET.format("06", "José Núñez").encode())
        eventually(lambda: len(fake.texts) == 4)
        halfway()
        platform.text("/texts", "+12025550188", f"CANCEL {his}")
        platform.text("/texts", "+12025550188", "STOP")
        with httpx.Client(base_url=line.settings.origin, trust_env=False) as browser:
            [csrf] = re.findall(r'name="csrf" value="(.*?)"', browser.get("/stand/login").text)
            browser.post("/stand/login", data={"password": "wrong", "csrf": csrf})
        platform.dial("+12025550166").use("start_booking", **OKAFOR | {"name": "Wei Li"})
        # As if Penny had been stopped between saving an import and unpacking it.
        with patch.object(importing, "take_turn", return_value=0):
            importing.import_file(book, SHEET.format("07", "Maeve O'Brien").encode())


def keep(name, content):
    (HERE / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))


assert len(MIGRATIONS) == 1, "This is not the released Penny."
with TemporaryDirectory() as folder, running_cluster() as cluster:
    os.chdir(folder)
    penny("init")
    (HERE / "env").write_bytes(Path(".env").read_bytes())
    (HERE / "house.toml").write_bytes(Path("house.toml").read_bytes())
    play({"PENNY_DB_PATH": "penny.sqlite3"}, lambda: penny("backup"))
    keep("book.sqlite3", Path("penny.sqlite3").read_bytes())
    keep("backup.sqlite3", next(Path("backups").glob("*-backup-*")).read_bytes())
    play({"PENNY_DATABASE_URL": cluster.url})
    dump = [programs() / "pg_dump", "--inserts", "--no-owner", cluster.url]
    keep("book.sql", subprocess.run(dump, check=True, capture_output=True).stdout)
