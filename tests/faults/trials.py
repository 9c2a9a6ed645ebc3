"""Real harm to real server processes. Each trial fails unless Penny comes through it whole.

Each returns its figures too, for `benchmarks/faults.py`.
"""

import json
import random
import resource
import signal
import socket
import sqlite3
import threading
import time
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from datetime import date, timedelta
from pathlib import Path

import httpx

from benchmarks.servers import BOOK, PASSWORD, PUBLIC_URL, SIGNING_KEY, USER, serve_penny
from pennyhost.house.file import LARGE_HOUSE
from pennyhost.ledger.bookings import BOOKINGS
from pennyhost.rehearsal.swml import main_verbs
from pennyhost.rehearsal.wire import signatures
from tests.faults.guests import Guests, open_book

HOST_NUMBER = "+15555550100"
WISH = {"party_size": 2, "date": str(date.today() + timedelta(3)), "time": "19:00", "name": "Bell"}
ONE_TABLE = """
name = "The Last Table"
timezone = "UTC"
country = "US"
tables = { T1 = 2 }
[booking]
largest_party = 2
spare_seats = 1
days_ahead = 30
notice_minutes = 30
hold_minutes = 5
bookings_per_number = 4
late_minutes = 15
[[services]]
name = "dinner"
days = EVERY_DAY
first_seating = "19:00"
last_seating = "19:00"
every_minutes = 30
dining_minutes = 90
[[host_stand]]
days = EVERY_DAY
opens = "00:00"
closes = "12:00"
[[host_stand]]
days = EVERY_DAY
opens = "12:00"
closes = "00:00"
""".replace("EVERY_DAY", '["mon", "tue", "wed", "thu", "fri", "sat", "sun"]')


def serve_one_table(folder):
    if not (house := folder / "house.toml").exists():
        house.write_text(ONE_TABLE)
    return serve_penny(folder, PENNY_HOUSE=str(house), PENNY_HOST_NUMBER=HOST_NUMBER)


def statuses(folder):
    with closing(open_book(folder)) as book, book.read() as uow:
        return [booking.status for booking in BOOKINGS.where(uow.tx, "1 = 1")]


def timed(work, *arguments, **named):
    began = time.perf_counter()
    return work(*arguments, **named), round(time.perf_counter() - began, 3)


def last_table(folder, processes=4, callers=64):
    """Several processes on one file, many callers, and one table."""
    together = threading.Barrier(callers)

    def ring(number):
        call = platforms[number % processes].dial(f"+1202{2_000_000 + number}")
        offered = call.force("find_tables", **WISH)
        together.wait(60)
        assert offered.event, offered.result
        held = call.use("hold_table", option=1)
        assert held.event or "just taken" in held.result
        return bool(call.force("confirm_booking", revision=1).event)

    with ExitStack() as stack, ThreadPoolExecutor(callers) as threads:
        servers = [stack.enter_context(serve_one_table(folder)) for _ in range(processes)]
        platforms = [stack.enter_context(server.platform()) for server in servers]
        winners = sum(threads.map(ring, range(callers)))
    assert (winners, statuses(folder)) == (1, ["booked"])
    return {"processes": processes, "callers": callers, "winners": winners}


def kill_9(folder, kills=200):
    """Killed at random moments under load, while callers resend whatever went unanswered."""
    rng, house = random.Random(9), {"PENNY_HOUSE": str(LARGE_HOUSE)}
    with ExitStack() as servers:
        server = servers.enter_context(serve_penny(folder, **house))
        with Guests(server.port, lines=6) as guests:
            for _ in range(kills):
                time.sleep(rng.uniform(0.05, 0.4))
                server.process.kill()
                server.process.wait()
                server = servers.enter_context(serve_penny(folder, **house))
                guests.move_to(server.port)
    deeds = guests.check(folder)
    assert deeds["booked"] and guests.cut_off, "no kill met a request, so nothing was shown"
    return {"kills": kills, "requests cut off and resent": guests.cut_off, **deeds}


@contextmanager
def locked(folder, server):
    with closing(sqlite3.connect(folder / BOOK, isolation_level=None)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(folder, server):
    """The kernel refuses the server's every write to a file, as it does on a full disk."""
    _, most = before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, most))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def read_only(folder, server):
    """Permissions don't stop root, so this uses the byte by which a SQLite file forbids writing."""

    def mark(write_version):
        with (folder / BOOK).open("r+b") as file:
            file.seek(18)
            file.write(bytes([write_version]))

    with closing(sqlite3.connect(folder / BOOK)) as other:
        other.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    mark(3)
    yield
    mark(2)


def book_is_down(folder, fault):
    with serve_one_table(folder) as server, server.platform() as platform:

        def ready():
            return httpx.get(f"http://127.0.0.1:{server.port}/ready", trust_env=False).status_code

        call = platform.dial()
        call.use("start_booking", **WISH)
        with fault(folder, server), ThreadPoolExecutor() as threads:
            newcomer, greeted = timed(platform.dial, stand_answers=False)
            asked = (
                threads.submit(timed, call.use, "confirm_booking", revision=1),
                threads.submit(timed, newcomer.use, "request_human"),
                threads.submit(timed, ready),
            )
            (reply, told), (_, rung), (status, _) = (answer.result() for answer in asked)
        assert "outcome is unknown" in reply.result and reply.actions == []
        assert "an AI" in newcomer.heard[0] and newcomer.transfers == [HOST_NUMBER]
        assert (status, statuses(folder)) == (503, ["held"])
        assert ready() == 200 and call.resend().event["type"] == "booking_confirmed"
    assert statuses(folder) == ["booked"]
    return {"seconds to the greeting": greeted, "to the apology": told, "to a person": rung}


