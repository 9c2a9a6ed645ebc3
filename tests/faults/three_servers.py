"""Three Pennys on one PostgreSQL book take calls while one is killed and the database crashes."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import combinations, count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

import httpx

from benchmarks.servers import PASSWORD, PUBLIC_URL, SIGNING_KEY, USER, serve_penny
from benchmarks.whole_call import SEATINGS
from pennyhost.ledger.bookings import BOOKINGS
from pennyhost.ledger.database import open_postgres
from pennyhost.ledger.migrate import MIGRATIONS
from pennyhost.rehearsal.platform import Platform, PlatformError
from tests.fake_signalwire import FakeSignalWire, eventually

SERVERS = 3
CALLERS = 8
CALLS_PER_SEATING = 9  # it has six tables, so every seating is fought over
_DIALLED = count(3_000_000)


class AnyServer(httpx.HTTPTransport):
    """A load balancer with no memory and no health check."""

    def __init__(self, ports):
        super().__init__()
        self.ports = ports

    def handle_request(self, request):
        request.url = request.url.copy_with(port=random.choice(self.ports))
        return super().handle_request(request)


@dataclass
class Storm:
    """What the callers were told, and what the book and SignalWire have to show for it."""

    calls: int = 0
    promised: dict = field(default_factory=dict)  # a number, and the code that it was given
    texted: set = field(default_factory=set)  # numbers for which a text was queued
    unsent: int = 0
    faults: dict = field(default_factory=dict)


@contextmanager
def three_servers(url, **settings):
    """Start the servers, and give them as futures, so that the caller can watch them start."""
    with TemporaryDirectory() as scratch, ExitStack() as stack, ThreadPoolExecutor() as pool:

        def start(number):
            (folder := Path(scratch, str(number))).mkdir()
            return stack.enter_context(serve_penny(folder, PENNY_DATABASE_URL=url, **settings))

        yield [pool.submit(start, number) for number in range(SERVERS)]


def weather_storm(cluster, bookings_per_phase):
    url, storm = cluster.fresh_url(), Storm()
    with FakeSignalWire() as fake, closing(open_postgres(url)) as engine, ExitStack() as stack:
        # Held until all three have found an empty database and are queueing to migrate it.
        with engine.writing() as tx:
            starting = stack.enter_context(three_servers(url, **fake.settings))
            queued = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
            eventually(lambda: tx.rows(queued) == [(SERVERS,)], 60)
        servers = [server.result() for server in starting]
        stop, numbers = Event(), count()

        def let_them_book():
            target = len(storm.promised) + bookings_per_phase
            eventually(lambda: len(storm.promised) >= target, 120)

        with ThreadPoolExecutor(CALLERS) as pool:
            ports = [server.port for server in servers]
            callers = [pool.submit(_ring, ports, numbers, storm, stop) for _ in range(CALLERS)]
            try:
                let_them_book()
                servers[0].process.kill()
                let_them_book()
                cluster.stop()
                cluster.start()
                let_them_book()
            finally:
                stop.set()
            for caller in callers:
                caller.result()
        storm.calls = next(numbers)
        eventually(lambda: not _read(engine, "SELECT 1 FROM outbox WHERE status = 'waiting'"), 60)
        _audit(storm, engine, Counter(text["to"] for text in fake.texts))
    return storm


def _ring(ports, numbers, storm, stop):
    address, balancer = f"http://127.0.0.1:{ports[0]}/penny", AnyServer(ports)
    with Platform(
        address, USER, PASSWORD, SIGNING_KEY, public_url=PUBLIC_URL, transport=balancer
    ) as platform:
        while not stop.is_set():
            day, at = SEATINGS[next(numbers) // CALLS_PER_SEATING % len(SEATINGS)]
            with suppress(PlatformError):  # every attempt at one request met the dead server
                _book(platform.dial(f"+1202{next(_DIALLED)}"), day, at, storm)


def _book(call, day, at, storm):
    event = call.force("start_booking", party_size=2, date=day, time=at, name="Maria Rivera").event
    if event and event["type"] == "table_held":
        booked = call.force("confirm_booking", revision=event["revision"]).event
        if booked and booked["type"] == "booking_confirmed":
            storm.promised[call.caller] = booked["code"]
            call.force("send_confirmation_text")
            call.resend()
    call.hang_up()


def _read(engine, sql):
    with engine.reading() as tx:
        return tx.rows(sql)


def _audit(storm, engine, texts):
    with engine.reading() as tx:
        booked = BOOKINGS.where(tx, "status = 'booked'")
    codes = {booking.phone: booking.code for booking in booked}
    storm.texted = {number for (number,) in _read(engine, "SELECT number FROM outbox")}
    storm.unsent = len(storm.texted - texts.keys())
    storm.faults = {
        "tables booked twice": sum(
            bool(set(a.tables) & set(b.tables)) and a.starts < b.ends and b.starts < a.ends
            for a, b in combinations(booked, 2)
        ),
        "calls booked twice": len(booked) - len(codes),
        "confirmed bookings lost": len(storm.promised.items() - codes.items()),
        "texts sent twice": sum(sent > 1 for sent in texts.values()),
        "migrations repeated": len(_read(engine, "SELECT 1 FROM migrations")) - len(MIGRATIONS),
    }
