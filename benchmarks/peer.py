"""SignalWire's own Penny, which ships inside the SDK, run as it comes."""

import sqlite3
from contextlib import AbstractContextManager, closing
from datetime import date, timedelta
from importlib.resources import files
from pathlib import Path

from benchmarks.servers import BOOK, Server, serve

FOLDER = files("signalwire") / "_docs/tutorial/full-guardrails-agent"
# Started by its class, so that it listens on loopback only.
START = "import os, penny; penny.Penny().run(host='127.0.0.1', port=int(os.environ['PORT']))"
SEATINGS = [(f"T{table}", minute) for table in range(1, 9) for minute in (1020, 1110, 1200)]


def serve_peer(folder: Path) -> AbstractContextManager[Server]:
    book = str(folder / BOOK)
    return serve(["-B", "-c", START], folder, PYTHONPATH=str(FOLDER), PENNY_DB_PATH=book)


def fill_peer_history(book: Path, count: int) -> None:
    """Past bookings, each as the peer leaves one: a confirmed hold and a reservation."""
    with serve_peer(book.parent):
        pass  # It makes its tables as it starts.
    rows = []
    for number in range(count):
        days_ago, seating = divmod(number, len(SEATINGS))
        day = date.today() - timedelta(days_ago + 2)
        rows.append((number + 1, f"past-{number}", day.isoformat(), *SEATINGS[seating]))
    with closing(sqlite3.connect(book)) as database, database:
        database.executemany(
            "INSERT INTO holds (id, call_id, day, table_id, start, party_size, name, revision,"
            " expires_at, status) VALUES (?, ?, ?, ?, ?, 2, 'Past Guest', 1, 0, 'confirmed')",
            rows,
        )
        database.execute(
            "INSERT INTO reservations (code, hold_id, call_id, day, table_id, start, party_size,"
            " name, status) SELECT printf('%06d', id), id, call_id, day, table_id, start,"
            " party_size, name, status FROM holds"
        )