def sigterm(folder):
    """One confirmation waits on the lock and one request is half sent when the signal comes."""
    login = b64encode(f"{USER}:{PASSWORD}".encode()).decode()
    with (
        serve_one_table(folder) as server,
        server.platform() as platform,
        socket.create_connection(("127.0.0.1", server.port)) as half_a_body,
        socket.create_connection(("127.0.0.1", server.port)) as half_a_head,
        ThreadPoolExecutor() as threads,
    ):
        head = f"POST /penny HTTP/1.1\r\nAuthorization: Basic {login}\r\nContent-Length: 99\r\n"
        half_a_body.sendall(f"{head}\r\n{{".encode())
        half_a_head.sendall(head.encode())
        call = platform.dial()
        call.use("start_booking", **WISH)
        with locked(folder, server):
            confirming = threads.submit(call.use, "confirm_booking", revision=1)
            time.sleep(0.5)
            began = time.perf_counter()
            server.process.send_signal(signal.SIGTERM)
            time.sleep(0.3)
        assert confirming.result().event["type"] == "booking_confirmed"
        server.process.wait(60)
    assert statuses(folder) == ["booked"]
    return {"seconds to exit": round(time.perf_counter() - began, 1)}


def signed(path, body):
    """The arguments with which httpx posts this as SignalWire would."""
    headers = signatures(SIGNING_KEY, PUBLIC_URL + path, body) | {
        "Content-Type": "application/json"
    }
    return {"url": path, "content": body, "headers": headers, "auth": (USER, PASSWORD)}


def paths_with_tokens(http, call_id):
    """Where a new call's first tool, and its report, are sent."""
    swml = http.post(**signed("/penny", json.dumps({"call": {"call_id": call_id}}).encode()))
    ai = dict(main_verbs(swml.json()))["ai"]
    urls = ai["SWAIG"]["functions"][0]["web_hook_url"], ai["post_prompt_url"]
    return [httpx.URL(url).raw_path.decode() for url in urls]


def oversized(folder):
    """Each kind of oversized request, sent to a server that may take only 100 MB more memory."""

    def listing(item, times):
        return b'{"a":[%s0]}' % (b"%s," % item * times)

    figures = {}
    with serve_one_table(folder) as server, server.platform() as platform:
        call = platform.dial()
        call.use("start_booking", **WISH)
        cap = (megabytes(server, "VmData") + 100) << 20
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (cap, cap))
        with httpx.Client(base_url=f"http://127.0.0.1:{server.port}", trust_env=False) as http:
            tool, report = paths_with_tokens(http, "oversized")
            for name, (path, body, expected) in {
                "9 MB of JSON": (tool, listing(b"[]", 3_000_000), 413),
                "4 MB of empty lists": (tool, listing(b"[]", 1_333_000), 413),
                "4 MB of numbers": (tool, listing(b"1.5", 999_000), 400),
                "40,000 levels of nesting": (tool, b"[" * 40_000 + b"]" * 40_000, 400),
                "a 40,000-digit number": (tool, listing(b"9" * 40_000, 1), 400),
                "a 2 MB report with no token": (
                    "/penny/post_prompt",
                    listing(b"1.5", 499_000),
                    413,
                ),
                "a report of 40,000 levels": (
                    report,
                    listing(b"[" * 40_000 + b"]" * 40_000, 1),
                    400,
                ),
            }.items():
                answer, figures[name] = timed(http.post, **signed(path, body))
                assert answer.status_code == expected, (name, answer.status_code)
        reply, figures["a 40,000-digit date"] = timed(call.use, "find_tables", date="9" * 40_000)
        assert "date is longer than" in reply.result
        return figures | {"peak MB": megabytes(server, "VmHWM")}


def megabytes(server, measure="VmRSS"):
    lines = Path(f"/proc/{server.process.pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(measure)) >> 10


def soak(folder, minutes=20):
    """Steady calls, with the server's memory, open files and WAL read ten times along the way."""
    figures = {"MB": [], "open files": [], "WAL MB": []}
    with serve_penny(folder, PENNY_HOUSE=str(LARGE_HOUSE)) as server:
        with Guests(server.port, lines=4, pause=0.3) as guests:
            for _ in range(10):
                time.sleep(minutes * 6)
                figures["MB"].append(megabytes(server))
                files = Path(f"/proc/{server.process.pid}/fd").iterdir()
                figures["open files"].append(len(list(files)))
                figures["WAL MB"].append(round((folder / f"{BOOK}-wal").stat().st_size / 2**20, 1))
        with closing(open_book(folder)) as book, book.read() as uow:
            assert uow.tx.rows("SELECT count(state), count(*) FROM calls") == [(0, guests.calls)]
    return {"calls": guests.calls, **guests.check(folder), **figures}
