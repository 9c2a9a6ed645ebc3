"""Times the commands that work on a whole book, and the longest that a caller waits meanwhile.

python -m benchmarks.data [--bookings 100000]
"""

import os
import subprocess
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.history import fill_history
from benchmarks.servers import BOOK, SETTINGS, serve_penny, wait_for_backup
from pennyhost.ledger.database import Ledger, open_engine
from pennyhost.ledger.engines.files import connect
from pennyhost.ledger.engines.sqlite import SqliteTransaction
from pennyhost.ledger.migrate import migrate
from pennyhost.ledger.safekeeping.backup import Backups
from tests.postgres import running_cluster

BETWEEN_CALLS_SECONDS = 0.02


def timed(folder, database, *arguments, server=None):
    """Run `penny`, ringing the server all the while if there is one."""
    program = [sys.executable, "-c", "from pennyhost.cli.main import penny; penny()", *arguments]
    settings = SETTINGS | database | {"PYTHONPATH": str(Path.cwd())}
    began, longest = time.perf_counter(), 0.0
    with subprocess.Popen(program, cwd=folder, env=settings, stdout=subprocess.DEVNULL) as command:
        while server and command.poll() is None:
            with server.platform() as platform:
                longest = max(longest, one_call(platform))
            time.sleep(BETWEEN_CALLS_SECONDS)
    assert command.returncode == 0
    waited = f", and a caller waited {1000 * longest:.0f} ms at most" if server else ""
    click.echo(f"  penny {arguments[0]}: {time.perf_counter() - began:.1f} s{waited}")


def one_call(platform):
    call, began = platform.dial(), time.perf_counter()
    call.use("start_booking", party_size=2, date="next Friday", time="7 PM", name="Rivera")
    seconds = time.perf_counter() - began
    call.hang_up()
    return seconds


def measure(folder, database, number):
    with serve_penny(folder, **database) as server:
        wait_for_backup(folder)
        with server.platform() as platform:
            one_call(platform)
        timed(folder, database, "backup", server=server)
        timed(folder, database, "forget", "--yes", number, server=server)
    [backup] = folder.glob("backups/*-backup-*")
    timed(folder, database, "restore", str(backup))


def time_upgrade(source, database, folder):
    """From format 1, with the same bookings and history. The backup made first is included."""
    with (
        closing(open_engine(database, Backups(database, folder))) as engine,
        engine.writing() as tx,
    ):
        tx.take_time()
        migrate(tx, up_to=1)
        with connect(folder / "columns", "mode=rwc") as blank, connect(source) as book:
            migrate(SqliteTransaction(blank), up_to=1)
            for table in ("bookings", "history"):
                names = [row[1] for row in blank.execute(f"PRAGMA table_info({table})")]
                rows = book.execute(f"SELECT {', '.join(names)} FROM {table}")
                insert = f"INSERT INTO {table} VALUES (:{', :'.join(names)})"
                tx.run_many(insert, map(dict, map(partial(zip, names), rows)))
    began = time.perf_counter()
    Ledger(database, folder / "upgrades").close()
    click.echo(f"  upgrade: {time.perf_counter() - began:.1f} s")


@click.command()
@click.option("--bookings", default=100_000, show_default=True)
def main(bookings):
    with TemporaryDirectory() as name, running_cluster(durable=True) as cluster:
        first, second = Path(name, "sqlite"), Path(name, "postgresql")
        second.mkdir()
        fill_history(str(book := first / BOOK), bookings)
        os.sync()
        click.echo(f"SQLite, {book.stat().st_size / 1e6:.0f} MB")
        measure(first, file := {"PENNY_DB_PATH": str(book)}, "+15557000001")
        time_upgrade(book, first / "old.db", first)
        click.echo("PostgreSQL")
        timed(first, file, "copy-to", url := cluster.fresh_url())
        measure(second, {"PENNY_DATABASE_URL": url}, "+15557000002")
        time_upgrade(book, cluster.fresh_url(), second)


if __name__ == "__main__":
    main()
